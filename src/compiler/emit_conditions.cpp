// Code for conditions. A search is a loop, and whatever fails after it jumps back into it.
#include <array>
#include <span>

#include "compiler/emitter.h"
#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using Kind = Typed::Kind;

// How far into functions, and through how many calls and sensors, to look for what a condition
// needs. Anything beyond is still switched on, but only once an evaluation reaches it.
constexpr int kNeedsDepth = 4;
constexpr int kNeedsPerCondition = 64;

}  // namespace

Id Emitter::condition(const Typed& condition, const std::vector<Id>& results, Slot first_binding,
                      bool counted) {
    if (results.size() > limits::kParameters) {
        compilation_.diagnostics.report(
            Code::Limit, condition.span,
            fmt::format("a condition can bind at most {} patterns", limits::kParameters));
    }
    check_registers(condition.span);
    // A test with only one thing in it skips nothing, so there is nothing to keep on.
    if (condition.kind != Kind::Test && condition.kind != Kind::Read) {
        needs_left_ = kNeedsPerCondition;
        keep_needs(condition.kind == Kind::Held ? condition.items[0] : condition, nullptr, 0);
    }
    counted_ = counted ? Counted::All : Counted::None;
    const Label none = new_label();
    const Label next = solve(condition, none);
    const auto first = static_cast<uint16_t>(top_);
    for (const Id result : results)
        move(push(condition.span), Operand::in(Space::Register, result));
    add({.op = Op::Yield, .count = static_cast<uint8_t>(results.size()), .result = first},
        condition.span);
    jump(next);
    put(none);
    add({.op = Op::Stop});

    Routine routine = finish();
    routine.first_binding = first_binding;
    routine.results = static_cast<uint8_t>(results.size());
    routine.exhaustive = (condition.effects & effect::kHeld) != 0;
    condition.for_each([&](const Typed& node) {
        if (node.op == Op::NextEvent) routine.events |= reads_of(read_bit::relation(node.id));
    });
    program_.routines.push_back(routine);
    return static_cast<Id>(program_.routines.size() - 1);
}

Id Emitter::matches(const std::vector<Typed>& conditions, const std::vector<Typed>& results,
                    bool needed) {
    const Label none = new_label();
    Label next = none;
    for (const Typed& condition : conditions) {
        outermost_ = &condition;
        next = solve(condition, next);
    }
    const auto first = static_cast<uint16_t>(top_);
    for (const Typed& result : results) {
        const Operand value = Operand::in(Space::Register, push_value(result));
        const bool is_named = result.kind == Kind::Local || result.kind == Kind::Temporary;
        if (needed && !is_named && !result.constant.is_known())
            add({.op = Op::IfKnown, .a = value, .target = next});
    }
    add({.op = Op::Yield, .count = static_cast<uint8_t>(results.size()), .result = first});
    if (next != none) jump(next);
    put(none);
    add({.op = Op::Stop});
    program_.routines.push_back(finish());
    program_.routines.back().results = static_cast<uint8_t>(results.size());
    return static_cast<Id>(program_.routines.size() - 1);
}

// `and` and `or` skip what cannot matter, but a skipped sensor should stay on and a skipped clock
// should keep running. So a condition starts by touching all of those that it can name already.
void Emitter::keep_needs(const Typed& node, const Substitution* parameters, int depth) {
    if ((node.effects & (effect::kSensor | effect::kHeld)) == 0) return;
    const uint32_t top = top_;
    for (const Typed& item : node.items) keep_needs(item, parameters, depth);

    if (node.kind == Kind::Held && node.flag) {
        const Label done = new_label();
        jump(solve(node, done));
        put(done);
    } else if (node.kind == Kind::Call && depth < kNeedsDepth && needs_left_-- > 0) {
        const Substitution inner{node.items, parameters};
        keep_needs(node.function->body, &inner, depth + 1);
    } else if (node.op == Op::Sense && program_.relations[node.id].innate == Innate::None &&
               needs_left_-- > 0) {
        std::vector<Typed> arguments;
        for (const Typed& argument : node.items) {
            if (std::optional<Typed> known = steady(argument, parameters))
                arguments.push_back(std::move(*known));
        }
        if (arguments.size() == node.items.size()) {
            push(node.span);
            add({Op::Need,
                 static_cast<uint8_t>(arguments.size()),
                 push_values(arguments, node.span),
                 {},
                 {},
                 node.id},
                node.span);
        }
    }
    top_ = top;
}

