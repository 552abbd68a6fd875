#pragma once

#include "core/values/names.h"

namespace idemlab {

/// What the provider can do. Each but Read is a kind of effect.
enum class Operation { Charge, Refund, Order, Email, Reservation, SetBalance, AddBalance, DeleteCard, Read };

template <>
struct Names<Operation> {
    static constexpr std::string_view noun = "effect";
    static constexpr std::array<std::string_view, 9> all{"charge",      "refund",      "order",
                                                         "email",       "reservation", "set-balance",
                                                         "add-balance", "delete-card", "read"};
};

struct Route {
    Operation operation = Operation::Read;
    std::string collection; // such as "charges"
    std::string id;         // the object that the path names, if any
};

/// The error lists the routes that exist.
[[nodiscard]] Expected<Route> findRoute(std::string_view method, std::string_view path);

/// Whether doing it twice leaves what doing it once does.
[[nodiscard]] bool isIdempotentByNature(Operation operation);

/// How the IDs of its results start, such as "ch".
[[nodiscard]] std::string_view idPrefix(Operation operation);

/// "$50.00", "¥500" or "50.00 CHF", from minor units.
[[nodiscard]] std::string formatMoney(std::int64_t amount, std::string_view currency);

} // namespace idemlab
