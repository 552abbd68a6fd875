#pragma once

#include "core/search/search.h"

namespace idemlab {

/// One of the situations that any design must survive.
struct SuiteCase {
    std::string name; // such as "changed-amount"
    Scenario scenario;
    bool staged = false; // played as written, not searched
    int attempts = 2;    // for each client, unless the caller says otherwise
};

[[nodiscard]] const std::vector<SuiteCase>& suiteCases();

struct SuiteOptions {
    SearchOptions search;
    bool overridesAttempts = false; // whether search.bounds.attempts replaces each case's own
    DatabaseKind database = DatabaseKind::Postgres;
    ProviderSettings provider;
    std::vector<std::string> cases; // by name; empty means all
    bool stopsAtFirstFailure = false;
};

struct SuiteResult {
    /// Broken if any case is, with the first such case's counterexample and violations.
    SearchResult overall;
    std::vector<std::pair<const SuiteCase*, SearchResult>> cases;
};

/// Counterexamples carry the design's source.
[[nodiscard]] Expected<SuiteResult> checkSuite(const Design& design, const SuiteOptions& options);

} // namespace idemlab
