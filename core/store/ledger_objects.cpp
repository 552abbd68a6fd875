#include "core/store/ledger_objects.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab::live {

ProviderObject readObject(const Row& row) {
    ProviderObject object{row[0].asString(), row[1].asString(), row[2].asString(), row[3].asInt()};
    if (row[4].isString()) {
        object.effect = Effect{.operation = parseName<Operation>(row[4].asString()).value_or(Operation::Read),
                               .id = object.id,
                               .account = row[5].asString(),
                               .amount = row[6].asInt(),
                               .currency = row[7].asString(),
                               .subject = row[8].isString() ? row[8].asString() : ""};
    }
    return object;
}

Balance LedgerObjects::balance() const {
    const auto rows =
        connection_.select("SELECT amount, version FROM balances WHERE account = ?", {account_});
    return rows.empty() ? Balance() : Balance{rows[0][0].asInt(), rows[0][1].asInt()};
}

std::int64_t LedgerObjects::refunded(const std::string& charge) const {
    return connection_
        .select("SELECT coalesce(sum(amount), 0) FROM objects WHERE subject = ? AND operation = 'refund'",
                {charge})
        .front()
        .front()
        .asInt();
}

std::optional<ProviderObject> LedgerObjects::find(const std::string& collection,
                                                  const std::string& id) const {
    static const std::string sql =
        fmt::format("SELECT {} FROM objects WHERE id = ? AND account = ? AND collection = ?", objectColumns);
    const auto rows = connection_.select(sql, {id, account_, collection});
    return rows.empty() ? std::nullopt : std::optional(readObject(rows.front()));
}

std::vector<ProviderObject> LedgerObjects::list(const std::string& collection, const ObjectPage& page) const {
    const bool bySubject = !page.subject.empty();
    const std::string sql = fmt::format(
        "SELECT {} FROM objects {} account = ? AND collection = ? AND number < "
        "coalesce((SELECT number FROM objects WHERE id = ?), 9223372036854775807) ORDER BY number DESC LIMIT "
        "?",
        objectColumns, bySubject ? "INDEXED BY objects_by_subject WHERE subject = ? AND" : "WHERE");
    const std::array<Value, 5> parameters{page.subject, account_, collection, page.startingAfter, page.limit};
    std::vector<ProviderObject> objects;
    std::ranges::transform(connection_.select(sql, std::span(parameters).subspan(bySubject ? 0 : 1)),
                           std::back_inserter(objects), readObject);
    return objects;
}

} // namespace idemlab::live
