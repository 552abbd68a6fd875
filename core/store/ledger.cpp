#include "core/store/ledger.h"

#include "core/store/ledger_objects.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

constexpr int ledgerCacheKiB = 8 << 10;

// IDs and tokens rise with time, so their indexes grow at one end. Clients' keys are random, and an index
// of them would rewrite a page for each new line. So it is split into runs of 1024 lines, of which only
// the last is ever written; a search visits each run.
constexpr std::array ledgerTables{
    "CREATE TABLE IF NOT EXISTS objects (number INTEGER PRIMARY KEY, collection TEXT NOT NULL, "
    "id TEXT NOT NULL, body TEXT NOT NULL, created INTEGER NOT NULL, operation TEXT, account TEXT NOT NULL, "
    "amount INTEGER, currency TEXT, subject TEXT, request_key TEXT, provider_key TEXT, status INTEGER, "
    "reply TEXT)",
    "CREATE UNIQUE INDEX IF NOT EXISTS objects_by_id ON objects (id)",
    "CREATE INDEX IF NOT EXISTS objects_by_account ON objects (account, collection)",
    "CREATE INDEX IF NOT EXISTS objects_by_subject ON objects (subject) WHERE subject IS NOT NULL",
    "CREATE UNIQUE INDEX IF NOT EXISTS objects_by_provider_key ON objects (provider_key) "
    "WHERE provider_key IS NOT NULL",
    "CREATE INDEX IF NOT EXISTS objects_by_request_key ON objects (number / 1024, request_key)",
    "CREATE TABLE IF NOT EXISTS balances (account TEXT PRIMARY KEY, amount INTEGER, version INTEGER)",
    "CREATE TABLE IF NOT EXISTS totals (name TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID",
};

constexpr std::string_view effectsWithKey =
    "FROM objects INDEXED BY objects_by_request_key WHERE number / 1024 IN (WITH RECURSIVE runs(run) AS "
    "(SELECT max(number) / 1024 FROM objects UNION ALL SELECT run - 1 FROM runs WHERE run > 0) "
    "SELECT run FROM runs) AND request_key = ? AND operation IS NOT NULL";

constexpr std::string_view addToTotal =
    "INSERT INTO totals VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET total = total + excluded.total";

constexpr std::string_view clockTotal = "clock";

Value concealedOrNull(const CardAliases& cards, const std::optional<std::string>& text) {
    return text ? Value(cards.conceal(*text)) : Value();
}

std::string storedKey(const std::string& requestKey) {
    return CardAliases(Request{.key = requestKey}).conceal(requestKey);
}

} // namespace

Ledger::Ledger(const Path& file, std::chrono::milliseconds patience)
    : connection_(file, {ledgerCacheKiB}), batch_(connection_, patience, [this] { saveCounts(); }) {
    for (const std::string_view sql : ledgerTables) {
        connection_.execute(sql);
    }
}

void Ledger::execute(LedgerCall call, std::function<void(tl::expected<LedgerAnswer, StoreFailure>)> done) {
    const auto answer = std::make_shared<LedgerAnswer>();
    batch_.add({.run = [this, answer, call = std::move(call)] { *answer = performAndKeep(call); },
                .done =
                    [answer, done = std::move(done)](const std::optional<StoreFailure>& failure) {
                        if (failure) {
                            done(tl::unexpected(*failure));
                        } else {
                            done(std::move(*answer));
                        }
                    }});
}

void Ledger::advanceClock(std::int64_t seconds,
                          std::function<void(const std::optional<StoreFailure>&)> done) {
    batch_.add({.run = [this, seconds] { connection_.execute(addToTotal, {clockTotal, seconds}); },
                .done = std::move(done)});
}

bool Ledger::flush() {
    uncounted_.clear();
    return batch_.flush();
}

