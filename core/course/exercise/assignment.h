#pragma once

#include "core/course/archive/archive.h"
#include "core/course/exercise/answer.h"
#include "core/search/search.h"

namespace idemlab::exercise {

enum class Part { Outcome, Implementation, Unsafe, Verification, Explanation };

/// What must have happened in a run for a broken property to count as the assignment's flaw.
enum class Trigger { Any, Overlap, ChangedRequest, Record };

/// What a column of the record can be there for.
enum class Role { Owner, Key, Fingerprint, State, ResultId, Answer, Created, Expires };

/// A staged run whose effects and replies the student predicts.
struct Situation {
    std::string name;
    std::string text;
    Scenario scenario;
    std::vector<Operation> effects;   // asked about
    std::vector<std::string> replies; // attempts asked about
};

/// Something that the student's design must survive.
struct Case {
    Scenario scenario;
    bool staged = false; // played as written, with its [expect] table, and not searched
    int attempts = 1;    // for each client, when searched
};

struct Flaw {
    std::string text; // completes "Stage a run in which ..."
    PropertySet breaks = PropertySet::all();
    Trigger trigger = Trigger::Any;
    std::vector<Scenario> controls; // runs that an unsafe alternative must get right
};

struct RightOutcome {
    std::map<Operation, std::int64_t> effects;
    std::map<std::string, std::vector<int>> replies; // every status that is right
};

struct FaultyDesign {
    std::string fault; // completes "a design that ..."
    std::shared_ptr<const Design> design;
    std::optional<Role> lacks; // it is the model record without this field
};

/// All that students must not be given.
struct AnswerKey {
    Answer solution;
    /// Correct designs of different shapes. The first is the solution's.
    std::vector<std::shared_ptr<const Design>> references;
    std::map<std::string, RightOutcome> outcomes;
    std::vector<FaultyDesign> faulty;
    /// For each field that is kept for audit, the question that it answers.
    std::map<Role, std::string> auditQuestions;
};

/// Every run is played with the provider of `start`.
struct Assignment {
    std::string name;
    std::string title;
    std::string task;                              // plain text
    std::string question;                          // for the explanation
    bool assessment = false;                       // the window then uses no key, even where there is one
    std::array<int, 5> points{20, 30, 20, 20, 10}; // by Part
    Scenario start; // what the workbench opens with; it carries the starting design
    std::vector<Situation> situations;
    std::vector<Case> cases;
    Bounds bounds{.drops = 1, .crashes = 0, .jumps = 0, .providerDrops = false};
    std::int64_t maxStates = 200'000; // for each case
    bool variesValues = true;         // cases get other keys and amounts, so that none can be hard-coded
    std::vector<Role> roles;
    Flaw flaw;
    std::optional<AnswerKey> key; // nothing in a students' copy

    [[nodiscard]] int pointsFor(Part part) const { return points.at(static_cast<std::size_t>(part)); }
};

inline constexpr int assignmentFormat = 1;
inline constexpr std::string_view assignmentFileName = "assignment.toml";

/// The three exercises, each followed by its variant for assessment.
[[nodiscard]] std::vector<std::string> builtInAssignments();

/// A built-in name in any letter case, or else a folder or its assignment.toml, relative to `folder`.
[[nodiscard]] Expected<Assignment> loadAssignment(std::string_view nameOrPath, const Path& folder = {});

/// A folder that loadAssignment reads back, and that refers to nothing outside itself.
[[nodiscard]] FileSet assignmentFiles(const Assignment& assignment);

/// Without the solution, the right outcomes and the faulty designs.
[[nodiscard]] Assignment studentsCopy(Assignment assignment);

/// Whether the answer has anything at all for the part.
[[nodiscard]] bool isGiven(const Answer& answer, Part part);

/// "Intended outcome", "Implementation" and so on.
[[nodiscard]] std::string titleOf(Part part);
/// "Whose it is", "The key" and so on.
[[nodiscard]] std::string titleOf(Role role);

} // namespace idemlab::exercise

template <>
struct idemlab::Names<idemlab::exercise::Part> {
    static constexpr std::string_view noun = "part";
    static constexpr std::array<std::string_view, 5> all{"outcome", "implementation", "unsafe",
                                                         "verification", "explanation"};
};

template <>
struct idemlab::Names<idemlab::exercise::Trigger> {
    static constexpr std::string_view noun = "trigger";
    static constexpr std::array<std::string_view, 4> all{"any", "overlap", "changed-request", "record"};
};

template <>
struct idemlab::Names<idemlab::exercise::Role> {
    static constexpr std::string_view noun = "role";
    static constexpr std::array<std::string_view, 8> all{"owner",     "key",    "fingerprint", "state",
                                                         "result-id", "answer", "created",     "expires"};
};
