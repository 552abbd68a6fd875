#pragma once

#include "ui/theme/theme.h"

#include <QFrame>
#include <QPushButton>

#include <string_view>

class QBoxLayout;
class QLabel;

namespace idemlab::ui {

[[nodiscard]] inline QString qt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

/// With commas between.
[[nodiscard]] QString joined(const std::vector<std::string>& names);

/// Picks one of the style sheet's looks: bar, card, rule, error or notice; for a label also heading,
/// title, muted, good or bad; for a button primary or link.
void setLook(QWidget* widget, const char* look);

/// A label that never reads its text as markup.
[[nodiscard]] QLabel* plainLabel(const QString& text = {}, const char* look = "");
[[nodiscard]] QLabel* wrappedLabel(const QString& text = {}, const char* look = "");

/// A wrapped label at which Tab stops, so that a screen reader reads it.
[[nodiscard]] QLabel* readableLabel(const QString& text = {}, const char* look = "");

/// Gives a screen reader the text as it is, or it would read out the tool tip's markup.
void setPlainTip(QWidget& widget, const QString& text);

/// Text made safe for a tool tip, and for a menu or a button.
[[nodiscard]] QString plainTip(const QString& text);
[[nodiscard]] QString plainCaption(QString text);

[[nodiscard]] QWidget* horizontalRule();

/// A white panel with a small heading. Tools go to the right of the heading.
class Card : public QFrame {
    Q_OBJECT
public:
    explicit Card(const QString& title, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    void addTool(QWidget* tool);
    [[nodiscard]] QBoxLayout& body() const { return *body_; }

private:
    QLabel* heading_;
    QBoxLayout* header_;
    QBoxLayout* body_;
};

/// A button that follows an action, and shows its key if that is a single one. It shows the action's icon
/// text, and opens the action's menu if it has one.
class ActionButton : public QPushButton {
    Q_OBJECT
public:
    explicit ActionButton(QAction* action, const char* look = "");

    void setKeyShown(bool shown);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
    [[nodiscard]] QString key() const;
    [[nodiscard]] int trailingWidth() const;

    QAction* action_;
    bool keyShown_ = true;
};

/// An action that belongs to `owner` and calls `run`. Tests find it by `name`.
QAction* makeAction(QObject* owner, const char* name, const QString& text, const QKeySequence& key,
                    std::function<void()> run);

} // namespace idemlab::ui
