#include "core/design/worker.h"

#include "core/design/interpreter.h"
#include "core/design/semantics/classes.h"
#include "core/design/semantics/convert.h"
#include "core/values/token.h"

#include <fmt/format.h>

namespace idemlab {

namespace {

void answerWith(const std::optional<Value>& result, php::Interpreter& interpreter, php::Execution& state) {
    if (result && php::isInstance(*result, "Response")) {
        state.need = Answer{php::responseIn(*result)};
    } else if (result) {
        interpreter.fail("handle() must return a Response, but returned " + php::typeName(*result));
    }
}

/// What can still be read of a local that is not needed whole. An array's members come in the order of the
/// code, since their own order can no longer be seen.
std::optional<Value> readablePart(const Value& held, int local, const php::Function& function,
                                  const std::vector<bool>& live) {
    std::optional<Array> kept;
    for (std::size_t fact = function.locals.size(); const php::LocalMember& member : function.members) {
        if (!live[fact++] || member.local != local) {
            continue;
        }
        if (!held.isArray()) {
            return held;
        }
        Array& members = kept ? *kept : kept.emplace();
        if (const Value* found = held.asArray().find(member.key)) {
            members.set(member.key, *found);
        }
    }
    return kept;
}

/// The request is not walked, so a token that a client spells out in its body would never be renamed.
bool spellsToken(std::string_view json) {
    for (std::size_t open = 0, close = 0; (close = json.find('"', open)) != std::string_view::npos;
         open = close + 1) {
        if (tokenNumber(json.substr(open, close - open))) {
            return true;
        }
    }
    return false;
}

} // namespace

Worker::Worker(const Design& design, std::shared_ptr<const Request> request, Host& host)
    : design_(&design), request_(std::move(request)) {
    const Program& program = *design.program;
    if (program.spellsToken || spellsToken(request_->canonicalBody)) {
        host.tokenInspected();
    }
    php::Interpreter interpreter(state_, {design, request_.get(), host});
    answerWith(interpreter.start(*program.handle, program.handles), interpreter, state_);
}

void Worker::resume(Supplied supplied, Host& host) {
    php::Interpreter interpreter(state_, {*design_, request_.get(), host});
    answerWith(interpreter.resume(std::move(supplied)), interpreter, state_);
    if (++steps_ >= maxWorkerSteps && !answered()) {
        interpreter.fail(
            fmt::format("the worker took {} steps and did not answer. Look for a loop that waits "
                        "without end",
                        maxWorkerSteps));
    }
}

void Worker::exhaustSteps() {
    steps_ = maxWorkerSteps - 1;
}

std::vector<Variable> Worker::variables() const {
    std::vector<Variable> shown;
    if (state_.frames.empty()) {
        return shown;
    }
    const php::Frame& frame = state_.frames.back();
    for (std::size_t i = 0; i < frame.function->locals.size(); ++i) {
        const std::string& name = frame.function->locals[i];
        if (const auto& held = state_.locals[frame.firstLocal + i]; held && !name.empty()) {
            shown.push_back({"$" + name, php::sourceText(*held, 300)});
        }
    }
    return shown;
}

void Worker::forgetDeadValues() {
    if (answered()) {
        state_ = {{}, {}, {}, std::move(state_.need), state_.line};
    }
    for (const php::Frame& frame : state_.frames) {
        const php::Function& function = *frame.function;
        const auto& live = function.calls[function.code[frame.next - 1].a].liveAfter;
        for (int i = 0; i < std::ssize(function.locals); ++i) {
            if (std::optional<Value>& held = state_.locals[frame.firstLocal + i]; held && !live[i]) {
                held = readablePart(*held, i, function, live);
            }
        }
    }
}

void Worker::walk(StateWalker& walker) {
    walker(state_.need);
    if (answered()) {
        return;
    }
    walker(state_.frames.size());
    for (const php::Frame& frame : state_.frames) {
        walker(frame.function->index, frame.next);
    }
    walker(state_.locals, state_.stack);
}

} // namespace idemlab
