#pragma once

#include "core/payments/api/card_aliases.h"
#include "core/payments/api/objects.h"
#include "core/store/group_commit.h"

#include <map>

namespace idemlab::live {

struct LedgerCall {
    const Request& request;
    const CardAliases& cards;
    std::optional<std::string> providerKey;
    Minting minting;
};

struct LedgerAnswer {
    Response response;
    std::optional<Effect> effect;
    bool remembered = false; // the provider had seen the key, and gave its first result
};

struct LedgerLine {
    std::int64_t number = 0;
    Effect effect;
    std::int64_t created = 0;
    std::optional<std::string> requestKey;
};

using EffectCounts = std::map<Operation, std::int64_t>;

/// The provider's side: its effects, its keys and the clock. It never shares a transaction with the records.
/// Writes are queued and end inside flush(). Everything else reads at once, and throws SqlError.
class Ledger {
public:
    /// Throws SqlError.
    explicit Ledger(const Path& file, std::chrono::milliseconds patience = defaultLockPatience);

    /// The request and its cards must last until `done`. After a failure the effect may yet be on disk.
    void execute(LedgerCall call, std::function<void(tl::expected<LedgerAnswer, StoreFailure>)> done);
    void advanceClock(std::int64_t seconds, std::function<void(const std::optional<StoreFailure>&)> done);
    /// False if nothing ended.
    bool flush();
    [[nodiscard]] bool idle() const { return batch_.empty(); }

    /// Answers a GET.
    [[nodiscard]] Response read(const Request& request);
    [[nodiscard]] std::optional<Response> lookup(const std::string& providerKey, const CardAliases& cards);
    [[nodiscard]] std::int64_t clockOffset();

    /// With a key, these two see only the effects of requests that carried it.
    [[nodiscard]] EffectCounts counts(const std::optional<std::string>& requestKey);
    /// Oldest first, from after the line `after`.
    [[nodiscard]] std::vector<LedgerLine> lines(const std::optional<std::string>& requestKey,
                                                std::int64_t after, std::int64_t limit);

private:
    [[nodiscard]] LedgerAnswer performAndKeep(const LedgerCall& call);
    void keep(const LedgerCall& call, const ProviderObject& object, const Response* remembered);
    void saveCounts();

    Sqlite connection_;
    GroupCommit batch_;
    EffectCounts uncounted_; // of the batch being written
};

} // namespace idemlab::live
