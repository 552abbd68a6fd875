#include "ui/workbench/welcome_page.h"

#include "ui/theme/widgets.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>

namespace idemlab::ui {

WelcomePage::WelcomePage() : entries_(new QHBoxLayout), links_(new QHBoxLayout) {
    setObjectName("welcome");
    auto* icon = new QLabel;
    QLabel* name = plainLabel("idemlab");
    QLabel* question =
        plainLabel(tr("The reply never came. Was the card charged, and is it safe to try again?"));
    icon->setPixmap(QApplication::windowIcon().pixmap({72, 72}, devicePixelRatioF()));
    name->setFont(textFont(34, QFont::Bold));
    question->setFont(textFont(17));
    auto* column = new QVBoxLayout(this);
    column->setSpacing(8);
    column->addStretch(3);
    for (QLabel* label :
         {icon, name, question,
          plainLabel(tr("Run a payment handler, make things go wrong, and count the charges."), "muted")}) {
        column->addWidget(label, 0, Qt::AlignHCenter);
    }
    for (QBoxLayout* row : {entries_, links_}) {
        row->setSpacing(16);
        row->addStretch();
        row->addStretch();
        column->addSpacing(22);
        column->addLayout(row);
    }
    column->addStretch(4);
}

void WelcomePage::addEntry(QAction* action, int rank) {
    auto* card = new Card({});
    QLabel* text = wrappedLabel(action->toolTip(), "muted");
    auto* button = new ActionButton(action, "primary");
    card->setFixedSize(270, 140);
    card->body().setContentsMargins(18, 18, 18, 18);
    text->setFont(textFont(14));
    text->setAlignment(Qt::AlignTop);
    button->setKeyShown(false);
    button->setAutoDefault(true);
    card->body().addWidget(text, 1);
    card->body().addWidget(button);
    const auto earlier = std::distance(ranks_.begin(), ranks_.upper_bound(rank));
    ranks_.insert(rank);
    entries_->insertWidget(1 + static_cast<int>(earlier), card);
    if (earlier == 0) {
        setFocusProxy(button);
    }
}

void WelcomePage::addLink(QAction* action) {
    links_->insertWidget(links_->count() - 1, new ActionButton(action, "link"));
}

} // namespace idemlab::ui
