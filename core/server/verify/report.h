#pragma once

#include "core/values/names.h"

#include <optional>

namespace idemlab::live {

enum class Check {
    NewKey,
    Retry,
    AbandonedRequest,
    Burst,
    ChangedPayload,
    ReorderedFields,
    MissingKey,
    OtherAccount
};

enum class Judgement { Passed, Failed, NotJudged };

/// One request and what came of it. It holds no credential and no full card number.
struct Exchange {
    std::string role; // such as "retry"
    std::optional<std::string> key;
    std::string sent;
    int status = 0;    // 0 if there was no answer
    std::string reply; // the body, or else why there was none
    std::string id;
    std::string digest; // equal for replies that are the same JSON
    bool replayed = false;
    double milliseconds = 0;

    [[nodiscard]] bool succeeded() const { return status >= 200 && status < 300; }
};

struct CheckReport {
    Check check = Check::NewKey;
    Judgement judgement = Judgement::NotJudged;
    std::string finding;
    std::string advice; // for a failure, how to mend it
    std::vector<Exchange> exchanges;
    std::int64_t stoppedByProvider = 0; // for a pass, the requests that only the provider kept from an effect
};

struct VerifyReport {
    std::string url;
    std::string ledger; // empty if effects were counted from the IDs in replies
    std::vector<CheckReport> checks;
    std::string trouble; // why the checks could not all be run, such as an endpoint that is down

    [[nodiscard]] std::size_t count(Judgement judgement) const;
    /// "failed", "unfinished" or "passed".
    [[nodiscard]] std::string_view verdict() const;
};

/// What a sound endpoint does, such as "A retry gets the first answer".
[[nodiscard]] std::string_view titleOf(Check check);
[[nodiscard]] std::string countingSentence(const VerifyReport& report);
[[nodiscard]] std::string summarySentence(const VerifyReport& report);
/// One line for each run of exchanges that went alike.
[[nodiscard]] std::vector<std::string> exchangeLines(const CheckReport& check);

/// Exchanges are shown for failed checks, or for all if `verbose`.
[[nodiscard]] std::string reportText(const VerifyReport& report, bool verbose);
[[nodiscard]] std::string reportJson(const VerifyReport& report);

} // namespace idemlab::live

template <>
struct idemlab::Names<idemlab::live::Check> {
    static constexpr std::string_view noun = "check";
    static constexpr std::array<std::string_view, 8> all{
        "new-key",          "retry",       "abandoned-request", "burst", "changed-payload",
        "reordered-fields", "missing-key", "other-account"};
};

template <>
struct idemlab::Names<idemlab::live::Judgement> {
    static constexpr std::string_view noun = "judgement";
    static constexpr std::array<std::string_view, 3> all{"passed", "failed", "not-judged"};
};
