#include "core/export/formats/formats.h"

#include "core/export/json/json_trace.h"
#include "core/export/writers/writers.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

constexpr std::array<FormatFacts, Names<ExportFormat>::all.size()> formatFacts{{
    {translate("Export", "JSON trace"), "json",
     translate("Export", "The whole run with its scenario and design. It opens again in idemlab.")},
    {translate("Export", "HTML replay"), "html",
     translate("Export", "One file that steps through the run in any browser, with nothing installed.")},
    {translate("Export", "SVG picture"), "svg",
     translate("Export", "The timeline for slides and web pages, sharp at any size."), true},
    {translate("Export", "PNG picture"), "png", translate("Export", "The timeline for slides and chats."),
     true, true},
    {translate("Export", "PDF handout"), "pdf",
     translate("Export", "The timeline on A4 pages, for printing."), true, true},
    {translate("Export", "Mermaid diagram"), "mmd",
     translate("Export", "A sequence diagram as text, for READMEs and wikis."), true},
    {translate("Export", "PlantUML diagram"), "puml",
     translate("Export", "A sequence diagram as text, for course notes."), true},
    {translate("Export", "Markdown report"), "md",
     translate("Export", "A lab report: the verdict, the steps and the records.")},
    {translate("Export", "CSV table"), "csv",
     translate("Export", "One row for each step, for spreadsheets.")},
    {translate("Export", "HAR archive"), "har",
     translate("Export", "The requests and their replies, for a browser's developer tools.")},
}};

Expected<layout::Rows> chosenSteps(const Trace& trace, const ExportOptions& options) {
    const std::size_t count = trace.events.size();
    if (!options.steps) {
        return layout::Rows{0, count};
    }
    if (options.format == ExportFormat::Json) {
        return fail("a JSON trace always holds the whole run, so it takes no range of steps");
    }
    const auto [first, last] = *options.steps;
    if (first < 1 || first > last.value_or(first)) {
        return fail("a range of steps starts at 1 or later, and does not end before it starts");
    }
    if (last.value_or(first) > count) {
        return fail(fmt::format("there is no step {}: the run has {}", last.value_or(first),
                                counted(static_cast<std::int64_t>(count), "step")));
    }
    return layout::Rows{first - 1, last.value_or(count)};
}

Expected<std::string> writeFormat(ExportFormat format, const ExportedRun& run,
                                  const writers::Excerpt& excerpt, const ExportPainter& paint) {
    switch (format) {
    case ExportFormat::Json:
        return run.scenario ? writeJsonTrace(run.trace, *run.scenario, *run.design)
                            : writeJsonTrace(run.trace);
    case ExportFormat::Html: return writers::html(excerpt, run.design ? run.design->source : "");
    case ExportFormat::Svg: return writers::svg(excerpt);
    case ExportFormat::Mermaid: return writers::mermaid(excerpt);
    case ExportFormat::PlantUml: return writers::plantUml(excerpt);
    case ExportFormat::Markdown: return writers::markdown(excerpt);
    case ExportFormat::Csv: return writers::csv(excerpt);
    case ExportFormat::Har: return writers::har(excerpt);
    case ExportFormat::Png:
    case ExportFormat::Pdf: break;
    }
    return paint(format, excerpt);
}

} // namespace

const FormatFacts& factsOf(ExportFormat format) {
    return formatFacts[static_cast<std::size_t>(format)];
}

std::optional<ExportFormat> formatOfFile(const Path& file) {
    const std::string extension = lowerCase(pathText(file.extension()));
    for (const ExportFormat format : allOf<ExportFormat>()) {
        if (extension == "." + std::string(factsOf(format).extension)) {
            return format;
        }
    }
    return std::nullopt;
}

Expected<StepRange> parseStepRange(std::string_view text) {
    const std::size_t dash = text.find('-');
    const std::string_view from = trimmed(text.substr(0, dash));
    const std::string_view to = dash == std::string_view::npos ? from : trimmed(text.substr(dash + 1));
    const auto isStep = [](std::string_view part) { return part.empty() || parseInteger(part) >= 0; };
    if (!isStep(from) || !isStep(to) || (from.empty() && to.empty())) {
        return fail(
            fmt::format("'{}' is not a range of steps. Write 3-12, 3-, -12 or 3", shortened(text, 40)));
    }
    return StepRange{static_cast<std::size_t>(parseInteger(from).value_or(1)), parseInteger(to)};
}

Expected<std::string> exportRun(const ExportedRun& run, const ExportOptions& options,
                                const ExportPainter& paint) {
    if (options.hideOutcome && !factsOf(options.format).isDiagram) {
        return fail("only a diagram can hide the outcome: svg, png, pdf, mermaid or plantuml");
    }
    return chosenSteps(run.trace, options).and_then([&](layout::Rows steps) {
        if (options.hideOutcome) {
            return writeFormat(options.format, run, {writers::withoutOutcome(run.trace), steps, true}, paint);
        }
        return writeFormat(options.format, run, {run.trace, steps}, paint);
    });
}

} // namespace idemlab
