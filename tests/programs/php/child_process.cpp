#include "tests/programs/php/child_process.h"

#include <QRegularExpression>

#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace idemlab::testing {
namespace {

constexpr int patienceMilliseconds = 120'000;

[[noreturn]] void giveUpOn(const QString& program, const QByteArray& output) {
    qWarning("%s did not do what was expected. It wrote:\n%s", qPrintable(program),
             output.right(3000).constData());
    throw std::runtime_error(program.toStdString());
}

} // namespace

ChildProcess::ChildProcess(const QStringList& command, const QStringList& variables) {
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setChildProcessModifier([] { ::setpgid(0, 0); });
    process_.start("env", variables + command);
    process_.waitForStarted();
}

ChildProcess::~ChildProcess() {
    stop(SIGKILL);
}

void ChildProcess::writeLine(const QByteArray& line) {
    process_.write(line + "\n");
    process_.waitForBytesWritten();
}

QByteArray ChildProcess::readLine() {
    while (!process_.canReadLine()) {
        if (!process_.waitForReadyRead(patienceMilliseconds)) {
            giveUpOn(process_.arguments().join(' '), seen_ + process_.readAll());
        }
    }
    const QByteArray line = process_.readLine();
    seen_ += line;
    return line.chopped(1);
}

QString ChildProcess::awaitLine(const QString& pattern) {
    for (const QRegularExpression wanted(pattern);;) {
        if (const auto match = wanted.match(readLine()); match.hasMatch()) {
            return match.captured(match.lastCapturedIndex());
        }
    }
}

void ChildProcess::stop(int signal) {
    if (process_.state() == QProcess::Running) {
        ::kill(-static_cast<pid_t>(process_.processId()), signal);
        process_.waitForFinished(patienceMilliseconds);
    }
}

ChildProcess::Ending ChildProcess::finish() {
    process_.closeWriteChannel();
    if (process_.state() == QProcess::Running && !process_.waitForFinished(patienceMilliseconds)) {
        giveUpOn(process_.arguments().join(' '), seen_ + process_.readAll());
    }
    return {process_.exitCode(), process_.readAll()};
}

QByteArray outputOf(const QStringList& command, const QStringList& variables) {
    const auto [status, output] = ChildProcess(command, variables).finish();
    if (status != 0) {
        giveUpOn(command.join(' '), output);
    }
    return output;
}

} // namespace idemlab::testing
