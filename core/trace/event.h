#pragma once

#include "core/database/database_kind.h"
#include "core/design/worker.h"
#include "core/payments/provider_rules.h"
#include "core/trace/property.h"

namespace idemlab {

enum class Message { Request, Reply, ProviderCall, ProviderReply };

template <>
struct Names<Message> {
    static constexpr std::string_view noun = "message";
    static constexpr std::array<std::string_view, 4> all{"request", "reply", "provider-call",
                                                         "provider-reply"};
};

enum class Belief { Unknown, Done, Failed };

template <>
struct Names<Belief> {
    static constexpr std::string_view noun = "belief";
    static constexpr std::array<std::string_view, 3> all{"unknown", "done", "failed"};
};

enum class EventKind {
    Send,        // a client puts a request on the wire
    Arrive,      // `message` arrives
    Drop,        // `message` is lost
    Duplicate,   // `message` is copied; `text` names the copy, such as "phone.1b"
    Crash,       // the worker dies; `message` is the one lost with it, if any
    Statement,   // a store operation ends, well or badly
    Wait,        // a store operation starts to wait; the attempt's next Statement, Wait or Crash ends that
    Memory,      // `text` is the call and its result
    Sleep,       // the worker sleeps for `count` seconds
    Jump,        // the clock jumps by `count` seconds
    Sweep,       // the sweeper deletes `count` rows
    StoreHealth, // `text` is up, read-only or down
    Note,        // nothing happens: `text` says why a direction ended early, or that the run is over
};

template <>
struct Names<EventKind> {
    static constexpr std::string_view noun = "event";
    static constexpr std::array<std::string_view, 13> all{
        "send",   "arrive", "drop", "duplicate", "crash", "statement", "wait",
        "memory", "sleep",  "jump", "sweep",     "store", "note"};
};

/// The texts of a Memory event.
inline constexpr const char* memorySetText = "set";
inline constexpr const char* memoryHitText = "get, found";
inline constexpr const char* memoryMissText = "get, nothing there";

/// A request as it may be shown and exported: a card number keeps only its last four digits.
struct RequestSummary {
    std::string account;
    std::string method;
    std::string path;
    std::optional<std::string> key;
    std::string body;
    Operation operation = Operation::Charge;
    std::int64_t amount = 0;
    std::string currency;
    bool operator==(const RequestSummary&) const = default;
};

[[nodiscard]] RequestSummary summarise(const Request& request);

struct Statement {
    Verb verb = Verb::Begin;
    std::string table;
    std::string sql;
    std::string state;  // what it writes to a column named state or status, such as "processing"
    std::string brief;  // the outcome in a few words, such as "no row, no lock"
    std::string reason; // the database's rule behind it, if one is worth teaching
    std::optional<StoreFailure> failure;
    std::vector<std::string> waitsFor;        // attempts that hold the lock
    std::vector<std::string> deadlockVictims; // attempts rolled back to break a deadlock
    bool operator==(const Statement&) const = default;
};

/// A record after a step. With neither `committed` nor `written`, it is gone.
struct RowState {
    std::size_t table = 0;
    std::int64_t id = 0;
    std::optional<Row> committed;
    std::string writer;         // the attempt that has changed it and not yet committed
    std::optional<Row> written; // what the writer sees; nothing if it deleted the row
    std::vector<std::string> lockedBy;
    std::vector<std::string> staleFor; // attempts whose snapshot predates `committed`
    bool operator==(const RowState&) const = default;
};

struct IntentEffect {
    std::string intent;
    Effect effect;
    bool operator==(const IntentEffect&) const = default;
};

enum class LogLevel { Info, Warning, Error };

template <>
struct Names<LogLevel> {
    static constexpr std::string_view noun = "log level";
    static constexpr std::array<std::string_view, 3> all{"info", "warning", "error"};
};

struct LogLine {
    LogLevel level = LogLevel::Info;
    int line = 0;
    std::string text;
    bool operator==(const LogLine&) const = default;
};

struct Violation {
    Property property = Property::Once;
    std::string reason;               // one sentence
    std::vector<std::size_t> against; // earlier steps that this one conflicts with, such as the first charge
    bool operator==(const Violation&) const = default;
};

/// One step. It holds all that the timeline, the panels and the exports show of it.
struct Event {
    EventKind kind = EventKind::Note;
    std::int64_t time = 0; // seconds since the run began, after the step
    std::string client;    // empty for the clock, the sweeper and the store
    std::string attempt;   // such as "phone.1"
    int process = 0;       // the worker's server process, from 1
    std::optional<Message> message;
    std::string text;
    std::int64_t count = 0;

    std::vector<std::size_t> causes;      // earlier steps that led directly to this one
    std::optional<std::size_t> direction; // which of the scenario's; nothing in the play-out

    int line = 0;                    // the design's line that this step carries out
    int nextLine = 0;                // where the worker then stands; 0 once it has answered or died
    std::vector<Variable> variables; // the worker's, after the step

    std::optional<RequestSummary> request;  // with a request or a provider-call
    std::optional<std::string> providerKey; // with a provider-call
    bool lookup = false;                    // the provider-call or its reply is for lookup()
    std::optional<Response> response;       // in a reply or provider-reply, or given to a provider-call
    std::optional<Response> answer;         // the worker finished in this step, and sent this
    std::optional<Statement> statement;     // with Statement and Wait
    std::optional<Belief> belief;           // the client's, when it sends or heeds a reply
    bool ignored = false;                   // nobody was waiting for the message that arrived

    std::vector<RowState> rows; // the records that changed
    std::vector<IntentEffect> effects;
    std::vector<LogLine> logs;
    std::vector<Violation> violations; // properties first broken here

    bool operator==(const Event&) const = default;
};

} // namespace idemlab
