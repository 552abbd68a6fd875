#include "core/trace/sentences.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace idemlab {
namespace {

void addSentence(std::string& text, std::string_view sentence) {
    text.append(text.empty() || sentence.empty() ? "" : " ").append(sentence);
}

bool breaks(const Event& event, Property property) {
    return std::ranges::count(event.violations, property, &Violation::property) > 0;
}

std::string effectPhrase(const Effect& effect) {
    const std::string money = formatMoney(effect.amount, effect.currency);
    switch (effect.operation) {
    case Operation::Charge: return "charges " + money;
    case Operation::Refund: return "refunds " + money;
    case Operation::Order: return "creates an order";
    case Operation::Email: return "sends an email";
    case Operation::Reservation: return "takes stock";
    case Operation::SetBalance: return "sets the balance to " + money;
    case Operation::AddBalance: return "adds " + money + " to the balance";
    case Operation::DeleteCard: return "deletes the card";
    case Operation::Read: break;
    }
    return "reads";
}

Sentence describeSend(const Event& event, bool live) {
    const bool isRetry = !event.attempt.ends_with(".1");
    const RequestSummary request = event.request.value_or(RequestSummary());
    const std::string amount =
        request.amount != 0 ? " for " + formatMoney(request.amount, request.currency) : "";
    const std::string key = request.key ? "the key " + shortened(*request.key, 9) : "no key";
    Sentence sentence{fmt::format("{} {} {} {}{}, with {}{}", event.client, isRetry ? "retries" : "sends",
                                  request.method, shortened(request.path, 40), amount, key,
                                  key.ends_with("…") ? "" : "."),
                      {}};
    if (isRetry && !event.direction && !live) {
        sentence.detail = "It has no final answer, so it tries again by itself.";
    }
    return sentence;
}

Sentence describeProviderCall(const Event& event) {
    if (event.lookup) {
        return {fmt::format("{} asks the provider about its key.", event.attempt), "Asking changes nothing."};
    }
    if (!event.effects.empty()) {
        const Effect& effect = event.effects.front().effect;
        return {fmt::format("{} {}{}.", event.attempt, effectPhrase(effect),
                            breaks(event, Property::Once) ? " again" : ""),
                event.violations.empty() ? fmt::format("The ledger now holds {}.", effect.id) : ""};
    }
    const std::string answer = event.response ? responseLabel(*event.response) : "nothing";
    if (event.response && event.response->replayed) {
        return {fmt::format("The provider has seen {}'s key before.", event.attempt),
                fmt::format("It does nothing new, and answers {}.", answer)};
    }
    return {fmt::format("The provider answers {} with {}.", event.attempt, answer),
            "Nothing goes into the ledger."};
}

Sentence describeReply(const Event& event) {
    if (event.ignored) {
        return {fmt::format("{} ignores the reply from {}.", event.client, event.attempt),
                "It is no longer waiting for it."};
    }
    constexpr std::array<std::string_view, 3> beliefs{
        "That is no final answer, so the outcome is still unknown.", "It believes the work is done.",
        "It believes the request failed."};
    return {fmt::format("{} gets {}.", event.client, stepLabel(event)),
            std::string(beliefs[static_cast<std::size_t>(event.belief.value_or(Belief::Unknown))])};
}

Sentence describeArrival(const Event& event) {
    switch (event.message.value_or(Message::Request)) {
    case Message::Request:
        return {fmt::format("A worker starts on {}.", event.attempt),
                event.process > 0 ? fmt::format("It runs in server process {}.", event.process) : ""};
    case Message::Reply: return describeReply(event);
    case Message::ProviderCall: return describeProviderCall(event);
    case Message::ProviderReply: break;
    }
    return {fmt::format("{} hears from the provider: {}.", event.attempt, stepLabel(event)),
            event.ignored ? "This is only a copy, so it is ignored." : ""};
}

Sentence describeDrop(const Event& event) {
    switch (event.message.value_or(Message::Request)) {
    case Message::Request:
        return {fmt::format("The request {} is lost.", event.attempt),
                fmt::format("No worker starts, and {} hears nothing.", event.client)};
    case Message::Reply:
        return {fmt::format("The reply to {} is lost.", event.attempt),
                fmt::format("The worker answered {}, but {} hears nothing.", stepLabel(event), event.client)};
    case Message::ProviderCall:
        return {fmt::format("{}'s call to the provider is lost.", event.attempt),
                "The worker gets ProviderTimeout, and cannot tell that nothing happened."};
    case Message::ProviderReply: break;
    }
    return {fmt::format("The provider's reply to {} is lost.", event.attempt),
            "The worker gets ProviderTimeout, and cannot tell what the provider did."};
}

Sentence describeStatement(const Event& event) {
    const Statement& statement = event.statement.value();
    Sentence sentence{{}, statement.reason};
    if (event.kind == EventKind::Wait) {
        sentence.headline = fmt::format("{}'s {} waits for {}.", event.attempt, stepLabel(event),
                                        fmt::join(statement.waitsFor, " and "));
    } else if (const auto& failure = statement.failure) {
        sentence.headline =
            fmt::format("{}'s {} fails: {}{}.", event.attempt, stepLabel(event), failure->message,
                        failure->code.empty() ? "" : " (" + failure->code + ")");
    } else {
        sentence.headline = fmt::format("{} runs {}{}{}.", event.attempt, stepLabel(event),
                                        statement.brief.empty() ? "" : ": ", statement.brief);
    }
    for (const std::string& victim : statement.deadlockVictims) {
        if (victim != event.attempt) {
            addSentence(sentence.detail,
                        fmt::format("The database rolls back {} to end the deadlock.", victim));
        }
    }
    for (const auto& [intent, effect] : event.effects) {
        addSentence(sentence.detail, fmt::format("This {}, as {}.", effectPhrase(effect), effect.id));
    }
    return sentence;
}

Sentence describeMemory(const Event& event) {
    const std::string_view finds = event.text == memoryHitText ? "finds a value" : "finds nothing";
    return {fmt::format("{} {} in the memory of process {}.", event.attempt,
                        event.text == memorySetText ? "keeps a value" : finds, event.process),
            {}};
}

Sentence describeEvent(const Event& event, bool live) {
    switch (event.kind) {
    case EventKind::Send: return describeSend(event, live);
    case EventKind::Arrive: return describeArrival(event);
    case EventKind::Drop: return describeDrop(event);
    case EventKind::Statement:
    case EventKind::Wait: return describeStatement(event);
    case EventKind::Duplicate:
        return {fmt::format("The network copies {}'s {}.", event.attempt,
                            nameOf(event.message.value_or(Message::Request))),
                fmt::format("The copy travels on as {}.", event.text)};
    case EventKind::Crash:
        return {
            fmt::format("{}'s worker crashes.", event.attempt),
            "What it committed stays. Its open transaction, its messages and its process's memory are lost."};
    case EventKind::Memory: return describeMemory(event);
    case EventKind::Sleep:
        return {fmt::format("{} sleeps for {}.", event.attempt, formatDuration(event.count)), {}};
    case EventKind::Jump: return {fmt::format("The clock jumps by {}.", formatDuration(event.count)), {}};
    case EventKind::Sweep:
        return {event.count == 0
                    ? "The sweeper finds nothing to delete."
                    : fmt::format("The sweeper deletes {}.", counted(event.count, "expired row")),
                {}};
    case EventKind::StoreHealth: return {fmt::format("The store is now {}.", event.text), {}};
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
                event.statement ? fmt::format("At step {} it found {}.", earlier + 1, event.statement->brief)
                                : fmt::format("At step {}, {}", earlier + 1, describeMemory(event).headline);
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
        addSentence(sentence.detail, fmt::format("It answers {}.", responseLabel(*event.answer)));
    }
    for (const LogLine& log : event.logs) {
        if (log.level == LogLevel::Error) {
            addSentence(sentence.detail,
                        fmt::format("Line {}: {}{}", log.line, log.text,
                                    log.text.ends_with('.') || log.text.ends_with('?') ? "" : "."));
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

std::string explainStep(const Trace& trace, std::size_t step) {
    constexpr std::size_t longestStory = 14;
    std::vector<std::size_t> story = causalPast(trace, step);
    story.pop_back();
    std::erase_if(story, [&](std::size_t earlier) { return !mattersToStory(trace.events[earlier]); });
    std::string text;
    if (story.size() > longestStory) {
        text =
            fmt::format("After {}:\n", counted(std::ssize(story) - static_cast<std::ptrdiff_t>(longestStory),
                                               "earlier step"));
        story.erase(story.begin(), story.end() - longestStory);
    }
    for (const std::size_t earlier : story) {
        text += fmt::format("Step {}: {}\n", earlier + 1,
                            describeEvent(trace.events[earlier], trace.live).headline);
    }
    const Sentence last = describeStep(trace, step);
    text += fmt::format("Step {}: {}", step + 1, last.headline);
    addSentence(text, last.detail);
    return text;
}

} // namespace idemlab
