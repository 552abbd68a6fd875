#pragma once

#include <QObject>

#include <functional>
#include <thread>

namespace idemlab::ui {

/// Runs one piece of work at a time off the UI thread. Newer work stops the older without waiting for it.
class BackgroundJob : public QObject {
public:
    /// It returns what is to happen on the UI thread, which is skipped if the work was stopped.
    using Work = std::function<std::function<void()>(const std::stop_token&)>;

    void start(Work work);
    /// For work that asks a function whether to keep going. `finish` gets its result.
    template <typename Compute, typename Finish>
    void start(Compute compute, Finish finish) {
        start([compute, finish](const std::stop_token& token) {
            return
                [finish, result = compute([&token] { return !token.stop_requested(); })] { finish(result); };
        });
    }
    void stop();
    /// Whether a result is still to come.
    [[nodiscard]] bool isRunning() const {
        return next_ || (thread_.joinable() && !thread_.get_stop_token().stop_requested());
    }

private:
    void launch();

    Work next_;
    std::jthread thread_;
};

} // namespace idemlab::ui
