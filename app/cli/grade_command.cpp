#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/course/grading/reports.h"

#include <fmt/format.h>

#include <algorithm>

namespace idemlab {
namespace {

Expected<grading::Gradebook> openGradebook(const Arguments& arguments) {
    auto assignment = exercise::loadAssignment(arguments.text("ASSIGNMENT"));
    if (!assignment) {
        return fail(assignment.error());
    }
    if (!assignment->key) {
        printError("This is a students' copy, with no key, so only the implementation can be scored.\n");
    }
    // Marks are never picked up unasked: on an autograder, the folder is the student's.
    const Path saved = grading::marksFileFor(*assignment, pathFromText(arguments.all("SUBMISSION").front()));
    if (std::error_code unreadable; !arguments.has("--marks") && std::filesystem::exists(saved, unreadable)) {
        printError(fmt::format("The marks in {} are left out. Name that file with --marks to apply them.\n",
                               pathText(saved)));
    }
    auto marks = arguments.has("--marks")
                     ? grading::loadMarks(pathFromText(arguments.text("--marks")), *assignment)
                     : grading::Marks();
    return marks.map(
        [&](const grading::Marks& read) { return grading::Gradebook{std::move(*assignment), {}, read}; });
}

Expected<void> writeReports(const Arguments& arguments, const grading::Gradebook& book) {
    bool usedOutput = arguments.has("--json");
    for (const auto& [flag, report] :
         {std::pair("--csv", &grading::csvReport), std::pair("--html", &grading::htmlReport),
          std::pair("--gradescope", &grading::gradescopeReport)}) {
        usedOutput = usedOutput || arguments.text(flag) == "-";
        if (auto written =
                arguments.has(flag) ? writeOutput(report(book), arguments.text(flag)) : Expected<void>();
            !written) {
            return written;
        }
    }
    print(usedOutput ? "" : grading::tableReport(book));
    return arguments.has("--json") ? writeOutput(grading::jsonReport(book)) : Expected<void>();
}

Expected<ExitStatus> gradeClass(const Arguments& arguments) {
    auto book = openGradebook(arguments);
    const auto threads = arguments.integer("--jobs", 0, 1, 1024);
    if (!book || !threads) {
        return fail(book ? threads.error() : book.error());
    }
    std::vector<Path> sources;
    std::ranges::transform(arguments.all("SUBMISSION"), std::back_inserter(sources), pathFromText);
    const std::vector<grading::Submission> submissions = grading::collectSubmissions(sources);
    const auto onProgress = [&](std::size_t finished) {
        showProgress(fmt::format("Graded {} of {}", finished, submissions.size()));
    };
    book->results = grading::gradeSubmissions(book->assignment, submissions,
                                              {static_cast<unsigned>(*threads), onProgress});
    showProgress("");
    return writeReports(arguments, *book).and_then([&]() -> Expected<ExitStatus> {
        for (const Path& source : sources) {
            if (std::error_code unreadable; !std::filesystem::exists(source, unreadable)) {
                return fail("there is no such file or folder", pathText(source));
            }
        }
        return submissions.empty() ? fail("no submission was found")
                                   : Expected<ExitStatus>(ExitStatus::Holds);
    });
}

} // namespace

Command gradeCommand() {
    return {"grade",
            "Grade hand-ins or designs by running them",
            {{"ASSIGNMENT", "", "A built-in exercise's name, or an assignment's folder", Arity::Required},
             {"SUBMISSION", "", "Hand-in files, .php designs, folders, or a learning platform's zip",
              Arity::AtLeastOne},
             {"--csv", "FILE", "Write the scores for a gradebook"},
             {"--html", "FILE", "Write a class report of the commonest failures"},
             {"--gradescope", "FILE", "Write Gradescope's results.json, for one student"},
             {"--marks", "FILE", "Apply the marks and overrides that the window saved"},
             {"--jobs", "N", "Grade this many at once (default: one for each core)"},
             jsonParameter()},
            gradeClass};
}

} // namespace idemlab
