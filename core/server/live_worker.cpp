#include "core/server/live_worker.h"

#include "core/payments/api/form.h"
#include "core/values/json.h"

#include <fmt/format.h>

namespace idemlab::live {
namespace {

bool isWrite(const Need& need) {
    const auto* operation = std::get_if<StoreOperation>(&need);
    return operation
               ? writesRows(operation->verb)
               : std::holds_alternative<MemorySet>(need) || std::holds_alternative<ProviderExecute>(need);
}

void concealCells(std::vector<Cell>& cells, const CardAliases& cards) {
    for (Cell& cell : cells) {
        const std::string text = cell.value.isNull() ? "" : keyText(cell.value);
        if (std::string concealed = cards.conceal(text); concealed != text) {
            cell.value = std::move(concealed);
        }
    }
}

void revealRow(Row& row, const Table& table, const CardAliases& cards) {
    for (std::size_t column = 0; column < row.size(); ++column) {
        if (row[column].isString()) {
            const std::string text = cards.reveal(row[column].asString());
            const auto number =
                table.columns[column].type == ColumnType::Int ? parseInteger(text) : std::nullopt;
            row[column] = number ? Value(*number) : Value(text);
        }
    }
}

template <typename Read>
auto orFailure(const Read& read) -> tl::expected<decltype(read()), StoreFailure> {
    try {
        return read();
    } catch (const SqlError& error) {
        return tl::unexpected(error.failure());
    }
}

} // namespace

void LiveWorker::launch(Engine& engine, ApiCall call, Done done) {
    ++engine.running;
    engine.admit([worker = std::make_shared<LiveWorker>(engine, std::move(call), std::move(done))] {
        worker->start();
    });
}

LiveWorker::LiveWorker(Engine& engine, ApiCall call, Done done)
    : engine_(engine), request_(std::make_shared<const Request>(std::move(call.request))),
      providerKey_(std::move(call.providerKey)), done_(std::move(done)), cards_(*request_),
      faults_(engine.faults.take(request_->key, request_->method != "GET")) {}

void LiveWorker::log(int line, const std::string& message, const Value& context) {
    if (trace_) {
        const bool hasContext = context.isArray() && !context.asArray().empty();
        trace_->log(LogLevel::Info, line, hasContext ? message + " " + writeJson(context) : message);
    }
}

void LiveWorker::warn(int line, const std::string& message) {
    if (trace_) {
        trace_->log(LogLevel::Warning, line, message);
    }
}

void LiveWorker::start() {
    if (!faults_.empty() || engine_.trace.admit()) {
        trace_ = std::make_unique<AttemptTrace>(engine_.trace, engine_.design->schema, *request_, cards_);
    }
    if (strikes({FaultKind::DropRequest})) {
        trace_->requestDropped();
        finish();
        return;
    }
    storeIsDown_ = strikes({FaultKind::StoreDown});
    if (trace_) {
        trace_->requestArrived();
    }
    worker_.emplace(*engine_.design, request_, *this);
    if (trace_) {
        trace_->settle(*worker_);
    }
    proceed();
}

void LiveWorker::resume(Supplied supplied) {
    worker_->resume(std::move(supplied), *this);
    if (trace_) {
        trace_->settle(*worker_);
    }
    proceed();
}

void LiveWorker::proceed() {
    if (!isWrite(worker_->need()) || !stopsAt(FaultPoint::FirstWrite, &LiveWorker::proceed)) {
        std::visit([this](const auto& need) { meet(need); }, worker_->need());
    }
}

void LiveWorker::meet(const StoreOperation& operation) {
    StoreCall call{.operation = operation, .reportChanges = trace_ != nullptr};
    if (!cards_.empty()) {
        concealCells(call.operation.where, cards_);
        concealCells(call.operation.values, cards_);
    }
    if (storeIsDown_ && operation.verb < Verb::Commit) {
        stored(call.operation,
               {{.failure = StoreFailure{StoreFailureKind::Unavailable, "14", "store is down"}}});
        return;
    }
    StoreOperation shown{.verb = operation.verb, .table = operation.table};
    if (trace_) {
        shown = call.operation;
        call.onWait = [this, shown] { trace_->waits(shown); };
    }
    call.done = [self = shared_from_this(), shown = std::move(shown)](StoreOutcome outcome) {
        const auto& failure = outcome.result.failure;
        self->diskFailed_ = self->diskFailed_ || (failure && failure->kind == StoreFailureKind::Unavailable);
        self->stored(shown, std::move(outcome));
    };
    engine_.records->submit(session_, std::move(call));
}

void LiveWorker::stored(const StoreOperation& operation, StoreOutcome outcome) {
    if (trace_) {
        trace_->stored(operation, outcome);
    }
    if (!cards_.empty()) {
        for (Row& row : outcome.result.rows) {
            revealRow(row, engine_.design->schema.tables[operation.table], cards_);
        }
    }
    resume(std::move(outcome.result));
}

void LiveWorker::meet(const ProviderExecute& execute) {
    if (stopsAt(FaultPoint::BeforeEffect, &LiveWorker::proceed)) {
        return;
    }
    const std::optional<std::string>& key = execute.key ? execute.key : providerKey_;
    if (request_->method == "GET") {
        providerAnswered(key, orFailure([this] { return LedgerAnswer{engine_.ledger->read(*request_)}; }));
        return;
    }
    engine_.ledger->execute(
        {*request_, cards_, key, {token(), now()}},
        [self = shared_from_this(), &key](tl::expected<LedgerAnswer, StoreFailure> answer) {
            self->providerAnswered(key, std::move(answer));
        });
}

void LiveWorker::providerAnswered(const std::optional<std::string>& key,
                                  tl::expected<LedgerAnswer, StoreFailure> answer) {
    providerAnswer_.reset();
    if (answer) {
        providerAnswer_ = std::move(answer->response);
        end_.executed = end_.executed || answer->effect;
        end_.remembered = answer->remembered;
    } else {
        diskFailed_ = true;
        end_.remark = "the ledger failed: " + answer.error().message;
    }
    if (trace_) {
        trace_->providerCalled(key, false, providerAnswer_, answer ? answer->effect : std::nullopt);
    }
    engine_.schedule([self = shared_from_this()] { self->handBackProviderAnswer(); });
}

void LiveWorker::handBackProviderAnswer() {
    if (stopsAt(FaultPoint::AfterEffect, &LiveWorker::handBackProviderAnswer)) {
        return;
    }
    const bool lost = strikes({FaultKind::ProviderTimeout}) || !providerAnswer_;
    if (trace_) {
        trace_->providerReplied(lost);
    }
    resume(lost ? Supplied(ProviderTimeout{}) : Supplied(std::move(*providerAnswer_)));
}

void LiveWorker::meet(const ProviderLookup& lookup) {
    const auto found = orFailure([&] { return engine_.ledger->lookup(lookup.key, cards_); });
    diskFailed_ = diskFailed_ || !found;
    if (trace_) {
        trace_->providerCalled(lookup.key, true, found.value_or(std::nullopt), std::nullopt);
        trace_->providerReplied(!found);
    }
    resume(!found ? Supplied(ProviderTimeout{}) : (*found ? Supplied(**found) : Supplied(Value())));
}

void LiveWorker::meet(const MemoryGet& get) {
    Value value = engine_.memory.get(get.name);
    if (trace_) {
        trace_->usedMemory(value.isNull() ? memoryMissText : memoryHitText);
    }
    resume(std::move(value));
}

void LiveWorker::meet(const MemorySet& set) {
    engine_.memory.set(set.name, set.value);
    if (trace_) {
        trace_->usedMemory(memorySetText);
    }
    resume(Value());
}

void LiveWorker::meet(const Sleep& sleep) {
    engine_.sleep(sleep.seconds, [self = shared_from_this(), sleep] {
        if (self->trace_) {
            self->trace_->sleeps(sleep.seconds);
        }
        self->resume(Value());
    });
}

void LiveWorker::meet(const Answer& answer) {
    engine_.records->end(session_);
    if (stopsAt(FaultPoint::BeforeReply, &LiveWorker::proceed)) {
        return;
    }
    end_.response = answer.response;
    if (answer.failure) {
        end_.remark = answer.failure->describe();
    }
    if (diskFailed_ && answer.response.status >= 500 && answer.response.status != 503) {
        end_.response =
            problem(503, "storage-unavailable", "The server cannot write to its disk. Retry later.");
    }
    end_.delivered = !strikes({FaultKind::DropReply});
    if (trace_) {
        trace_->replied(*end_.response, !end_.delivered);
    }
    finish();
}

bool LiveWorker::strikes(Fault fault) {
    if (std::erase(faults_, fault) == 0) {
        return false;
    }
    end_.remark += fmt::format("{}fault {}{}{}", end_.remark.empty() ? "" : "; ", nameOf(fault.kind),
                               fault.at ? " at " : "", fault.at ? nameOf(*fault.at) : "");
    return true;
}

bool LiveWorker::stopsAt(FaultPoint point, void (LiveWorker::*next)()) {
    if (strikes({FaultKind::Hold, point})) {
        if (engine_.faults.hold(trace_->attempt(), point,
                                [self = shared_from_this(), next] { ((*self).*next)(); })) {
            trace_->note(fmt::format("is held at {} until it is released.", nameOf(point)));
            return true;
        }
        end_.remark += fmt::format(" was passed over, with {} held already", maxHeldRequests);
    }
    if (!strikes({FaultKind::Crash, point})) {
        return false;
    }
    constexpr std::array<std::optional<Message>, 4> onTheWire{std::nullopt, Message::ProviderCall,
                                                              Message::ProviderReply, Message::Reply};
    engine_.records->end(session_);
    engine_.memory = {};
    trace_->crashed(onTheWire[static_cast<std::size_t>(point)]);
    finish();
    return true;
}

void LiveWorker::finish() {
    --engine_.running;
    engine_.writesWithoutEffect += request_->method != "GET" && !end_.executed && end_.response ? 1 : 0;
    done_(*request_, cards_, end_);
}

} // namespace idemlab::live
