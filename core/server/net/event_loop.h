#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace boost::asio {
class io_context;
}

namespace idemlab::live {

/// The one thread on which the server does all its work.
class EventLoop {
public:
    using Task = std::function<void()>;

    EventLoop();
    ~EventLoop();

    /// Runs the task once the sockets that are ready have had their turn. Any thread may call it.
    void post(Task task);
    void after(std::chrono::milliseconds delay, Task task);
    /// Runs the task on the first SIGINT or SIGTERM.
    void onInterrupt(Task task);

    void run();
    void stop();

    [[nodiscard]] boost::asio::io_context& context();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace idemlab::live
