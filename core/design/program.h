#pragma once

#include "core/design/api.h"

#include <deque>

namespace idemlab::php {

/// Instructions of a stack machine. Between statements the stack of a call is empty: what a loop, a switch
/// or a finally must remember is kept in unnamed locals. Each comment gives operands, then the stack.
enum class Op : std::uint8_t {
    Push,         // constant: -> value
    Pop,          // value ->
    Duplicate,    // value -> value value
    Load,         // local, reading: -> value
    LoadMember,   // local, reading, constant key: -> member
    Store,        // local: value ->
    Assign,       // local, path: keys... value -> value
    Modify,       // local, path, operator: keys... operand -> value
    Increment,    // local, path, change: keys... -> before after
    KeepTop,      // under top -> top
    Unset,        // local, path: keys... ->
    Binary,       // operator: left right -> result
    Not,          // value -> bool
    BitNot,       // value -> value
    Cast,         // type: value -> value
    IsNull,       // value -> bool
    InstanceOf,   // constant class: value -> bool
    Index,        // reading: array key -> member
    Property,     // reading, constant name: object -> value
    NewArray,     // -> array
    Append,       // array value -> array
    Put,          // array key value -> array
    Spread,       // whether it is among arguments: array source -> array
    Jump,         // target
    JumpIf,       // target, the truth that jumps: value ->
    Next,         // target at the end, local of the array, local of the position: -> key value
    EnterFinally, // target, local that remembers where to go on
    LeaveFinally, // that local
    Chain,        // local of the exception that a finally has interrupted: exception -> exception
    Receiver,     // call site: object -> object
    Call,         // call site: arguments... -> result, and then the first argument if the callee changes it
    CheckResult,  // whether a value was returned: value -> value
    Return,       // value ->
    Throw,        // exception ->
    NoMatch,      // subject ->
};

struct Instruction {
    Op op = Op::Pop;
    int a = 0;
    int b = 0;
    int c = 0;
    int line = 0;
    int handler = -1; // where an exception goes from here; -1 is out of the function
};

/// The way from a local to the member that is written: a key from the stack, or [], at each level.
using MemberPath = std::vector<bool>;

/// One constant key of one local, as in $record['reference'].
struct LocalMember {
    int local = 0;
    Value key;
    bool operator==(const LocalMember&) const = default;
};

struct Function;

struct CallSite {
    std::variant<const Function*, const Builtin*, const ApiFunction*> callee;
    int count = 0;            // values on the stack, apart from a method's object
    std::vector<int> sources; // from bindArguments(); empty if the values are in their order
    bool packed = false;      // the one value is an array of the arguments, since one was spread
    std::string_view created; // the class after `new`
    /// What can still be read after the call: each local as a whole, then each of Function::members.
    std::vector<bool> liveAfter;

    [[nodiscard]] const Signature& signature() const;
};

struct Function {
    Signature signature;
    std::vector<std::string> locals; // parameters first; the unnamed ones are empty
    std::vector<Instruction> code;
    std::vector<Value> constants;
    std::vector<MemberPath> paths;
    std::vector<CallSite> calls;
    std::vector<LocalMember> members;
    int index = 0;
    int line = 0;
};

inline constexpr std::size_t maxLocals = 500;
inline constexpr std::size_t maxArguments = 500;
inline constexpr std::size_t maxInstructions = 100'000;

/// Fills in Function::members and CallSite::liveAfter.
void findLiveLocals(Function& function);

} // namespace idemlab::php

namespace idemlab {

struct Program {
    std::deque<php::Function> functions; // call sites point into it
    const php::Function* handle = nullptr;
    std::vector<Value> handles; // what each parameter of handle() is given
    bool strictTypes = false;
    bool spellsToken = false; // the source holds the text of a simulator token
};

} // namespace idemlab
