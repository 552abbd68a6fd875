#include "core/course/grading/reports.h"
#include "core/values/escaping.h"

#include <QString>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace idemlab::grading {
namespace {

using Cells = std::vector<std::string>;

/// The last column is free text, and as wide as it needs.
std::string aligned(const std::vector<Cells>& rows) {
    std::vector<qsizetype> widths(rows.front().size() - 1);
    for (const Cells& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            widths[i] = std::max(widths[i], QString::fromStdString(row[i]).size());
        }
    }
    std::string text;
    for (const Cells& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < widths.size(); ++i) {
            line += i < 2 ? fmt::format("{:<{}}  ", row[i], widths[i])
                          : fmt::format("{:>{}}  ", row[i], widths[i]);
        }
        line += row.back();
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

} // namespace

std::string feedbackText(const exercise::PartGrade& part) {
    std::string text;
    for (const exercise::Remark& remark : part.remarks) {
        text += fmt::format("{} {}\n", remark.mark(), oneLine(remark.text));
    }
    return text + (part.open ? "The instructor marks this part.\n" : "");
}

std::string tableReport(const Gradebook& book) {
    const std::vector<Standing> standings = book.standings();
    std::vector<Cells> rows{{"name", "id"}};
    std::ranges::for_each(book.parts(),
                          [&](exercise::Part part) { rows.front().emplace_back(nameOf(part)); });
    rows.front().insert(rows.front().end(), {"score", "notes"});
    for (const Standing& standing : standings) {
        Cells& row = rows.emplace_back(
            Cells{shortened(standing.result->name, 60), shortened(standing.result->studentId, 20)});
        for (const exercise::Part part : book.parts()) {
            row.push_back(scoreText(standing, part));
        }
        row.push_back(fmt::format("{:g}/{:g}", standing.grade.score(), standing.grade.maxScore()));
        row.push_back(oneLine(standing.note()));
    }
    std::string text = fmt::format("{}\n\n{}", oneLine(book.assignment.title), aligned(rows));
    if (standings.size() == 1 && standings.front().result->error.empty()) {
        for (const exercise::PartGrade& part : standings.front().grade.parts) {
            text += fmt::format("\n{}\n{}", exercise::titleOf(part.part), feedbackText(part));
        }
    }
    return text + "\n" + book.summary() + "\n";
}

std::string csvReport(const Gradebook& book) {
    Cells header{"name", "student_id", "score", "max_score"};
    std::ranges::for_each(book.parts(), [&](exercise::Part part) { header.emplace_back(nameOf(part)); });
    header.insert(header.end(), {"to_mark", "flags", "comment", "error", "file"});
    std::string text = std::string(byteOrderMark) + csvRecord(header);
    for (const Standing& standing : book.standings()) {
        const Result& result = *standing.result;
        Cells row{result.name, result.studentId, fmt::format("{:g}", standing.grade.score()),
                  fmt::format("{:g}", standing.grade.maxScore())};
        std::vector<std::string_view> toMark;
        for (const exercise::Part part : book.parts()) {
            const exercise::PartGrade* const graded = standing.grade.find(part);
            row.push_back(graded == nullptr || graded->open ? "" : fmt::format("{:g}", graded->score));
            if (graded != nullptr && graded->open) {
                toMark.push_back(nameOf(part));
            }
        }
        row.insert(row.end(), {fmt::format("{}", fmt::join(toMark, "; ")),
                               fmt::format("{}", fmt::join(standing.flags, "; ")), standing.comment,
                               result.error, result.file});
        text += csvRecord(row);
    }
    return text;
}

} // namespace idemlab::grading
