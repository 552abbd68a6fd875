#pragma once

#include <QProcess>

namespace idemlab::testing {

/// A program in a process group of its own, which ends with this object. Each wait that fails throws.
class ChildProcess {
public:
    explicit ChildProcess(const QStringList& command, const QStringList& variables = {});
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    void writeLine(const QByteArray& line);
    /// From standard output and standard error alike.
    [[nodiscard]] QByteArray readLine();
    /// Reads until a line matches, and gives the pattern's last group.
    QString awaitLine(const QString& pattern);
    void stop(int signal);

    struct Ending {
        int status;
        QByteArray output;
    };
    [[nodiscard]] Ending finish();

private:
    QProcess process_;
    QByteArray seen_;
};

/// What the command prints. Throws unless it succeeds.
QByteArray outputOf(const QStringList& command, const QStringList& variables = {});

} // namespace idemlab::testing
