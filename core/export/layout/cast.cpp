#include "core/export/layout/cast.h"

namespace idemlab::layout {

std::size_t Cast::Roll::meet(const std::string& name, std::size_t client, std::size_t step) {
    const auto [entry, isNew] = positions.try_emplace(name, actors.size());
    if (isNew) {
        actors.push_back({name, client, step, step});
    }
    actors[entry->second].last = step;
    return entry->second;
}

std::size_t Cast::Roll::find(const std::string& name) const {
    const auto entry = positions.find(name);
    return entry == positions.end() ? 0 : entry->second;
}

Cast::Cast(const Trace& trace) {
    for (std::size_t step = 0; step < trace.events.size(); ++step) {
        const Event& event = trace.events[step];
        if (event.kind == EventKind::Note || (event.client.empty() && event.attempt.empty())) {
            continue;
        }
        const std::size_t client = clients_.meet(event.client, clients_.actors.size(), step);
        attempts_.meet(event.attempt, client, step);
        if (event.kind == EventKind::Duplicate && event.message == Message::Request) {
            attempts_.meet(event.text, client, step);
        }
    }
    for (const TraceClient& client : trace.clients) {
        if (!clients_.positions.contains(client.name)) {
            clients_.meet(client.name, clients_.actors.size(), trace.events.size());
        }
    }
}

std::size_t Cast::clientOfAttempt(const std::string& name) const {
    return attempts_.positions.contains(name) ? attempts()[attempt(name)].client : 0;
}

bool isSeenBy(const Event& event, const std::string& client) {
    const bool heedsReply =
        event.kind == EventKind::Arrive && event.message == Message::Reply && !event.ignored;
    return event.kind == EventKind::Jump ||
           (event.client == client && (event.kind == EventKind::Send || heedsReply));
}

} // namespace idemlab::layout
