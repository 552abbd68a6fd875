#pragma once

#include <functional>
#include <memory>
#include <string>

namespace idemlab::live {

/// Hands lines to `write` on a thread of its own. If that blocks, as on a pipe that nobody reads, lines
/// are counted and dropped, and the server goes on.
class RequestLog {
public:
    explicit RequestLog(std::function<void(const std::string&)> write);
    RequestLog(const RequestLog&) = delete;
    RequestLog& operator=(const RequestLog&) = delete;
    ~RequestLog();

    /// Puts the time before it. Control characters become spaces, so a client cannot forge a line.
    void add(const std::string& line);

private:
    struct Queue;
    std::shared_ptr<Queue> queue_;
};

} // namespace idemlab::live
