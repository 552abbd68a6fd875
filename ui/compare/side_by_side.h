#pragma once

#include "ui/compare/candidates.h"

#include <QWidget>

#include <array>

class QComboBox;
class QLabel;

namespace idemlab::ui {

class FittedText;
class TimelineView;

/// One staging in two timelines with one playhead. Each side has its own design and database.
class SideBySide : public QWidget {
    Q_OBJECT
public:
    SideBySide();
    ~SideBySide() override;

    /// The left side starts as the document stands, and the right on the reference design.
    void compare(const Document& document);

private:
    struct Side {
        Player player;
        QComboBox* design = nullptr;
        QComboBox* database = nullptr;
        QLabel* summary = nullptr;
        FittedText* sentence = nullptr;
        TimelineView* timeline = nullptr;
    };

    [[nodiscard]] QWidget* makeSide(Side& side, const QString& name, const QString& title);
    void play();
    void movePlayheads(const Player& leader);

    Scenario scenario_;
    std::vector<Candidate> candidates_;
    std::array<Side, 2> sides_;
    Player longer_;
    std::optional<std::size_t> difference_;
    QAction* toDifference_;
    bool moving_ = false;
};

} // namespace idemlab::ui
