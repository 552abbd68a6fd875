#pragma once

#include "core/course/lesson/lesson.h"
#include "core/course/lesson/lesson_files.h"

namespace idemlab::course {

/// What is on the workbench at one level of a lesson. It keeps the scenario as TOML, so that a lower level
/// can change any field that a scenario has.
class Setup {
public:
    Setup();

    /// The known fields of a table that may also hold a setup.
    [[nodiscard]] static std::vector<std::string> fieldsAnd(std::vector<std::string> others);

    enum class OnNewScenario { TakeItsDesign, KeepDesign };
    [[nodiscard]] Setup changedBy(const TomlFields& fields, LessonFiles& files,
                                  OnNewScenario design = OnNewScenario::TakeItsDesign) const;

    [[nodiscard]] const Scenario& scenario() const { return scenario_; }
    /// Null if no level has named a block set.
    [[nodiscard]] const BlockSet* blockSet() const { return blockSet_.get(); }
    /// The blocks that were last put to use.
    [[nodiscard]] const BlockChoice& blocks() const { return blocks_; }

private:
    void openScenario(const TomlNode& mention, LessonFiles& files, OnNewScenario design);
    void openDesign(const TomlNode& mention, const Path& beside, LessonFiles& files);
    void useBlocks(const TomlNode& list);
    void reread();

    TomlNode tree_;
    Scenario scenario_;
    std::shared_ptr<const BlockSet> blockSet_;
    BlockChoice blocks_;
};

} // namespace idemlab::course
