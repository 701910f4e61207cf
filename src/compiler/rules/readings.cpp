#include "compiler/rules/readings.h"

namespace gr::compiler {
namespace {

using Kind = Typed::Kind;

bool is_fact(const Typed& node) { return node.kind == Kind::Read && node.op == Op::Fact; }
bool is_simple(const Typed& place) {
    return place.kind == Kind::Local || place.kind == Kind::Constant ||
           place.kind == Kind::Anything;
}
Truths sought(const Typed& value) {
    return value.constant.is_boolean() ? truth_of(value.constant) : Truths::Any;
}

}  // namespace

void Readings::add_part(const Typed& condition, size_t part) {
    const size_t first = facts.size();
    walk(condition, {});
    if ((is_fact(condition) || condition.op == Op::NextFact) && first < facts.size() &&
        facts[first].seeks == Truths::True && condition.items.size() < kMostColumns &&
        std::ranges::all_of(condition.items, is_simple)) {
        facts[first].part = part;
    }
    walk_functions();
}

void Readings::add_result(const Typed& value) {
    walk(value, {.is_condition = false});
    walk_functions();
}

// A value helps where its being unknown would fail the condition that it is in.
void Readings::walk(const Typed& node, Context context) {
    if (node.is_logic() && !context.is_condition)
        context = context.either("a condition used as a value").with(true);
    switch (node.kind) {
        case Kind::Variable: {
            const Variable& variable = program_.variables[node.id];
            if (variable.drift != Drift::None) refuse(node, context, "a variable that drifts");
            reads |= reads_of(variable.read_bit);
            return walk_items(node, context.with(false));
        }
        case Kind::Read:
            if (is_fact(node))
                return add(node, context.is_condition ? Truths::True : Truths::Any, context);
            return refuse(node, context,
                          node.op != Op::Sense ? "the time"
                          : program_.relations[node.id].innate == Innate::None
                              ? "a sensor"
                              : "an innate sensor");
        case Kind::Search:
            if (node.op == Op::NextFact &&
                program_.relations[node.id].form != Relation::Form::Variable)
                return add(node, sought(node.items.back()), context);
            if (node.op == Op::NextSeen) reads |= reads_of(read_bit::kTree);
            return walk_items(node, context.with(false));
        case Kind::Test: return walk_test(node, context);
        case Kind::Apply: return walk_builtin(node, context);
        case Kind::Arithmetic:
        case Kind::Bind: return walk_items(node, context.with(false));
        case Kind::And:
        case Kind::Or: return walk_items(node, context);
        case Kind::Not:
            if (context.polarity != Polarity::Either) {
                const bool helped = context.polarity == Polarity::Helps;
                context.polarity = helped ? Polarity::Hinders : Polarity::Helps;
                context.obstacle = helped ? "'not'" : "";
            }
            return walk_items(node, context);
        case Kind::Call:
            if (std::ranges::count(functions_, node.function, &Called::function) == 0)
                functions_.push_back(
                    {node.function, context.call.source ? context.call : node.span});
            return walk_items(node, context.either("a function").with(false));
        case Kind::If:
        case Kind::ForEach:
        case Kind::Gather:
            context = context.either(node.kind == Kind::Gather ? "an aggregate" : "'if ... then'");
            for (size_t i = 0; i < node.items.size(); ++i)
                walk(node.items[i], context.with(i == (node.kind == Kind::Gather ? 1 : 0)));
            return;
        default: return walk_items(node, context.either("a value that is kept").with(false));
    }
}

void Readings::walk_items(const Typed& node, Context context) {
    for (const Typed& item : node.items) walk(item, context);
}

void Readings::walk_test(const Typed& test, Context context) {
    for (size_t side = 0; side < test.items.size(); ++side) {
        if (test.op == Op::IfEqual && is_fact(test.items[side])) {
            add(test.items[side], sought(test.items[1 - side]), context);
        } else {
            walk(test.items[side], context.with(false));
        }
    }
}

void Readings::walk_builtin(const Typed& node, Context context) {
    if (node.effects & effect::kRandom) {
        const auto is_random = [](const Typed& item) { return item.effects & effect::kRandom; };
        if (std::ranges::none_of(node.items, is_random)) refuse(node, context, "chance");
    }
    switch (static_cast<Builtin>(node.id)) {
        case Builtin::MakeList:
        case Builtin::MakeGoal:
        case Builtin::MakeFormula:
        case Builtin::Concatenate: context = context.either("text or a list"); break;
        case Builtin::Judge: refuse(node, context, "other times and minds"); break;
        case Builtin::HasMind:
        case Builtin::IsKind: reads |= reads_of(read_bit::kEntities); break;
        case Builtin::Priority:
        case Builtin::Importance: reads |= reads_of(read_bit::kTree); break;
        default: break;
    }
    walk_items(node, context.with(false));
}

// Their bodies are left until last, so that a long chain of them makes no deep recursion.
void Readings::walk_functions() {
    for (; walked_ < functions_.size(); ++walked_) {
        const Called called = functions_[walked_];
        walk(called.function->body, {Polarity::Either, false, "a function", called.call});
    }
}

void Readings::add(const Typed& node, Truths seeks, Context context) {
    const Relation& relation = program_.relations[node.id];
    Reading reading{node.id, context.polarity, seeks};
    reading.span = context.call.source ? context.call : node.span;
    reading.obstacle = context.obstacle;
    if (relation.form == Relation::Form::Dispute && reading.obstacle.empty())
        reading.obstacle = "'contradicted'";
    for (uint32_t i = 0; i < relation.arity() && i < node.items.size(); ++i) {
        const bool counts = i < kMostColumns && is_simple(node.items[i]);
        reading.key.push_back(counts ? node.items[i] : Typed{.kind = Kind::Anything});
    }
    facts.push_back(std::move(reading));
    walk_items(node, context.with(false));
}

void Readings::refuse(const Typed& node, Context context, std::string_view what) {
    const Span span = context.call.source ? context.call : node.span;
    checker_.error(
        Code::Misplaced, span,
        fmt::format("'{}' depends on {}, which a rule cannot", span.text().substr(0, 60), what),
        "have a reaction 'believe' what matters about it, and use that");
}

}  // namespace gr::compiler
