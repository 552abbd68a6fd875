#pragma once

#include "core/sim/cast.h"

namespace idemlab {

/// What the provider made of one call. It lasts only once it is committed.
struct ProviderOutcome {
    Response response;
    std::optional<Effect> effect;
    std::optional<std::string> key; // to remember the response under
    std::size_t intent = 0;         // whose result the response is
    bool hasNewId = false;
    bool isResult = true; // false when it refused the key, and never looked at the request

    void walk(StateWalker& walker) { walker(response, effect, key, intent); }
};

/// The provider's memory: its keys and, where the cast can ask about them, its effects.
class SimulatedProvider {
public:
    [[nodiscard]] ProviderOutcome execute(const Cast& cast, std::size_t intent, const Request& request,
                                          const std::optional<std::string>& key, std::int64_t now) const;
    [[nodiscard]] std::optional<Response> lookup(const Cast& cast, const std::string& key,
                                                 std::int64_t now) const;

    /// Uses up the outcome's ID, as a sequence does even if its transaction rolls back.
    void issueId() { ++idsIssued_; }
    void commit(const Cast& cast, const Request& request, const ProviderOutcome& outcome, std::int64_t now);

    void walk(StateWalker& walker) { walker(idsIssued_, placeOfKey_, keys_, ledger_); }

private:
    class Facts;

    struct KeyRecord {
        Response response;
        std::size_t intent = 0;
        std::string fingerprint; // kept only if payloads are compared
        std::int64_t time = 0;   // kept only if keys expire
        void walk(StateWalker& walker) { walker(response, intent, fingerprint, time); }
    };

    struct LedgerLine {
        Effect effect;
        std::string receipt;
        std::int64_t refunded = 0;
        void walk(StateWalker& walker) { walker(effect, receipt); }
    };

    [[nodiscard]] const KeyRecord* findKey(const Cast& cast, const std::string& key, std::int64_t now) const;
    void enter(const Effect& effect, const std::string& receipt);

    std::int64_t idsIssued_ = 0;
    Value placeOfKey_ = Array();
    std::vector<KeyRecord> keys_;
    std::vector<LedgerLine> ledger_;
    // These and `refunded` follow from the ledger's effects, so they are not walked.
    std::map<std::string, std::size_t> placeOfId_;
    std::map<std::string, Balance> balances_;
};

} // namespace idemlab
