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
    void stop();

private:
    void launch();

    Work next_;
    std::jthread thread_;
};

} // namespace idemlab::ui
