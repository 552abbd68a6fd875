#include "ui/exercise/background_job.h"

#include <utility>

namespace idemlab::ui {

void BackgroundJob::start(Work work) {
    stop();
    next_ = std::move(work);
    if (!thread_.joinable()) {
        launch();
    }
}

void BackgroundJob::stop() {
    next_ = nullptr;
    thread_.request_stop();
}

void BackgroundJob::launch() {
    thread_ = std::jthread([this, work = std::exchange(next_, nullptr)](const std::stop_token& token) {
        QMetaObject::invokeMethod(this, [this, token, finish = work(token)] {
            thread_.join();
            if (!token.stop_requested()) {
                finish();
            } else if (next_) {
                launch();
            }
        });
    });
}

} // namespace idemlab::ui
