#include "tests/core/database/replay.h"

#include "core/database/database.h"

#include <algorithm>
#include <map>

namespace idemlab::testing {
namespace {

using nlohmann::json;

constexpr std::array<const char*, 3> recordedColumns{"key", "state", "owner"};

DatabaseKind recordedKind(const json& recording) {
    static const std::map<std::string, DatabaseKind> kinds{
        {"postgres/read_committed", DatabaseKind::Postgres},
        {"postgres/repeatable_read", DatabaseKind::PostgresRepeatableRead},
        {"postgres/serializable", DatabaseKind::PostgresSerializable},
        {"mariadb/repeatable_read", DatabaseKind::MariaDb},
        {"mariadb/read_committed", DatabaseKind::MariaDbReadCommitted},
        {"sqlite/wal", DatabaseKind::Sqlite}};
    return kinds.at(recording.at("engine").get<std::string>() + "/" +
                    recording.at("isolation").get<std::string>());
}

Schema recordedSchema(const json& recording) {
    static const std::map<std::string, std::vector<Index>> indexes{
        {"unique", {{{0}, true}}},
        {"nonunique", {{{0}, false}}},
        {"none", {}},
        {"unique_key_owner", {{{0, 2}, true}}},
        {"nonunique_key_state", {{{0, 1}, false}}}};
    return {{{"idem", {{"k"}, {"state"}, {"owner"}}, indexes.at(recording.at("index"))}}};
}

std::vector<Cell> recordedCells(const json& named) {
    std::vector<Cell> cells;
    for (std::size_t column = 0; column < recordedColumns.size(); ++column) {
        if (named.contains(recordedColumns[column])) {
            cells.push_back({column, named[recordedColumns[column]].get<std::string>()});
        }
    }
    return cells;
}

StoreOperation recordedOperation(const json& step) {
    static const std::map<std::string, Verb> verbs{{"begin", Verb::Begin},
                                                   {"commit", Verb::Commit},
                                                   {"rollback", Verb::Rollback},
                                                   {"select", Verb::Find},
                                                   {"select_for_update", Verb::FindForUpdate},
                                                   {"insert", Verb::Insert},
                                                   {"insert_ignore", Verb::InsertOrIgnore},
                                                   {"update", Verb::Update},
                                                   {"update_if", Verb::Update},
                                                   {"delete", Verb::Delete}};
    const Verb verb = verbs.at(step.at("op"));
    json args = step.at("args");
    if (verb == Verb::Insert || verb == Verb::InsertOrIgnore) {
        return {verb, 0, {}, recordedCells(args)};
    }
    args.update(args.value("if", json::object()));
    return {verb, 0, recordedCells(args), recordedCells(args.value("set", json::object()))};
}

json asRecorded(const std::vector<Row>& rows) {
    std::vector<std::array<std::string, 3>> sorted;
    sorted.reserve(rows.size());
    for (const Row& row : rows) {
        sorted.push_back({row[0].asString(), row[1].asString(), row[2].asString()});
    }
    std::ranges::sort(sorted);
    json named = json::array();
    for (const auto& [key, state, owner] : sorted) {
        named.push_back({{"key", key}, {"state", state}, {"owner", owner}});
    }
    return named;
}

std::string errorClass(const StoreFailure& failure) {
    static const std::map<std::string, std::string> conflicts{{"40P01", "deadlock"},
                                                              {"1213", "deadlock"},
                                                              {"40001", "serialization_failure"},
                                                              {"5", "busy"},
                                                              {"517", "busy_snapshot"}};
    switch (failure.kind) {
    case StoreFailureKind::UniqueViolation: return "unique_violation";
    case StoreFailureKind::TransactionConflict: return conflicts.at(failure.code);
    case StoreFailureKind::Other: return "transaction_aborted";
    default: return "unavailable";
    }
}

/// Issues the steps of a recording, and writes down what the model does in the recording's own form.
class Replay {
public:
    explicit Replay(const json& recording)
        : steps_(recording.at("steps")), schema_(recordedSchema(recording)),
          database_(recordedKind(recording), schema_) {
        for (const json& row : recording.at("initial_rows")) {
            (void)database_.execute(SessionId{}, {Verb::Insert, 0, {}, recordedCells(row)});
        }
    }

