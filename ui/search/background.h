#pragma once

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <functional>
#include <memory>

namespace idemlab::ui {

/// Runs one job at a time off the UI thread. Starting another cancels the last, whose result is never shown.
class Background : public QObject {
public:
    Background();
    ~Background() override;

    /// Reports the states so far; gives false once the job should stop.
    using Progress = std::function<bool(std::int64_t)>;
    /// Works on copies only, and gives what is then to run on the UI thread.
    using Job = std::function<std::function<void()>(const Progress&)>;

    void start(Job job);
    void cancel();
    [[nodiscard]] bool isRunning() const { return current_ != nullptr; }
    [[nodiscard]] std::int64_t states() const { return current_ ? current_->states.load() : 0; }

private:
    struct Status {
        std::atomic<bool> cancelled = false;
        std::atomic<std::int64_t> states = 0;
    };

    std::shared_ptr<Status> current_;
    QThreadPool thread_;
};

} // namespace idemlab::ui
