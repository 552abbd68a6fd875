#pragma once

#include "app/cli/framework/command.h"

namespace idemlab {

inline constexpr std::string_view programSummary =
    "Stage retries and races against a request handler, and count the charges.";
inline constexpr std::string_view exitStatusSummary =
    "Exit status: 0 all holds, 1 a property is broken, 2 bad input, 3 unfinished.";

[[nodiscard]] std::string manPage(const std::vector<Command>& commands);

/// `choices` are the words to offer for a value, by its name, such as "DESIGN". Files are offered too.
[[nodiscard]] std::string bashCompletion(const std::vector<Command>& commands,
                                         const std::map<std::string, std::vector<std::string>>& choices);

} // namespace idemlab
