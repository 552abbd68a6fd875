#include "core/course/grading/reports.h"
#include "core/export/formats/formats.h"
#include "core/sim/library.h"
#include "core/sim/simulate.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

namespace idemlab::grading {
namespace {

constexpr std::size_t failuresShown = 12;
constexpr std::size_t longestDrawnRun = 80;

constexpr std::string_view pageHead = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 Inter, system-ui, sans-serif; color: #1c2230; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2rem; font-size: 1.15rem; }
table { border-collapse: collapse; width: 100%; font-size: 14px; }
th, td { border-bottom: 1px solid #dfe3ea; padding: .35rem .6rem; text-align: left; vertical-align: top; }
td, summary, details p { overflow-wrap: anywhere; }
td:first-child { min-width: 8rem; }
.n { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
th.n { white-space: normal; }
.muted, th { color: #5b6475; font-weight: 500; }
.wide { overflow-x: auto; }
details { border-bottom: 1px solid #dfe3ea; padding: .45rem 0; }
summary { cursor: pointer; }
summary b { display: inline-block; min-width: 2.2rem; text-align: right; }
.bar { display: inline-block; width: min(8rem, 14vw); height: .6rem; margin: 0 .6rem; background: #dfe3ea; }
.bar span { display: block; height: 100%; background: #c42525; }
td.muted { min-width: 18rem; font-weight: 400; }
@media (max-width: 30rem) { th, td { padding: .35rem .25rem; } }
svg { max-width: 100%; height: auto; }
</style>
)";

/// The run as a picture, unless it is too long to be worth showing.
std::string drawing(const Scenario& run) {
    const auto trace =
        loadDesignOf(run, {}).and_then([&](const auto& design) { return simulate(run, *design); });
    if (!trace || trace->events.size() > longestDrawnRun) {
        return {};
    }
    const std::string svg = exportRun({*trace}, {.format = ExportFormat::Svg}, {}).value_or("");
    return svg.substr(std::min(svg.find("<svg"), svg.size()));
}

std::string failuresSection(const Gradebook& book) {
    std::vector<CommonFailure> failures = book.commonFailures();
    failures.resize(std::min(failures.size(), failuresShown));
    std::string html =
        fmt::format("<h2>The commonest failures</h2>\n<p class=\"muted\">{}</p>\n",
                    failures.empty() ? "No graded submission lost a point."
                                     : "How many students made each mistake. Open one for an example.");
    for (const CommonFailure& failure : failures) {
        const exercise::Remark& example = *failure.example;
        html += fmt::format(
            "<details><summary><b>{0}</b><span class=\"bar\"><span style=\"width: {1}%\"></span></span>{2} "
            "<span class=\"muted\">· {3}</span></summary>\n<p>{4}</p>\n{5}</details>\n",
            failure.students, failure.students * 100 / book.results.size(), escapeMarkup(example.topic),
            exercise::titleOf(failure.part), escapeMarkup(example.text),
            example.run ? drawing(*example.run) : "");
    }
    return html;
}

std::string partsSection(const Gradebook& book, const std::vector<Standing>& standings) {
    std::string html = "<h2>By part</h2>\n<table><tr><th>Part<th class=\"n\">Scored<th class=\"n\">Full marks"
                       "<th class=\"n\">Mean</tr>\n";
    for (const exercise::Part part : book.parts()) {
        int scored = 0;
        int full = 0;
        double sum = 0;
        for (const Standing& standing : standings) {
            const exercise::PartGrade* const graded = standing.grade.find(part);
            if (graded != nullptr && !graded->open && standing.result->error.empty()) {
                ++scored;
                full += graded->earnedAll() ? 1 : 0;
                sum += graded->score;
            }
        }
        html += fmt::format(
            "<tr><td>{}<td class=\"n\">{}<td class=\"n\">{}<td class=\"n\">{}</tr>\n",
            exercise::titleOf(part), scored, full,
            scored == 0 ? "-" : fmt::format("{:.1f} of {}", sum / scored, book.assignment.pointsFor(part)));
    }
    return html + "</table>\n";
}

std::string studentsSection(const Gradebook& book, const std::vector<Standing>& standings) {
    std::string html = "<h2>Students</h2>\n<div class=\"wide\"><table><tr><th>Name<th>ID";
    for (const exercise::Part part : book.parts()) {
        html += fmt::format("<th class=\"n\">{}", exercise::titleOf(part));
    }
    html += "<th class=\"n\">Score<th>Notes</tr>\n";
    for (const Standing& standing : standings) {
        html += fmt::format("<tr><td><bdi>{}</bdi><td class=\"n\"><bdi>{}</bdi>",
                            escapeMarkup(standing.result->name),
                            escapeMarkup(shortened(standing.result->studentId, 24)));
        for (const exercise::Part part : book.parts()) {
            html += "<td class=\"n\">" + scoreText(standing, part);
        }
        html += fmt::format("<td class=\"n\"><b>{:g}</b>/{:g}<td class=\"muted\">{}</tr>\n",
                            standing.grade.score(), standing.grade.maxScore(), escapeMarkup(standing.note()));
    }
    return html + "</table></div>\n";
}

} // namespace

std::string htmlReport(const Gradebook& book) {
    const std::vector<Standing> standings = book.standings();
    return fmt::format("{0}<title>{1}: class report</title>\n<h1>{1}</h1>\n<p>{2}</p>\n{3}{4}{5}</html>\n",
                       pageHead, escapeMarkup(book.assignment.title), book.summary(), failuresSection(book),
                       partsSection(book, standings), studentsSection(book, standings));
}

} // namespace idemlab::grading
