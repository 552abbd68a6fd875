#include "ui/document/background_job.h"

#include <utility>

namespace idemlab::ui {

BackgroundJob::BackgroundJob() {
    // The search recurses, and some systems give a new thread little stack.
    constexpr unsigned stackBytes = 64U << 20;
    thread_.setStackSize(stackBytes);
    thread_.setMaxThreadCount(1);
    thread_.setThreadPriority(QThread::LowPriority);
}

BackgroundJob::~BackgroundJob() {
    stop();
    thread_.waitForDone();
}

void BackgroundJob::start(Work work) {
    stop();
    current_ = std::stop_source();
    thread_.start([this, token = current_.get_token(), work = std::move(work)] {
        QMetaObject::invokeMethod(this, [this, token, finish = work(token)] {
            if (!token.stop_requested()) {
                current_ = std::stop_source(std::nostopstate);
                finish();
            }
        });
    });
}

void BackgroundJob::stop() {
    thread_.clear();
    std::exchange(current_, std::stop_source(std::nostopstate)).request_stop();
}

} // namespace idemlab::ui
