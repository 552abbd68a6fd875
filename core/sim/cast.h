#pragma once

#include "core/database/database.h"
#include "core/sim/scenario.h"

#include <set>

namespace idemlab {

/// What now() gives when a run begins.
inline constexpr std::int64_t simulatedStartTime = 1'800'000'000;

/// The table that holds the effects when the provider is of the kind same-database.
inline constexpr std::string_view ledgerTableName = "_ledger";

struct CastIntent {
    std::string name;
    Request request;
    Operation operation = Operation::Charge;
    std::vector<std::size_t> newer; // intents that are directly after this one
    std::optional<std::size_t> older;
    std::optional<Response> refusal;
};

struct CastClient {
    Client policy;
    std::size_t intent = 0;
    std::shared_ptr<const Request> request;
    std::optional<std::size_t> scope;                          // nothing unless it keeps one key
    std::vector<std::shared_ptr<const Request>> laterRequests; // one for each of the policy's later bodies
};

/// One key of one account on one endpoint.
struct KeyScope {
    std::string key;
    std::vector<std::size_t> intents;
};

/// All that stays fixed while a world changes: who takes part, and what they run on.
struct Cast {
    const Design& design;
    Schema schema; // the design's, and then the ledger's table if there is one
    DatabaseKind database = DatabaseKind::Postgres;
    int processes = 2;
    ProviderSettings provider;
    PropertySet judged = PropertySet::all();
    std::vector<CastIntent> intents;
    std::vector<CastClient> clients;
    std::vector<KeyScope> scopes;
    std::map<std::size_t, std::set<std::string, std::less<>>> cardsByLength;
    std::vector<StoreOperation> startingRows; // inserts
    bool consultsLedger = false; // whether an answer of the provider can depend on earlier effects

    [[nodiscard]] std::optional<std::size_t> findClient(std::string_view name) const;
    /// The request that a client sends as its attempt with this number.
    [[nodiscard]] std::shared_ptr<const Request> requestOf(std::size_t client, int number) const;
};

/// The design must outlive the cast, and the cast its worlds.
[[nodiscard]] Expected<std::unique_ptr<Cast>> makeCast(const Scenario& scenario, const Design& design);

/// The store as a run finds it. It fails if two starting rows collide, which makeCast() has ruled out.
[[nodiscard]] Expected<Database> startingDatabase(const Cast& cast, std::vector<RowReport>* rows = nullptr);

/// The key that a client sends with its attempt of this number.
[[nodiscard]] std::optional<std::string> keyOf(const Client& client, int number = 1);

} // namespace idemlab
