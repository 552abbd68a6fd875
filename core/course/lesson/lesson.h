#pragma once

#include "core/course/lesson/blocks.h"
#include "core/course/lesson/condition.h"
#include "core/search/search.h"
#include "core/trace/panel.h"

namespace idemlab::course {

// Every scenario in a lesson names a built-in design or carries its design's source.

enum class CheckKind { Search, Suite, Run };

/// A test that a design, or an option, must pass.
struct Check {
    CheckKind kind = CheckKind::Search;
    std::string title;
    Scenario scenario;
    SearchOptions search; // a run uses only its properties
    bool setsAttempts = false;
    std::vector<std::string> cases;
    std::vector<Condition> require;
};

/// What a student may alter besides the staging.
enum class Freedom { Design, Keys, Retries, Clients, Requests, Provider, Database, Newcomers };
using Freedoms = std::set<Freedom>;

struct Guess {
    std::string value;
    std::string text;
};

struct PredictTask {
    Measure ask;
    std::size_t shownDirections = 0;
    std::vector<Guess> guesses;
};

struct StageTask {
    std::vector<Condition> require;
};

struct ChangeTask {
    std::vector<Check> checks;
};

struct Option {
    std::string text;
    std::string why;
    Scenario scenario;
    std::vector<Check> checks;
};

struct ChooseTask {
    std::vector<Option> options;
    /// When set, no option is right: the task is done once this many have been opened.
    std::optional<std::size_t> explore;
};

struct ExerciseTask {
    std::string nameOrFolder;
};

using Demand = std::variant<PredictTask, StageTask, ChangeTask, ChooseTask, ExerciseTask>;

struct Solution {
    Scenario scenario;
    std::optional<BlockChoice> blocks;
    std::string text;
    std::vector<std::string> answers; // what the author expects of a prediction or a choice
};

struct Task {
    std::string name;
    std::string goal;
    std::string text;  // Markdown
    std::string after; // Markdown, for when it is done
    std::vector<std::string> hints;
    Panels panels;
    std::optional<std::string> view; // the client whose view the timeline opens with
    Scenario start;
    Freedoms mayChange;
    std::optional<BlockSet> blocks; // those on offer, where the student may change the design
    BlockChoice startBlocks;
    std::optional<Outline> outline; // where blocks wrote a design that stays as it is
    Demand demand;
    std::optional<Solution> solution;
};

/// An Assignment only lends blocks and text to its exercise, and is no step of the course.
enum class LessonKind { Lesson, Incident, Assignment };

struct Lesson {
    std::string name;
    Path folder;
    LessonKind kind = LessonKind::Lesson;
    std::string title;
    std::string summary;
    bool shortCourse = false;
    std::vector<std::string> sources;
    std::string opening;  // Markdown
    std::string takeaway; // Markdown
    std::vector<Task> tasks;
    std::set<Path> files; // all that it is read from, but for its solutions
};

inline constexpr int lessonFormat = 1;
inline constexpr std::string_view lessonFileName = "lesson.toml";
inline constexpr std::string_view lessonTextFileName = "lesson.md";
inline constexpr std::string_view solutionFileName = "solution.toml";
inline constexpr std::size_t hintLevels = 3;
/// Of a lesson's tasks, and of one task's options, checks or conditions.
inline constexpr std::size_t maxLessonEntries = 50;

[[nodiscard]] Expected<Lesson> loadLesson(const Path& folder);

/// The scenario, with the design that these blocks write.
[[nodiscard]] Scenario withBlocks(Scenario scenario, const BlockSet& set, const BlockChoice& choice);

} // namespace idemlab::course

template <>
struct idemlab::Names<idemlab::course::CheckKind> {
    static constexpr std::string_view noun = "kind of check";
    static constexpr std::array<std::string_view, 3> all{"search", "suite", "run"};
};

template <>
struct idemlab::Names<idemlab::course::Freedom> {
    static constexpr std::string_view noun = "thing to change";
    static constexpr std::array<std::string_view, 8> all{"design",   "keys",     "retries",  "clients",
                                                         "requests", "provider", "database", "newcomers"};
};

template <>
struct idemlab::Names<idemlab::course::LessonKind> {
    static constexpr std::string_view noun = "kind of lesson";
    static constexpr std::array<std::string_view, 3> all{"lesson", "incident", "assignment"};
};
