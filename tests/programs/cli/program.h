#pragma once

#include "tests/support/testing.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace idemlab::testing {

struct Finished {
    int status = -1;
    QString out;
    QString error;

    [[nodiscard]] QJsonObject json() const { return QJsonDocument::fromJson(out.toUtf8()).object(); }
};

inline Finished runIdemlab(const QStringList& arguments, const QString& folder) {
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(programPath("idemlab"), arguments);
    process.waitForFinished(120'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace idemlab::testing
