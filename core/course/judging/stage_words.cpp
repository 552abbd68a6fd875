#include "core/course/judging/stage_words.h"

#include "core/values/overloaded.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace idemlab::course {
namespace {

std::string messageWords(Message message) {
    constexpr std::array<std::string_view, Names<Message>::all.size()> words{
        "request", "reply", "call to the provider", "reply from the provider"};
    return std::string(words[static_cast<std::size_t>(message)]);
}

std::string directionWords(const Direction& direction) {
    constexpr std::array<std::string_view, Names<Point>::all.size()> points{
        "until just before its first write", "until it calls the provider", "until the provider has acted",
        "until it replies", "to its end"};
    return std::visit(
        Overloaded{
            [](const stage::Send& send) { return send.client + " sends"; },
            [&](const stage::Run& run) {
                return fmt::format("{} runs {}", run.attempt, points[static_cast<std::size_t>(run.to)]);
            },
            [](const stage::Step& step) { return step.attempt + " takes a step"; },
            [](const stage::Drop& drop) {
                return drop.attempt + "’s " + messageWords(drop.message) + " is lost";
            },
            [](const stage::Duplicate& copy) {
                return copy.attempt + "’s " + messageWords(copy.message) + " is duplicated";
            },
            [](const stage::Crash& crash) { return crash.attempt + " crashes"; },
            [](const stage::Jump& jump) { return "the clock jumps " + formatDuration(jump.seconds); },
            [](const stage::Sweep&) { return std::string("the sweeper runs"); },
            [](const stage::Store& store) { return fmt::format("the store goes {}", nameOf(store.health)); },
        },
        direction);
}

std::string faultWords(const Event& event) {
    switch (event.kind) {
    case EventKind::Drop: return "a lost " + messageWords(event.message.value_or(Message::Reply));
    case EventKind::Duplicate:
        return "a duplicated " + messageWords(event.message.value_or(Message::Request));
    case EventKind::Crash: return "a crash";
    case EventKind::Jump: return "a clock jump of " + formatDuration(event.count);
    case EventKind::StoreHealth: return event.text == "up" ? "" : "a store that is " + event.text;
    default: return {};
    }
}

} // namespace

std::string tellDirections(const std::vector<Direction>& directions) {
    std::vector<std::string> clauses;
    for (auto at = directions.begin(); at != directions.end();) {
        const auto* const step = std::get_if<stage::Step>(&*at);
        const auto next =
            step == nullptr
                ? at + 1
                : std::find_if(at, directions.end(), [&](const Direction& other) { return other != *at; });
        clauses.push_back(next - at > 1 ? step->attempt + " takes " + counted(next - at, "step")
                                        : directionWords(*at));
        at = next;
    }
    return fmt::format("{}.", fmt::join(clauses, "; "));
}

std::vector<std::string> troublesIn(const Trace& trace) {
    std::vector<std::string> troubles;
    const auto add = [&](const std::string& trouble) {
        if (!trouble.empty() && std::ranges::count(troubles, trouble) == 0) {
            troubles.push_back(trouble);
        }
    };
    std::set<std::string> working;
    std::map<std::string, RequestSummary> firstUse;
    for (const Event& event : trace.events) {
        add(event.direction ? faultWords(event) : "");
        if (event.kind == EventKind::Send && event.request && event.request->key) {
            const RequestSummary& first = firstUse.emplace(*event.request->key, *event.request).first->second;
            add(first != *event.request ? "one key on two different requests" : "");
        }
        if (event.kind == EventKind::Arrive && event.message == Message::Request) {
            working.insert(event.attempt);
            add(working.size() > 1 ? "two workers running at once" : "");
        }
        if (event.answer || event.kind == EventKind::Crash) {
            working.erase(event.attempt);
        }
    }
    return troubles;
}

} // namespace idemlab::course
