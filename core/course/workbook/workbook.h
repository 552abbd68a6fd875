#pragma once

#include "core/course/judging/judge.h"

namespace idemlab::course {

class WorkbookFile;

struct Draft {
    Work work;
    std::string answer; // to an exercise, as its form writes it
    bool operator==(const Draft&) const = default;
};

struct TaskRecord {
    bool done = false;
    bool solutionShown = false;
    std::optional<Draft> draft;
    bool operator==(const TaskRecord&) const = default;
};

/// Why a draft was put aside.
enum class Occasion { Passed, Reset, SolutionShown, OtherWindow };

struct Attempt {
    std::int64_t time = 0; // seconds since 1970
    Occasion occasion = Occasion::Passed;
    Draft draft;
};

inline constexpr int workbookFormat = 1;
inline constexpr int attemptsKept = 30; // for each task

/// A student's progress, drafts and attempts, by the ID of each task. Several programs may have it open.
class Workbook {
public:
    /// Uses workbook.sqlite in `folder`. One that is damaged or newer is left as it is, and the work goes to
    /// workbook-2.sqlite, and so on. If nothing can be written there, the work is kept in memory.
    explicit Workbook(const Path& folder);
    ~Workbook();

    /// What the student should know of the above.
    [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }

    /// For working on the task: save() then knows which draft it replaces.
    [[nodiscard]] Expected<TaskRecord> load(const std::string& task);
    [[nodiscard]] Expected<TaskRecord> peek(const std::string& task) const;
    /// Being done, and having seen the solution, are never taken back. A draft that another program has
    /// saved since load() is kept as an attempt.
    [[nodiscard]] Expected<void> save(const std::string& task, const TaskRecord& record);
    /// Whether another program has saved the task since this one loaded or saved it.
    [[nodiscard]] bool changedElsewhere(const std::string& task) const;
    [[nodiscard]] std::set<std::string> doneTasks() const;

    [[nodiscard]] Expected<void> addAttempt(const std::string& task, Occasion occasion, const Draft& draft);
    /// Newest first.
    [[nodiscard]] std::vector<Attempt> attempts(const std::string& task) const;

    /// Empty if it was never set.
    [[nodiscard]] std::string note(const std::string& name) const;
    [[nodiscard]] Expected<void> setNote(const std::string& name, const std::string& text);

private:
    [[nodiscard]] Expected<TaskRecord> read(const std::string& task, std::int64_t& revision) const;
    [[nodiscard]] std::int64_t seenRevision(const std::string& task) const;

    std::unique_ptr<WorkbookFile> file_;
    std::vector<Error> warnings_;
    std::map<std::string, std::int64_t> revisions_;
};

} // namespace idemlab::course

template <>
struct idemlab::Names<idemlab::course::Occasion> {
    static constexpr std::string_view noun = "occasion";
    static constexpr std::array<std::string_view, 4> all{"passed", "reset", "solution-shown", "other-window"};
};
