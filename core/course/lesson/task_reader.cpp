#include "core/course/lesson/task_reader.h"

#include "core/course/lesson/check_reader.h"
#include "core/course/lesson/reading.h"
#include "core/sim/scenario_tables.h"

namespace idemlab::course {
namespace {

enum class TaskKind { Predict, Stage, Change, Choose, Explore, Exercise };

} // namespace
} // namespace idemlab::course

template <>
struct idemlab::Names<idemlab::course::TaskKind> {
    static constexpr std::string_view noun = "kind of task";
    static constexpr std::array<std::string_view, 6> all{"predict", "stage",   "change",
                                                         "choose",  "explore", "exercise"};
};

namespace idemlab::course {
namespace {

/// The fields of one kind of task or, given none, of all kinds.
std::vector<std::string> taskFields(std::optional<TaskKind> kind) {
    static const std::map<TaskKind, std::vector<std::string>> own{
        {TaskKind::Predict, {"ask", "show", "options"}},
        {TaskKind::Stage, {"breaks", "keeps", "require", "may_change"}},
        {TaskKind::Change, {"checks", "offer", "may_change"}},
        {TaskKind::Choose, {"checks", "options", "may_change"}},
        {TaskKind::Explore, {"checks", "options", "may_change", "need"}},
        {TaskKind::Exercise, {"exercise", "offer"}},
    };
    std::vector<std::string> known{"name", "kind", "goal", "panels", "view", "hints"};
    for (const auto& [each, fields] : own) {
        if (!kind || kind == each) {
            known.insert(known.end(), fields.begin(), fields.end());
        }
    }
    return Setup::fieldsAnd(known);
}

Guess readGuess(const TomlNode& item, const Measure& ask) {
    if (item.kind != TomlNode::Kind::Table) {
        const std::string value = item.orReject(ask.parseValue(readScalarText(item)));
        return {value, ask.phrase(value)};
    }
    const TomlFields fields(item, {"value", "text"});
    return {readGuess(fields.require("value"), ask).value, fields.require("text").word()};
}

PredictTask readPredictTask(const TomlFields& fields, const Scenario& start) {
    const TomlNode& ask = fields.require("ask");
    PredictTask task{.ask = ask.orReject(Measure::parse(ask.text()))};
    if (const TomlNode* const show = fields.find("show")) {
        task.shownDirections = static_cast<std::size_t>(show->integer(0, std::ssize(start.stage)));
    }
    if (fields.find("options") == nullptr && !task.ask.words().empty()) {
        for (const std::string& word : task.ask.words()) {
            task.guesses.push_back({word, task.ask.phrase(word)});
        }
        return task;
    }
    for (const TomlNode& item : readAtMost(fields.require("options"), maxLessonEntries)) {
        Guess guess = readGuess(item, task.ask);
        if (std::ranges::count(task.guesses, guess.value, &Guess::value) > 0) {
            item.reject("two options have the value " + guess.value);
        }
        task.guesses.push_back(std::move(guess));
    }
    return task;
}

StageTask readStageTask(const TomlNode& table, const TomlFields& fields) {
    StageTask task;
    for (const TomlNode& property : readOneOrMore(fields.find("breaks"))) {
        task.require.push_back(Condition::onProperty(property.choice<Property>(), true));
    }
    std::ranges::move(readConditions(fields.find("require")), std::back_inserter(task.require));
    if (task.require.empty()) {
        table.reject("a stage task needs 'breaks' or 'require'");
    }
    for (const TomlNode& property : readOneOrMore(fields.find("keeps"))) {
        task.require.push_back(Condition::onProperty(property.choice<Property>(), false));
    }
    return task;
}

/// The blocks in use are always on offer.
BlockSet readOfferedBlocks(const TomlNode* offer, BlockSet set, const BlockChoice& inUse) {
    if (offer != nullptr) {
        std::set<std::string> offered(inUse.begin(), inUse.end());
        for (const TomlNode& item : offer->items()) {
            offered.insert(readKnownName(item, namesOf(set.blocks), "block"));
        }
        std::erase_if(set.blocks, [&](const Block& block) { return !offered.contains(block.name); });
    }
    return set;
}

ChooseTask readChooseTask(const TomlFields& fields, bool explores, const Setup& setup, LessonFiles& files) {
    ChooseTask task;
    for (const TomlNode& item : readAtMost(fields.require("options"), maxLessonEntries)) {
        const TomlFields own(item, Setup::fieldsAnd({"text", "why", "checks"}));
        const Setup changed = setup.changedBy(own, files);
        Option option{own.require("text").word(), readWordOr(own.find("why")), changed.scenario(),
                      readChecks(fields.find("checks"), changed, files)};
        std::ranges::move(readChecks(own.find("checks"), changed, files), std::back_inserter(option.checks));
        if (option.checks.empty() && !explores) {
            item.reject("nothing judges this option. Give it 'checks', or give the task some");
        }
        task.options.push_back(std::move(option));
    }
    if (explores) {
        const TomlNode* const need = fields.find("need");
        task.explore = need != nullptr ? static_cast<std::size_t>(need->integer(1, std::ssize(task.options)))
                                       : task.options.size();
    }
    return task;
}

ExerciseTask readExerciseTask(const TomlNode& mention, const LessonFiles& files) {
    const std::string name = mention.word();
    const auto folder = findFile(files.folder, lowerCase(name));
    return {folder ? pathText(*folder) : name};
}

Demand readDemand(TaskKind kind, const TomlNode& table, const Setup& setup, LessonFiles& files) {
    const TomlFields fields(table, taskFields(kind));
    switch (kind) {
    case TaskKind::Predict: return readPredictTask(fields, setup.scenario());
    case TaskKind::Stage: return readStageTask(table, fields);
    case TaskKind::Change: return ChangeTask{readChecks(&fields.require("checks"), setup, files)};
    case TaskKind::Exercise: return readExerciseTask(fields.require("exercise"), files);
    case TaskKind::Choose:
    case TaskKind::Explore: break;
    }
    return readChooseTask(fields, kind == TaskKind::Explore, setup, files);
}

Freedoms readFreedoms(const TomlNode* list, TaskKind kind) {
    if (list == nullptr && (kind == TaskKind::Change || kind == TaskKind::Stage)) {
        return {kind == TaskKind::Change ? Freedom::Design : Freedom::Newcomers};
    }
    Freedoms freedoms;
    for (const TomlNode& item : readOneOrMore(list)) {
        freedoms.insert(item.choice<Freedom>());
    }
    return freedoms;
}

} // namespace

Panels readPanels(const TomlNode* list, const Panels& otherwise) {
    Panels panels;
    for (const TomlNode& item : readOneOrMore(list)) {
        panels.insert(item.choice<Panel>());
    }
    return list != nullptr ? panels : otherwise;
}

TaskWithSetup readTask(const TomlNode& table, const TaskDefaults& defaults,
                       const std::vector<std::string>& takenNames, LessonFiles& files) {
    const TomlFields fields(table, taskFields(std::nullopt));
    const auto kind = fields.require("kind").choice<TaskKind>();
    Setup setup = defaults.setup.changedBy(fields, files);
    Task task{.name = readNewName(fields.require("name"), takenNames),
              .goal = fields.require("goal").word(),
              .panels = readPanels(fields.find("panels"), defaults.panels),
              .start = setup.scenario(),
              .mayChange = readFreedoms(fields.find("may_change"), kind),
              .demand = readDemand(kind, table, setup, files)};
    if (setup.blockSet() != nullptr &&
        (task.mayChange.contains(Freedom::Design) || kind == TaskKind::Exercise)) {
        task.blocks = readOfferedBlocks(fields.find("offer"), *setup.blockSet(), setup.blocks());
        task.startBlocks = setup.blocks();
    } else if (const TomlNode* const offer = fields.find("offer")) {
        offer->reject("'offer' needs 'blocks' to name their set, and a design that the student may change");
    } else if (const BlockSet* const set = setup.blockSet();
               set != nullptr && set->assemble(setup.blocks()) == task.start.designSource &&
               !std::holds_alternative<ChooseTask>(task.demand)) {
        task.outline = set->outline(setup.blocks());
    }
    if (const TomlNode* const view = fields.find("view")) {
        task.view = requireName(task.start.clients, view->word(), "client", *view);
    }
    if (const TomlNode* const hints = fields.find("hints")) {
        std::ranges::transform(readAtMost(*hints, hintLevels), std::back_inserter(task.hints),
                               &TomlNode::word);
    }
    return {std::move(task), std::move(setup)};
}

Solution readSolution(const TomlNode& table, const TaskWithSetup& solved, LessonFiles& files) {
    const TomlFields fields(table, Setup::fieldsAnd({"text", "answer"}));
    const Setup setup = solved.setup.changedBy(fields, files);
    Solution solution{.scenario = setup.scenario(), .text = readWordOr(fields.find("text"))};
    for (const TomlNode& answer : readOneOrMore(fields.find("answer"))) {
        solution.answers.push_back(lowerCase(readScalarText(answer)));
    }
    if (const TomlNode* const use = fields.find("use"); use != nullptr && solved.task.blocks) {
        for (const TomlNode& item : use->items()) {
            readKnownName(item, namesOf(solved.task.blocks->blocks), "block on offer in this task");
        }
        solution.blocks = setup.blocks();
    }
    return solution;
}

} // namespace idemlab::course
