#include "core/course/exercise/key_file.h"

#include "core/course/exercise/answer_tables.h"
#include "core/course/exercise/sources.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab::exercise {
namespace {

RightOutcome readRightOutcome(const TomlNode& table, const Situation& situation) {
    const TomlFields fields(table, {"effects", "replies"});
    RightOutcome right{.effects = readEffects(fields.require("effects"))};
    for (const TomlNode& reply : fields.require("replies").members()) {
        std::ranges::transform(reply.items(), std::back_inserter(right.replies[reply.name]), readStatus);
    }
    const auto hasEffect = [&](Operation kind) { return right.effects.contains(kind); };
    const auto hasReply = [&](const std::string& attempt) { return right.replies.contains(attempt); };
    if (!std::ranges::all_of(situation.effects, hasEffect) ||
        !std::ranges::all_of(situation.replies, hasReply)) {
        table.reject(fmt::format("give every effect and reply that '{}' asks about", situation.name));
    }
    return right;
}

void readRightOutcomes(const TomlNode& table, const Assignment& assignment, AnswerKey& key) {
    std::vector<std::string> names;
    std::ranges::transform(assignment.situations, std::back_inserter(names), &Situation::name);
    const TomlFields fields(table, names);
    for (const Situation& situation : assignment.situations) {
        key.outcomes[situation.name] = readRightOutcome(fields.require(situation.name), situation);
    }
}

FaultyDesign readFaulty(const TomlNode& table, const Path& folder, const Design& solution) {
    const TomlFields fields(table, {"fault", "design", "lacks"});
    const TomlNode* const lacks = fields.find("lacks");
    return {fields.require("fault").word(),
            renamed(*readDesign(fields.require("design"), folder, &solution), "faulty.php"),
            lacks != nullptr ? std::optional(lacks->choice<Role>()) : std::nullopt};
}

AnswerKey readKey(const TomlNode& root, const Path& folder, const Assignment& assignment) {
    const TomlFields fields(root, {"format", "solution", "references", "outcomes", "faulty", "audit"});
    const TomlNode& solution = fields.require("solution");
    AnswerKey key{.solution = readAnswer(solution, folder)};
    if (key.solution.design.empty()) {
        solution.reject("'design' is missing in 'solution'");
    }
    const auto model = solution.orReject(compileDesign(key.solution.design, "solution.php"));
    key.references.push_back(model);
    if (const TomlNode* const references = fields.find("references")) {
        for (const TomlNode& reference : references->items()) {
            key.references.push_back(readDesign(reference, folder, model.get()));
        }
    }
    if (!assignment.situations.empty()) {
        readRightOutcomes(fields.require("outcomes"), assignment, key);
    }
    if (const TomlNode* const faulty = fields.find("faulty")) {
        for (const TomlNode& each : faulty->items()) {
            key.faulty.push_back(readFaulty(each, folder, *model));
        }
    }
    if (key.faulty.empty() && assignment.pointsFor(Part::Verification) > 0) {
        root.reject("the verification needs a [[faulty]] design to catch, or else 0 points");
    }
    if (const TomlNode* const audit = fields.find("audit")) {
        for (const TomlNode& question : audit->members()) {
            key.auditQuestions[question.orReject(parseName<Role>(question.name))] = question.word();
        }
    }
    return key;
}

} // namespace

Expected<AnswerKey> loadKey(const Path& file, const Assignment& assignment) {
    AnswerKey key;
    const auto read = [&](const TomlNode& root) { key = readKey(root, file.parent_path(), assignment); };
    return readTextFile(file)
        .and_then(
            [&](const std::string& text) { return readToml(text, pathText(file), assignmentFormat, read); })
        .map([&] { return std::move(key); });
}

FileSet keyFiles(const AnswerKey& key) {
    FileSet files;
    const auto addDesign = [&](const std::string& name, const Design& design) {
        files["key/" + name] = design.source;
        return tomlString(name);
    };
    const auto question = [](Role role, const std::string& text) {
        return std::pair(nameOf(role), tomlString(text));
    };
    const auto statuses = [](const std::string& attempt, const std::vector<int>& right) {
        return std::pair(attempt, fmt::format("{}", right));
    };
    std::vector<std::string> references;
    for (std::size_t i = 1; i < key.references.size(); ++i) {
        references.push_back(addDesign(fmt::format("reference-{}.php", i), *key.references[i]));
    }
    std::string text = fmt::format("format = {}\nreferences = [{}]\naudit = {}\n", assignmentFormat,
                                   fmt::join(references, ", "), inlineTable(key.auditQuestions, question));
    for (const auto& [situation, right] : key.outcomes) {
        text += fmt::format("\n[outcomes.{}]\n{}replies = {}\n", tomlKey(situation),
                            effectsLine(right.effects), inlineTable(right.replies, statuses));
    }
    for (std::size_t i = 0; i < key.faulty.size(); ++i) {
        const FaultyDesign& faulty = key.faulty[i];
        text += fmt::format("\n[[faulty]]\nfault = {}\ndesign = {}\n", tomlString(faulty.fault),
                            addDesign(fmt::format("faulty-{}.php", i + 1), *faulty.design));
        text += faulty.lacks ? fmt::format("lacks = \"{}\"\n", nameOf(*faulty.lacks)) : "";
    }
    text += "\n[solution]\ndesign = " + addDesign("solution.php", *key.references.front()) + "\n";
    files[std::string(keyFileName)] = text + answerTables(key.solution, "solution.");
    return files;
}

} // namespace idemlab::exercise
