#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace idemlab::ui {

/// Runs one piece of work at a time off the UI thread. Newer work stops the older without waiting for it.
class BackgroundJob : public QObject {
public:
    BackgroundJob();
    ~BackgroundJob() override;

    /// It returns what is to happen on the UI thread, which is skipped if the work was stopped.
    using Work = std::function<std::function<void()>(const std::stop_token&)>;

    void start(Work work);
    /// For work that asks a function whether to keep going. `finish` gets its result.
    template <typename Compute, typename Finish>
    void start(const Compute& compute, const Finish& finish) {
        start([compute, finish](const std::stop_token& token) {
            return
                [finish, result = compute([&token] { return !token.stop_requested(); })] { finish(result); };
        });
    }
    void stop();
    /// Whether a result is still to come.
    [[nodiscard]] bool isRunning() const { return current_.stop_possible(); }

private:
    std::stop_source current_{std::nostopstate};
    QThreadPool thread_;
};

} // namespace idemlab::ui
