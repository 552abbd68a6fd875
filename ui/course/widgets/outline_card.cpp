#include "ui/course/widgets/outline_card.h"

#include "ui/course/widgets/scroll_column.h"

#include <QFormLayout>
#include <QLabel>

namespace idemlab::ui {

Card* makeOutlineCard(const course::Outline& outline) {
    auto* card = new Card(Card::tr("The server's design"));
    card->setObjectName("outline");
    // It takes only the room that the lesson leaves.
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    policy.setVerticalStretch(100);
    card->setSizePolicy(policy);
    auto* scrolled = new ScrollColumn(8);
    card->body().addWidget(scrolled);
    if (!outline.summary.empty()) {
        scrolled->column().addWidget(readableLabel(qt(outline.summary)));
    }
    for (const auto* const lines : {&outline.settings, &outline.steps}) {
        if (lines->empty()) {
            continue;
        }
        auto* form = new QFormLayout;
        form->setVerticalSpacing(4);
        form->setHorizontalSpacing(10);
        for (const auto& [label, text] : *lines) {
            form->addRow(plainLabel(qt(shortened(label, 40)), "muted"), readableLabel(qt(text)));
        }
        scrolled->column().addLayout(form);
    }
    return card;
}

} // namespace idemlab::ui
