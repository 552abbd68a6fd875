#pragma once

#include "core/sim/scenario.h"

namespace idemlab::exercise {

/// What a student expects in one of the assignment's situations.
struct Outcome {
    std::map<Operation, std::int64_t> effects;
    std::map<std::string, int> replies; // a status for each attempt asked about; 0 for no answer
    bool operator==(const Outcome&) const = default;
};

/// Any part may still be missing: a draft is an answer too.
struct Answer {
    std::map<std::string, Outcome> outcomes;  // by situation
    std::string design;                       // PHP source
    std::map<std::string, std::string> roles; // for each role, "column" or "table.column"
    std::optional<Scenario> unsafe;           // it carries its design, or names a built-in
    std::vector<Scenario> checks;
    std::string explanation;
    bool solutionViewed = false;
    bool operator==(const Answer&) const = default;
};

inline constexpr int answerFormat = 1;

/// TOML that parseAnswer reads back to an equal answer.
[[nodiscard]] std::string writeAnswer(const Answer& answer);
[[nodiscard]] Expected<Answer> parseAnswer(std::string_view text, const std::string& origin);

/// The one file that a student hands in. It holds work, and no score.
struct HandIn {
    std::string name;
    std::string studentId;
    std::map<std::string, Answer> answers; // by the assignment's name
    bool operator==(const HandIn&) const = default;
};

inline constexpr std::string_view handInExtension = ".handin";
inline constexpr std::size_t maxSubmissionBytes = std::size_t{1} << 20;

[[nodiscard]] std::string writeHandIn(const HandIn& handIn);
[[nodiscard]] Expected<HandIn> parseHandIn(std::string_view text, const std::string& origin);

} // namespace idemlab::exercise
