#include "core/export/writers/sequence.h"

#include "core/export/writers/outcome.h"
#include "core/trace/sentences.h"

#include <fmt/format.h>

#include <unordered_map>

namespace idemlab::writers {
namespace {

using Role = Sequence::Role;
using Stroke = Sequence::Stroke;

class SequenceBuilder {
public:
    explicit SequenceBuilder(const Excerpt& excerpt) : excerpt_(excerpt) {
        enrol(Role::Client, &Event::client, "c", clientIds_);
        enrol(Role::Worker, &Event::attempt, "w", workerIds_);
        sequence_.participants.push_back({database, "Database", Role::Database});
        sequence_.participants.push_back({provider, "Provider", Role::Provider});
    }

    Sequence build() {
        for (step_ = excerpt_.steps.first; step_ < excerpt_.steps.end; ++step_) {
            const Event& event = excerpt_.trace.events[step_];
            addEvent(event);
            for (const Violation& violation : event.violations) {
                banner(Stroke::Alarm,
                       fmt::format("Breaks “{}”: {}", nameOf(violation.property), violation.reason));
            }
        }
        for (const std::string& line : closingOf(excerpt_).lines) {
            banner(Stroke::Note, line);
        }
        return std::move(sequence_);
    }

private:
    using Ids = std::unordered_map<std::string, std::string>;
    static constexpr const char* database = "db";
    static constexpr const char* provider = "provider";

    void enrol(Role role, std::string Event::* member, std::string_view prefix, Ids& ids) {
        for (std::size_t step = excerpt_.steps.first; step < excerpt_.steps.end; ++step) {
            const Event& event = excerpt_.trace.events[step];
            const std::string& name = event.*member;
            if (event.kind != EventKind::Note && !name.empty() && !ids.contains(name)) {
                const std::string id = fmt::format("{}{}", prefix, ids.size() + 1);
                ids.emplace(name, id);
                sequence_.participants.push_back({id, name, role});
            }
        }
    }

    [[nodiscard]] std::string numbered(std::string_view text) const {
        return fmt::format("{} · {}", step_ + 1, shortened(text, 120));
    }

    void add(Stroke stroke, const std::string& from, const std::string& to, std::string text) {
        // A trace that was edited by hand may leave out a name.
        sequence_.moves.push_back(
            {stroke, from.empty() ? database : from, to.empty() ? database : to, std::move(text)});
    }

    void note(const std::string& over, std::string_view text) {
        add(Stroke::Note, over, over, numbered(text));
    }
    void banner(Stroke stroke, std::string text) {
        add(stroke, sequence_.participants.front().id, provider, std::move(text));
    }

    void addEvent(const Event& event) {
        const std::string& worker = workerIds_[event.attempt];
        switch (event.kind) {
        case EventKind::Send: note(clientIds_[event.client], "sends " + event.attempt); break;
        case EventKind::Arrive:
        case EventKind::Drop: addMessage(event); break;
        case EventKind::Statement:
        case EventKind::Wait: addStatement(event); break;
        case EventKind::Crash:
        case EventKind::Duplicate:
        case EventKind::Memory:
        case EventKind::Sleep: note(worker, stepLabel(event)); break;
        case EventKind::Sweep:
        case EventKind::StoreHealth: note(database, stepLabel(event)); break;
        case EventKind::Jump:
        case EventKind::Note: banner(Stroke::Note, numbered(stepLabel(event))); break;
        }
    }

    void addMessage(const Event& event) {
        const Message message = event.message.value_or(Message::Request);
        const bool answers = message == Message::Reply || message == Message::ProviderReply;
        const bool lost = event.kind == EventKind::Drop;
        const bool outer = message == Message::Request || message == Message::Reply;
        std::string caller = outer ? clientIds_[event.client] : workerIds_[event.attempt];
        std::string callee = outer ? workerIds_[event.attempt] : provider;
        if (answers) {
            std::swap(caller, callee);
        }
        const Stroke stroke = lost      ? (answers ? Stroke::LostAnswer : Stroke::Lost)
                              : answers ? Stroke::Answer
                                        : Stroke::Call;
        add(stroke, caller, callee,
            numbered(stepLabel(event)) + (lost            ? " (lost)"
                                          : event.ignored ? " (ignored)"
                                                          : ""));
    }

    void addStatement(const Event& event) {
        const std::string& worker = workerIds_[event.attempt];
        add(Stroke::Call, worker, database, numbered(stepLabel(event)));
        if (const std::string result = event.statement ? resultOf(*event.statement) : ""; !result.empty()) {
            sequence_.moves.back().text += " → " + result;
        }
    }

    Excerpt excerpt_;
    Sequence sequence_;
    Ids clientIds_;
    Ids workerIds_;
    std::size_t step_ = 0;
};

} // namespace

Sequence sequenceOf(const Excerpt& excerpt) {
    return SequenceBuilder(excerpt).build();
}

} // namespace idemlab::writers
