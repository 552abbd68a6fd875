#pragma once

#include "core/payments/api/objects.h"
#include "core/store/sqlite.h"

namespace idemlab::live {

/// What readObject() expects a row to start with.
inline constexpr std::string_view objectColumns =
    "collection, id, body, created, operation, account, amount, currency, subject";

[[nodiscard]] ProviderObject readObject(const Row& row);

/// One account's part of the ledger. Its calls throw SqlError.
class LedgerObjects final : public AccountObjects {
public:
    LedgerObjects(Sqlite& connection, const std::string& account)
        : connection_(connection), account_(account) {}

    [[nodiscard]] Balance balance() const override;
    [[nodiscard]] std::int64_t refunded(const std::string& charge) const override;
    [[nodiscard]] std::optional<ProviderObject> find(const std::string& collection,
                                                     const std::string& id) const override;
    [[nodiscard]] std::vector<ProviderObject> list(const std::string& collection,
                                                   const ObjectPage& page) const override;

private:
    Sqlite& connection_;
    const std::string& account_;
};

} // namespace idemlab::live
