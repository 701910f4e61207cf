#include "belief/formulas.h"

#include <cmath>

#include "belief/evaluator.h"

namespace gr {

Type type_of(const Terms& terms, const Program& program, Value formula) {
    const Logic op = logic_of(terms, formula);
    const std::span<const Value> items = terms.items(formula);
    if (is_statement(op)) return {Type::Base::Boolean};
    if (op == Logic::None || items.size() < 2) return {Type::Base::Any};
    if (op == Logic::At || op == Logic::Believes || op == Logic::Quoted)
        return type_of(terms, program, items[1]);
    if (op != Logic::Fact) return {op == Logic::Call ? Type::Base::Boolean : Type::Base::Number};
    const Id fact = program.fact_named(items[1], items.size() - 2);
    return fact == kNone ? Type{Type::Base::Any} : program.relations[fact].result;
}

Value calculate(Logic op, Value a, Value b) {
    if (!(a.is_number() || a.is_time()) || !(b.is_number() || b.is_time())) return {};
    const double x = size_of(a);
    const double y = size_of(b);
    if (op == Logic::Divide && y == 0) return {};
    const double result = op == Logic::Add        ? x + y
                          : op == Logic::Subtract ? x - y
                          : op == Logic::Multiply ? x * y
                                                  : x / y;
    const bool is_time =
        op == Logic::Divide ? a.is_time() && !b.is_time() : a.is_time() || b.is_time();
    if (!is_time) return std::isfinite(result) ? Value::number(result) : Value();
    return std::fabs(result) <= double{kLongestTime}
               ? Value::time(static_cast<Time>(std::round(result)))
               : Value();
}

Value compare(Logic op, Value a, Value b) {
    if (!a.is_known() || !b.is_known()) return {};
    if (op <= Logic::Unequal) return Value::boolean((a == b) == (op == Logic::Equal));
    if (!(a.is_number() && b.is_number()) && !(a.is_time() && b.is_time())) return {};
    if (op >= Logic::Greater) std::swap(a, b);
    const bool is_strict = op == Logic::Less || op == Logic::Greater;
    return Value::boolean(is_strict ? size_of(a) < size_of(b) : size_of(a) <= size_of(b));
}

Value Formulas::join(Logic op, std::span<const Value> parts) {
    if (parts.size() == 1 && this->op(parts[0]) != Logic::None) return parts[0];
    const uint32_t opened = open(op);
    stack_.append(parts);
    return close(opened);
}

bool Formulas::binds(Value formula, Value variable) const {
    if (op(formula) != Logic::All && op(formula) != Logic::Any) return false;
    return count(formula) > 0 && std::ranges::count(parts(formula).subspan(1), variable) > 0;
}

Value Formulas::replace(Value formula, Value old, Value fresh) {
    if (formula == old) return fresh;
    if (binds(formula, old) || !has(formula, [old](Value each) { return each == old; }))
        return formula;
    return map(formula, [&](Value each) { return replace(each, old, fresh); });
}

void Formulas::list_variables(Value formula, Array<Value>& variables) const {
    if (op(formula) == Logic::Variable) {
        if (std::ranges::count(variables, formula) == 0) variables.push(formula);
        return;
    }
    const uint32_t outer = variables.size();
    for (const Value each : parts(formula)) list_variables(each, variables);
    variables.truncate(std::remove_if(variables.begin() + outer, variables.end(),
                                      [&](Value each) { return binds(formula, each); }) -
                       variables.begin());
}

Value Formulas::negation(Value formula) {
    const auto turned = [&](Logic to) { return make(to, {part(formula, 0), part(formula, 1)}); };
    switch (op(formula)) {
        case Logic::Not: return part(formula, 0);
        case Logic::Equal: return turned(Logic::Unequal);
        case Logic::Unequal: return turned(Logic::Equal);
        case Logic::Less: return turned(Logic::AtLeast);
        case Logic::AtLeast: return turned(Logic::Less);
        case Logic::AtMost: return turned(Logic::Greater);
        case Logic::Greater: return turned(Logic::AtMost);
        default: return make(Logic::Not, {formula});
    }
}

Value Formulas::subject(Symbol name, std::span<const Value> key) {
    // The key may be among the terms, and so move.
    const uint32_t opened = open(Logic::Fact);
    add(Value::symbol(name));
    stack_.append(key);
    for (uint32_t i = opened + 2; i < stack_.size(); ++i) {
        const Value argument = quoted(stack_[i]);
        stack_[i] = argument;
    }
    return close(opened);
}

}  // namespace gr
