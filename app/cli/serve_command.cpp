#include "app/cli/chosen_run.h"
#include "app/cli/commands.h"
#include "app/cli/framework/console.h"
#include "core/server/net/http.h"
#include "core/server/server.h"
#include "core/sim/library.h"

#include <QDir>
#include <QFile>
#include <QTemporaryDir>

#include <fmt/format.h>

#include <csignal>
#include <thread>

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace idemlab {
namespace {

/// A closed pipe or a full quota must be an error, not the end; and each connection takes a descriptor.
void prepareProcessToServe() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 4096));
        setrlimit(RLIMIT_NOFILE, &files);
    }
#endif
}

// This and stopWhenInputEnds() go around stdio, whose locks a blocked thread would hold at exit.
void writeLogLines(const std::string& lines) {
    if (QFile output; output.open(1, QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        output.write(lines.data(), std::ssize(lines));
    }
}

void stopWhenInputEnds() {
    std::thread([] {
        if (QFile input; input.open(0, QIODevice::ReadOnly | QIODevice::Unbuffered)) {
            while (!input.read(1).isEmpty()) {
            }
        }
        std::raise(SIGTERM);
    }).detach();
}

Expected<ExitStatus> serve(const Arguments& arguments) {
    const auto port = arguments.integer("--port", live::usualPort, 0, 65535);
    const auto timeout = arguments.integer("--timeout", 10, 1, 3600);
    if (!port || !timeout) {
        return fail(port ? timeout.error() : port.error());
    }
    const auto design = loadDesign(arguments.text("--design", "reference"));
    if (!design) {
        return fail(design.error());
    }
    std::optional<QTemporaryDir> temporary;
    if (!arguments.has("--data") && !temporary.emplace(QDir::temp().filePath("idemlab-XXXXXX")).isValid()) {
        return fail("cannot make a temporary folder. Name one with --data");
    }
    prepareProcessToServe();
    const auto server = live::Server::open(
        {.design = *design,
         .dataFolder = pathFromText(temporary ? temporary->path().toStdString() : arguments.text("--data")),
         .port = static_cast<int>(*port),
         .patience = std::chrono::seconds(*timeout),
         .log = arguments.has("--quiet") ? nullptr : writeLogLines});
    if (!server) {
        return fail(server.error());
    }
    if (const auto said = writeOutput(fmt::format("listening on http://127.0.0.1:{}\n", (*server)->port()));
        !said) {
        return fail(said.error());
    }
    if (temporary && !arguments.has("--quiet")) {
        printError("The records go when the server stops. --data DIR keeps them.\n");
    }
    if (arguments.has("--until-input-ends")) {
        stopWhenInputEnds();
    }
    (*server)->run();
    return ExitStatus::Holds;
}

} // namespace

Command serveCommand() {
    return {"serve",
            "Run a design as a mock payment server on this machine",
            {{"--port", "N",
              fmt::format("The port on 127.0.0.1 (default {}); 0 picks a free one", live::usualPort)},
             {"--data", "DIR", "Where to keep the records and the ledger (default: a temporary folder)"},
             {"--design", "DESIGN", designParameter().help + " (default reference)"},
             {"--timeout", "SECONDS", "How long a client may take to send a request (default 10)"},
             {"--quiet", "", "Do not log requests", Arity::Flag},
             {"--until-input-ends", "", "Stop when standard input closes, as when the parent process dies",
              Arity::Flag}},
            serve};
}

} // namespace idemlab
