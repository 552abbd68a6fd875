#pragma once

#include "core/sim/transition.h"

namespace idemlab {

/// Carries out one action. It is the host of the worker that runs during it.
class Step final : private Host {
public:
    Step(const Cast& cast, World& world, StepRecord* record);

    void take(const action::Send& send);
    void take(const action::Advance& advance);
    void take(const action::Drop& drop);
    void take(const action::Duplicate& duplicate);
    void take(const action::Crash& crash);
    void take(const stage::Jump& jump);
    void take(const stage::Sweep& sweep);
    void take(const stage::Store& store);

    [[nodiscard]] StepOutcome finish();

private:
    std::int64_t now() override;
    std::string token() override;
    void log(int line, const std::string& message, const Value& context) override;
    void warn(int line, const std::string& message) override;
    void tokenInspected() override { outcome_.inspectedToken = true; }
    void timeInspected() override;
    bool isEarlier(std::int64_t left, std::int64_t right) override;
    std::int64_t timeSince(std::int64_t end, std::int64_t start) override;

    void deliverReply(Attempt& attempt);
    void deliverCall(Attempt& attempt);
    void deliverProviderReply(Attempt& attempt);
    void meetNeed(Attempt& attempt);
    void unmarkTimesIn(StoreOperation& operation) const;
    void sleepFor(Attempt& attempt, std::int64_t seconds);
    void useMemory(Attempt& attempt, const std::string& name, const Value* newValue);
    std::optional<StoreResult> runStatement(Attempt& attempt, const StoreOperation& operation);
    void executeInSameDatabase(Attempt& attempt, ProviderOutcome outcome);
    void answerCall(Attempt& attempt, const ProviderOutcome& outcome);
    void commitOutcome(const Attempt& attempt, const ProviderOutcome& outcome);

    void resume(Attempt& attempt, Supplied supplied);
    void postMessages(Attempt& attempt);
    void closeConnection(Attempt& attempt);
    void believe(std::size_t client, Belief belief);
    void describe(EventKind kind, const Attempt& attempt);
    void showVariables(const Attempt& attempt);
    void remove(const Attempt& attempt);
    [[nodiscard]] DatabaseReport* report() { return record_ != nullptr ? &record_->database : nullptr; }

    const Cast& cast_;
    World& world_;
    Commons& commons_;
    StepRecord* record_;
    Event unread_; // takes the cheap notes when there is no record
    Event& event_;
    StepOutcome outcome_;
    Auditor auditor_;
};

} // namespace idemlab
