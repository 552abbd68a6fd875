#pragma once

#include "core/course/exercise/grade.h"
#include "core/trace/playback.h"

#include <chrono>

namespace idemlab::exercise {

inline constexpr std::size_t maxChecks = 40;
inline constexpr std::size_t maxAnswerDirections = 400;
inline constexpr std::size_t maxAnswerClients = 16;
inline constexpr std::chrono::seconds maxGradingTime{60};

/// A run that was played, or the reason that it could not be.
struct Played {
    Scenario scenario; // it carries its design
    Trace trace;
    Snapshot end;
    std::string error;

    /// What went wrong, in sentences: a broken property, or an unmet [expect] table. Empty if nothing did.
    [[nodiscard]] std::string trouble() const;
    /// The status that an attempt's worker gave, or 0.
    [[nodiscard]] int statusOf(const std::string& attempt) const;
    [[nodiscard]] std::int64_t countOf(Operation kind) const;
};

/// Thrown out of a part when the caller has asked to stop, or the answer has used up its time.
struct OutOfTime {};

/// Plays the runs of one answer.
class Examiner {
public:
    Examiner(const Assignment& assignment, std::stop_token stop);

    [[nodiscard]] const Assignment& assignment() const { return assignment_; }
    [[nodiscard]] Played play(Scenario scenario, const Design& design) const;
    [[nodiscard]] Expected<SearchResult> search(Scenario scenario, const Design& design, int attempts) const;

private:
    [[nodiscard]] bool mayGoOn() const;

    const Assignment& assignment_;
    std::stop_token stop_;
    std::chrono::steady_clock::time_point deadline_;
};

/// Their titles in quotes, as the window names them, with `joiner` between.
[[nodiscard]] std::string propertiesText(PropertySet properties, std::string_view joiner);

/// Why a student's scenario is too large to grade, if it is.
[[nodiscard]] std::optional<std::string> excessOf(const Scenario& scenario);

/// That share of the points, rounded down to a tenth, so that only all of it is full marks.
[[nodiscard]] double share(double points, std::int64_t earned, std::int64_t outOf);

// Each fills in the score and the remarks of a part that starts at no points.

void gradeOutcomes(const Examiner& examiner, const Answer& answer, const Design* design, PartGrade& grade);
/// Without `roles`, any column may play any role.
void gradeImplementation(const Examiner& examiner, const Design& design,
                         const std::map<std::string, std::string>* roles, PartGrade& grade);
void gradeUnsafe(const Examiner& examiner, const Answer& answer, PartGrade& grade);
/// The student's own design counts as a correct one as far as `implementation` says so.
void gradeVerification(const Examiner& examiner, const Answer& answer, const Design* design,
                       const PartGrade& implementation, PartGrade& grade);

/// The design's tables, but for those that do not grow with the requests, such as one of accounts to lock.
[[nodiscard]] std::vector<std::string> findRecordTables(const Examiner& examiner, const Design& design);

/// A remark for each role that its column does not play, and for a column that holds the card number.
[[nodiscard]] std::vector<Remark> findRoleMistakes(const Examiner& examiner, const Design& design,
                                                   const std::map<std::string, std::string>* roles);

} // namespace idemlab::exercise
