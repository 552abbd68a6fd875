#include "ui/exercise/desk.h"

#include "core/sim/simulate.h"

#include <algorithm>

namespace idemlab::ui {
namespace {

Scenario carrying(Scenario run, const char* name, const std::string& source) {
    run.design = name;
    run.designSource = source;
    return run;
}

} // namespace

Desk::Desk(Document& document, exercise::Assignment assignment, Surroundings surroundings)
    : document_(document), assignment_(assignment.assessment ? exercise::studentsCopy(std::move(assignment))
                                                             : std::move(assignment)),
      surroundings_(std::move(surroundings)), startingDesign_(surroundings_.start.designSource.value_or("")) {
    connect(&document, &Document::closing, this, [this] { loaded_ = false; });
    connect(&document, &Document::changed, this, &Desk::followEditor);
}

const exercise::Answer& Desk::shown() const {
    return showsSolution_ && assignment_.key ? assignment_.key->solution : own_;
}

void Desk::load(exercise::Answer answer) {
    own_ = std::move(answer);
    if (own_.design.empty()) {
        own_.design = document_.designText();
    }
    // Work that was left on the unsafe part comes back there.
    holdsUnsafe_ = own_.design != document_.designText();
    parked_ = holdsUnsafe_ ? carrying(surroundings_.start, "my-design.php", own_.design)
                           : own_.unsafe.value_or(surroundings_.start);
    if (!holdsUnsafe_ && !own_.unsafe && parked_.designSource && surroundings_.makeBlocks) {
        parked_.design = "unsafe.php";
    }
    loaded_ = true;
    showsSolution_ = false;
}

void Desk::followEditor() {
    if (loaded_ && !holdsUnsafe_ && !document_.isReadOnly() && own_.design != document_.designText()) {
        edit([this](exercise::Answer& answer) { answer.design = document_.designText(); });
    }
}

void Desk::showSolution(bool shown) {
    showsSolution_ = shown;
    reshape([](exercise::Answer& answer) { answer.solutionViewed = true; });
}

void Desk::turnTo(exercise::Part part) {
    const bool unsafe = part == exercise::Part::Unsafe;
    if (showsSolution_) {
        const auto& situations = assignment_.situations;
        unsafe&& shown().unsafe
            ? watch(*shown().unsafe)
            : openStaging(situations.empty() ? assignment_.start : situations.front().scenario);
        return;
    }
    document_.leaveTrace();
    if (unsafe == holdsUnsafe_) {
        return;
    }
    if (unsafe) {
        Q_EMIT parkingDesign();
        Q_EMIT edited();
    }
    holdsUnsafe_ = unsafe;
    replace(std::exchange(parked_, document_.portableScenario()));
    // Undo must never bring one part's design into the other.
    document_.history().clear();
}

void Desk::edit(const std::function<void(exercise::Answer&)>& change) {
    change(own_);
    Q_EMIT edited();
}

void Desk::reshape(const std::function<void(exercise::Answer&)>& change) {
    edit(change);
    Q_EMIT reshaped();
}

void Desk::replace(Scenario run) const {
    run.provider = assignment_.start.provider;
    document_.leaveTrace();
    document_.change(std::move(run), tr("Open run"));
    document_.player().setPlayhead(document_.player().trace().events.size());
}

void Desk::openStaging(Scenario staging) const {
    staging.expect.reset();
    if (showsSolution_) {
        watch(carrying(std::move(staging), "solution.php", shown().design));
        return;
    }
    staging.design = document_.scenario().design;
    staging.designSource = document_.scenario().designSource;
    replace(std::move(staging));
}

void Desk::open(const Scenario& run) const {
    document_.leaveTrace();
    !showsSolution_&& run.designSource == document_.designText() ? openStaging(run) : watch(run);
}

void Desk::watch(const Scenario& run) const {
    Scenario played = run;
    played.provider = assignment_.start.provider;
    const auto design = loadDesignOf(played, {});
    auto trace = design.and_then([&](const auto& loaded) { return simulate(played, *loaded); });
    if (!trace) {
        Q_EMIT document_.refused(QString::fromStdString(trace.error().describe()));
        return;
    }
    std::string code = (*design)->source;
    if (isSecret(code)) {
        trace->design = tr("another design").toStdString();
        code = tr("// This run is on one of the grader's designs.\n// Its code would give the answer away.")
                   .toStdString();
    }
    document_.showTrace(std::make_shared<const Trace>(std::move(*trace)), code);
}

bool Desk::isSecret(const std::string& source) const {
    const auto& key = assignment_.key;
    const auto isIt = [&](const std::shared_ptr<const Design>& design) { return design->source == source; };
    return key && !own_.solutionViewed && source != own_.design &&
           (std::ranges::any_of(key->references, isIt) ||
            std::ranges::any_of(key->faulty, isIt, &exercise::FaultyDesign::design));
}

bool Desk::canTakeRun() const {
    return !showsSolution_ && !document_.isReadOnly() && !document_.error();
}

} // namespace idemlab::ui
