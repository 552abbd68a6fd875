#include "app/cli/commands.h"
#include "app/cli/export_run.h"

#include <QCoreApplication>
#include <QProcess>
#include <QStandardPaths>

#include <fmt/format.h>

namespace idemlab {
namespace {

/// This program links no GUI library, so it hands its whole command line to the one that does.
Expected<ExitStatus> exportThroughWindow(ExportFormat format) {
    QString program = QStandardPaths::findExecutable("idemlab-gui", {QCoreApplication::applicationDirPath()});
    if (program.isEmpty()) {
        program = QStandardPaths::findExecutable("idemlab-gui");
    }
    if (program.isEmpty()) {
        return fail(fmt::format("{} is painted by idemlab-gui, which is not installed beside idemlab or on "
                                "the PATH. Install it, or use --format svg",
                                nameOf(format)));
    }
    QProcess window;
    window.setProcessChannelMode(QProcess::ForwardedChannels);
    window.setInputChannelMode(QProcess::ForwardedInputChannel);
    window.start(program, QStringList{"-platform", "offscreen"} + QCoreApplication::arguments().mid(1));
    const auto status = window.waitForFinished(-1) && window.exitStatus() == QProcess::NormalExit
                            ? std::optional(static_cast<ExitStatus>(window.exitCode()))
                            : std::nullopt;
    if (status != ExitStatus::Holds && status != ExitStatus::BadInput) {
        return fail(fmt::format("{} could not paint the {}. It needs Qt's offscreen platform plugin",
                                program.toStdString(), nameOf(format)));
    }
    return *status;
}

} // namespace

Command exportCommand() {
    Command command = exportCommandWith(nullptr);
    command.run = [here = command.run](const Arguments& arguments) {
        const auto format = chosenFormat(arguments);
        return format && factsOf(*format).isPainted ? exportThroughWindow(*format) : here(arguments);
    };
    return command;
}

} // namespace idemlab
