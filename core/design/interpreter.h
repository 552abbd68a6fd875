#pragma once

#include "core/design/program.h"
#include "core/design/semantics/members.h"
#include "core/design/worker.h"

namespace idemlab::php {

/// What a design runs against. While a design is being compiled, there is no request.
struct Surroundings {
    const Design& design;
    const Request* request;
    Host& host;
};

/// Runs an Execution for one step, and leaves what it needs next in it.
class Interpreter final : Context {
public:
    Interpreter(Execution& execution, Surroundings surroundings)
        : Context(execution.usage), state_(execution), world_(surroundings) {}

    /// Calls the function. If it returns, its result is given here, and the execution needs nothing.
    [[nodiscard]] std::optional<Value> start(const Function& function, const std::vector<Value>& arguments);
    [[nodiscard]] std::optional<Value> resume(Supplied supplied);

    /// Ends the request with a 500.
    void fail(std::string message);

private:
    void warn(const std::string& message) override;
    void tokenInspected() override { world_.host.tokenInspected(); }
    void timeInspected() override { world_.host.timeInspected(); }
    bool isEarlier(std::int64_t left, std::int64_t right) override {
        return world_.host.isEarlier(left, right);
    }
    std::int64_t timeSince(std::int64_t end, std::int64_t start) override {
        return world_.host.timeSince(end, start);
    }

    std::optional<Value> run();
    void execute(const Instruction& instruction);
    void pause(Need need);
    void raise(Value exception);
    void raise(Thrown thrown);
    void chain(const Value& interrupted);

    [[nodiscard]] Frame& frame() { return state_.frames.back(); }
    [[nodiscard]] const Function& function() { return *frame().function; }
    [[nodiscard]] std::optional<Value>& local(int index) { return state_.locals[frame().firstLocal + index]; }
    [[nodiscard]] Value& top() { return state_.stack.back(); }
    [[nodiscard]] std::span<Value> topmost(std::size_t count) { return std::span(state_.stack).last(count); }
    void push(Value value) { state_.stack.push_back(std::move(value)); }
    Value pop();
    void drop(std::size_t count) { state_.stack.resize(state_.stack.size() - count); }

    const Value& read(int index, Reading reading);
    void write(const Instruction& instruction);
    void unset(const Instruction& instruction);
    void property(Reading reading, const Value& name);
    void addMember(bool keyed);
    void spread(bool amongArguments);
    void next(const Instruction& instruction);

    void checkReceiver(const ApiFunction& method);
    void arrangeArguments(const CallSite& site);
    void call(const CallSite& site);
    void callApi(const ApiFunction& callee, std::string_view created);
    void enter(const Function& callee);
    void checkResult(bool returned);
    void leave();

    Execution& state_;
    Surroundings world_;
    bool running_ = true;
    int warnings_ = 0;
    std::optional<Value> result_;
};

} // namespace idemlab::php
