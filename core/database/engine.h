#pragma once

#include "core/database/execution.h"

namespace idemlab::db {

/// All that differs between the databases. Each engine's rules are in the file that bears its name.
class Engine {
public:
    virtual ~Engine() = default;

    /// Runs a statement that reads or writes rows.
    [[nodiscard]] virtual Outcome run(Execution& run) const = 0;

    /// What an error leaves of its transaction.
    enum class Aftermath { GoesOn, Aborted, RolledBack };
    [[nodiscard]] virtual Aftermath aftermathOf(StoreFailureKind failure) const = 0;

    /// The error of a statement that the store's health does not allow.
    [[nodiscard]] virtual std::string_view unavailableCode(StoreHealth health) const = 0;
    [[nodiscard]] virtual Refusal deadlock() const { return {}; }
    /// Chooses from a circle of waiters, the first of whom closed it.
    [[nodiscard]] virtual SessionId victimOf(const State& /*state*/,
                                             const std::vector<SessionId>& circle) const {
        return circle.front();
    }

    /// False if it must wait for the lock that BEGIN IMMEDIATE takes.
    [[nodiscard]] virtual bool reserveWriting(State& /*state*/, Transaction& /*transaction*/) const {
        return true;
    }
    /// The last word before a commit, which may refuse it.
    [[nodiscard]] virtual std::optional<Refusal> prepareCommit(State& /*state*/,
                                                               Transaction& /*transaction*/) const {
        return std::nullopt;
    }
    virtual void prepareRollback(State& /*state*/, Transaction& /*transaction*/) const {}
    /// Whether the sweeper may delete rows now, as it is about to.
    [[nodiscard]] virtual bool prepareSweep(State& /*state*/) const { return true; }
};

[[nodiscard]] const Engine& postgres();
[[nodiscard]] const Engine& innoDb();
[[nodiscard]] const Engine& sqlite();

/// What PostgreSQL says to every statement after an error.
inline constexpr Refusal abortedTransaction{
    StoreFailureKind::Other, "25P02", "transaction aborted",
    translate("Database",
              "After any error, PostgreSQL refuses every statement until the transaction is rolled back.")};

inline constexpr Explanation waitsForRow{
    translate("Database", "waits for the row"),
    translate("Database", "Another transaction holds this row's lock until it ends.")};
inline constexpr Explanation waitsForDuplicate{
    translate("Database", "waits on the unique index"),
    translate(
        "Database",
        "Another transaction has written this key. Whether it is a duplicate depends on how that one ends.")};
inline constexpr Explanation ignoredDuplicate{
    translate("Database", "duplicate, ignored"),
    translate("Database", "The unique index already has this key, so nothing is inserted.")};

} // namespace idemlab::db
