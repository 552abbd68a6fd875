#include "core/trace/sentences.h"

#include "core/trace/terms.h"

#include <algorithm>
#include <ranges>

namespace idemlab {
namespace {

constexpr Phrase numberedStep = translate("Step", "Step %1: %2");

void addSentence(std::string& text, std::string_view sentence) {
    text.append(text.empty() || sentence.empty() ? "" : " ").append(sentence);
}

bool breaks(const Event& event, Property property) {
    return std::ranges::count(event.violations, property, &Violation::property) > 0;
}

struct EffectWords {
    Phrase first;
    Phrase again;
    Phrase asRow; // where %1 is the effect's ID, and not the attempt
};

std::string describeEffect(const Effect& effect, Phrase EffectWords::* form, std::string_view subject) {
    static constexpr std::array<EffectWords, Names<Operation>::all.size()> words{{
        {translate("Step", "%1 charges %2."), translate("Step", "%1 charges %2 again."),
         translate("Step", "This charges %2, as %1.")},
        {translate("Step", "%1 refunds %2."), translate("Step", "%1 refunds %2 again."),
         translate("Step", "This refunds %2, as %1.")},
        {translate("Step", "%1 creates an order."), translate("Step", "%1 creates an order again."),
         translate("Step", "This creates an order, as %1.")},
        {translate("Step", "%1 sends an email."), translate("Step", "%1 sends an email again."),
         translate("Step", "This sends an email, as %1.")},
        {translate("Step", "%1 takes stock."), translate("Step", "%1 takes stock again."),
         translate("Step", "This takes stock, as %1.")},
        {translate("Step", "%1 sets the balance to %2."),
         translate("Step", "%1 sets the balance to %2 again."),
         translate("Step", "This sets the balance to %2, as %1.")},
        {translate("Step", "%1 adds %2 to the balance."),
         translate("Step", "%1 adds %2 to the balance again."),
         translate("Step", "This adds %2 to the balance, as %1.")},
        {translate("Step", "%1 deletes the card."), translate("Step", "%1 deletes the card again."),
         translate("Step", "This deletes the card, as %1.")},
        {translate("Step", "%1 reads."), translate("Step", "%1 reads again."),
         translate("Step", "This reads, as %1.")},
    }};
    return (words[static_cast<std::size_t>(effect.operation)].*form)
        .arg(subject, formatMoney(effect.amount, effect.currency));
}

Sentence describeSend(const Event& event, bool live) {
    const bool isRetry = !event.attempt.ends_with(".1");
    const RequestSummary request = event.request.value_or(RequestSummary());
    std::string call = request.method + " " + shortened(request.path, 40);
    if (request.amount != 0) {
        call = translate("Step", "%1 for %2", "a request and its amount")
                   .arg(call, formatMoney(request.amount, request.currency));
    }
    const Phrase withKey = isRetry ? translate("Step", "%1 retries %2, with the key %3.")
                                   : translate("Step", "%1 sends %2, with the key %3.");
    const Phrase withNone = isRetry ? translate("Step", "%1 retries %2, with no key.")
                                    : translate("Step", "%1 sends %2, with no key.");
    Sentence sentence{
        (request.key ? withKey : withNone).arg(event.client, call, shortened(request.key.value_or(""), 9)),
        {}};
    if (sentence.headline.ends_with("….")) {
        sentence.headline.pop_back();
    }
    if (isRetry && !event.direction && !live) {
        sentence.detail = translate("Step", "It has no final answer, so it tries again by itself.");
    }
    return sentence;
}

Sentence describeProviderCall(const Event& event) {
    if (event.lookup) {
        return {translate("Step", "%1 asks the provider about its key.").arg(event.attempt),
                translate("Step", "Asking changes nothing.")};
    }
    if (!event.effects.empty()) {
        const Effect& effect = event.effects.front().effect;
        return {describeEffect(effect,
                               breaks(event, Property::Once) ? &EffectWords::again : &EffectWords::first,
                               event.attempt),
                event.violations.empty() ? translate("Step", "The ledger now holds %1.").arg(effect.id) : ""};
    }
    const std::string answer = event.response ? responseLabel(*event.response)
                                              : translate("Step", "nothing", "what the provider answers");
    if (event.response && event.response->replayed) {
        return {translate("Step", "The provider has seen %1's key before.").arg(event.attempt),
                translate("Step", "It does nothing new, and answers %1.").arg(answer)};
    }
    return {translate("Step", "The provider answers %1 with %2.").arg(event.attempt, answer),
            translate("Step", "Nothing goes into the ledger.")};
}

Sentence describeReply(const Event& event) {
    if (event.ignored) {
        return {translate("Step", "%1 ignores the reply from %2.").arg(event.client, event.attempt),
                translate("Step", "It is no longer waiting for it.")};
    }
    static constexpr std::array<Phrase, 3> beliefs{
        translate("Step", "That is no final answer, so the outcome is still unknown."),
        translate("Step", "It believes the work is done."),
        translate("Step", "It believes the request failed.")};
    return {translate("Step", "%1 gets %2.").arg(event.client, stepLabel(event)),
            beliefs[static_cast<std::size_t>(event.belief.value_or(Belief::Unknown))]};
}

Sentence describeArrival(const Event& event) {
    switch (event.message.value_or(Message::Request)) {
    case Message::Request:
        return {translate("Step", "A worker starts on %1.").arg(event.attempt),
                event.process > 0 ? translate("Step", "It runs in server process %1.").arg(event.process)
                                  : ""};
    case Message::Reply: return describeReply(event);
    case Message::ProviderCall: return describeProviderCall(event);
    case Message::ProviderReply: break;
    }
    return {translate("Step", "%1 hears from the provider: %2.").arg(event.attempt, stepLabel(event)),
            event.ignored ? translate("Step", "This is only a copy, so it is ignored.") : Phrase()};
}

Sentence describeDrop(const Event& event) {
    switch (event.message.value_or(Message::Request)) {
    case Message::Request:
        return {translate("Step", "The request %1 is lost.").arg(event.attempt),
                translate("Step", "No worker starts, and %1 hears nothing.").arg(event.client)};
    case Message::Reply:
        return {translate("Step", "The reply to %1 is lost.").arg(event.attempt),
                translate("Step", "The worker answered %1, but %2 hears nothing.")
                    .arg(stepLabel(event), event.client)};
    case Message::ProviderCall:
        return {translate("Step", "%1's call to the provider is lost.").arg(event.attempt),
                translate("Step", "The worker gets ProviderTimeout, and cannot tell that nothing happened.")};
    case Message::ProviderReply: break;
    }
    return {translate("Step", "The provider's reply to %1 is lost.").arg(event.attempt),
            translate("Step", "The worker gets ProviderTimeout, and cannot tell what the provider did.")};
}

Sentence describeStatement(const Event& event) {
    const Statement& statement = event.statement.value();
    Sentence sentence{{}, statement.reason};
    if (event.kind == EventKind::Wait) {
        sentence.headline = translate("Step", "%1's %2 waits for %3.")
                                .arg(event.attempt, stepLabel(event), joinedWithAnd(statement.waitsFor));
    } else if (const auto& failure = statement.failure) {
        sentence.headline = (failure->code.empty() ? translate("Step", "%1's %2 fails: %3.")
                                                   : translate("Step", "%1's %2 fails: %3 (%4)."))
                                .arg(event.attempt, stepLabel(event), failure->message, failure->code);
    } else {
        sentence.headline = (statement.brief.empty() ? translate("Step", "%1 runs %2.")
                                                     : translate("Step", "%1 runs %2: %3."))
                                .arg(event.attempt, stepLabel(event), statement.brief);
    }
    for (const std::string& victim : statement.deadlockVictims) {
        if (victim != event.attempt) {
            addSentence(sentence.detail,
                        translate("Step", "The database rolls back %1 to end the deadlock.").arg(victim));
        }
    }
    for (const auto& [intent, effect] : event.effects) {
        addSentence(sentence.detail, describeEffect(effect, &EffectWords::asRow, effect.id));
    }
    return sentence;
}

Sentence describeMemory(const Event& event) {
    const Phrase words =
        event.text == memorySetText   ? translate("Step", "%1 keeps a value in the memory of process %2.")
        : event.text == memoryHitText ? translate("Step", "%1 finds a value in the memory of process %2.")
                                      : translate("Step", "%1 finds nothing in the memory of process %2.");
    return {words.arg(event.attempt, event.process), {}};
}

Sentence describeEvent(const Event& event, bool live) {
    switch (event.kind) {
    case EventKind::Send: return describeSend(event, live);
    case EventKind::Arrive: return describeArrival(event);
    case EventKind::Drop: return describeDrop(event);
    case EventKind::Statement:
    case EventKind::Wait: return describeStatement(event);
    case EventKind::Duplicate:
        return {translate("Step", "The network copies %1's %2.")
                    .arg(event.attempt, termFor(event.message.value_or(Message::Request))),
                translate("Step", "The copy travels on as %1.").arg(event.text)};
    case EventKind::Crash:
        return {translate("Step", "%1's worker crashes.").arg(event.attempt),
                translate("Step", "What it committed stays. Its open transaction, its messages and its "
                                  "process's memory are lost.")};
    case EventKind::Memory: return describeMemory(event);
    case EventKind::Sleep:
        return {translate("Step", "%1 sleeps for %2.").arg(event.attempt, formatDuration(event.count)), {}};
    case EventKind::Jump:
        return {translate("Step", "The clock jumps by %1.").arg(formatDuration(event.count)), {}};
    case EventKind::Sweep:
        return {event.count == 0
                    ? translate("Step", "The sweeper finds nothing to delete.")
                    : translate("Step", "The sweeper deletes %n expired row(s).", nullptr, event.count),
                {}};
    case EventKind::StoreHealth:
        return {translate("Step", "The store is now %1.").arg(healthTerm(event.text)), {}};
    case EventKind::Note: break;
    }
    return {event.text, {}};
}

bool isLookupOfRecord(const Event& event) {
    const bool finds = event.statement &&
                       (event.statement->verb == Verb::Find || event.statement->verb == Verb::FindForUpdate);
    return (finds && event.kind == EventKind::Statement && !event.statement->failure) ||
           event.kind == EventKind::Memory;
}

/// What the same worker last learned from the store or from memory, which is why it went ahead.
std::string lastLookup(const Trace& trace, std::size_t step) {
    const std::string& attempt = trace.events[step].attempt;
    for (const std::size_t earlier : causalPast(trace, step) | std::views::reverse) {
        const Event& event = trace.events[earlier];
        if (earlier < step && event.attempt == attempt && isLookupOfRecord(event)) {
            std::string text =
                event.statement
                    ? translate("Step", "At step %1 it found %2.").arg(earlier + 1, event.statement->brief)
                    : translate("Step", "At step %1, %2").arg(earlier + 1, describeMemory(event).headline);
            addSentence(text, event.statement ? event.statement->reason : "");
            return text;
        }
    }
    return {};
}

bool mattersToStory(const Event& event) {
    switch (event.kind) {
    case EventKind::Arrive: return event.message == Message::ProviderCall || event.belief.has_value();
    case EventKind::Statement: return event.statement->verb != Verb::Begin;
    case EventKind::Sweep: return event.count > 0;
    case EventKind::Sleep:
    case EventKind::Note: return false;
    default: return true;
    }
}

} // namespace

Sentence describeStep(const Trace& trace, std::size_t step) {
    const Event& event = trace.events[step];
    Sentence sentence = describeEvent(event, trace.live);
    if (event.answer) {
        addSentence(sentence.detail, translate("Step", "It answers %1.").arg(responseLabel(*event.answer)));
    }
    for (const LogLine& log : event.logs) {
        if (log.level == LogLevel::Error) {
            addSentence(sentence.detail, translate("Step", "Line %1: %2").arg(log.line, log.text) +
                                             (log.text.ends_with('.') || log.text.ends_with('?') ? "" : "."));
        }
    }
    for (const Violation& violation : event.violations) {
        addSentence(sentence.detail, violation.reason);
    }
    if (breaks(event, Property::Once)) {
        addSentence(sentence.detail, lastLookup(trace, step));
    }
    return sentence;
}

std::vector<std::string> storyBefore(const Trace& trace, std::size_t step) {
    constexpr std::size_t longestStory = 14;
    std::vector<std::size_t> story = causalPast(trace, step);
    story.pop_back();
    std::erase_if(story, [&](std::size_t earlier) { return !mattersToStory(trace.events[earlier]); });
    std::vector<std::string> lines;
    if (story.size() > longestStory) {
        lines.push_back(translate("Step", "After %n earlier step(s):", nullptr, story.size() - longestStory));
        story.erase(story.begin(), story.end() - longestStory);
    }
    for (const std::size_t earlier : story) {
        lines.push_back(
            numberedStep.arg(earlier + 1, describeEvent(trace.events[earlier], trace.live).headline));
    }
    return lines;
}

std::string explainStep(const Trace& trace, std::size_t step) {
    std::vector<std::string> lines = storyBefore(trace, step);
    const Sentence last = describeStep(trace, step);
    lines.push_back(numberedStep.arg(step + 1, last.headline));
    std::string text = joinedWith("\n", lines);
    addSentence(text, last.detail);
    return text;
}

} // namespace idemlab