    void issue(std::size_t n) {
        json& step = steps_[n];
        step.erase("outcome");
        step.erase("blocked");
        const auto sameSession = [&](std::size_t other) { return sessionOf(other) == sessionOf(n); };
        if (std::ranges::any_of(waiting_, sameSession)) {
            return;
        }
        waiting_.push_back(n);
        const auto canGoOn = [&](std::size_t other) { return database_.blockers(sessionOf(other)).empty(); };
        for (auto next = waiting_.end() - 1; next != waiting_.end();
             next = std::ranges::find_if(waiting_, canGoOn)) {
            if (tryStep(*next)) {
                if (*next != n) {
                    steps_[*next]["blocked"]["until"] = n;
                }
                waiting_.erase(next);
            }
        }
        if (!step.contains("outcome")) {
            step["blocked"]["by"] = blockerNames(n);
        }
    }

    [[nodiscard]] const json& steps() const { return steps_; }
    [[nodiscard]] json finalRows() const { return asRecorded(database_.committedRows(0)); }

private:
    [[nodiscard]] SessionId sessionOf(std::size_t n) const {
        return static_cast<SessionId>(steps_[n].at("session").get<std::string>().at(0));
    }

    [[nodiscard]] std::vector<std::string> blockerNames(std::size_t n) const {
        std::vector<std::string> names;
        for (const SessionId blocker : database_.blockers(sessionOf(n))) {
            names.emplace_back(1, static_cast<char>(blocker));
        }
        std::ranges::sort(names);
        return names;
    }

    bool tryStep(std::size_t n) {
        json& step = steps_[n];
        const SessionId session = sessionOf(n);
        std::optional<json> outcome = json{{"ok", true}};
        if (step.at("op") == "kill") {
            database_.disconnect(session);
        } else if (step.at("args").contains("mode")) {
            outcome = database_.beginImmediate(session) ? outcome : std::nullopt;
        } else {
            outcome = execute(session, recordedOperation(step));
        }
        if (outcome) {
            (*outcome)["txn"] =
                std::array{"none", "open", "aborted"}[static_cast<int>(database_.transactionState(session))];
            step["outcome"] = *outcome;
        }
        return outcome.has_value();
    }

    std::optional<json> execute(SessionId session, const StoreOperation& operation) {
        const bool aborted = database_.transactionState(session) == TransactionState::Aborted;
        DatabaseReport report;
        const std::optional<StoreResult> result = database_.execute(session, operation, &report);
        if (!result) {
            return std::nullopt;
        }
        if (result->failure) {
            return json{{"error", errorClass(*result->failure)}, {"code", result->failure->code}};
        }
        if (writesRows(operation.verb)) {
            return json{{"affected", report.affected}};
        }
        if (operation.verb == Verb::Find || operation.verb == Verb::FindForUpdate) {
            return json{{"rows", asRecorded(result->rows)}};
        }
        return aborted && operation.verb == Verb::Commit ? json{{"ok", true}, {"rolled_back", true}}
                                                         : json{{"ok", true}};
    }

    json steps_;
    Schema schema_;
    Database database_;
    std::vector<std::size_t> waiting_; // steps, in the order issued
};

} // namespace

std::optional<std::string> differenceFrom(const json& recording) {
    const json& recorded = recording.at("steps");
    Replay replay(recording);
    for (std::size_t n = 0; n < recorded.size(); ++n) {
        replay.issue(n);
    }
    for (std::size_t n = 0; n < recorded.size(); ++n) {
        if (replay.steps()[n] != recorded[n]) {
            return "recorded " + recorded[n].dump() + ", modelled " + replay.steps()[n].dump();
        }
    }
    if (replay.finalRows() != recording.at("final_rows")) {
        return "the final rows are " + replay.finalRows().dump();
    }
    return std::nullopt;
}

} // namespace idemlab::testing
