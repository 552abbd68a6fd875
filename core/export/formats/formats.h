#pragma once

#include "core/export/writers/excerpt.h"
#include "core/sim/scenario.h"
#include "core/values/phrase.h"

namespace idemlab {

enum class ExportFormat { Json, Html, Svg, Png, Pdf, Mermaid, PlantUml, Markdown, Csv, Har };

template <>
struct Names<ExportFormat> {
    static constexpr std::string_view noun = "format";
    static constexpr std::array<std::string_view, 10> all{"json",    "html",     "svg",      "png", "pdf",
                                                          "mermaid", "plantuml", "markdown", "csv", "har"};
};

struct FormatFacts {
    Phrase title;
    std::string_view extension;
    Phrase purpose;
    bool isDiagram = false; // and so can hide the outcome
    bool isPainted = false; // by Qt GUI, which core does not link
};

[[nodiscard]] const FormatFacts& factsOf(ExportFormat format);

/// The format that a file's extension stands for.
[[nodiscard]] std::optional<ExportFormat> formatOfFile(const Path& file);

/// Steps as people count them: from 1, and including the last.
struct StepRange {
    std::size_t first = 1;
    std::optional<std::size_t> last; // nothing for the end of the run
};

/// "3-12", "3-", "-12" or "3".
[[nodiscard]] Expected<StepRange> parseStepRange(std::string_view text);

struct ExportOptions {
    ExportFormat format = ExportFormat::Html;
    std::optional<StepRange> steps;
    bool hideOutcome = false;
};

/// A trace and, unless it is from the live server, what made it.
struct ExportedRun {
    const Trace& trace;
    const Scenario* scenario = nullptr;
    const Design* design = nullptr;
};

/// Makes the bytes of a painted format.
using ExportPainter = std::function<Expected<std::string>(ExportFormat, const writers::Excerpt&)>;

/// The whole file. `paint` is called only for a painted format, and only if the options suit the run.
[[nodiscard]] Expected<std::string> exportRun(const ExportedRun& run, const ExportOptions& options,
                                              const ExportPainter& paint);

} // namespace idemlab
