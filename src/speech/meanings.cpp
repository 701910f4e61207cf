#include "speech/meanings.h"

#include <algorithm>

namespace gr::speech {
namespace {

bool is_junction(Logic op) { return op == Logic::And || op == Logic::Or; }
bool is_context(Logic op) { return op == Logic::At || op == Logic::Believes; }

}  // namespace

// ---- From a grammar ----

Value Meanings::to_mind(Id term) {
    variables_.clear();
    is_broken_ = false;
    const Value whole = settled(copy_out(term, 0));
    return is_broken_ ? Value() : whole;
}

Value Meanings::copy_out(Id term, uint32_t depth) {
    const Cell cell = store_[term];
    is_broken_ |= depth == limits::kTermDepth || !dialogue_.spend();
    if (is_broken_) return {};
    if (cell.kind == Cell::Kind::Variable) return variable_for(store_.resolve(term));
    if (cell.kind == Cell::Kind::Constant) return is_broken_ |= !cell.value.is_known(), cell.value;
    const bool is_list = cell.is(grammar::Functor::Pair) || cell.is(grammar::Functor::Empty);
    const bool is_formula = !is_list && !cell.value.is_symbol();
    const uint32_t opened = formulas_.open_list();
    const auto add = [&](Id part) {
        const Value copy = copy_out(part, depth + 1);
        formulas_.add(is_formula ? copy : settled(copy));
    };
    if (is_list) {
        for (; store_[term].is(grammar::Functor::Pair) && store_[term].count == 2;
             term = store_.part(term, 1))
            add(store_.part(term, 0));
    } else {
        formulas_.add(cell.value);
        for (Id i = 0; i < cell.count; ++i) add(cell.data + i);
    }
    const Value whole = formulas_.close(opened, is_list      ? TermKind::List
                                                : is_formula ? TermKind::Formula
                                                             : TermKind::Goal);
    is_broken_ |= !whole.is_known();
    return whole;
}

Value Meanings::variable_for(Id term) {
    if (const Known* known =
            variables_.find([term](const Known& each) { return each.term == term; }))
        return known->variable;
    const Program& program = dialogue_.program;
    Type type = store_[term].type();
    if (type.base <= Type::Base::Any) type = {Type::Base::Entity, 0, kAnyKind};
    const Value named = program.name_for(type);
    const Symbol plain =
        named.is_known() ? named.id() : program.symbols.find(program.type_name(type));
    is_broken_ |= plain == kNone || type.is(Type::Base::Formula) || type.is(Type::Base::Goal);
    TextBuilder name(dialogue_.heap());
    name << "?x";
    if (!variables_.empty()) name << variables_.size() + 1;
    const Value variable = formulas_.make(
        Logic::Variable, {dialogue_.make_text(name.view()), Value::symbol(is_broken_ ? 0 : plain)});
    return variables_.push({term, variable}).variable;
}

Value Meanings::settled(Value formula) {
    if (formulas_.op(formula) == Logic::None) return formula;
    formula = tidied(formula);
    // To ask which value a fact has is to ask the fact.
    if (formulas_.op(formula) == Logic::Any && formulas_.count(formula) == 2) {
        const Value body = formulas_.part(formula, 0);
        const Value wanted = formulas_.part(formula, 1);
        const Value subject = formulas_.part(body, 0);
        if (formulas_.op(body) == Logic::Equal && formulas_.part(body, 1) == wanted &&
            formulas_.op(subject) == Logic::Fact && !formulas_.has_op(subject, Logic::Variable) &&
            type_of(formulas_.terms(), dialogue_.program, subject) ==
                dialogue_.program.type_named(formulas_.part(wanted, 1)))
            return subject;
    }
    Array<Value> open(dialogue_.heap());
    formulas_.list_variables(formula, open);
    is_broken_ |= !open.empty() && !says_something(formula);
    for (const Value variable : open) formula = closed(formula, variable);
    is_broken_ |= !formula.is_known();
    return plainly_denied(formula);
}

// This comes last, since a quantifier may have to go between a denial and what it denies.
Value Meanings::plainly_denied(Value formula) {
    formula = formulas_.map(formula, [this](Value part) { return plainly_denied(part); });
    return formulas_.op(formula) == Logic::Not ? formulas_.negation(formulas_.part(formula, 0))
                                               : formula;
}

Value Meanings::tidied(Value formula) {
    const Logic op = formulas_.op(formula);
    if (op == Logic::None || op == Logic::Variable) return formula;
    // "Ann and Bob aren't here" is about each of them.
    if (op == Logic::Not && !is_junction(formulas_.op(formulas_.part(formula, 0))) &&
        !formulas_.has_op(formula, Logic::Believes)) {
        const Value group = first_group(formula);
        if (formulas_.op(group) == Logic::And)
            return tidied(formulas_.map(
                group, [&](Value member) { return formulas_.replace(formula, group, member); }));
    }
    is_broken_ |= !dialogue_.spend();
    if (is_broken_) return {};
    formula = formulas_.map(formula, [this](Value part) { return tidied(part); });
    const Value a = formulas_.part(formula, 0);
    const Value b = formulas_.part(formula, 1);
    if (op == Logic::Not) return formula;
    if (is_arithmetic(op) && calculate(op, a, b).is_known()) return calculate(op, a, b);
    if (is_junction(op)) return flattened(formula);
    if (op == Logic::At && formulas_.op(a) == Logic::And && !formulas_.has_op(b, Logic::Variable))
        return formulas_.map(a, [&](Value part) { return formulas_.make(op, {part, b}); });
    if (op == Logic::Equal && formulas_.op(b) == Logic::Fact && formulas_.op(a) != Logic::Fact)
        formula = formulas_.make(op, {b, a});
    // To be some axe is to be of that kind.
    if (op == Logic::Equal && formulas_.op(b) == Logic::Variable &&
        !formulas_.has_op(a, Logic::Fact) && !formulas_.has_op(a, Logic::Call))
        formula = formulas_.make(Logic::Is, {a, formulas_.part(b, 1)});
    return says_something(formula) ? distributed(formula) : formula;
}

// Nothing is in it twice, and no part is a junction of the same sort.
Value Meanings::flattened(Value junction) {
    const Logic op = formulas_.op(junction);
    Array<Value> parts(dialogue_.heap());
    for (const Value& part : formulas_.parts(junction)) {
        for (const Value each : formulas_.op(part) == op ? formulas_.parts(part) : Key(&part, 1)) {
            if (std::ranges::count(parts, each) == 0) parts.push(each);
        }
    }
    return parts.size() == 1 ? parts[0] : formulas_.join(op, parts);
}

Value Meanings::first_group(Value formula) const {
    Value group;
    formulas_.has(formula, [&](Value part) {
        if (is_junction(formulas_.op(part)) && !says_something(part)) group = part;
        return group.is_known();
    });
    return group;
}

Value Meanings::distributed(Value atom) {
    const Value group = first_group(atom);
    if (!group.is_known()) return atom;
    is_broken_ |= !dialogue_.spend(10 * formulas_.count(group));
    const uint32_t opened = formulas_.open(formulas_.op(group));
    for (uint32_t i = 0; i < formulas_.count(group) && !is_broken_; ++i)
        formulas_.add(distributed(formulas_.replace(atom, group, formulas_.part(group, i))));
    return flattened(formulas_.close(opened));
}

// It is quantified in the least statement that will do, so "I do not own an axe" denies them all.
Value Meanings::closed(Value formula, Value variable) {
    const Logic op = formulas_.op(formula);
    Value only;
    uint32_t places = 0;
    for (uint32_t i = 0; i < formulas_.count(formula); ++i) {
        if (!mentions(formulas_.part(formula, i), variable)) continue;
        only = formulas_.part(formula, i);
        ++places;
    }
    const bool is_only_dated = op == Logic::At && !formulas_.has_op(only, Logic::Not) &&
                               !formulas_.has_op(only, Logic::Believes);
    if (places != 1 || is_only_dated || !says_something(only))
        return formulas_.make(Logic::Any, {formula, variable});
    return formulas_.map(formula,
                         [&](Value part) { return part == only ? closed(part, variable) : part; });
}

bool Meanings::says_something(Value formula) const {
    const Logic op = formulas_.op(formula);
    if (is_junction(op)) return says_something(formulas_.part(formula, 0));
    return op != Logic::Variable &&
           type_of(formulas_.terms(), dialogue_.program, formula).is(Type::Base::Boolean);
}

bool Meanings::mentions(Value formula, Value part) const {
    return formulas_.has(formula, [part](Value each) { return each == part; });
}

// ---- To a grammar ----

Id Meanings::to_grammar(Value value, Outermost outermost, Variables variables) {
    variables_.clear();
    outermost_ = outermost;
    are_open_ = variables == Variables::Open;
    return copy_in(value);
}

Id Meanings::copy_in(Value value) {
    const TermKind kind = formulas_.terms().kind(value);
    const Logic op = formulas_.op(value);
    if (!dialogue_.spend()) return store_.add({});
    if (kind == TermKind::List) return chain_in(grammar::functor(grammar::Functor::Pair), value, 0);
    if (op == Logic::None && (kind != TermKind::Goal || !formulas_.item(value, 0).is_symbol()))
        return store_.add({value});
    const Value a = formulas_.part(value, 0);
    const Value b = formulas_.part(value, 1);
    if (op == Logic::Any) {
        const Id body = copy_in(a);
        // Another quantifier may use the same name.
        variables_.erase_if([&](const Known& each) {
            return std::ranges::count(formulas_.parts(value).subspan(a.is_known()), each.variable) >
                   0;
        });
        return body;
    }
    if (op == Logic::Is)
        return make(Logic::Equal,
                    {copy_in(a), copy_in(formulas_.make(Logic::Variable, {Value(), b}))});
    if (op == Logic::Not || op == Logic::Unless) {
        const Id denied = copy_in(a);
        return store_[denied].is(Logic::Not) ? store_.part(denied, 0) : make(Logic::Not, {denied});
    }
    if (is_junction(op) && a.is_known()) return chain_in(grammar::functor(op), value, 1);
    if (grammar::denied_by(op) != Logic::None)
        return make(Logic::Not, {copy_in(formulas_.negation(value))});
    if (op == Logic::Equal) {
        if (b.is_boolean()) return b.is_true() ? copy_in(a) : make(Logic::Not, {copy_in(a)});
        if (is_context(formulas_.op(a)))
            return copy_in(formulas_.make(
                formulas_.op(a),
                {formulas_.make(op, {formulas_.part(a, 0), b}), formulas_.part(a, 1)}));
        if (formulas_.op(b) == Logic::Fact && formulas_.op(a) != Logic::Fact)
            return copy_in(formulas_.make(op, {b, a}));
    }
    // A denial is put outside its time.
    if (op == Logic::At &&
        (formulas_.op(a) == Logic::Not || grammar::denied_by(formulas_.op(a)) != Logic::None))
        return make(Logic::Not, {copy_in(formulas_.make(op, {formulas_.negation(a), b}))});
    if (op == Logic::Variable && are_open_) {
        const Known* known =
            variables_.find([value](const Known& each) { return each.variable == value; });
        return known
                   ? known->term
                   : variables_
                         .push({store_.add(Cell::variable(dialogue_.program.type_named(b))), value})
                         .term;
    }
    Array<Id> parts(dialogue_.heap());
    for (uint32_t i = 1; i < std::min<uint32_t>(formulas_.length(value), UINT8_MAX); ++i) {
        const Value part = formulas_.item(value, i);
        parts.push(kind == TermKind::Goal && outermost_ != Outermost::Dropped ? question_in(part)
                                                                              : copy_in(part));
    }
    return store_.compound(formulas_.item(value, 0), parts);
}

Id Meanings::question_in(Value formula) {
    if (formulas_.op(formula) == Logic::Known)
        formula = formulas_.unquoted(formulas_.part(formula, 0));
    if (formulas_.op(formula) == Logic::Any)
        return make(Logic::Any,
                    {copy_in(formulas_.part(formula, 0)), copy_in(formulas_.part(formula, 1))});
    const Program& program = dialogue_.program;
    const Type type = type_of(formulas_.terms(), program, formula);
    const Symbol name = program.symbols.find(program.type_name(type));
    if (formulas_.op(formula) == Logic::None || says_something(formula) || name == kNone)
        return copy_in(formula);
    const Value wanted = formulas_.make(Logic::Variable, {Value(), Value::symbol(name)});
    return make(Logic::Any,
                {copy_in(formulas_.make(Logic::Equal, {formula, wanted})), copy_in(wanted)});
}

// A list has an end of its own. In a junction, the last part is the end.
Id Meanings::chain_in(Value functor, Value whole, uint32_t first) {
    uint32_t left = formulas_.length(whole);
    Id rest = first == 0 ? store_.compound(grammar::functor(grammar::Functor::Empty), {})
                         : copy_in(formulas_.item(whole, --left));
    while (left > first)
        rest = store_.compound(functor, std::array{copy_in(formulas_.item(whole, --left)), rest});
    return rest;
}

}  // namespace gr::speech
