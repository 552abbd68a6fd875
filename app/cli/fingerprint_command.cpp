#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/payments/request.h"
#include "core/values/files.h"
#include "core/values/json.h"
#include "core/values/text.h"

namespace idemlab {
namespace {

Expected<ExitStatus> printFingerprint(const Arguments& arguments) {
    const std::string file = arguments.text("FILE");
    const auto canonical = readTextFile(pathFromText(file)).and_then(canonicalJson);
    if (!canonical) {
        return fail(canonical.error().message, file, canonical.error().line, canonical.error().column);
    }
    std::string output = arguments.has("--canonical") ? *canonical : sha256(*canonical) + "\n";
    if (arguments.has("--request")) {
        const std::string line(trimmed(arguments.text("--request")));
        const std::size_t space = line.find(' ');
        if (space == std::string::npos || arguments.has("--canonical")) {
            return fail(
                "--request takes a method and a path, such as 'POST /api/v1/charges', and no --canonical");
        }
        output = fingerprint({.method = upperCase(line.substr(0, space)),
                              .path = std::string(trimmed(std::string_view(line).substr(space))),
                              .canonicalBody = *canonical}) +
                 "\n";
    }
    return writeOutput(output).map([] { return ExitStatus::Holds; });
}

} // namespace

Command fingerprintCommand() {
    return {"fingerprint",
            "Hash a JSON body, whatever its field order and spacing",
            {{"FILE", "", "A file of JSON", Arity::Required},
             {"--canonical", "", "Print the canonical text (RFC 8785) in place of its SHA-256", Arity::Flag},
             {"--request", "'METHOD PATH'", "Print what fingerprint() gives for this request with the body"}},
            printFingerprint};
}

} // namespace idemlab
