#pragma once

#include "core/trace/event.h"
#include "core/values/phrase.h"

// The words that sentences about a run share. Unlike nameOf(), which files use, they are translated.

namespace idemlab {

[[nodiscard]] std::string termFor(Operation operation);
[[nodiscard]] std::string termFor(Message message);
[[nodiscard]] std::string termFor(LogLevel level);
/// A StoreHealth event's text.
[[nodiscard]] std::string healthTerm(std::string_view name);

/// Such as "Charges".
[[nodiscard]] std::string headingFor(Operation operation);
/// "1 charge", "2 refunds".
[[nodiscard]] std::string countedEffects(std::int64_t count, Operation operation);

[[nodiscard]] std::string joinedWith(std::string_view separator, const std::vector<std::string>& parts);
/// "phone.1 and laptop.1".
[[nodiscard]] std::string joinedWithAnd(const std::vector<std::string>& parts);

} // namespace idemlab
