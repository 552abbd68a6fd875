#include "core/trace/trace.h"

namespace idemlab {

std::vector<std::size_t> causalPast(const Trace& trace, std::size_t step) {
    std::vector<bool> included(step + 1);
    const auto include = [&](const std::vector<std::size_t>& steps) {
        for (const std::size_t earlier : steps) {
            if (earlier < step) {
                included[earlier] = true;
            }
        }
    };
    included[step] = true;
    for (const Violation& violation : trace.events[step].violations) {
        include(violation.against);
    }
    std::vector<std::size_t> past;
    for (std::size_t each = step + 1; each-- > 0;) {
        if (included[each]) {
            past.push_back(each);
            include(trace.events[each].causes);
        }
    }
    return {past.rbegin(), past.rend()};
}

} // namespace idemlab
