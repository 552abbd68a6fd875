#include "ui/exercise/pages.h"

#include <QLabel>

namespace idemlab::ui {
namespace {

QList<ChoiceList::Item> replyChoices() {
    return {{Desk::tr("Choose…"), {}},
            {Desk::tr("200 OK"), 200},
            {Desk::tr("400 Bad request"), 400},
            {Desk::tr("402 Declined"), 402},
            {Desk::tr("409 Conflict"), 409},
            {Desk::tr("412 Stale version"), 412},
            {Desk::tr("422 Unprocessable"), 422},
            {Desk::tr("500 Server error"), 500},
            {Desk::tr("503 Unavailable"), 503},
            {Desk::tr("504 Timeout"), 504},
            {Desk::tr("No answer"), 0}};
}

void addSituation(Pile& page, Desk& desk, const exercise::Situation& situation) {
    const QString id = qt(situation.name);
    const auto& outcomes = desk.shown().outcomes;
    const exercise::Outcome stated =
        outcomes.contains(situation.name) ? outcomes.at(situation.name) : exercise::Outcome();
    page.add(horizontalRule());
    QPushButton* play = makeButton("play:" + id, Desk::tr("Play"), "link",
                                   [&desk, &situation] { desk.openStaging(situation.scenario); });
    play->setToolTip(Desk::tr("Play this situation on the design in the editor"));
    // Feedback names a situation by this title.
    QLabel* title = wrappedLabel(qt(shortened(situation.scenario.title, 120)));
    title->setFont(textFont(13, QFont::DemiBold));
    page.addRow({title, play});
    page.add(readableLabel(qt(situation.text)));
    for (const Operation kind : situation.effects) {
        addCount(page, desk, id + ":" + qt(nameOf(kind)), Desk::tr("%1 in all").arg(effectsCaption(kind)),
                 Desk::tr("Choose…"), stated.effects, kind, [&desk, &situation](const auto& change) {
                     desk.edit(
                         [&](exercise::Answer& answer) { change(answer.outcomes[situation.name].effects); });
                 });
    }
    for (const std::string& attempt : situation.replies) {
        const auto choose = [&desk, &situation, &attempt](const QVariant& status) {
            desk.edit([&](exercise::Answer& answer) {
                auto& replies = answer.outcomes[situation.name].replies;
                replies.erase(attempt);
                if (status.isValid()) {
                    replies[attempt] = status.toInt();
                }
            });
        };
        addChoice(
            page, desk, id + ":" + qt(attempt), Desk::tr("Reply to %1").arg(qt(attempt)), replyChoices(),
            stated.replies.contains(attempt) ? QVariant(stated.replies.at(attempt)) : QVariant(), choose);
    }
}

} // namespace

void fillOutcomePage(Pile& page, Desk& desk) {
    page.add(readableLabel(Desk::tr("Say what should happen in each situation. The points come once your "
                                    "design, the next part, does it too.")));
    for (const exercise::Situation& situation : desk.assignment().situations) {
        addSituation(page, desk, situation);
    }
}

} // namespace idemlab::ui