// The value in the condition's own terms, if it can be had before any search and cannot fail.
std::optional<Typed> Emitter::steady(const Typed& value, const Substitution* parameters) const {
    if (value.kind == Kind::Temporary && parameters && value.id < parameters->arguments.size()) {
        return steady(parameters->arguments[value.id], parameters->caller);
    }
    const bool is_steady =
        value.kind == Kind::Constant || value.kind == Kind::Local ||
        (value.kind == Kind::Variable && program_.variables[value.id].is_plain()) ||
        (value.kind == Kind::Apply && value.id == static_cast<Id>(Builtin::Self));
    return is_steady ? std::optional(value) : std::nullopt;
}

Emitter::Label Emitter::solve(const Typed& condition, Label fail) {
    const std::vector<Typed>& items = condition.items;
    const uint32_t top = top_;
    switch (condition.kind) {
        case Kind::And: return solve(items[1], solve(items[0], fail));
        case Kind::Or: return either(condition, fail);
        case Kind::Search: return search(condition, fail);
        case Kind::Held: return held(condition, fail);
        case Kind::Not: {
            const Label absent = new_label();
            test(items[0], absent);
            jump(fail);
            put(absent);
            break;
        }
        case Kind::Store: statement(condition); break;
        case Kind::Bind:
            move(static_cast<uint16_t>(condition.id), operand(items[0]));
            add({.op = Op::IfKnown,
                 .a = Operand::in(Space::Register, condition.id),
                 .target = fail});
            break;
        case Kind::Test: compare(condition, fail); break;
        default: add({.op = Op::IfTrue, .a = operand(condition), .target = fail});
    }
    top_ = top;
    return fail;
}

void Emitter::test(const Typed& condition, Label fail) {
    const uint32_t top = top_;
    solve(condition, fail);
    top_ = top;
}

void Emitter::compare(const Typed& test, Label fail) {
    const std::vector<Typed>& sides = test.items;
    if (test.op == Op::IfKnown) return add({.op = test.op, .a = operand(sides[0]), .target = fail});

    // The clock or a drifting variable, against something that time does not move, needs no
    // sampling: the moment at which the answer changes can be worked out.
    const auto crosses = [&](size_t side) {
        const Typed& moving = sides[side];
        const auto is_still = [](const Typed& value) {
            return (value.effects & effect::kClock) == 0;
        };
        return (moving.kind == Kind::Variable || moving.op == Op::Now) && !is_still(moving) &&
               std::ranges::all_of(moving.items, is_still) && is_still(sides[1 - side]);
    };
    std::array<Operand, 2> operands;
    if (crosses(0) || crosses(1)) {
        const size_t side = crosses(0) ? 0 : 1;
        const Typed& moving = sides[side];
        operands[1 - side] = operand(sides[1 - side]);
        push(moving.span);
        const uint16_t result = push_values(moving.items, moving.span);
        add({moving.op == Op::Now ? Op::Reaching : Op::Crossing,
             static_cast<uint8_t>(moving.items.size()),
             result,
             operands[1 - side],
             {},
             moving.id});
        operands[side] = Operand::in(Space::Register, result);
    } else {
        operands[0] = operand(sides[0]);
        operands[1] = operand(sides[1]);
    }
    add({.op = test.op, .a = operands[test.flag], .b = operands[!test.flag], .target = fail});
}

Emitter::Label Emitter::search(const Typed& search, Label fail) {
    const std::span<const Typed> items = search.items;
    const size_t given = search.op == Op::NextItem ? 1 : search.op == Op::NextNumber ? 2 : 0;
    // These are copied, because the body of a loop may assign to what they were read from.
    std::array<Operand, 2> operands{Operand{search.id}, Operand{search.name}};
    for (size_t i = 0; i < given; ++i)
        operands[i] = Operand::in(Space::Register, push_value(items[i]));

    const std::span<const Typed> places = items.subspan(given);
    const uint16_t cursor = push(search.span);
    for (size_t i = 0; i < places.size(); ++i) push(search.span);
    Columns indexed = 0;
    if (search.op == Op::NextFact) {
        operands[1].bits = index_for(search.id, settled_columns(search));
        if (operands[1].bits > 0)
            indexed = program_.relations[search.id].indexes[operands[1].bits - 1];
    }
    const bool seeks_truth = search.op == Op::NextFact && places.back().constant.is_true();
    if (seeks_truth) operands[1].bits |= fact_flag::kOnlyTrue;
    const auto is_indexed = [&](uint32_t column) {
        return column < kMostColumns && (indexed >> column & 1);
    };
    for (uint32_t i = 0; i < places.size(); ++i) {
        if (is_indexed(i)) move(static_cast<uint16_t>(cursor + 1 + i), operand(places[i]));
    }
    const Label next = new_label();
    move(cursor, constant_operand({}));
    put(next);
    add({search.op, static_cast<uint8_t>(places.size()), cursor, operands[0], operands[1], fail},
        search.span);

    bool binds = search.flag;
    for (uint32_t i = 0; i < places.size(); ++i) {
        if (is_indexed(i) || (seeks_truth && i + 1 == places.size())) continue;
        const Typed& place = places[i];
        const Operand found = Operand::in(Space::Register, cursor + 1 + i);
        if (place.kind == Kind::Bind && place.items.empty()) {
            &search == outermost_ ? void(homes_[place.id] = found)
                                  : move(static_cast<uint16_t>(place.id), found);
            binds = true;
        } else if (place.kind != Kind::Anything) {
            add({.op = Op::IfEqual, .a = found, .b = operand(place), .target = next});
        } else {
            binds |= counted_ == Counted::Wildcards;
        }
    }
    // Another match would be no different from this one.
    return binds || counted_ == Counted::All ? next : fail;
}

