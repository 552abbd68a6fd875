#pragma once

#include "ui/live/live_session.h"
#include "ui/theme/widgets.h"

class QComboBox;
class QSpinBox;

namespace idemlab::ui {

class MainWindow;

/// Live mode: starts and stops the server, and puts its requests on the window's timeline.
class LiveCard : public Card {
    Q_OBJECT
public:
    explicit LiveCard(MainWindow& window);

    [[nodiscard]] LiveSession& session() { return session_; }
    void enter();
    /// Stops the server, and gives the timeline back to the scenario.
    void leave();

private:
    [[nodiscard]] QWidget* makeSetup();
    void start();
    void showTrace();
    void follow(std::size_t stepsForgotten);
    void refresh();
    [[nodiscard]] QString ledgerText() const;

    MainWindow& window_;
    LiveSession session_{nullptr};
    std::shared_ptr<const Trace> shown_;
    QLabel* state_;
    QLabel* ledger_;
    QLabel* duplicate_;
    QComboBox* design_;
    QSpinBox* port_;
    QAction* stop_;
    QWidget* setup_;
    QWidget* controls_;
    bool serving_ = false;
};

} // namespace idemlab::ui
