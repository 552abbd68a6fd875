#pragma once

#include "core/server/attempt_trace.h"
#include "core/server/engine.h"

namespace idemlab::live {

struct ApiCall {
    Request request;
    std::optional<std::string> providerKey; // for when the design gives the provider none
};

/// How a request ended.
struct WorkerEnd {
    std::optional<Response> response; // nothing if the request was dropped or the worker crashed
    bool delivered = true;
    bool executed = false;   // it caused an effect
    bool remembered = false; // the provider gave it an earlier result
    std::string remark;      // the fault or the error that shaped it, if any
};

/// Drives one run of the design against the real store and ledger, and plays the faults that hit it.
class LiveWorker final : public Host, public std::enable_shared_from_this<LiveWorker> {
public:
    using Done = std::function<void(const Request&, const CardAliases&, const WorkerEnd&)>;

    static void launch(Engine& engine, ApiCall call, Done done);

    LiveWorker(Engine& engine, ApiCall call, Done done);

private:
    std::int64_t now() override { return engine_.clock.now(); }
    std::string token() override { return engine_.clock.token(); }
    void log(int line, const std::string& message, const Value& context) override;
    void warn(int line, const std::string& message) override;

    void start();
    void resume(Supplied supplied);
    void proceed();
    void meet(const StoreOperation& operation);
    void meet(const ProviderExecute& execute);
    void meet(const ProviderLookup& lookup);
    void meet(const MemoryGet& get);
    void meet(const MemorySet& set);
    void meet(const Sleep& sleep);
    void meet(const Answer& answer);
    void stored(const StoreOperation& operation, StoreOutcome outcome);
    void providerAnswered(const std::optional<std::string>& key,
                          tl::expected<LedgerAnswer, StoreFailure> answer);
    void handBackProviderAnswer();

    /// Uses up the fault, if it hits this request.
    bool strikes(Fault fault);
    /// Whether a hold or a crash stops the worker here. After a hold, it goes on with `next`.
    [[nodiscard]] bool stopsAt(FaultPoint point, void (LiveWorker::*next)());
    void finish();

    Engine& engine_;
    std::shared_ptr<const Request> request_;
    std::optional<std::string> providerKey_;
    Done done_;
    CardAliases cards_;
    std::vector<Fault> faults_;
    std::unique_ptr<AttemptTrace> trace_; // null if not traced; a request with a fault always is
    std::optional<Worker> worker_;
    StoreSession session_;
    std::optional<Response> providerAnswer_;
    WorkerEnd end_;
    bool storeIsDown_ = false;
    bool diskFailed_ = false;
};

} // namespace idemlab::live
