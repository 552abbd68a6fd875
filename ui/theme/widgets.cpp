#include "ui/theme/widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QStyleOptionButton>
#include <QStylePainter>

namespace idemlab::ui {

QString joined(const std::vector<std::string>& names) {
    QStringList list;
    std::ranges::transform(names, std::back_inserter(list), qt);
    return list.join(", ");
}

void setLook(QWidget* widget, const char* look) {
    if (widget->property("look").toString() == look) {
        return;
    }
    widget->setProperty("look", QString(look));
    widget->setAttribute(Qt::WA_StyledBackground);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->setStyleSheet(widget->styleSheet() + " ");
        widget->setStyleSheet(widget->styleSheet().trimmed());
    }
}

QLabel* plainLabel(const QString& text, const char* look) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(label, look);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* look) {
    QLabel* label = plainLabel(text, look);
    label->setWordWrap(true);
    // A long word must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

QLabel* readableLabel(const QString& text, const char* look) {
    QLabel* label = wrappedLabel(text, look);
    label->setFocusPolicy(Qt::TabFocus);
    return label;
}

void setPlainTip(QWidget& widget, const QString& text) {
    if (text != widget.accessibleDescription()) {
        widget.setToolTip(plainTip(text));
        widget.setAccessibleDescription(text);
    }
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&").simplified();
}

QWidget* horizontalRule() {
    auto* rule = new QWidget;
    rule->setFixedHeight(1);
    setLook(rule, "rule");
    return rule;
}

Card::Card(const QString& title, QWidget* parent)
    : QFrame(parent), heading_(plainLabel({}, "heading")), header_(new QHBoxLayout),
      body_(new QVBoxLayout(this)) {
    setLook(this, "card");
    heading_->setMinimumWidth(1);
    header_->setSpacing(2);
    header_->addWidget(heading_, 1);
    body_->setContentsMargins(12, 8, 12, 8);
    body_->setSpacing(4);
    body_->addLayout(header_);
    setTitle(title);
}

void Card::setTitle(const QString& title) {
    heading_->setText(title.toUpper());
    heading_->setHidden(title.isEmpty());
    setAccessibleName(title);
}

void Card::addTool(QWidget* tool) {
    header_->addWidget(tool);
}

ActionButton::ActionButton(QAction* action, const char* look) : action_(action) {
    setLook(this, look);
    setObjectName(action->objectName());
    // A click leaves the focus on the timeline, where the single keys act.
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(false);
    setMenu(action->menu());
    setProperty("opensMenu", menu() != nullptr);
    connect(action, &QAction::changed, this, &ActionButton::follow);
    connect(action, &QAction::visibleChanged, this, [this] { setVisible(action_->isVisible()); });
    if (!action->isVisible()) {
        hide();
    }
    connect(this, &QPushButton::clicked, action, [this] {
        action_->trigger();
        follow();
    });
    follow();
}

void ActionButton::follow() {
    setText(plainCaption(action_->iconText()));
    // Qt reports even an unchanged name, and Orca drops announcements when events pile up.
    if (const QString name = action_->text().remove('&'); name != accessibleName()) {
        setAccessibleName(name);
    }
    const QString shortcut = action_->shortcut().toString(QKeySequence::NativeText);
    setPlainTip(*this, action_->toolTip() + (shortcut.isEmpty() ? "" : " (" + shortcut + ")"));
    setEnabled(action_->isEnabled());
    setCheckable(action_->isCheckable());
    setChecked(action_->isChecked());
}

void ActionButton::setKeyShown(bool shown) {
    keyShown_ = shown;
    updateGeometry();
}

QString ActionButton::key() const {
    const QString key = action_->shortcut().toString(QKeySequence::NativeText);
    return keyShown_ && key.size() <= 2 ? key : QString();
}

int ActionButton::trailingWidth() const {
    return key().isEmpty() ? 0 : QFontMetrics(textFont(11)).horizontalAdvance(key()) + 6;
}

QSize ActionButton::sizeHint() const {
    return QPushButton::sizeHint() + QSize(trailingWidth(), 0);
}

void ActionButton::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionButton option;
    initStyleOption(&option);
    painter.drawControl(QStyle::CE_PushButtonBevel, option);
    option.rect.adjust(0, 0, -trailingWidth(), 0);
    painter.drawControl(QStyle::CE_PushButtonLabel, option);
    painter.setFont(textFont(11));
    painter.setPen(
        translucent(property("look") == "primary" ? Ink::Paper : Ink::Muted, isEnabled() ? 1 : 0.5));
    const int inset = (width() - trailingWidth() - fontMetrics().horizontalAdvance(text())) / 2;
    painter.drawText(rect().adjusted(0, 1, -inset, 0), Qt::AlignRight | Qt::AlignVCenter, key());
}

QAction* makeAction(QObject* owner, const char* name, const QString& text, const QKeySequence& key,
                    std::function<void()> run) {
    auto* action = new QAction(text, owner);
    action->setObjectName(name);
    action->setShortcut(key);
    QObject::connect(action, &QAction::triggered, owner, std::move(run));
    return action;
}

} // namespace idemlab::ui
