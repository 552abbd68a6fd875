#include "tests/support/server/server_process.h"

#include "tests/support/testing.h"

namespace idemlab::testing {

ServerProcess::ServerProcess(const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("TMPDIR", scratch_.path());
    process.setProcessEnvironment(environment);
    process.start(programPath("idemlab"), QStringList{"serve", "--port", "0"} + arguments);
    while (!process.canReadLine() && process.waitForReadyRead()) {
    }
    const QByteArray line = process.readLine().trimmed();
    constexpr QByteArrayView greeting = "listening on http://127.0.0.1:";
    port = line.startsWith(greeting) ? line.mid(greeting.size()).toInt() : 0;
}

void ServerProcess::kill() {
    process.kill();
    process.waitForFinished();
}

} // namespace idemlab::testing
