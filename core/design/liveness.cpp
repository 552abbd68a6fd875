#include "core/design/program.h"

#include <boost/dynamic_bitset.hpp>

#include <algorithm>
#include <map>

namespace idemlab::php {

namespace {

using Facts = boost::dynamic_bitset<>;

/// Beyond this many, a read of a member counts as a read of its whole array.
constexpr std::size_t maxMemberFacts = 200;

/// Backward data flow. Fact i says that local i may still be read; the facts after those say the same of
/// one constant key of one local.
class Liveness {
public:
    explicit Liveness(Function& function)
        : function_(function), members_(function.members), factOf_(function.code.size()) {
        for (std::size_t at = 0; at < function.code.size(); ++at) {
            const Instruction& instruction = function.code[at];
            if (instruction.op == Op::LoadMember) {
                factOf_[at] = memberFact(instruction.a, function.constants[instruction.c]);
            } else if (instruction.op == Op::EnterFinally) {
                afterFinally_[instruction.b].push_back(at + 1);
            }
        }
        before_.assign(function.code.size(), Facts(function.locals.size() + members_.size()));
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t at = before_.size(); at-- > 0;) {
                Facts facts = liveBefore(at);
                changed |= facts != before_[at];
                before_[at].swap(facts);
            }
        }
    }

    /// A call reads and writes no local, so this holds while it runs.
    [[nodiscard]] std::vector<bool> liveAt(std::size_t at) const {
        std::vector<bool> live(before_[at].size());
        for (std::size_t fact = 0; fact < live.size(); ++fact) {
            live[fact] = before_[at][fact];
        }
        return live;
    }

private:
    std::size_t memberFact(int local, const Value& key) {
        const std::size_t known = std::ranges::find(members_, LocalMember{local, key}) - members_.begin();
        if (known == maxMemberFacts) {
            return local;
        }
        if (known == members_.size()) {
            members_.push_back({local, key});
        }
        return function_.locals.size() + known;
    }

    [[nodiscard]] Facts liveAfter(std::size_t at) const {
        const Instruction& instruction = function_.code[at];
        Facts facts(before_[at].size());
        switch (instruction.op) {
        case Op::Return:
        case Op::Throw:
        case Op::NoMatch: return facts;
        case Op::Jump:
        case Op::EnterFinally: return before_[instruction.a];
        case Op::JumpIf:
        case Op::Next: return before_[instruction.a] | before_[at + 1];
        case Op::LeaveFinally:
            for (const std::size_t next : afterFinally_.at(instruction.a)) {
                facts |= before_[next];
            }
            return facts;
        default: return before_[at + 1];
        }
    }

    void overwrite(Facts& facts, int local) const {
        facts.reset(local);
        for (std::size_t i = 0; i < members_.size(); ++i) {
            if (members_[i].local == local) {
                facts.reset(function_.locals.size() + i);
            }
        }
    }

    [[nodiscard]] Facts liveBefore(std::size_t at) const {
        const Instruction& instruction = function_.code[at];
        Facts facts = liveAfter(at);
        switch (instruction.op) {
        case Op::Store: overwrite(facts, instruction.a); break;
        case Op::EnterFinally: overwrite(facts, instruction.b); break;
        case Op::LoadMember: facts.set(factOf_[at]); break;
        case Op::Next: facts.set(instruction.b).set(instruction.c); break;
        case Op::Unset:
            if (function_.paths[instruction.b].empty()) {
                overwrite(facts, instruction.a);
                break;
            }
            [[fallthrough]];
        case Op::Load:
        case Op::Assign:
        case Op::Modify:
        case Op::Increment:
        case Op::LeaveFinally:
        case Op::Chain: facts.set(instruction.a); break;
        default: break;
        }
        const bool mayThrow = instruction.op != Op::Store && instruction.op != Op::Push;
        if (instruction.handler >= 0 && mayThrow) {
            facts |= before_[instruction.handler];
        }
        return facts;
    }

    const Function& function_;
    std::vector<LocalMember>& members_;
    std::vector<std::size_t> factOf_;
    std::map<int, std::vector<std::size_t>> afterFinally_;
    std::vector<Facts> before_;
};

} // namespace

void findLiveLocals(Function& function) {
    const Liveness liveness(function);
    for (std::size_t at = 0; at < function.code.size(); ++at) {
        if (function.code[at].op != Op::Call) {
            continue;
        }
        CallSite& site = function.calls[function.code[at].a];
        if (!std::holds_alternative<const Builtin*>(site.callee)) {
            site.liveAfter = liveness.liveAt(at);
        }
    }
}

} // namespace idemlab::php
