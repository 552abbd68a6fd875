#include "core/course/exercise/examiner.h"
#include "core/sim/library.h"
#include "core/trace/terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

/// A student's file never makes the grader read another.
Expected<std::shared_ptr<const Design>> designInside(const Scenario& scenario) {
    if (scenario.designSource) {
        return compileDesign(*scenario.designSource, "unsafe.php");
    }
    if (std::ranges::count(builtInDesigns(), lowerCase(scenario.design), &BuiltIn::name) == 0) {
        return fail(fmt::format("'{}' is not a built-in design, and the run does not carry its source",
                                shortened(scenario.design, 60)));
    }
    return loadDesign(scenario.design);
}

/// Whether two workers were at one time busy with the same intent.
bool hasOverlap(const Trace& trace) {
    std::map<std::string, std::string> intentOfWorker;
    for (const Event& event : trace.events) {
        if (event.kind == EventKind::Arrive && event.message == Message::Request) {
            const std::string& intent =
                std::ranges::find(trace.clients, event.client, &TraceClient::name)->intent;
            if (std::ranges::any_of(intentOfWorker,
                                    [&](const auto& busy) { return busy.second == intent; })) {
                return true;
            }
            intentOfWorker[event.attempt] = intent;
        }
        if (event.answer || event.kind == EventKind::Crash) {
            intentOfWorker.erase(event.attempt);
        }
    }
    return false;
}

/// Whether one account sent one key to one endpoint with two different bodies.
bool hasChangedRequest(const Snapshot& end) {
    std::map<std::array<std::string, 4>, std::string> firstBody;
    return std::ranges::any_of(end.attempts, [&](const AttemptView& attempt) {
        const auto& sent = attempt.request;
        return sent && sent->key &&
               firstBody.try_emplace({sent->account, sent->method, sent->path, *sent->key}, sent->body)
                       .first->second != sent->body;
    });
}

/// The trigger is the cause if the run has it, and the same cast is safe once it is taken away.
bool isCausedBy(const Flaw& flaw, const Examiner& examiner, const Played& run, const Design& design) {
    const auto flawsIn = [&](const Scenario& other) {
        return examiner.play(other, design).end.broken() & flaw.breaks;
    };
    Scenario calm = run.scenario;
    switch (flaw.trigger) {
    case Trigger::Any: return true;
    case Trigger::Record:
        return std::ranges::any_of(run.trace.events, [](const Event& event) { return !event.rows.empty(); });
    case Trigger::Overlap: {
        // A race that does harm only once time has passed shows a lease or an expiry.
        Scenario timeless = run.scenario;
        std::erase_if(timeless.stage,
                      [](const Direction& each) { return std::holds_alternative<stage::Jump>(each); });
        calm.stage.clear();
        return hasOverlap(run.trace) && !flawsIn(timeless).empty() && flawsIn(calm).empty();
    }
    case Trigger::ChangedRequest:
        for (Client& client : calm.clients) {
            client.key = "key-for-" + client.intent;
            client.rawBody.reset();
        }
        return hasChangedRequest(run.end) && flawsIn(calm) != (run.end.broken() & flaw.breaks);
    }
    return false;
}

std::optional<Remark> findOtherFlaw(const Examiner& examiner, const Played& run, const Design& design) {
    const Flaw& flaw = examiner.assignment().flaw;
    for (const Scenario& control : flaw.controls) {
        const Played plain = examiner.play(control, design);
        if (const std::string trouble = plain.trouble(); !trouble.empty()) {
            return Remark{.topic = translate("Grader", "The alternative is merely broken"),
                          .text =
                              translate("Grader",
                                        "An unsafe design should look right until the flaw shows. This one "
                                        "already fails a simpler run. %1. %2")
                                  .arg(control.title, trouble),
                          .run = plain.scenario};
        }
    }
    if ((run.end.broken() & flaw.breaks).empty() || !isCausedBy(flaw, examiner, run, design)) {
        return Remark{
            .topic = translate("Grader", "The run shows another flaw"),
            .text = translate("Grader", "This run breaks %1, but not by this exercise's flaw. Stage a run in "
                                        "which %2.")
                        .arg(propertiesText(run.end.broken(), translate("List", " and ").text()), flaw.text),
            .run = run.scenario};
    }
    return std::nullopt;
}

Remark judgeUnsafe(const Examiner& examiner, Scenario staging) {
    const std::string unusable = translate("Grader", "The alternative cannot be run");
    if (const auto excess = excessOf(staging)) {
        return {.topic = unusable, .text = *excess};
    }
    const auto design = designInside(staging);
    if (!design) {
        return {.topic = unusable, .text = design.error().describe()};
    }
    staging.expect.reset();
    const Played run = examiner.play(staging, **design);
    if (!run.error.empty()) {
        return {.topic = unusable, .text = run.error};
    }
    if (run.end.broken().empty()) {
        return {
            .topic = translate("Grader", "The run breaks nothing"),
            .text = translate(
                "Grader", "Every property holds in this run, so it does not show that the design is unsafe."),
            .run = run.scenario};
    }
    if (auto other = findOtherFlaw(examiner, run, **design)) {
        return std::move(*other);
    }
    if (const auto& key = examiner.assignment().key) {
        const Played safe = examiner.play(staging, *key->references.front());
        if (const std::string trouble = safe.trouble(); !trouble.empty()) {
            return {
                .topic = translate("Grader", "The staging breaks a correct design too"),
                .text =
                    translate("Grader",
                              "This staging breaks a correct design too, so it does not single yours out. %1")
                        .arg(trouble),
                .run = safe.scenario};
        }
    }
    return {.good = true,
            .text = translate("Grader", "Your run shows the flaw. %1").arg(run.trouble()),
            .run = run.scenario};
}

} // namespace

void gradeUnsafe(const Examiner& examiner, const Answer& answer, PartGrade& grade) {
    grade.remarks = {answer.unsafe ? judgeUnsafe(examiner, *answer.unsafe)
                                   : Remark{.topic = translate("Grader", "No unsafe alternative"),
                                            .text = translate("Grader", "No run has been given yet.")}};
    const bool good = grade.remarks.front().good;
    grade.open = good && !examiner.assignment().key;
    grade.score = good && !grade.open ? grade.maxScore : 0;
}

} // namespace idemlab::exercise
