#include "core/course/exercise/assignment.h"

namespace idemlab::exercise {

Assignment studentsCopy(Assignment assignment) {
    assignment.key.reset();
    return assignment;
}

bool isGiven(const Answer& answer, Part part) {
    const std::array given{!answer.outcomes.empty(), !trimmed(answer.design).empty(),
                           answer.unsafe.has_value(), !answer.checks.empty(),
                           !trimmed(answer.explanation).empty()};
    return given.at(static_cast<std::size_t>(part));
}

std::string_view titleOf(Part part) {
    static constexpr decltype(Names<Part>::all) titles{"Intended outcome", "Implementation",
                                                       "Unsafe alternative", "Verification", "Explanation"};
    return titles.at(static_cast<std::size_t>(part));
}

std::string_view titleOf(Role role) {
    static constexpr decltype(Names<Role>::all) titles{
        "Whose it is",      "The key",          "What was asked",   "How far it got",
        "The payment's ID", "The answer given", "When it was made", "When it may go"};
    return titles.at(static_cast<std::size_t>(role));
}

} // namespace idemlab::exercise
