#include "core/server/net/event_loop.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include <optional>

namespace idemlab::live {

struct EventLoop::State {
    boost::asio::io_context context{1};
    std::optional<boost::asio::signal_set> signals;
};

EventLoop::EventLoop() : state_(std::make_unique<State>()) {}

EventLoop::~EventLoop() = default;

void EventLoop::post(Task task) {
    // Asio queues what a poll finds behind what was posted before it, so the task queues twice.
    boost::asio::post(state_->context, [this, task = std::move(task)]() mutable {
        boost::asio::post(state_->context, std::move(task));
    });
}

void EventLoop::after(std::chrono::milliseconds delay, Task task) {
    const auto timer = std::make_shared<boost::asio::steady_timer>(state_->context, delay);
    timer->async_wait([timer, task = std::move(task)](boost::system::error_code) { task(); });
}

void EventLoop::onInterrupt(Task task) {
    state_->signals.emplace(state_->context, SIGINT, SIGTERM);
    state_->signals->async_wait([task = std::move(task)](boost::system::error_code, int) { task(); });
}

void EventLoop::run() {
    state_->context.run();
}

void EventLoop::stop() {
    state_->context.stop();
}

boost::asio::io_context& EventLoop::context() {
    return state_->context;
}

} // namespace idemlab::live
