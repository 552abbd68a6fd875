#pragma once

#include "ui/document/player.h"
#include "ui/timeline/fitted_text.h"

#include <QTimer>
#include <QWidget>

class QBoxLayout;
class QLabel;
class QSlider;

namespace idemlab::ui {

/// Step back, play, step on and scrub, with one sentence about the current step. While a step is being
/// explained, the steps that led to it are listed above.
class TransportBar : public QWidget {
    Q_OBJECT
public:
    explicit TransportBar(Player& player, QWidget* parent = nullptr);

    /// First, back, play, on and last, for a menu.
    [[nodiscard]] const QList<QAction*>& controls() const { return controls_; }
    /// For where the steps are told elsewhere.
    void replaceSentence(QWidget* replacement);

private:
    void togglePlaying();
    void refresh();
    void tellStory();

    Player& player_;
    QTimer ticker_;
    QList<QAction*> controls_;
    QAction* play_;
    QSlider* slider_;
    QLabel* counter_;
    FittedText* sentence_;
    QLabel* story_;
    QBoxLayout* row_;
};

} // namespace idemlab::ui
