#include "app/cli/check_report.h"

#include "core/values/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace idemlab {
namespace {

std::string namesText(PropertySet properties) {
    return fmt::format("{}", fmt::join(properties.names(), ", "));
}

Array namesJson(PropertySet properties) {
    Array list;
    for (const std::string& name : properties.names()) {
        list.append(name);
    }
    return list;
}

Array resultJson(const SearchResult& result, bool staged) {
    const Bounds& bounds = result.bounds;
    const Array limits{{"clients", bounds.clients.value_or(0)},
                       {"attempts", bounds.attempts},
                       {"drops", bounds.drops},
                       {"crashes", bounds.crashes},
                       {"jumps", bounds.jumps}};
    return {{"verdict", nameOf(result.verdict)},
            {"violations", namesJson(result.violations)},
            {"states", result.states},
            {"bounds", staged ? Value() : Value(limits)},
            {"explanation", result.counterexample ? Value(result.explanation) : Value()}};
}

std::string brokenText(const CheckReport& report) {
    const SearchResult& result = report.result.overall;
    std::string text =
        fmt::format("broken: {}\n\n{}\n\nTo stage it:\n", namesText(result.violations), result.explanation);
    for (const Direction& direction : result.counterexample->stage) {
        text += "  " + directionText(direction) + ",\n";
    }
    text += result.counterexample->stage.empty()
                ? "  nothing: it breaks even when the clients go one at a time\n"
                : "";
    return text + (report.savedAs.empty()
                       ? "\nAdd --counterexample FILE to save this run as a scenario.\n"
                       : fmt::format("\nSaved. Play it with: idemlab run {}\n", report.savedAs));
}

} // namespace

std::string checkText(const CheckReport& report) {
    const SearchResult& overall = report.result.overall;
    std::string text = fmt::format("Design {}, on {}\n\n", report.design->file, titleOf(report.database));
    for (const auto& [each, result] : report.result.cases) {
        std::string detail = each->staged ? "one staged run" : boundsText(result.bounds);
        if (result.verdict == Verdict::Broken) {
            detail = namesText(result.violations);
        }
        text += fmt::format("  {:<10} {:<39} {}\n", nameOf(result.verdict), each->scenario.title, detail);
    }
    text += report.result.cases.empty() ? "" : "\n";
    const std::string within = report.result.cases.empty() ? boundsText(overall.bounds) : "the bounds above";
    switch (overall.verdict) {
    case Verdict::Broken: return text + brokenText(report);
    case Verdict::Holds:
        return text + fmt::format("holds: no order within {} breaks {} ({}).\n", within,
                                  report.properties == PropertySet::all() ? "a property"
                                                                          : namesText(report.properties),
                                  counted(overall.states, "state"));
    case Verdict::Unfinished: break;
    }
    return text +
           fmt::format("unfinished: {} after {}, which proves nothing about {}.\n",
                       report.interrupted ? "stopped" : "out of room", counted(overall.states, "state"),
                       within) +
           (report.interrupted ? "" : "Lower the bounds, or raise --max-states.\n");
}

std::string checkJson(const CheckReport& report) {
    const SearchResult& overall = report.result.overall;
    Array json = resultJson(overall, false);
    json.set("properties", namesJson(report.properties));
    json.set("counterexample",
             overall.counterexample ? Value(writeScenario(*overall.counterexample)) : Value());
    for (const auto& [each, result] : report.result.cases) {
        Array entry = resultJson(result, each->staged);
        entry.set("name", each->name);
        Value& cases = json.slot("cases");
        cases = cases.isNull() ? Array() : cases;
        cases.mutableArray().append(std::move(entry));
    }
    return writeJson(json) + "\n";
}

} // namespace idemlab
