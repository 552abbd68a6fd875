#include "core/server/request_log.h"

#include "core/values/escaping.h"

#include <QTime>

#include <fmt/format.h>

#include <condition_variable>
#include <ctime>
#include <mutex>
#include <thread>
#include <utility>

namespace idemlab::live {

struct RequestLog::Queue {
    static constexpr std::size_t maxBytes = std::size_t{4} << 20;

    std::mutex mutex;
    std::condition_variable changed;
    std::string text;
    std::size_t dropped = 0;
    bool closing = false;
    bool closed = false;
    std::time_t second = 0; // these two belong to the server's thread
    std::string stamp;

    void drain(const std::function<void(const std::string&)>& write) {
        std::unique_lock lock(mutex);
        while (!closing || !text.empty()) {
            changed.wait(lock, [this] { return closing || !text.empty(); });
            std::string lines = std::exchange(text, {});
            if (dropped > 0) {
                lines += fmt::format("({} lines were dropped while the output was blocked)\n",
                                     std::exchange(dropped, 0));
            }
            lock.unlock();
            write(lines);
            lock.lock();
            // Under load, lines gather meanwhile and cost one wake-up together.
            changed.wait_for(lock, std::chrono::milliseconds(10), [this] { return closing; });
        }
        closed = true;
        changed.notify_all();
    }
};

RequestLog::RequestLog(std::function<void(const std::string&)> write) : queue_(std::make_shared<Queue>()) {
    std::thread([queue = queue_, write = std::move(write)] { queue->drain(write); }).detach();
}

RequestLog::~RequestLog() {
    std::unique_lock lock(queue_->mutex);
    queue_->closing = true;
    queue_->changed.notify_all();
    queue_->changed.wait_for(lock, std::chrono::seconds(1), [this] { return queue_->closed; });
}

void RequestLog::add(const std::string& line) {
    const std::string safe = oneLine(line);
    if (const std::time_t now = std::time(nullptr); std::exchange(queue_->second, now) != now) {
        queue_->stamp = QTime::currentTime().toString("HH:mm:ss ").toStdString();
    }
    const std::scoped_lock lock(queue_->mutex);
    if (queue_->text.size() > Queue::maxBytes) {
        ++queue_->dropped;
        return;
    }
    if (queue_->text.empty()) {
        queue_->changed.notify_all();
    }
    queue_->text.append(queue_->stamp).append(safe).append("\n");
}

} // namespace idemlab::live
