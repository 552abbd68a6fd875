#pragma once

#include "ui/document/player.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;

namespace idemlab::ui {

/// A sentence with its headline in bold. The text is never read as markup.
void showSentence(QLabel& label, const Sentence& sentence);

/// Step back, play, step on and scrub, with one sentence about the current step.
class TransportBar : public QWidget {
    Q_OBJECT
public:
    explicit TransportBar(Player& player, QWidget* parent = nullptr);

    /// First, back, play, on and last, for a menu.
    [[nodiscard]] const QList<QAction*>& controls() const { return controls_; }
    /// For where the steps are told elsewhere.
    void hideSentence();

private:
    void togglePlaying();
    void refresh();

    Player& player_;
    QTimer ticker_;
    QList<QAction*> controls_;
    QAction* play_;
    QSlider* slider_;
    QLabel* counter_;
    QLabel* sentence_;
};

} // namespace idemlab::ui
