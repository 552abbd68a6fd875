#pragma once

#include "ui/document/background_job.h"
#include "ui/search/question.h"
#include "ui/workbench/main_window.h"

class QProgressBar;

#include <atomic>

namespace idemlab::ui {

/// The search's verdict on the design, which follows each edit, with its progress and its bounds.
class VerdictCard : public Card {
    Q_OBJECT
public:
    explicit VerdictCard(MainWindow& window);

    [[nodiscard]] QAction* find() const { return find_; }
    [[nodiscard]] QAction* chooseBounds() const { return bounds_; }
    /// Nothing while there is nothing to search, or no verdict may be shown.
    [[nodiscard]] const std::optional<Question>& question() const { return question_; }

Q_SIGNALS:
    void questionChanged();

private:
    void review();
    void startSearch(std::int64_t maxStates);
    void findFailure();
    void present();
    void showState();
    void showVerdict(const QString& verdict, const char* look, const QString& detail);

    MainWindow& window_;
    SearchChoices choices_;
    std::optional<Question> question_;
    std::optional<Expected<SearchResult>> answer_;
    bool wanted_ = false; // the user is waiting for this search
    QTimer pause_;
    QTimer ticker_;
    BackgroundJob background_;
    std::shared_ptr<std::atomic<std::int64_t>> states_; // of the search that is running
    QAction* find_;
    QAction* cancel_;
    QAction* bounds_;
    QLabel* verdict_;
    QLabel* detail_;
    QProgressBar* progress_;
};

} // namespace idemlab::ui
