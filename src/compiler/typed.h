// Expressions, conditions and function bodies once their names and types are settled.
#pragma once

#include <vector>

#include "base/value.h"
#include "compiler/source.h"
#include "program/code.h"
#include "program/declarations.h"

namespace gr::compiler {
namespace syntax {
struct Function;
}

/// What evaluating something may involve, which decides where it may be written.
using Effects = uint8_t;

namespace effect {
inline constexpr Effects kState = 1;  // it reads anything about a character
inline constexpr Effects kSensor = 2;
inline constexpr Effects kRandom = 4;
inline constexpr Effects kClock = 8;  // time alone may change it
inline constexpr Effects kHeld = 16;
inline constexpr Effects kBroken = 32;  // a mistake in it has been reported
}  // namespace effect

struct Function;

struct Typed {
    enum class Kind : uint8_t {
        Constant,
        Local,       // the slot `id` of a plan's frame
        Temporary,   // the register `id`: a pattern, or a function's own name
        Variable,    // `id`; the items are its key
        Read,        // a fact, a sensor or the time, by `op`; likewise
        Arithmetic,  // by `op`
        Apply,       // the Builtin `id`
        Call,
        If,  // as a value or as a statement
        // The Reduction `id` of its first item over the matches of its second. Any more are the
        // patterns that tell those matches apart.
        Gather,

        Anything,  // in a search: `?`
        Bind,      // the register `id`, to what is found there or else to its item
        // By `op`, of `id` and `name`; the items are its operands, then its places. With `flag`,
        // each match counts even if it binds nothing.
        Search,
        Test,  // by `op`, with its two items swapped if `flag` is set
        And,
        Or,  // `flag` if it binds anything
        Not,
        Held,  // its condition, its time, then its key; `flag` if it uses no outer pattern

        Sequence,
        Store,  // in the register `id`
        ForEach,
        Return,
    };

    Kind kind = Kind::Constant;
    Type type;
    Span span;
    std::vector<Typed> items;
    Id id = 0;
    Op op = Op::Move;
    Symbol name = 0;
    Value constant;
    const Function* function = nullptr;
    bool flag = false;
    /// Its own, and those of its items.
    Effects effects = 0;
    /// Of code that makes a variable of a formula, what that ranges over.
    Type stands_for;

    bool is_logic() const { return kind >= Kind::Bind && kind <= Kind::Held; }
    bool is_broken() const { return (effects & effect::kBroken) != 0; }

    template <typename Visit>
    void for_each(const Visit& visit) const {
        visit(*this);
        for (const Typed& item : items) item.for_each(visit);
    }
};

/// A function as one role sees it.
struct Function {
    Signature signature;
    Typed body;
    Id routine = kNone;
    /// Including those of the functions that it calls.
    Effects effects = 0;
    bool finished = false;
    /// Null unless it is fuzzy.
    const syntax::Function* fuzzy = nullptr;
    /// Null if the compiler has made it up.
    const syntax::Function* source = nullptr;
};

inline constexpr Type kAny{Type::Base::Any};
inline constexpr Type kBoolean{Type::Base::Boolean};
inline constexpr Type kNumber{Type::Base::Number};
inline constexpr Type kTime{Type::Base::Timespan};
inline constexpr Type kText{Type::Base::Text};
inline constexpr Type kVector{Type::Base::Vector};
inline constexpr Type kGoal{Type::Base::Goal};
inline constexpr Type kFormula{Type::Base::Formula};
inline constexpr Type kTimer{Type::Base::Timer};
constexpr Type entity_type(Id kind) { return {Type::Base::Entity, 0, kind}; }

template <typename... Items>
std::vector<Typed> items_of(Items... items) {
    std::vector<Typed> result;
    (result.push_back(std::move(items)), ...);
    return result;
}

/// Adds the effects of its items to a node's own.
inline Typed made(Typed node) {
    for (const Typed& item : node.items) node.effects |= item.effects;
    return node;
}

inline Typed constant(Value value, Type type, Span span) {
    return {.type = type, .span = span, .constant = value};
}
inline Typed broken(Span span) { return {.type = kAny, .span = span, .effects = effect::kBroken}; }

inline Typed applied(Builtin builtin, Type type, Span span, std::vector<Typed> items,
                     Effects effects = 0) {
    return made({Typed::Kind::Apply,
                 type,
                 span,
                 std::move(items),
                 static_cast<Id>(builtin),
                 Op::Apply,
                 0,
                 {},
                 nullptr,
                 false,
                 effects});
}

inline Typed logic(Typed::Kind kind, Span span, std::vector<Typed> items) {
    return made({kind, kBoolean, span, std::move(items)});
}

inline Typed both(Typed first, Typed second, Span span) {
    return logic(Typed::Kind::And, span, items_of(std::move(first), std::move(second)));
}

inline Typed tested(Op op, Span span, std::vector<Typed> items) {
    Typed test = logic(Typed::Kind::Test, span, std::move(items));
    test.op = op;
    return test;
}

inline Typed searched(Op op, Id id, Span span, std::vector<Typed> items, Effects effects) {
    return made({.kind = Typed::Kind::Search,
                 .type = kBoolean,
                 .span = span,
                 .items = std::move(items),
                 .id = id,
                 .op = op,
                 .effects = effects});
}

inline Typed binding(Id temporary, Span span, std::vector<Typed> value = {}) {
    return made({Typed::Kind::Bind, kBoolean, span, std::move(value), temporary});
}

inline Typed temporary(Id id, Type type, Span span) {
    return {.kind = Typed::Kind::Temporary, .type = type, .span = span, .id = id};
}

inline Typed number(double value, Span span) {
    return constant(Value::number(value), kNumber, span);
}

inline Typed chosen(Typed condition, Typed yes, Typed no) {
    const Type type = yes.type;
    const Span span = condition.span;
    return made({Typed::Kind::If, type, span,
                 items_of(std::move(condition), std::move(yes), std::move(no))});
}

/// Whether it has an event or a held condition in it, and so is never true at a moment of asking.
inline bool needs_watching(const Typed& condition) {
    bool needs = (condition.effects & effect::kHeld) != 0;
    condition.for_each([&](const Typed& node) { needs |= node.op == Op::NextEvent; });
    return needs;
}

}  // namespace gr::compiler
