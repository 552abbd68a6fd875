#include "core/search/space/move_maker.h"

#include <algorithm>

namespace idemlab {
namespace {

using Kind = MoveStep::Kind;

constexpr std::size_t longestMove = 8;

/// A pooled search goes by budget spent, so that a state is met before those that it covers. The other
/// looks for the run that is easiest to follow: few attempts, fewer faults, and then few steps.
std::uint32_t costOf(Kind kind, bool pooled) {
    if (pooled) {
        return kind == Kind::Advance || kind == Kind::Jump ? 0 : 1;
    }
    constexpr std::uint32_t sendCost = 5;
    constexpr std::uint32_t faultCost = 12;
    return kind == Kind::Advance ? 1 : (kind == Kind::Send ? sendCost : faultCost);
}

} // namespace

MoveMaker::MoveMaker(const Model& model, Parts& parts, Allowance& allowance, const Mover& mover,
                     bool mayRunOut)
    : model_(model), parts_(parts), allowance_(allowance), mover_(mover), mayRunOut_(mayRunOut) {}

std::vector<Move> MoveMaker::make(BlurredTime* blur) {
    Branch branch = start(blur);
    if (mover_.slot == Mover::clock) {
        jump(std::move(branch));
        return std::move(moves_);
    }
    if (const std::size_t group = Mover::firstPool - mover_.slot; group < model_.groups.size()) {
        client_ = model_.groups[group].first;
        branch.move.spent = Budget::sends(group, 1);
        // The turn of the processes depends on sends that a pool leaves out, so any may be next.
        for (int process = 0; process < model_.cast.processes; ++process) {
            branch.world.commons.nextProcess = process;
            send(branch);
        }
        return std::move(moves_);
    }

    const SlotPart& slot = parts_.slot(mover_.slot);
    client_ = slot.client;
    holdsClient_ = slot.state.has_value();
    branch.world.clients[client_] = slot.state.value_or(ClientState());
    if (slot.attempt) {
        branch.world.attempts.push_back(parts_.attemptOf(mover_.slot, mover_.names.data()));
        for (Branch& next : stepsOfAttempt(branch, mayRunOut_)) {
            settle(std::move(next));
        }
    }
    if (holdsClient_ && slot.state->sent < model_.bounds.attempts &&
        wouldSend(model_.cast, branch.world, client_)) {
        send(std::move(branch));
    }
    return std::move(moves_);
}

MoveMaker::Branch MoveMaker::start(BlurredTime* blur) const {
    const CommonsPart& part = parts_.commons(mover_.commons);
    return {.world = parts_.worldOf(mover_.commons, blur),
            .jumpsLeft = part.jumpsLeft,
            .answeredGroups = part.answeredGroups};
}

void MoveMaker::jump(Branch branch) {
    if (branch.jumpsLeft > 0) {
        --branch.jumpsLeft;
        branch = take(std::move(branch), Kind::Jump, stage::Jump{searchJumpSeconds});
        apply(model_.cast, branch.world, stage::Sweep{});
        emit(std::move(branch));
    }
}

void MoveMaker::send(Branch branch) {
    branch = take(std::move(branch), Kind::Send, action::Send{client_});
    // A pool can send at any moment, so nothing is gained by a request that lingers or is lost.
    settle(model_.pooled ? take(std::move(branch), Kind::Advance, action::Advance{0}) : std::move(branch));
}

/// The steps that the newest attempt can take.
std::vector<MoveMaker::Branch> MoveMaker::stepsOfAttempt(const Branch& branch, bool mayRunOut) {
    const std::size_t position = branch.world.attempts.size() - 1;
    const Attempt& attempt = branch.world.attempts.back();
    std::vector<Branch> next;
    const auto offer = [&](Kind kind, const Action& action, Budget price) {
        if (!model_.initialBudget().covers(branch.move.spent + price) ||
            !isEnabled(model_.cast, branch.world, action)) {
            return;
        }
        Branch paid = branch;
        paid.move.spent = paid.move.spent + price;
        if (mayRunOut && attempt.worker && kind != Kind::Crash) {
            Branch exhausted = paid;
            exhausted.world.attempts.back().worker->exhaustSteps();
            exhausted = take(std::move(exhausted), kind, action);
            if (!exhausted.world.attempts.back().worker) {
                next.push_back(std::move(exhausted));
            }
        }
        next.push_back(take(std::move(paid), kind, action));
    };
    offer(Kind::Advance, action::Advance{position}, {});
    // Losing a reply that nobody awaits, or that a pool is free to miss, only wastes the fault.
    const bool isIdleReply = attempt.onWire == Message::Reply && (model_.pooled || !attempt.awaited);
    if (!isIdleReply && (model_.bounds.providerDrops || !attempt.call)) {
        offer(Kind::Drop, action::Drop{position}, Budget::drops(1));
    }
    if (!isIdleReply || model_.cast.design.usesMemory) {
        offer(Kind::Crash, action::Crash{position}, Budget::crashes(1));
    }
    return next;
}

MoveMaker::Branch MoveMaker::take(Branch branch, Kind kind, const Action& action) {
    World& world = branch.world;
    const std::size_t open = world.attempts.size();
    const Attempt* const before = open > 0 ? &world.attempts.back() : nullptr;
    const bool wasReply = before != nullptr && before->onWire == Message::Reply;
    const bool inTransaction = before != nullptr && world.commons.database.transactionState(
                                                        before->session) != TransactionState::None;
    const ClientState clientBefore = world.clients[client_];
    const std::uint32_t tokensBefore = world.nextToken;
    branch.move.steps.push_back(
        {kind, before != nullptr ? before->onWire.value_or(Message::Request) : Message::Request});
    branch.move.cost += costOf(kind, model_.pooled);

    allowance_.addStep();
    const StepOutcome outcome = apply(model_.cast, world, action);
    if (outcome.inspectedToken && model_.renamesTokens) {
        throw ModelUnfit{.becauseOfTokens = true};
    }
    branch.move.breaks = branch.move.breaks || !outcome.findings.empty();
    branch.attemptEnded = world.attempts.size() < open;

    const ClientState& client = world.clients[client_];
    const bool answered =
        !wasReply && !branch.attemptEnded && open > 0 && world.attempts.back().onWire == Message::Reply;
    const bool answerDependsOnIds =
        model_.cast.judged.contains(Property::OwnReply) && model_.cast.intents.size() > 1;
    const bool clockCanMove = branch.jumpsLeft > 0 || model_.sleepShows();
    // A later crash is offered again after the step, unless the step ends the worker; then it changes
    // nothing.
    branch.observable =
        kind != Kind::Crash &&
        ((outcome.readClock && clockCanMove) || (answered && (inTransaction || answerDependsOnIds)) ||
         (!model_.renamesTokens && world.nextToken != tokensBefore) ||
         (holdsClient_ &&
          (client.belief != clientBefore.belief || client.wantsToSend != clientBefore.wantsToSend)));
    if (model_.pooled && client.belief != Belief::Unknown) {
        branch.answeredGroups |= 1U << model_.groupOf[client_];
    }
    return branch;
}

bool MoveMaker::mayBeUnobservable(const Attempt& attempt) const {
    if (!attempt.onWire) {
        return !model_.sleepShows() && std::holds_alternative<Sleep>(attempt.worker->need());
    }
    // Until its reply arrives, a crash of the worker can still empty the memory of its process.
    return attempt.onWire == Message::Reply ? !model_.cast.design.usesMemory
                                            : attempt.onWire != Message::ProviderCall;
}

/// Takes at once each next step that nobody else can observe, since its order among theirs cannot matter.
void MoveMaker::settle(Branch branch) {
    if (!branch.attemptEnded && !branch.move.breaks && branch.move.steps.size() < longestMove &&
        !mayRunOut_ && mayBeUnobservable(branch.world.attempts.back())) {
        std::vector<Branch> next = stepsOfAttempt(branch, false);
        if (std::ranges::none_of(next, &Branch::observable)) {
            for (Branch& each : next) {
                settle(std::move(each));
            }
            return;
        }
    }
    emit(std::move(branch));
}

void MoveMaker::emit(Branch branch) {
    World& world = branch.world;
    if (model_.pooled) {
        std::vector<std::size_t>& believers = world.commons.audit.believeFailed;
        believers.erase(std::unique(believers.begin(), believers.end()), believers.end());
        world.commons.nextProcess = 0;
    }
    FreshNames fresh;
    Move& move = branch.move;
    move.commons =
        parts_.intern(CommonsPart{std::move(world.commons), branch.jumpsLeft,
                                  model_.renamesTokens ? 0 : world.nextToken, branch.answeredGroups},
                      fresh);
    SlotPart own{.client = client_, .state = world.clients[client_]};
    for (Attempt& attempt : world.attempts) {
        if (holdsClient_ && attempt.awaited) {
            own.attempt = std::move(attempt);
        } else {
            move.slots.push_back(parts_.intern(SlotPart{client_, std::nullopt, std::move(attempt)}, fresh));
        }
    }
    if (holdsClient_) {
        move.slots.push_back(parts_.intern(std::move(own), fresh));
    }
    moves_.push_back(std::move(move));
}

} // namespace idemlab
