// Grades a learning platform's zip of 120, and of 1,200, different hand-ins for each exercise, and writes
// every report. Given a folder, it leaves the zips there.

#include "core/course/grading/reports.h"
#include "core/sim/library.h"

#include <QTemporaryDir>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace {

using namespace idemlab;

/// Correct designs of many shapes, two of which poll, then the faulty ones and every built-in.
std::vector<std::string> designsFor(const exercise::AnswerKey& key) {
    std::vector<std::string> designs;
    const auto add = [&](const std::shared_ptr<const Design>& design) { designs.push_back(design->source); };
    for (const char* sample : {"locks-a-row.php", "waits-on-insert.php", "polls.php", "journal.php"}) {
        add(loadDesign(sample, SAMPLE_DESIGNS).value());
    }
    std::ranges::for_each(key.references, add);
    std::ranges::for_each(key.faulty, add, &exercise::FaultyDesign::design);
    std::ranges::for_each(builtInDesigns(), [&](const BuiltIn& each) { add(loadDesign(each.name).value()); });
    return designs;
}

/// No two students share a design's code, a key or a set of checks, and so no run is graded twice.
std::string classZip(const exercise::Assignment& assignment, std::size_t students) {
    const exercise::AnswerKey& key = assignment.key.value();
    const std::vector<std::string> designs = designsFor(key);
    FileSet files;
    for (std::size_t number = 0; number < students; ++number) {
        exercise::Answer answer = key.solution;
        answer.design = designs[number % designs.size()];
        answer.design.insert(answer.design.find('{', answer.design.find("function handle")) + 1,
                             fmt::format("\n    info('student {}');", number));
        answer.checks.resize(1 + (number % answer.checks.size()));
        for (Scenario& check : answer.checks) {
            for (Client& client : check.clients) {
                client.key = fmt::format("{}-{}", client.key.value(), number);
            }
        }
        const std::string name = fmt::format("Student {:04}", number);
        files[fmt::format("{}_{}_assignsubmission_file/work.handin", name, number)] =
            exercise::writeHandIn({name, fmt::format("s{}", number), {{assignment.name, answer}}});
    }
    return writeZip(files).value();
}

void timeClass(const std::string& name, std::size_t students, const Path& folder) {
    const Path zip = folder / fmt::format("{}-{}.zip", name, students);
    if (!writeFile(zip, classZip(exercise::loadAssignment(name).value(), students))) {
        qFatal("cannot write %s", pathText(zip).c_str());
    }

    const auto start = std::chrono::steady_clock::now();
    grading::Gradebook book{exercise::loadAssignment(name).value()};
    book.results = grading::gradeSubmissions(book.assignment, grading::collectSubmissions({zip}));
    const std::size_t bytes =
        grading::csvReport(book).size() + grading::htmlReport(book).size() + grading::jsonReport(book).size();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    fmt::print("{:<22} {:>7.2f} s  {} {} KiB of reports.\n", name, time.count(), book.summary(), bytes >> 10);
}

} // namespace

int main(int argc, char** argv) {
    const QTemporaryDir scratch;
    const Path folder = pathFromText(argc > 1 ? argv[1] : scratch.path().toStdString());
    for (const std::size_t students : {120U, 1200U}) {
        for (const char* name : {"design-the-record", "concurrent-first-use", "reject-key-reuse"}) {
            timeClass(name, students, folder);
        }
    }
}
