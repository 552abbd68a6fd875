#include "core/course/exercise/assignment.h"

#include "core/values/phrase.h"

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

std::string titleOf(Part part) {
    static constexpr std::array<Phrase, Names<Part>::all.size()> titles{
        translate("Grader", "Intended outcome"), translate("Grader", "Implementation"),
        translate("Grader", "Unsafe alternative"), translate("Grader", "Verification"),
        translate("Grader", "Explanation")};
    return titles.at(static_cast<std::size_t>(part));
}

std::string titleOf(Role role) {
    static constexpr std::array<Phrase, Names<Role>::all.size()> titles{
        translate("Grader", "Whose it is"),      translate("Grader", "The key"),
        translate("Grader", "What was asked"),   translate("Grader", "How far it got"),
        translate("Grader", "The payment's ID"), translate("Grader", "The answer given"),
        translate("Grader", "When it was made"), translate("Grader", "When it may go")};
    return titles.at(static_cast<std::size_t>(role));
}

} // namespace idemlab::exercise
