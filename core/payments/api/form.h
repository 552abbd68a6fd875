#pragma once

#include "core/payments/request.h"

namespace idemlab::live {

inline constexpr std::size_t maxFormFields = 10'000;

[[nodiscard]] bool isUtf8(std::string_view bytes);

/// Undoes %XX, and in a form also +.
[[nodiscard]] Expected<std::string> percentDecoded(std::string_view text, bool form);

/// A form or a query. Brackets nest, as in metadata[order]=7 and expand[]=charge. Every value is a string.
[[nodiscard]] Expected<Value> parseForm(std::string_view text);

/// A request whose body is a form. Its `amount` becomes an int if it spells one.
[[nodiscard]] Expected<Request> makeFormRequest(std::string account, std::string method, std::string path,
                                                std::optional<std::string> key, std::string rawBody);

/// A key of an array as text, since a name such as "7" is kept as an int.
[[nodiscard]] std::string keyText(const Value& key);

/// The member if it is a string, or else nothing.
[[nodiscard]] std::string textOf(const Value& array, std::string_view name);

} // namespace idemlab::live
