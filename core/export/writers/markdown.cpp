#include "core/export/writers/outcome.h"
#include "core/export/writers/writers.h"
#include "core/trace/sentences.h"
#include "core/values/escaping.h"

#include <fmt/format.h>

#include <cctype>

namespace idemlab::writers {
namespace {

/// Besides CommonMark's own marks, this covers tables, strike-through, formulas and bare links.
std::string markdownText(std::string_view text) {
    const std::string line = oneLine(text);
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char character = line[i];
        const auto inWord = [&](std::size_t at) {
            return at < line.size() && std::isalnum(static_cast<unsigned char>(line[at]));
        };
        const bool special = std::string_view("\\`*[]<>&#|~$@").find(character) != std::string_view::npos ||
                             (character == '_' && !(inWord(i - 1) && inWord(i + 1))) ||
                             (character == ':' && line[i + 1] == '/') ||
                             (character == '.' && escaped.ends_with("www"));
        if (special) {
            escaped += '\\';
        }
        escaped += character;
    }
    return escaped;
}

std::string tableRow(const std::vector<std::string>& cells) {
    std::string row = "|";
    for (const std::string& cell : cells) {
        row += " " + markdownText(cell) + " |";
    }
    return row + "\n";
}

std::string tableHead(const std::vector<std::string>& names) {
    return "\n" + tableRow(names) + tableRow(std::vector<std::string>(names.size(), "---"));
}

std::string verdictSection(const Trace& trace, const Snapshot& snapshot) {
    std::string out = "\n## Verdict\n\n" + markdownText(verdictLine(trace, snapshot)) + "\n\n";
    for (const std::string& line : tallyLines(snapshot)) {
        out += "- " + markdownText(line) + "\n";
    }
    for (const auto& [property, step] : snapshot.brokenAt) {
        for (const Violation& violation : trace.events[step].violations) {
            if (violation.property == property) {
                out += fmt::format("- Step {} breaks `{}`: {}\n", step + 1, nameOf(property),
                                   markdownText(violation.reason));
            }
        }
    }
    return out;
}

std::string attemptsSection(const Snapshot& snapshot) {
    std::string out = "\n## Attempts\n" + tableHead({"Attempt", "Request", "Key", "Answer"});
    for (const AttemptView& attempt : snapshot.attempts) {
        const RequestSummary request = attempt.request.value_or(RequestSummary());
        std::string answer = attempt.crashed ? "none: the worker crashed" : "none";
        if (attempt.answer) {
            answer = responseLabel(*attempt.answer) + (attempt.answerArrived ? "" : ", not delivered");
        }
        out += tableRow({attempt.name, fmt::format("{} {} {}", request.method, request.path, request.body),
                         request.key.value_or("none"), answer});
    }
    return out;
}

std::string stepsSection(const Excerpt& excerpt) {
    std::string out = "\n## Steps\n" + tableHead({"Step", "What happens", "Why it matters"});
    for (std::size_t step = excerpt.steps.first; step < excerpt.steps.end; ++step) {
        Sentence sentence = describeStep(excerpt.trace, step);
        out += tableRow({std::to_string(step + 1), std::move(sentence.headline), std::move(sentence.detail)});
    }
    return out;
}

std::string recordsSection(const Schema& schema, const Snapshot& snapshot) {
    std::string out = fmt::format("\n## Records after step {}\n", snapshot.steps);
    for (std::size_t table = 0; table < schema.tables.size(); ++table) {
        std::string rows;
        for (const auto& [place, row] : snapshot.rows) {
            if (row.table == table) {
                std::vector<std::string> cells = cellTexts(row);
                cells.push_back(standingOf(row));
                rows += tableRow(cells);
            }
        }
        std::vector<std::string> names;
        for (const Column& column : schema.tables[table].columns) {
            names.push_back(column.name);
        }
        names.emplace_back("(standing)");
        out += "\n### " + markdownText(schema.tables[table].name) + "\n" +
               (rows.empty() ? "\nNo rows.\n" : tableHead(names) + rows);
    }
    return schema.tables.empty() ? out + "\nThe design keeps no records.\n" : out;
}

} // namespace

std::string markdown(const Excerpt& excerpt) {
    Playback playback(excerpt.trace);
    const Snapshot& snapshot = playback.seek(excerpt.steps.end);
    return fmt::format("# {}\n\nDesign {}.\n", markdownText(excerpt.title()),
                       markdownText(excerpt.subtitle())) +
           verdictSection(excerpt.trace, snapshot) + attemptsSection(snapshot) + stepsSection(excerpt) +
           recordsSection(excerpt.trace.schema, snapshot);
}

} // namespace idemlab::writers
