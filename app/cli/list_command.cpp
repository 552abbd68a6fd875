#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/course/exercise/assignment.h"
#include "core/course/lesson/course.h"
#include "core/sim/library.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

Array listed(const std::vector<BuiltIn>& builtIns) {
    Array list;
    for (const BuiltIn& each : builtIns) {
        list.append(Array{{"name", each.name}, {"summary", each.summary}});
    }
    return list;
}

Array listed(const std::vector<course::Lesson>& lessons) {
    Array list;
    for (const course::Lesson& each : lessons) {
        if (each.kind == course::LessonKind::Assignment) {
            continue;
        }
        list.append(Array{{"name", each.name},
                          {"kind", nameOf(each.kind)},
                          {"title", each.title},
                          {"summary", each.summary},
                          {"short_course", each.shortCourse}});
    }
    return list;
}

template <typename Enum, typename Text>
Array listed(Text (*summaryOf)(Enum)) {
    Array list;
    for (const Enum each : allOf<Enum>()) {
        list.append(Array{{"name", nameOf(each)}, {"summary", summaryOf(each)}});
    }
    return list;
}

Array listedAssignments() {
    Array list;
    for (const std::string& name : exercise::builtInAssignments()) {
        const exercise::Assignment each = exercise::loadAssignment(name).value();
        list.append(Array{{"name", name}, {"summary", each.title}, {"assessment", each.assessment}});
    }
    return list;
}

Expected<ExitStatus> printLists(const Arguments& arguments) {
    const Array lists{{"scenarios", listed(builtInScenarios())},
                      {"designs", listed(builtInDesigns())},
                      {"databases", listed<DatabaseKind>(titleOf)},
                      {"properties", listed<Property>(meaningOf)},
                      {"lessons", listed(course::builtInCourse().lessons)},
                      {"assignments", listedAssignments()}};
    if (arguments.has("--json")) {
        return writeOutput(writeJson(lists) + "\n").map([] { return ExitStatus::Holds; });
    }
    for (const auto& [heading, list] : lists) {
        print(heading.asString() + ":\n");
        for (const auto& [position, item] : list.asArray()) {
            print(fmt::format("  {:<32} {}\n", item["name"].asString(), item["summary"].asString()));
        }
    }
    return ExitStatus::Holds;
}

} // namespace

Command listCommand() {
    return {"list", "Show what is built in", {jsonParameter()}, printLists};
}

} // namespace idemlab
