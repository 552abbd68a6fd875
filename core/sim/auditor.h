#pragma once

#include "core/sim/cast.h"

namespace idemlab {

/// A property's first breach. The intents say which earlier steps it conflicts with.
struct Finding {
    Property property = Property::Once;
    std::string reason;
    std::optional<std::size_t> effectOf; // that intent's first effect
    std::optional<std::size_t> answerOf; // that intent's first settled answer
    std::optional<std::size_t> client;   // that client's last news
};

/// All that the auditor remembers. It keeps nothing for a property that the cast does not judge.
struct AuditSummary {
    struct IntentRecord {
        bool hadEffect = false;
        bool newerHadEffect = false; // follows from the others, so it is not walked
        bool gotOwnResult = false;
        std::optional<Response> firstAnswer;
        void walk(StateWalker& walker) { walker(hadEffect, gotOwnResult, firstAnswer); }
    };

    struct ScopeRecord {
        std::optional<std::int64_t> lastEffectTime; // kept only where intents share the key
        std::size_t lastEffectIntent = 0;
        bool refusedAsInvalid = false;
        void walk(StateWalker& walker) { walker(lastEffectTime, lastEffectIntent, refusedAsInvalid); }
    };

    explicit AuditSummary(const Cast& cast) : intents(cast.intents.size()), scopes(cast.scopes.size()) {}
    void walk(StateWalker& walker) { walker(intents, scopes, ownerOfId, believeFailed); }

    std::vector<IntentRecord> intents;
    std::vector<ScopeRecord> scopes;
    std::vector<std::size_t> ownerOfId;     // the intent of the provider's first ID, its second, ...
    std::vector<std::size_t> believeFailed; // clients, sorted
    PropertySet broken;
};

/// Judges the properties from the ledger and the wire. It never sees the design's tables.
class Auditor {
public:
    Auditor(const Cast& cast, AuditSummary& summary, std::vector<Finding>& findings)
        : cast_(cast), summary_(summary), findings_(findings) {}

    void idIssued(std::size_t intent);
    /// The provider answered the client's call with the result of `resultOf`.
    void providerAnswered(std::size_t client, std::size_t resultOf, const Response& response);
    void effectHappened(std::size_t client, const Effect& effect, std::int64_t now);
    void answerSent(std::size_t client, const Response& answer);
    void beliefChanged(std::size_t client, Belief from, Belief to);
    void logged(std::string_view text);
    /// Judges progress. `undecided` is the first client that still has no final answer.
    void runEnded(std::optional<std::size_t> undecided);

private:
    [[nodiscard]] bool judges(Property property) const;
    [[nodiscard]] bool mayBeWrongAboutFailure(std::size_t client) const;
    [[nodiscard]] const std::string& intentName(std::size_t intent) const {
        return cast_.intents[intent].name;
    }
    void report(Finding finding);
    void judgeRepeat(const CastClient& client, const Effect& effect, std::int64_t now);
    void judgeOverwrite(const CastClient& client, const Effect& effect);
    void judgeOwnReply(const CastClient& client, const Response& answer);

    const Cast& cast_;
    AuditSummary& summary_;
    std::vector<Finding>& findings_;
};

/// A success or a decline: an answer that a retry must get again.
[[nodiscard]] inline bool isSettled(const Response& answer) {
    return answer.succeeded() || answer.status == 402;
}

} // namespace idemlab
