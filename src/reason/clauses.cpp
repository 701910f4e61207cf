// Turning statements into clauses. What there is said to be gets a witness, and a part that would
// multiply the clauses gets a name.
#include "reason/theory.h"

namespace gr::logic {
namespace {

constexpr uint32_t kMostProducts = 12;
// What is left of a statement after this much work is taken to say nothing.
constexpr uint64_t kLongestClausifying = 500'000;

// The outermost `at` or `believes` that does not yet say when, or who. A witness is only named
// after the statement that it comes from.
Value open_context_in(const Formulas& formulas, Value formula) {
    const Logic op = formulas.op(formula);
    if ((op == Logic::At || op == Logic::Believes) &&
        formulas.op(formulas.part(formula, 1)) != Logic::None)
        return formula;
    for (uint32_t i = 0; op != Logic::Witness && i < formulas.count(formula); ++i) {
        if (const Value open = open_context_in(formulas, formulas.part(formula, i));
            open.is_known())
            return open;
    }
    return {};
}

}  // namespace

void Theory::add_denial(Value statement, Array<Clause>& denial) {
    add_statement(statement, false, {}, denial);
}

void Theory::add_statement(Value statement, bool is_true, Value context, Array<Clause>& into) {
    into_ = &into;
    adding_ = {.origin = statement,
               .basis = is_true ? Inference::Basis::Axiom : Inference::Basis::Denial};
    first_definition_ = definitions_.size();
    work_limit_ = desk_.work + kLongestClausifying;
    const Value clauses = clauses_of(statement, is_true, context);
    for (uint32_t i = 0; i < formulas_.length(clauses); ++i) add_clause(formulas_.item(clauses, i));
}

void Theory::add_clause(Value literals) {
    if (!literals.is_known()) return;
    Array<Value> kept(desk_.heap);
    // Denials go first, since they are what narrows a search.
    for (const bool wants_denials : {true, false}) {
        for (const Value literal : desk_.terms.items(literals)) {
            const bool is_denial = formulas_.op(literal) == Logic::Not;
            if (is_denial == wants_denials && std::ranges::count(kept, literal) == 0)
                kept.push(literal);
        }
    }
    desk_.work += 2 * kept.size();
    Array<Value> variables(desk_.heap);
    for (const Value literal : kept) {
        const bool is_denial = formulas_.op(literal) == Logic::Not;
        if (is_denial && std::ranges::count(kept, formulas_.part(literal, 0)) > 0) return;
        formulas_.list_variables(literal, variables);
    }
    for (uint32_t i = 0; i < variables.size(); ++i) {
        const Value old = variables[i];
        const Value numbered = formulas_.make(
            Logic::Variable, {formulas_.part(old, 0), formulas_.part(old, 1), Value::index(i)});
        for (Value& literal : kept) literal = formulas_.replace(literal, old, numbered);
        desk_.work += kept.size();
    }
    if (!std::ranges::all_of(kept, &Value::is_term)) return;
    for (const Value literal : kept) note_predicates(literal);
    Clause clause = adding_;
    clause.literals = formulas_.list(kept);
    clause.variables = formulas_.list(variables);
    if (clause.literals.is_known() && clause.variables.is_known()) into_->push(clause);
}

Value Theory::certainty(bool is_true) {
    return is_true ? formulas_.list({}) : formulas_.list(std::array{formulas_.list({})});
}

Value Theory::unit(Value atom, bool is_true) {
    if (!atom.is_known()) return certainty(true);
    const Value literal = is_true ? atom : formulas_.make(Logic::Not, {atom});
    return formulas_.list(std::array{formulas_.list(std::array{literal})});
}

Value Theory::clauses_of(Value formula, bool is_true, Value context) {
    if ((desk_.work += 3) > work_limit_) return certainty(true);
    const Logic op = formulas_.op(formula);
    const Value a = formulas_.part(formula, 0);
    switch (op) {
        case Logic::None: return certainty(!formula.is_boolean() || formula.is_true() == is_true);
        case Logic::Quoted: return clauses_of(a, is_true, context);
        case Logic::Not: return clauses_of(a, !is_true, context);
        case Logic::And:
        case Logic::Or:
        case Logic::Implies: return either(formula, is_true, context);
        case Logic::All:
        case Logic::Any: return quantified(formula, is_true, context);
        case Logic::Defined: return unit(formula, is_true);
        case Logic::Iff: {
            const Value left = abbreviated(a, context);
            Value right = abbreviated(formulas_.part(formula, 1), context);
            if (!is_true) right = formulas_.make(Logic::Not, {right});
            return either(
                formulas_.make(Logic::And, {formulas_.make(Logic::Implies, {left, right}),
                                            formulas_.make(Logic::Implies, {right, left})}),
                true, context);
        }
        default: break;
    }
    const bool is_context = op == Logic::At || op == Logic::Believes;
    if (const Value settled = with_contexts_settled(formula, is_context); settled != formula)
        return clauses_of(settled, is_true, context);
    if (is_context) return clauses_of(a, is_true, entered(context, formula));
    return compared(formula, is_true, context);
}

Value Theory::either(Value formula, bool is_true, Value context) {
    const Logic op = formulas_.op(formula);
    const bool needs_all = (op == Logic::And) == is_true;
    Array<Value> so_far(desk_.heap);
    Array<Value> next(desk_.heap);
    if (!needs_all) so_far.push(formulas_.list({}));
    for (uint32_t i = 0; i < formulas_.count(formula); ++i) {
        const Value part = formulas_.part(formula, i);
        const bool is_so = is_true != (op == Logic::Implies && i == 0);
        Value clauses = clauses_of(part, is_so, context);
        if (needs_all) {
            so_far.append(desk_.terms.items(clauses));
            continue;
        }
        const uint32_t count = formulas_.length(clauses);
        if (count > 1 && so_far.size() > 1 && count * so_far.size() > kMostProducts)
            clauses = defined(definition_of(part, context), is_so, clauses);
        next.clear();
        for (const Value left : so_far) {
            for (uint32_t j = 0; j < formulas_.length(clauses); ++j) {
                const Value right = formulas_.item(clauses, j);
                if (!left.is_known() || !right.is_known()) continue;
                const uint32_t opened = formulas_.open_list();
                for (const Value list : {left, right}) {
                    for (const Value literal : desk_.terms.items(list)) formulas_.add(literal);
                }
                next.push(formulas_.close_list(opened));
                desk_.work += 2 + formulas_.length(next.back()) / 4;
            }
        }
        so_far.swap(next);
    }
    return formulas_.list(so_far);
}

Value Theory::quantified(Value formula, bool is_true, Value context) {
    const bool is_of_all = (formulas_.op(formula) == Logic::All) == is_true;
    Array<Value> outer(desk_.heap);
    if (!is_of_all) formulas_.list_variables(formula, outer);
    Value body = formulas_.part(formula, 0);
    for (uint32_t i = 1; i < formulas_.count(formula); ++i) {
        const Value variable = formulas_.part(formula, i);
        const Value serial = Value::number(++serial_);
        const uint32_t opened = formulas_.open(is_of_all ? Logic::Variable : Logic::Witness);
        if (!is_of_all) formulas_.add(serial);
        formulas_.add(formulas_.part(variable, 0));
        formulas_.add(formulas_.part(variable, 1));
        if (is_of_all) formulas_.add(serial);
        for (const Value each : outer) formulas_.add(each);
        body = formulas_.replace(body, variable, formulas_.close(opened));
        desk_.work += 4;
    }
    return clauses_of(body, is_true, context);
}

// The only comparisons left are Equal and Less.
Value Theory::compared(Value formula, bool is_true, Value context) {
    Logic op = formulas_.op(formula);
    Value a = formulas_.part(formula, 0);
    Value b = formulas_.part(formula, 1);
    if (op == Logic::Is) {
        const Logic of = formulas_.op(a);
        const Type kind = desk_.program.type_named(b);
        const Type own = desk_.program.type_named(formulas_.part(a, of == Logic::Witness ? 2 : 1));
        const bool is_always = (of == Logic::Variable || of == Logic::Witness) &&
                               own.is(Type::Base::Entity) && kind.is(Type::Base::Entity) &&
                               desk_.program.is_kind_of(own.id, kind.id);
        if (is_always) return certainty(is_true);
    }
    if (is_predication(op) || is_oracular(op)) return unit(term(formula, context), is_true);
    if (op == Logic::Variable || op == Logic::Witness)
        return unit(formulas_.make(Logic::Equal, {formula, Value::boolean(true)}), is_true);
    if (!is_comparison(op)) return certainty(true);
    if (op <= Logic::Unequal && b.is_boolean())
        return clauses_of(a, is_true == (b.is_true() == (op == Logic::Equal)), context);

    if (op == Logic::Greater || op == Logic::AtMost) std::swap(a, b);
    if (op == Logic::Unequal || op == Logic::AtMost || op == Logic::AtLeast) is_true = !is_true;
    op = op <= Logic::Unequal ? Logic::Equal : Logic::Less;
    const std::array sides{term(a, context), term(b, context)};
    if (!sides[0].is_known() || !sides[1].is_known()) return certainty(true);
    return unit(formulas_.make(op, {sides[0], sides[1]}), is_true);
}

Value Theory::with_contexts_settled(Value formula, bool only_its_own) {
    const Value open = open_context_in(formulas_, formula);
    if (is_oracular(formulas_.op(formula)) || !open.is_known() || (only_its_own && open != formula))
        return formula;
    const Value where = formulas_.part(open, 1);
    if (!formulas_.has_op(where, Logic::Variable) && !formulas_.has_op(where, Logic::Witness)) {
        const Value value = desk_.value_of(where);
        return value.is_time() || value.is_entity() ? formulas_.replace(formula, where, value)
                                                    : Value();
    }
    // A quantifier inside binds it, so no case would be any simpler.
    if (formulas_.replace(formula, where, desk_.self) == formula) return {};
    const Value cases = formulas_.op(open) == Logic::At
                            ? formulas_.list(desk_.ask(Query::Moments))
                            : desk_.things(Value::symbol(desk_.program.kinds[kAnyKind].name));
    const uint32_t opened = formulas_.open(Logic::Or);
    for (uint32_t i = 0; i < formulas_.length(cases); ++i) {
        const Value each = formulas_.item(cases, i);
        if (formulas_.op(each) != Logic::None) continue;
        formulas_.add(formulas_.make(Logic::And, {formulas_.make(Logic::Equal, {where, each}),
                                                  formulas_.replace(formula, where, each)}));
    }
    return formulas_.close(opened);
}

Value Theory::entered(Value context, Value formula) {
    Value time = formulas_.item(context, static_cast<size_t>(Head::When));
    Value holders = formulas_.item(context, static_cast<size_t>(Head::Holders));
    const Value where = formulas_.part(formula, 1);
    if (formulas_.op(formula) == Logic::At) {
        time = where.is_time() ? where : Value::time(kAlways);
    } else if (where != desk_.self && formulas_.length(holders) <= limits::kBeliefDepth) {
        const uint32_t opened = formulas_.open_list();
        for (const Value holder : desk_.terms.items(holders)) formulas_.add(holder);
        formulas_.add(where);
        holders = formulas_.close_list(opened);
    }
    if (!time.is_known() && !holders.is_known()) return {};
    return formulas_.list(std::array{Value(), time, holders});
}

Value Theory::term(Value formula, Value context) {
    const Logic op = formulas_.op(formula);
    const Value a = formulas_.part(formula, 0);
    if (op == Logic::Now) return desk_.now;
    if (op == Logic::At || op == Logic::Believes) return term(a, entered(context, formula));
    if (op == Logic::Unless || op == Logic::Known) return formulas_.make(op, {within(context, a)});
    if (is_arithmetic(op))
        return formulas_.map(formula, [&](Value part) { return term(part, context); });
    if (op != Logic::Fact && op != Logic::Does) return formula;
    const uint32_t opened = formulas_.open(op);
    formulas_.add(context.is_known() ? formulas_.list(std::array{a, formulas_.item(context, 1),
                                                                 formulas_.item(context, 2)})
                                     : a);
    for (uint32_t i = 1; i < formulas_.count(formula); ++i)
        formulas_.add(term(formulas_.part(formula, i), context));
    return formulas_.close(opened);
}

Id Theory::definition_of(Value formula, Value context) {
    for (Id id = first_definition_; id < definitions_.size(); ++id) {
        if (definitions_[id].formula == formula && definitions_[id].context == context) return id;
    }
    desk_.work += (definitions_.size() - first_definition_) / 16;
    Array<Value> variables(desk_.heap);
    variables.push(Value::index(definitions_.size()));
    formulas_.list_variables(formula, variables);
    const uint32_t opened = formulas_.open(Logic::Defined);
    for (const Value part : variables) formulas_.add(part);
    definitions_.push({formula, context, formulas_.close(opened)});
    return definitions_.size() - 1;
}

// `clauses` are those of its formula being so.
Value Theory::defined(Id definition, bool is_true, Value clauses) {
    const Value atom = definitions_[definition].atom;
    if (!std::exchange(definitions_[definition].is_spelt_out[is_true], true)) {
        const Value otherwise = is_true ? formulas_.make(Logic::Not, {atom}) : atom;
        for (uint32_t i = 0; i < formulas_.length(clauses); ++i) {
            if (!formulas_.item(clauses, i).is_known()) continue;
            const uint32_t opened = formulas_.open_list();
            formulas_.add(otherwise);
            for (const Value literal : desk_.terms.items(formulas_.item(clauses, i)))
                formulas_.add(literal);
            add_clause(formulas_.close_list(opened));
        }
    }
    return unit(atom, is_true);
}

// Each side of an equivalence is used twice, which in a chain of them would double at every link.
Value Theory::abbreviated(Value formula, Value context) {
    const Logic op = formulas_.op(formula);
    if (op <= Logic::Now || is_comparison(op) || op == Logic::Defined) return formula;
    const Id definition = definition_of(formula, context);
    for (const bool is_true : {true, false}) {
        if (!definitions_[definition].is_spelt_out[is_true])
            defined(definition, is_true, clauses_of(formula, is_true, context));
    }
    return definitions_[definition].atom;
}

}  // namespace gr::logic
