#include "ui/exercise/desk.h"

namespace idemlab::ui {

Desk::Desk(Document& document, exercise::Assignment assignment)
    : document_(document), assignment_(assignment.assessment ? exercise::studentsCopy(std::move(assignment))
                                                             : std::move(assignment)) {}

const exercise::Answer& Desk::shown() const {
    return showsSolution_ && assignment_.key ? assignment_.key->solution : own_;
}

void Desk::load(exercise::Answer answer) {
    own_ = std::move(answer);
    showSolution(false);
}

void Desk::showSolution(bool shown) {
    if (shown) {
        edit([](exercise::Answer& answer) { answer.solutionViewed = true; });
    }
    showsSolution_ = shown;
    Q_EMIT reshaped();
}

void Desk::edit(const std::function<void(exercise::Answer&)>& change) {
    change(own_);
    Q_EMIT edited();
}

void Desk::reshape(const std::function<void(exercise::Answer&)>& change) {
    edit(change);
    Q_EMIT reshaped();
}

void Desk::open(Scenario run) const {
    run.provider = assignment_.start.provider;
    document_.leaveTrace();
    document_.change(std::move(run), tr("Open run"));
    document_.player().setPlayhead(document_.player().trace().events.size());
}

void Desk::openStaging(Scenario staging) const {
    staging.design = document_.scenario().design;
    staging.designSource = document_.scenario().designSource;
    open(std::move(staging));
}

bool Desk::canTakeRun() const {
    return !showsSolution_ && !document_.isReadOnly() && !document_.error();
}

} // namespace idemlab::ui
