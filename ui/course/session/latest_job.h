#pragma once

#include "core/course/judging/judge.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>

namespace idemlab::ui {

/// Runs work off the UI thread. Starting a job, or destroying this, abandons the one before.
class LatestJob : public QObject {
public:
    LatestJob() { pool_.setMaxThreadCount(1); }
    ~LatestJob() override {
        abandon();
        pool_.waitForDone();
    }

    /// `work` takes a KeepGoing. `finish` gets its result on the UI thread, unless it was abandoned.
    template <typename Work, typename Finish>
    void start(Work work, Finish finish) {
        abandon();
        running_ = true;
        pool_.start([this, work, finish, number = latest_.load()] {
            const course::KeepGoing isLatest = [this, number] { return latest_ == number; };
            QMetaObject::invokeMethod(this, [this, finish, isLatest, result = work(isLatest)] {
                if (isLatest()) {
                    running_ = false;
                    finish(result);
                }
            });
        });
    }

    void abandon() {
        ++latest_;
        pool_.clear();
        running_ = false;
    }

    [[nodiscard]] bool isRunning() const { return running_; }

private:
    std::atomic<std::uint64_t> latest_ = 0;
    bool running_ = false;
    QThreadPool pool_;
};

} // namespace idemlab::ui
