#pragma once

#include "core/server/live_trace.h"
#include "core/store/tables.h"

namespace idemlab::live {

/// Tells one request's story in the simulator's events. Card numbers are masked, and long text is cut.
/// A step that lets the design run stays open until settle() has seen where the worker stopped.
class AttemptTrace {
public:
    AttemptTrace(LiveTrace& trace, const Schema& schema, const Request& request, const CardAliases& cards);

    [[nodiscard]] const std::string& attempt() const { return names_.attempt; }

    void requestDropped();
    void requestArrived();
    void waits(const StoreOperation& operation);
    void stored(const StoreOperation& operation, const StoreOutcome& outcome);
    void usedMemory(const std::string& call);
    void sleeps(std::int64_t seconds);
    /// Without a response, the provider had nothing under the key, or could not answer.
    void providerCalled(const std::optional<std::string>& key, bool lookup,
                        const std::optional<Response>& response, const std::optional<Effect>& effect);
    void providerReplied(bool lost);
    void note(std::string text);
    void crashed(std::optional<Message> lost);
    void replied(const Response& response, bool lost);

    void log(LogLevel level, int line, const std::string& text);
    void settle(const Worker& worker);

private:
    [[nodiscard]] Event step(EventKind kind, std::optional<Message> message = {}) const;
    [[nodiscard]] Statement describe(const StoreOperation& operation) const;
    [[nodiscard]] std::string shown(const std::string& text) const;
    [[nodiscard]] Response shown(const Response& response) const;
    [[nodiscard]] std::optional<Row> shown(std::optional<Row> row) const;
    void change(Event& event, const RowChange& change);
    void endTransaction(Event& event, bool committed);
    void add(Event event);

    LiveTrace& trace_;
    const Schema& schema_;
    const CardAliases& cards_;
    LiveTrace::Naming names_;
    RequestSummary request_;
    std::optional<Event> open_;
    std::optional<std::size_t> lastStep_;
    Event providerCall_;
    std::optional<std::vector<RowState>> uncommitted_; // present inside a transaction
    int line_ = 0;
};

} // namespace idemlab::live