Columns Emitter::settled_columns(const Typed& search) const {
    const Relation& relation = program_.relations[search.id];
    Columns columns = 0;
    for (uint32_t i = 0; i < search.items.size() && i < kMostColumns; ++i) {
        const Typed& place = search.items[i];
        const auto binds_it = [&](const Typed& other) {
            return other.kind == Kind::Bind && other.id == place.id;
        };
        const bool is_settled = place.kind == Kind::Temporary
                                    ? std::ranges::none_of(search.items, binds_it)
                                    : steady(place, nullptr).has_value();
        // An index would match one unknown with another, and would hardly thin out a plain fact.
        const bool suits = i < relation.arity() ? !relation.parameters[i].may_be_unknown
                                                : relation.result != kBoolean;
        if (is_settled && suits) columns |= Columns{1} << i;
    }
    return columns;
}

uint32_t Emitter::index_for(Id relation, Columns wanted) {
    std::vector<Columns>& indexes = program_.relations[relation].indexes;
    if (wanted != 0 && adds_indexes && compilation_.may_add_indexes &&
        indexes.size() < limits::kIndexes && std::ranges::count(indexes, wanted) == 0) {
        indexes.push_back(wanted);
    }
    uint32_t best = 0;
    for (uint32_t i = 0; i < indexes.size(); ++i) {
        if ((indexes[i] & ~wanted) != 0) continue;
        if (best == 0 || std::popcount(indexes[i]) > std::popcount(indexes[best - 1])) best = i + 1;
    }
    return best;
}

Emitter::Label Emitter::either(const Typed& condition, Label fail) {
    const Label second = new_label();
    const Label matched = new_label();
    if (!condition.flag) {
        test(condition.items[0], second);
        jump(matched);
        put(second);
        test(condition.items[1], fail);
        put(matched);
        return fail;
    }

    // A register remembers which side to go back into.
    const uint16_t in_first = push(condition.span);
    const Label next = new_label();
    const Label next_in_first = solve(condition.items[0], second);
    move(in_first, constant_operand(Value::boolean(true)));
    jump(matched);
    put(second);
    const Label next_in_second = solve(condition.items[1], fail);
    move(in_first, constant_operand(Value::boolean(false)));
    jump(matched);
    put(next);
    add({.op = Op::IfTrue, .a = Operand::in(Space::Register, in_first), .target = next_in_second});
    jump(next_in_first);
    put(matched);
    return next;
}

Emitter::Label Emitter::held(const Typed& condition, Label fail) {
    const Label next = solve(condition.items[0], fail);
    const Operand time = operand(condition.items[1]);
    const std::vector<Typed> key(condition.items.begin() + 2, condition.items.end());
    push(condition.span);
    add({Op::IfHeld,
         static_cast<uint8_t>(key.size()),
         push_values(key, condition.span),
         time,
         {condition.id},
         next});
    return next;
}

void Emitter::gather(const Typed& aggregate, uint16_t result) {
    std::vector<Typed> row = aggregate.items;
    row.erase(row.begin() + 1);
    const auto width = static_cast<uint8_t>(row.size());
    const Counted outer = std::exchange(counted_, Counted::Wildcards);
    const Label done = new_label();
    add({.op = Op::Mark, .result = result});
    const Label next = solve(aggregate.items[1], done);
    push(aggregate.span);
    add({.op = Op::Collect, .count = width, .result = push_values(row, aggregate.span)},
        aggregate.span);
    jump(next);
    put(done);
    add({.op = Op::Reduce, .count = width, .result = result, .target = aggregate.id},
        aggregate.span);
    counted_ = outer;
}

}  // namespace gr::compiler
