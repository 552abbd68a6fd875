#include "ui/search/background.h"

namespace idemlab::ui {

Background::Background() {
    // The search recurses, and some systems give a new thread little stack.
    constexpr unsigned stackBytes = 64U << 20;
    thread_.setStackSize(stackBytes);
    thread_.setMaxThreadCount(1);
    thread_.setThreadPriority(QThread::LowPriority);
}

Background::~Background() {
    cancel();
    thread_.waitForDone();
}

void Background::start(Job job) {
    cancel();
    current_ = std::make_shared<Status>();
    thread_.start([this, status = current_, job = std::move(job)] {
        const auto finish = job([&](std::int64_t states) {
            status->states = states;
            return !status->cancelled;
        });
        QMetaObject::invokeMethod(this, [this, status, finish] {
            if (status == current_) {
                current_.reset();
                finish();
            }
        });
    });
}

void Background::cancel() {
    thread_.clear();
    if (current_) {
        current_->cancelled = true;
        current_.reset();
    }
}

} // namespace idemlab::ui
