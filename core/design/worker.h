#pragma once

#include "core/design/design.h"
#include "core/design/execution.h"
#include "core/design/need.h"
#include "core/payments/request.h"

namespace idemlab {

/// What a driver gives a running design without stopping it.
class Host {
public:
    virtual ~Host() = default;

    [[nodiscard]] virtual std::int64_t now() = 0;
    [[nodiscard]] virtual std::string token() = 0;
    virtual void log(int line, const std::string& message, const Value& context) = 0;
    /// What PHP only warns about, such as a missing array key.
    virtual void warn(int line, const std::string& message) = 0;
    /// The design did more with a simulator token than store it or test it for equality: it hashed,
    /// joined, cut or ordered one, or spelled one out. The search must then stop renaming tokens.
    virtual void tokenInspected() {}
    /// Likewise, it did more with what may be a time than store it, shift it, compare it or subtract
    /// another from it.
    virtual void timeInspected() {}
    /// One of the two may be a time.
    [[nodiscard]] virtual bool isEarlier(std::int64_t left, std::int64_t right) { return left < right; }
    [[nodiscard]] virtual std::int64_t timeSince(std::int64_t end, std::int64_t start) { return end - start; }
};

struct Variable {
    std::string name;  // with its $
    std::string value; // as PHP source, shortened
    bool operator==(const Variable&) const = default;
};

/// One run of a design's handle(), paused at what it needs next. It does no I/O, and can be copied.
class Worker {
public:
    /// Runs handle() up to its first need. The design must outlive the worker.
    Worker(const Design& design, std::shared_ptr<const Request> request, Host& host);

    /// Meets the current need, and runs up to the next. Not for a worker that needs an Answer sent.
    void resume(Supplied supplied, Host& host);

    [[nodiscard]] const Need& need() const { return state_.need; }
    /// The line of the design where it is paused, or where it answered.
    [[nodiscard]] int line() const { return state_.line; }
    /// The variables of the function where it is paused.
    [[nodiscard]] std::vector<Variable> variables() const;

    /// Forgets what no later instruction can read, so that workers which differ only in that walk alike.
    void forgetDeadValues();
    /// Walks all but the design, the request and the count of steps.
    void walk(StateWalker& walker);
    /// How many needs have been met. At maxWorkerSteps the worker answers 500.
    [[nodiscard]] int steps() const { return steps_; }
    /// Makes the next resume() the one that reaches maxWorkerSteps.
    void exhaustSteps();

private:
    [[nodiscard]] bool answered() const { return std::holds_alternative<Answer>(state_.need); }

    const Design* design_;
    std::shared_ptr<const Request> request_;
    php::Execution state_;
    int steps_ = 0;
};

inline constexpr int maxWorkerSteps = 200;

} // namespace idemlab
