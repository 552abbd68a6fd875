#include "core/course/exercise/answer_tables.h"
#include "core/course/exercise/assignment.h"
#include "core/course/exercise/sources.h"
#include "core/sim/scenario_tables.h"

namespace idemlab::exercise {
namespace {

Outcome readOutcome(const TomlNode& table) {
    const TomlFields fields(table, {"effects", "replies"});
    Outcome outcome;
    if (const TomlNode* const effects = fields.find("effects")) {
        outcome.effects = readEffects(*effects);
    }
    if (const TomlNode* const replies = fields.find("replies")) {
        for (const TomlNode& reply : replies->members()) {
            outcome.replies[reply.name] = readStatus(reply);
        }
    }
    return outcome;
}

void readRuns(const TomlFields& fields, const std::optional<Path>& folder, Answer& answer) {
    if (const TomlNode* const unsafe = fields.find("unsafe")) {
        answer.unsafe = folder ? readRun(*unsafe, *folder) : readScenario(*unsafe);
    }
    if (const TomlNode* const checks = fields.find("checks")) {
        for (const TomlNode& check : checks->items()) {
            answer.checks.push_back(folder ? readStaging(check, *folder) : readScenario(check));
        }
    }
}

} // namespace

std::map<Operation, std::int64_t> readEffects(const TomlNode& table) {
    std::map<Operation, std::int64_t> effects;
    for (const TomlNode& effect : table.members()) {
        effects[effect.orReject(parseName<Operation>(effect.name))] = effect.integer(0, INT32_MAX);
    }
    return effects;
}

int readStatus(const TomlNode& node) {
    return static_cast<int>(node.integer(0, 599));
}

Answer readAnswer(const TomlNode& table, const std::optional<Path>& folder) {
    const TomlFields fields(table, {"format", "outcomes", "design", "roles", "unsafe", "checks",
                                    "explanation", "solution_viewed"});
    Answer answer;
    if (const TomlNode* const outcomes = fields.find("outcomes")) {
        for (const TomlNode& outcome : outcomes->members()) {
            answer.outcomes[outcome.name] = readOutcome(outcome);
        }
    }
    if (const TomlNode* const design = fields.find("design")) {
        answer.design = folder ? readDesign(*design, *folder)->source : design->text();
    }
    if (const TomlNode* const roles = fields.find("roles")) {
        for (const TomlNode& role : roles->members()) {
            answer.roles[std::string(nameOf(role.orReject(parseName<Role>(role.name))))] = role.word();
        }
    }
    readRuns(fields, folder, answer);
    if (const TomlNode* const explanation = fields.find("explanation")) {
        answer.explanation = explanation->text();
    }
    if (const TomlNode* const viewed = fields.find("solution_viewed")) {
        answer.solutionViewed = viewed->boolean();
    }
    return answer;
}

Expected<Answer> parseAnswer(std::string_view text, const std::string& origin) {
    Answer answer;
    return readToml(text, origin, answerFormat, [&](const TomlNode& root) { answer = readAnswer(root); })
        .map([&] { return std::move(answer); });
}

Expected<HandIn> parseHandIn(std::string_view text, const std::string& origin) {
    HandIn handIn;
    const auto read = [&](const TomlNode& root) {
        const TomlFields fields(root, {"format", "name", "student_id", "answers"});
        handIn.name = fields.require("name").word();
        handIn.studentId = fields.require("student_id").word();
        if (const TomlNode* const answers = fields.find("answers")) {
            for (const TomlNode& answer : answers->members()) {
                handIn.answers[lowerCase(answer.name)] = readAnswer(answer);
            }
        }
    };
    return readToml(text, origin, answerFormat, read).map([&] { return std::move(handIn); });
}

} // namespace idemlab::exercise
