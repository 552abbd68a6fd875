#include "core/course/judging/stage_words.h"

#include "core/trace/terms.h"
#include "core/values/json.h"
#include "core/values/overloaded.h"

#include <algorithm>
#include <set>

namespace idemlab::course {
namespace {

struct MessageWords {
    Phrase isLost;
    Phrase isDuplicated;
    Phrase lost;
    Phrase duplicated;
};

const MessageWords& messageWords(Message message) {
    static constexpr std::array<MessageWords, Names<Message>::all.size()> words{{
        {translate("Staging", "%1’s request is lost"), translate("Staging", "%1’s request is duplicated"),
         translate("Staging", "a lost request"), translate("Staging", "a duplicated request")},
        {translate("Staging", "%1’s reply is lost"), translate("Staging", "%1’s reply is duplicated"),
         translate("Staging", "a lost reply"), translate("Staging", "a duplicated reply")},
        {translate("Staging", "%1’s call to the provider is lost"),
         translate("Staging", "%1’s call to the provider is duplicated"),
         translate("Staging", "a lost call to the provider"),
         translate("Staging", "a duplicated call to the provider")},
        {translate("Staging", "%1’s reply from the provider is lost"),
         translate("Staging", "%1’s reply from the provider is duplicated"),
         translate("Staging", "a lost reply from the provider"),
         translate("Staging", "a duplicated reply from the provider")},
    }};
    return words[static_cast<std::size_t>(message)];
}

std::string directionWords(const Direction& direction) {
    static constexpr std::array<Phrase, Names<Point>::all.size()> runs{
        translate("Staging", "%1 runs until just before its first write"),
        translate("Staging", "%1 runs until it calls the provider"),
        translate("Staging", "%1 runs until the provider has acted"),
        translate("Staging", "%1 runs until it replies"), translate("Staging", "%1 runs to its end")};
    return std::visit(
        Overloaded{
            [](const stage::Send& send) { return translate("Staging", "%1 sends").arg(send.client); },
            [](const stage::Run& run) { return runs[static_cast<std::size_t>(run.to)].arg(run.attempt); },
            [](const stage::Step& step) { return translate("Staging", "%1 takes a step").arg(step.attempt); },
            [](const stage::Drop& drop) { return messageWords(drop.message).isLost.arg(drop.attempt); },
            [](const stage::Duplicate& copy) {
                return messageWords(copy.message).isDuplicated.arg(copy.attempt);
            },
            [](const stage::Crash& crash) { return translate("Staging", "%1 crashes").arg(crash.attempt); },
            [](const stage::Jump& jump) {
                return translate("Staging", "the clock jumps %1").arg(formatDuration(jump.seconds));
            },
            [](const stage::Sweep&) { return translate("Staging", "the sweeper runs").text(); },
            [](const stage::Store& store) {
                return translate("Staging", "the store goes %1").arg(healthTerm(nameOf(store.health)));
            },
        },
        direction);
}

std::string faultWords(const Event& event) {
    switch (event.kind) {
    case EventKind::Drop: return messageWords(event.message.value_or(Message::Reply)).lost;
    case EventKind::Duplicate: return messageWords(event.message.value_or(Message::Request)).duplicated;
    case EventKind::Crash: return translate("Staging", "a crash");
    case EventKind::Jump: return translate("Staging", "a clock jump of %1").arg(formatDuration(event.count));
    case EventKind::StoreHealth:
        return event.text == "up" ? ""
                                  : translate("Staging", "a store that is %1").arg(healthTerm(event.text));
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
        clauses.push_back(
            next - at > 1 ? translate("Staging", "%1 takes %n step(s)", nullptr, next - at).arg(step->attempt)
                          : directionWords(*at));
        at = next;
    }
    return joinedWith("; ", clauses) + ".";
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
            RequestSummary sent = *event.request;
            sent.body = canonicalJson(sent.body).value_or(sent.body);
            const RequestSummary& first = firstUse.emplace(*event.request->key, sent).first->second;
            add(first != sent ? translate("Staging", "one key on two different requests") : Phrase());
        }
        if (event.kind == EventKind::Arrive && event.message == Message::Request) {
            working.insert(event.attempt);
            add(working.size() > 1 ? translate("Staging", "two workers running at once") : Phrase());
        }
        if (event.answer || event.kind == EventKind::Crash) {
            working.erase(event.attempt);
        }
    }
    return troubles;
}

} // namespace idemlab::course
