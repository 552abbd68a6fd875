#include "core/payments/operation.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

struct WriteRoute {
    Operation operation;
    std::string_view method;
    std::string_view collection;
    bool namesObject;
};

constexpr std::string_view apiRoot = "/api/v1/";
constexpr std::array<WriteRoute, 8> writeRoutes{{
    {Operation::Charge, "POST", "charges", false},
    {Operation::Refund, "POST", "refunds", false},
    {Operation::Order, "POST", "orders", false},
    {Operation::Email, "POST", "emails", false},
    {Operation::Reservation, "POST", "reservations", false},
    {Operation::SetBalance, "PUT", "balance", false},
    {Operation::AddBalance, "PATCH", "balance", false},
    {Operation::DeleteCard, "DELETE", "cards", true},
}};

int decimalsOf(std::string_view currency) {
    constexpr std::string_view whole = "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF";
    constexpr std::string_view thousandths = "BHD IQD JOD KWD LYD OMR TND";
    const auto isIn = [&](std::string_view list) {
        return currency.size() == 3 && list.find(currency) != std::string_view::npos;
    };
    return isIn(whole) ? 0 : (isIn(thousandths) ? 3 : 2);
}

} // namespace

Expected<Route> findRoute(std::string_view method, std::string_view path) {
    const std::string_view rest = path.starts_with(apiRoot) ? path.substr(apiRoot.size()) : "";
    const std::string_view collection = rest.substr(0, rest.find('/'));
    const bool namesObject = collection.size() < rest.size();
    const std::string_view id = namesObject ? rest.substr(collection.size() + 1) : "";
    const bool wellFormed = !namesObject || (!id.empty() && id.find('/') == std::string_view::npos);
    for (const WriteRoute& route : writeRoutes) {
        const bool writes = method == route.method && namesObject == route.namesObject;
        if (wellFormed && collection == route.collection && (writes || method == "GET")) {
            return Route{writes ? route.operation : Operation::Read, std::string(collection),
                         std::string(id)};
        }
    }
    std::vector<std::string> known;
    known.reserve(writeRoutes.size());
    for (const WriteRoute& route : writeRoutes) {
        known.push_back(fmt::format("{} {}{}{}", route.method, apiRoot, route.collection,
                                    route.namesObject ? "/{id}" : ""));
    }
    const std::string asked = shortened(fmt::format("{} {}", method, path), 80);
    return fail(fmt::format("the provider has no route '{}'. {}", asked, suggestion(asked, known)));
}

bool isIdempotentByNature(Operation operation) {
    return operation == Operation::SetBalance || operation == Operation::DeleteCard ||
           operation == Operation::Read;
}

std::string_view idPrefix(Operation operation) {
    constexpr std::array<std::string_view, Names<Operation>::all.size()> prefixes{
        "ch", "re", "or", "em", "rs", "bal", "bal", "del", "rd"};
    return prefixes[static_cast<std::size_t>(operation)];
}

std::string formatMoney(std::int64_t amount, std::string_view currency) {
    const std::string code = upperCase(currency);
    const auto decimals = static_cast<std::size_t>(decimalsOf(code));
    const std::string sign = amount < 0 ? "-" : "";
    std::string digits = fmt::format("{:0>{}}", std::to_string(amount).substr(sign.size()), decimals + 1);
    if (decimals > 0) {
        digits.insert(digits.size() - decimals, ".");
    }
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> symbols{
        {{"USD", "$"}, {"EUR", "€"}, {"GBP", "£"}, {"JPY", "¥"}}};
    for (const auto& [symbolCode, symbol] : symbols) {
        if (symbolCode == code) {
            return fmt::format("{}{}{}", sign, symbol, digits);
        }
    }
    return sign + digits + (code.empty() ? "" : " " + code);
}

} // namespace idemlab
