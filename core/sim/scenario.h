#pragma once

#include "core/sim/direction.h"
#include "core/values/files.h"

#include <map>

namespace idemlab {

/// An error that the provider gives in place of doing what it was asked.
struct Refusal {
    int status = 400;
    std::string code;
    bool operator==(const Refusal&) const = default;
};

/// Something that a customer means to happen once.
struct Intent {
    std::string name;
    std::string account = "acme";
    std::string method = "POST";
    std::string path = "/api/v1/charges";
    std::string body;  // compact JSON with sorted names; empty for none
    std::string after; // the intent that this one is newer than, if any
    std::optional<Refusal> refusal;
    bool operator==(const Intent&) const = default;
};

enum class KeyPolicy { PerIntent, PerAttempt, None };

template <>
struct Names<KeyPolicy> {
    static constexpr std::string_view noun = "key policy";
    static constexpr std::array<std::string_view, 3> all{"per-intent", "per-attempt", "none"};
};

struct Client {
    std::string name;
    std::string intent;
    std::optional<std::string> key; // a fixed key, in place of `keys`
    KeyPolicy keys = KeyPolicy::PerIntent;
    std::optional<int> retries; // nothing means no limit
    /// "no-reply", a class such as "5xx", or a status. A 409 that says key-reused is never retried.
    std::vector<std::string> retryOn{"no-reply", "5xx", "409"};
    std::optional<std::string> rawBody;   // the text that it sends, in place of the intent's body
    std::vector<std::string> laterBodies; // for its second attempt, its third, ...; the last one repeats
    bool operator==(const Client&) const = default;
};

enum class ProviderKind { External, SameDatabase };

template <>
struct Names<ProviderKind> {
    static constexpr std::string_view noun = "provider kind";
    static constexpr std::array<std::string_view, 2> all{"external", "same-database"};
};

struct ProviderSettings {
    ProviderKind kind = ProviderKind::External;
    bool keys = true;
    std::optional<std::int64_t> keyLifetime;
    bool comparePayload = false;
    bool operator==(const ProviderSettings&) const = default;
};

/// What a run must show. Only the parts that are given are compared.
struct Expectation {
    std::map<Operation, std::int64_t> effects;
    std::optional<std::vector<int>> statuses; // of each attempt, in the order sent; 0 for no answer
    std::map<std::string, Belief> beliefs;    // by client
    std::map<std::string, std::int64_t> rows; // by table; the empty name counts all tables
    std::optional<PropertySet> broken;
    bool operator==(const Expectation&) const = default;
};

struct Bookmark {
    std::size_t step = 0; // steps played
    std::string caption;
    bool operator==(const Bookmark&) const = default;
};

struct Scenario {
    std::string title;
    std::string design = "no-key";           // a built-in name, or a path beside the scenario's file
    std::optional<std::string> designSource; // the design's own text, where the scenario carries it
    DatabaseKind database = DatabaseKind::Postgres;
    int processes = 2;
    ProviderSettings provider;
    std::map<std::string, std::vector<Array>> rows; // by table: what the store holds at the start
    std::vector<Intent> intents;                    // in order of name
    std::vector<Client> clients;                    // in order of name
    std::vector<Direction> stage;
    std::optional<Expectation> expect;
    std::vector<Bookmark> bookmarks;
    bool operator==(const Scenario&) const = default;
};

/// One client, one charge and the no-key design.
[[nodiscard]] Scenario blankScenario();

inline constexpr int scenarioFormat = 1;
inline constexpr std::size_t maxDirections = 50'000;
inline constexpr std::size_t maxClients = 5'000;
inline constexpr std::size_t maxStartingRows = 1'000;

struct StageMistake {
    std::size_t direction = 0;
    std::string message;
};

/// The first direction that names an unknown client, or an attempt that has not been sent by then.
[[nodiscard]] std::optional<StageMistake> findStageMistake(const Scenario& scenario);

/// A scenario that comes back is valid: every name in it refers to something.
[[nodiscard]] Expected<Scenario> parseScenario(std::string_view text, const Path& origin);

/// TOML that parseScenario reads back to an equal scenario.
[[nodiscard]] std::string writeScenario(const Scenario& scenario);

} // namespace idemlab
