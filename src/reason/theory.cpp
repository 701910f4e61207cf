// Following a question to the beliefs and axioms that could bear on it.
#include "reason/theory.h"

namespace gr::logic {

Theory::Theory(Desk& desk)
    : axioms(desk.heap),
      predicates(desk.heap),
      cells(desk.heap),
      desk_(desk),
      formulas_(desk.formulas),
      heads_(desk.heap),
      taken_(desk.heap),
      definitions_(desk.heap) {}

Id Theory::predicate_of(Value atom) {
    const Logic op = formulas_.op(atom);
    const Value head = formulas_.part(atom, 0);
    const uint32_t arity = std::max(1U, formulas_.count(atom)) - 1;
    const Id id = heads_.number(formulas_.make(op, {head, Value::index(arity)}));
    if (id < predicates.size()) return id;
    const Value name = head.is_term() ? formulas_.item(head, 0) : head;
    const Id relation = op == Logic::Fact ? desk_.program.fact_named(name, arity) : kNone;
    predicates.push(
        {atom, arity, relation == kNone ? nullptr : &desk_.program.relations[relation]});
    return id;
}

void Theory::note_predicates(Value formula) {
    const Logic op = formulas_.op(formula);
    if (is_oracular(op) || op == Logic::Quoted) return;
    if (is_predication(op)) predicate_of(formula);
    for (uint32_t i = 0; i < formulas_.count(formula); ++i)
        note_predicates(formulas_.part(formula, i));
}

bool Theory::load() {
    if (!statements_.is_known()) {
        statements_ = formulas_.list(desk_.ask(Query::Axioms, Value::boolean(true)));
        if (!statements_.is_known()) statements_ = formulas_.list({});
        take_axioms(statements_, {}, {});
        return true;
    }
    if (loaded_ == predicates.size()) return false;
    const Id id = loaded_++;
    const Value sample = predicates[id].sample;
    ++desk_.work;
    if (formulas_.op(sample) == Logic::Defined) return true;
    const std::span<const Value> rows = desk_.ask(Query::Rows, sample);
    const uint32_t width = predicates[id].arity + 1;
    predicates[id].rows = {cells.size(), static_cast<uint32_t>(rows.size() / width * width)};
    cells.append(rows);

    const Value head = formulas_.part(sample, 0);
    const Value name = head.is_term() ? formulas_.item(head, 0) : head;
    take_axioms(statements_, name, {});
    if (!head.is_term()) return true;
    // Axioms hold at every time, and everyone is taken to know them.
    if (!laws_.is_known()) laws_ = formulas_.list(desk_.ask(Query::Axioms, Value::boolean(false)));
    take_axioms(
        laws_, name,
        formulas_.list(std::array{Value(), formulas_.item(head, 1), formulas_.item(head, 2)}));
    return true;
}

// With no name, those that mention none.
void Theory::take_axioms(Value list, Value name, Value context) {
    for (uint32_t i = 0; i < formulas_.length(list); ++i) {
        const Value axiom = formulas_.item(list, i);
        const auto is_sought = [&](Value part) {
            ++desk_.work;
            return is_predication(formulas_.op(part)) &&
                   (!name.is_known() || formulas_.part(part, 0) == name);
        };
        if (formulas_.has(axiom, is_sought) == name.is_known() &&
            taken_.meet(formulas_.list(std::array{Value::index(i), context})))
            add_statement(axiom, true, context, axioms);
    }
}

Value Theory::within(Value context, Value formula) {
    const Value time = formulas_.item(context, static_cast<size_t>(Head::When));
    const Value holders = formulas_.item(context, static_cast<size_t>(Head::Holders));
    if (time.is_time()) formula = formulas_.make(Logic::At, {formula, time});
    for (uint32_t i = formulas_.length(holders); i-- > 0;)
        formula = formulas_.make(Logic::Believes, {formula, formulas_.item(holders, i)});
    return formula;
}

Value Theory::readable(Value formula) {
    const Logic op = formulas_.op(formula);
    const Value head = formulas_.part(formula, 0);
    if (op == Logic::Not) return formulas_.negation(readable(head));
    if (op == Logic::Variable)
        return formulas_.make(Logic::Variable, {head, formulas_.part(formula, 1)});
    if (op == Logic::Defined && head.id() < definitions_.size()) {
        const Definition definition = definitions_[head.id()];
        Value meaning = definition.formula;
        for (uint32_t i = 1; i < formulas_.count(definition.atom); ++i) {
            meaning = formulas_.replace(meaning, formulas_.part(definition.atom, i),
                                        readable(formulas_.part(formula, i)));
        }
        return within(definition.context, meaning);
    }
    bool is_first = true;
    const bool has_context = is_predication(op) && head.is_term();
    const Value plain = formulas_.map(formula, [&](Value part) {
        return std::exchange(is_first, false) && has_context ? formulas_.item(part, 0)
                                                             : readable(part);
    });
    return has_context ? within(head, plain) : plain;
}

Value Theory::readable(std::span<const Value> literals, Logic joint) {
    Array<Value> parts(desk_.heap);
    parts.append(literals);
    for (Value& part : parts) part = readable(part);
    return formulas_.join(joint, parts);
}

}  // namespace gr::logic
