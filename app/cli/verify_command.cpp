#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/server/verify/verify.h"
#include "core/values/files.h"

#include <fmt/format.h>

namespace idemlab {
namespace {

Expected<live::VerifyOptions> readVerifyOptions(const Arguments& arguments) {
    live::VerifyOptions options{.url = arguments.text("URL"),
                                .ledger = arguments.text("--ledger"),
                                .headers = arguments.all("--header"),
                                .otherAccount = arguments.all("--other-account"),
                                .idField = arguments.text("--id-field", "id"),
                                .allowRemote = arguments.has("--allow-remote")};
    const std::string given = arguments.text("--body", options.body);
    const auto body = given.starts_with('@') ? readTextFile(pathFromText(given.substr(1))) : given;
    const auto timeout = arguments.integer("--timeout", 10, 1, 3600);
    if (!body || !timeout) {
        return fail(body ? timeout.error() : body.error());
    }
    options.body = *body;
    options.timeout = std::chrono::seconds(*timeout);
    for (const std::string& name : arguments.all("--skip")) {
        const auto check = parseName<live::Check>(name);
        if (!check) {
            return fail(check.error());
        }
        options.skipped.push_back(*check);
    }
    return options;
}

ExitStatus statusOf(const live::VerifyReport& report) {
    if (report.verdict() != "unfinished") {
        return report.verdict() == "passed" ? ExitStatus::Holds : ExitStatus::Broken;
    }
    return report.count(live::Judgement::Passed) == 0 ? ExitStatus::BadInput : ExitStatus::Unfinished;
}

Expected<ExitStatus> verify(const Arguments& arguments) {
    const auto report = readVerifyOptions(arguments).and_then([](const live::VerifyOptions& options) {
        return verifyEndpoint(options, [](const live::CheckReport& done) {
            showProgress(fmt::format("{} of {} checks", static_cast<int>(done.check) + 1,
                                     allOf<live::Check>().size()));
        });
    });
    showProgress("");
    if (!report) {
        return fail(report.error());
    }
    const ExitStatus status = statusOf(*report);
    if (arguments.has("--json")) {
        print(reportJson(*report));
    } else if (status != ExitStatus::BadInput) {
        print(reportText(*report, arguments.has("--verbose")));
    }
    if (status == ExitStatus::BadInput) {
        return fail(report->trouble.empty() ? "no check could be judged" : report->trouble);
    }
    if (!report->trouble.empty()) {
        printError("idemlab: " + report->trouble + "\n");
    }
    return status;
}

} // namespace

Command verifyCommand() {
    return {
        "verify",
        "Test a real charge endpoint from outside; this makes charges",
        {{"URL", "", "Where to POST, such as http://127.0.0.1:8000/api/v1/charges", Arity::Required},
         {"--ledger", "URL", "The `idemlab serve` that the endpoint uses as its provider, to count effects"},
         {"--body", "TEXT", fmt::format("JSON, a form, or @FILE (default {})", live::defaultVerifyBody)},
         {"--header", "HEADER", "A header for every request, as 'Name: value'", Arity::Any},
         {"--other-account", "HEADER", "A second credential, as 'Authorization: Bearer second'", Arity::Any},
         {"--id-field", "NAME", "Where a reply has its ID, such as data.id (default id)"},
         {"--skip", "CHECK", "A check to leave out, such as missing-key", Arity::Any},
         {"--timeout", "SECONDS", "How long to wait for an answer (default 10)"},
         {"--allow-remote", "", "Allow a host other than this machine", Arity::Flag},
         {"--verbose", "", "Show the exchanges of every check", Arity::Flag},
         jsonParameter()},
        verify};
}

} // namespace idemlab
