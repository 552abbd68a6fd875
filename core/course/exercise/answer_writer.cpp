#include "core/course/exercise/answer_tables.h"

#include <fmt/format.h>

#include <sstream>

namespace idemlab::exercise {
namespace {

/// The scenario's own text, with its tables moved under `table`.
std::string nestedScenario(Scenario scenario, const std::string& table) {
    // A design is the one value that spans lines, any of which could look like a header.
    std::string text =
        scenario.designSource ? "design_source = " + tomlText(*scenario.designSource) + "\n" : "";
    scenario.designSource.reset();
    std::istringstream lines(writeScenario(scenario));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('[')) {
            line.insert(line.find_first_not_of('['), table + ".");
        }
        text += line + "\n";
    }
    return text;
}

std::string wholeAnswer(const Answer& answer, const std::string& prefix) {
    return "design = " + tomlText(answer.design) + "\n" + answerTables(answer, prefix);
}

} // namespace

std::string effectsLine(const std::map<Operation, std::int64_t>& effects) {
    const auto write = [](Operation kind, std::int64_t count) {
        return std::pair(nameOf(kind), std::to_string(count));
    };
    return "effects = " + inlineTable(effects, write) + "\n";
}

std::string answerTables(const Answer& answer, const std::string& prefix) {
    const auto column = [](const std::string& role, const std::string& name) {
        return std::pair(role, tomlString(name));
    };
    const auto reply = [](const std::string& attempt, int status) {
        return std::pair(attempt, std::to_string(status));
    };
    std::string text = "explanation = " + tomlText(answer.explanation) + "\n";
    text += answer.solutionViewed ? "solution_viewed = true\n" : "";
    text += answer.roles.empty() ? "" : "roles = " + inlineTable(answer.roles, column) + "\n";
    for (const auto& [situation, outcome] : answer.outcomes) {
        text += fmt::format("\n[{}outcomes.{}]\n{}replies = {}\n", prefix, tomlKey(situation),
                            effectsLine(outcome.effects), inlineTable(outcome.replies, reply));
    }
    if (answer.unsafe) {
        text += fmt::format("\n[{}unsafe]\n{}", prefix, nestedScenario(*answer.unsafe, prefix + "unsafe"));
    }
    for (const Scenario& check : answer.checks) {
        text += fmt::format("\n[[{}checks]]\n{}", prefix, nestedScenario(check, prefix + "checks"));
    }
    return text;
}

std::string writeAnswer(const Answer& answer) {
    return fmt::format("format = {}\n{}", answerFormat, wholeAnswer(answer, ""));
}

std::string writeHandIn(const HandIn& handIn) {
    std::string text = fmt::format("# An idemlab hand-in\nformat = {}\nname = {}\nstudent_id = {}\n",
                                   answerFormat, tomlString(handIn.name), tomlString(handIn.studentId));
    for (const auto& [assignment, answer] : handIn.answers) {
        const std::string table = "answers." + tomlKey(assignment);
        text += fmt::format("\n[{}]\n{}", table, wholeAnswer(answer, table + "."));
    }
    return text;
}

} // namespace idemlab::exercise
