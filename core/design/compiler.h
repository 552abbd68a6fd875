#pragma once

#include "core/design/checks.h"
#include "core/design/semantics/members.h"

namespace idemlab::php {

/// The Operator that a node spells, as an operand of an instruction.
[[nodiscard]] int operatorIn(const Node& node);

/// Turns the body of one function into its code. It throws a Refusal.
class Compiler {
public:
    /// The function already has its signature. `room` counts down the instructions that the design may still
    /// have.
    Compiler(const Symbols& symbols, Function& function, const Node& body, std::size_t& room);

    void compile(Position end);

private:
    using Label = int;

    /// What a break, a continue or a return passes on its way out.
    struct Enclosure {
        enum Type { Loop, Guarded, InFinally } type;
        Label exit = 0;  // past the loop; or the start of the finally
        Label again = 0; // the next turn of the loop; or the local that the finally returns by
        int result = 0;  // the local that holds what is being returned while the finally runs
    };

    /// Unnamed locals that are free for reuse when this goes out of scope.
    class Scratch {
    public:
        explicit Scratch(Compiler& compiler) : compiler_(compiler), taken_(compiler.scratchTaken_) {}
        ~Scratch() { compiler_.scratchTaken_ = taken_; }
        Scratch(const Scratch&) = delete;
        Scratch& operator=(const Scratch&) = delete;
        [[nodiscard]] int take();

    private:
        Compiler& compiler_;
        std::size_t taken_;
    };

    /// A local and the way into it.
    struct Place {
        int local;
        int path;
        std::vector<const Node*> keys;
    };

    void emit(Op op, int a = 0, int b = 0, int c = 0);
    int constant(Value value);
    void push(Value value) { emit(Op::Push, constant(std::move(value))); }
    void load(int local) { emit(Op::Load, local, static_cast<int>(Reading::Quiet)); }
    Label newLabel();
    void mark(Label label);
    void jumpIf(bool truth, Label target) { emit(Op::JumpIf, target, truth ? 1 : 0); }
    int newLocal(std::string name);
    int localNamed(const Node& variable);

    void statement(const Node& node);
    void ifStatement(const Node& node);
    void loopBody(const Node& body, Label exit, Label again);
    void forLoop(const Node& node);
    void doLoop(const Node& node);
    void foreachLoop(const Node& node);
    std::vector<Label> dispatch(const Node& node, int subject, Label otherwise);
    void switchStatement(const Node& node);
    void breakStatement(const Node& node);
    void returnStatement(const Node& node);
    void tryStatement(const Node& node);
    void tryAndCatches(const Node& node);

    void expression(const Node& node);
    void access(const Node& node, Reading reading);
    void accessLink(const Node& node, Reading reading, Label shortCircuit);
    void unary(const Node& node);
    void binary(const Node& node);
    void keepIfSet(Label end);
    void ternary(const Node& node);
    void isset(const Node& node);
    void match(const Node& node);
    void arrayLiteral(const Node& node);

    Place place(const Node& target, bool allowsAppend);
    void pushKeys(const Place& place, const Node& value);
    void assignment(const Node& node);
    void assignFrom(const Node& target, const std::function<void()>& pushValue, const Node& value);
    void storeTop(const Node& target);
    void destructure(const Node& pattern, int source);
    void assignIfAbsent(const Node& node);
    void increment(const Node& node);

    void call(const Node& node);
    void creation(const Node& node);
    void arguments(const Node& node, CallSite site);

    std::size_t& room_;
    const Symbols& symbols_;
    Function& function_;
    const Node& body_;
    KnownClasses classes_;
    Position at_;
    Label handler_ = -1;
    std::vector<int> labels_;
    std::vector<Enclosure> enclosures_;
    std::vector<int> scratch_;
    std::size_t scratchTaken_ = 0;
};

} // namespace idemlab::php
