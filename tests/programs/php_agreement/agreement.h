#pragma once

#include <string>
#include <vector>

namespace idemlab::testing {

struct Agreement {
    int compared = 0;    // lines of output that both sides wrote alike
    int refused = 0;     // lines of source that were left out, since we refuse them or stop at them
    std::string dissent; // the first few differences, each with its line of source
};

/// Runs each design in the interpreter and in PHP. At each pause the interpreter forgets its dead values,
/// so a fault in that analysis also shows as a difference.
[[nodiscard]] Agreement compareWithPhp(const std::vector<std::string>& designs);

/// A line that logs the value of the expression, or what it throws.
[[nodiscard]] std::string probe(const std::string& expression);

/// Designs whose handle() holds these lines, with `rest` below it.
[[nodiscard]] std::vector<std::string> designsOf(const std::vector<std::string>& lines, std::size_t linesEach,
                                                 bool strict = false, const std::string& rest = {});

} // namespace idemlab::testing