LedgerAnswer Ledger::performAndKeep(const LedgerCall& call) {
    if (auto first = call.providerKey ? lookup(*call.providerKey, call.cards) : std::nullopt) {
        return {std::move(*first), std::nullopt, true};
    }
    ProviderOutcome outcome =
        perform(call.request, LedgerObjects(connection_, call.request.account), call.minting);
    for (const ProviderObject& object : outcome.objects) {
        keep(call, object,
             call.providerKey && &object == outcome.objects.data() ? &outcome.response : nullptr);
    }
    return {std::move(outcome.response),
            outcome.objects.empty() ? std::nullopt : std::move(outcome.objects.front().effect)};
}

void Ledger::keep(const LedgerCall& call, const ProviderObject& object, const Response* remembered) {
    const CardAliases& cards = call.cards;
    const Effect effect = object.effect.value_or(Effect());
    connection_.execute(
        "INSERT INTO objects VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {object.collection, object.id, cards.conceal(object.body), object.created,
         object.effect ? Value(nameOf(effect.operation)) : Value(), call.request.account, effect.amount,
         effect.currency, effect.subject.empty() ? Value() : Value(cards.conceal(effect.subject)),
         concealedOrNull(cards, call.request.key),
         remembered ? concealedOrNull(cards, call.providerKey) : Value(),
         remembered ? Value(remembered->status) : Value(),
         remembered && remembered->body != object.body ? Value(cards.conceal(remembered->body)) : Value()});
    if (!object.effect) {
        return;
    }
    ++uncounted_[effect.operation];
    if (object.collection == "balance") {
        const Balance balance = LedgerObjects(connection_, effect.account).balance().after(effect);
        connection_.execute("INSERT OR REPLACE INTO balances VALUES (?, ?, ?)",
                            {effect.account, balance.amount, balance.version});
    }
}

void Ledger::saveCounts() {
    for (const auto& [operation, count] : uncounted_) {
        connection_.execute(addToTotal, {nameOf(operation), count});
    }
}

Response Ledger::read(const Request& request) {
    return perform(request, LedgerObjects(connection_, request.account), {}).response;
}

std::optional<Response> Ledger::lookup(const std::string& providerKey, const CardAliases& cards) {
    const auto rows =
        connection_.select("SELECT status, coalesce(reply, body) FROM objects WHERE provider_key = ?",
                           {cards.conceal(providerKey)});
    if (rows.empty()) {
        return std::nullopt;
    }
    return Response{static_cast<int>(rows[0][0].asInt()), cards.reveal(rows[0][1].asString())};
}

std::int64_t Ledger::clockOffset() {
    const auto rows = connection_.select("SELECT total FROM totals WHERE name = ?", {clockTotal});
    return rows.empty() ? 0 : rows[0][0].asInt();
}

EffectCounts Ledger::counts(const std::optional<std::string>& requestKey) {
    const std::vector<Row> rows =
        requestKey ? connection_.select(
                         fmt::format("SELECT operation, count(*) {} GROUP BY operation", effectsWithKey),
                         {storedKey(*requestKey)})
                   : connection_.select("SELECT name, total FROM totals");
    EffectCounts counts;
    for (const Row& row : rows) {
        if (const auto operation = parseName<Operation>(row[0].asString())) {
            counts[*operation] = row[1].asInt();
        }
    }
    return counts;
}

std::vector<LedgerLine> Ledger::lines(const std::optional<std::string>& requestKey, std::int64_t after,
                                      std::int64_t limit) {
    const std::string sql =
        fmt::format("SELECT {}, request_key, number {} AND number > ? ORDER BY number LIMIT ?", objectColumns,
                    requestKey ? effectsWithKey : "FROM objects WHERE operation IS NOT NULL");
    const std::array<Value, 3> parameters{storedKey(requestKey.value_or("")), after, limit};
    std::vector<LedgerLine> lines;
    for (const Row& row : connection_.select(sql, std::span(parameters).subspan(requestKey ? 0 : 1))) {
        const ProviderObject object = readObject(row);
        const Value& key = row[row.size() - 2];
        lines.push_back({row.back().asInt(), *object.effect, object.created,
                         key.isString() ? std::optional(key.asString()) : std::nullopt});
    }
    return lines;
}

} // namespace idemlab::live
