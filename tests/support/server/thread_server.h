#pragma once

#include "core/server/server.h"
#include "tests/support/server/api_client.h"

#include <QTemporaryDir>

#include <thread>

namespace idemlab::testing {

/// A real server on a thread of the test program, with a client for it.
class ThreadServer : public ApiClient {
public:
    /// `design` is a built-in name, or PHP source. Without a folder it has a temporary one.
    explicit ThreadServer(const std::string& design = "reference", Path shared = {},
                          std::chrono::milliseconds patience = std::chrono::seconds(30));
    ~ThreadServer();

    /// Stops it, and gives all that it logged.
    std::string stop();
    [[nodiscard]] const Path& folder() const { return folder_; }

private:
    QTemporaryDir temporary_;
    Path folder_;
    std::shared_ptr<std::string> log_ = std::make_shared<std::string>();
    live::Server* server_ = nullptr;
    std::thread thread_;
};

} // namespace idemlab::testing
