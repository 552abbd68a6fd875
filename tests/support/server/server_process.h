#pragma once

#include "tests/support/server/api_client.h"

#include <QProcess>
#include <QTemporaryDir>

namespace idemlab::testing {

/// `idemlab serve --port 0` as a child process, with a client for it. Its port is 0 if it did not start.
class ServerProcess : public ApiClient {
public:
    explicit ServerProcess(const QStringList& arguments = {});
    ~ServerProcess() { kill(); }

    /// SIGKILL.
    void kill();

    QProcess process;

private:
    QTemporaryDir scratch_; // a server that is killed cannot remove its own temporary folder
};

} // namespace idemlab::testing
