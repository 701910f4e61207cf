// The rounds of an indirect proof, and what is put to the cases.
#include "reason/refuter.h"

namespace gr::logic {

Refuter::Refuter(Heap& heap, Desk& desk, Theory& theory, std::span<const Clause> denial)
    : desk_(desk),
      formulas_(desk.formulas),
      theory_(theory),
      cases_(heap, desk.work),
      universe_(desk, cases_),
      sources_(heap),
      clauses_(heap),
      general_(heap),
      literals_(heap),
      claims_(heap),
      lemmas_(heap),
      split_(heap),
      domains_(heap),
      constants_(heap),
      members_(heap),
      slots_(heap),
      bindings_(heap),
      ready_at_(heap),
      stack_(heap),
      instances_(heap),
      instanced_(heap) {
    clauses_.append(theory.axioms);
    clauses_.append(denial);
    desk.work += clauses_.size() / 4;
}

Refuter::State Refuter::step() {
    ++desk_.work;
    switch (phase_) {
        case Phase::Believing: believe_next(); break;
        case Phase::Stating:
            next_ < clauses_.size() ? state(clauses_[next_++]) : void(phase_ = Phase::Supposing);
            break;
        case Phase::Supposing: {
            const Cases::State state = cases_.step();
            if (state == Cases::State::Refuted) return State::Proved;
            if (state == Cases::State::Searching || rule_out_case()) break;
            list_members();
            phase_ = Phase::Instancing;
            break;
        }
        case Phase::Instancing:
            for (int turn = 0; turn < 16; ++turn) {
                if (try_next_binding()) continue;
                if (instance_count_ == 0 && is_curious_) return State::Unprovable;
                is_curious_ = instance_count_ == 0;
                if (is_curious_) {
                    list_members();
                    break;
                }
                add_instances();
                phase_ = Phase::Supposing;
                break;
            }
    }
    return State::Searching;
}

void Refuter::believe_next() {
    if (predicate_ == theory_.predicates.size()) return void(phase_ = Phase::Stating);
    const Predicate& predicate = theory_.predicates[predicate_];
    if (next_ == predicate.rows.count) {
        ++predicate_;
        next_ = 0;
        return;
    }
    const Key row = predicate.rows.in(theory_.cells).subspan(next_, predicate.arity + 1);
    next_ += predicate.arity + 1;
    const uint32_t opened = formulas_.open(formulas_.op(predicate.sample));
    formulas_.add(formulas_.part(predicate.sample, 0));
    for (const Value argument : row.first(predicate.arity)) formulas_.add(argument);
    const Value atom = formulas_.close(opened);
    literals_.clear();
    literals_.push(predicate.has_values() ? formulas_.make(Logic::Equal, {atom, row.back()})
                   : row.back().is_true() ? atom
                                          : formulas_.make(Logic::Not, {atom}));
    add_literals({Inference::Basis::Belief}, 0);
}

void Refuter::state(const Clause& clause) {
    literals_.clear();
    literals_.append(desk_.terms.items(clause.literals));
    if (formulas_.length(clause.variables) == 0)
        return add_literals({clause.basis, clause.origin}, 0);
    general_.push(clause);
    for (const Value literal : literals_) {
        const Value atom =
            formulas_.op(literal) == Logic::Not ? formulas_.part(literal, 0) : literal;
        for (uint32_t i = 0; i < formulas_.count(atom); ++i) add_terms_of(formulas_.part(atom, i));
    }
    for (uint32_t i = 0; i < formulas_.length(clause.variables); ++i)
        domain_for(formulas_.item(clause.variables, i));
}

void Refuter::add_terms_of(Value formula) {
    if (formulas_.op(formula) == Logic::Variable) return;
    if (!formulas_.has_op(formula, Logic::Variable)) return void(universe_.add(formula, 0));
    for (uint32_t i = 0; i < formulas_.count(formula); ++i)
        add_terms_of(formulas_.part(formula, i));
}

Id Refuter::domain_for(Value variable) {
    const Value name = formulas_.part(variable, 1);
    for (Id id = 0; id < domains_.size(); ++id) {
        if (domains_[id].name == name) return id;
    }
    const Id id = domains_.size();
    domains_.push({name, desk_.program.type_named(name)});
    const Value things = desk_.things(name);
    for (uint32_t i = 0; i < formulas_.length(things); ++i) {
        const Value thing = formulas_.item(things, i);
        // The character is a thing of last resort, unless something else has mentioned it.
        universe_.add(thing, thing == desk_.self ? 1 : 0);
        constants_.number(formulas_.list(std::array{Value::index(id), thing}));
    }
    // No type is taken to be empty.
    if (formulas_.length(things) == 0) {
        universe_.add(
            formulas_.make(Logic::Witness, {Value::number(0), formulas_.part(variable, 0), name}),
            1);
    }
    return id;
}

Value Refuter::worked_out(Value term) {
    const Logic op = formulas_.op(term);
    if (op == Logic::None || op == Logic::Quoted) return term;
    ++desk_.work;
    if (is_oracular(op)) {
        const Value value = formulas_.has_op(term, Logic::Witness) ? Value() : desk_.value_of(term);
        return value.is_known() ? value : term;
    }
    term = formulas_.map(term, [this](Value part) { return worked_out(part); });
    if (!is_comparison(op) && !is_arithmetic(op)) return term;
    const Value a = formulas_.part(term, 0);
    const Value b = formulas_.part(term, 1);
    if (is_comparison(op) && a == b && a.is_known()) return Value::boolean(op == Logic::Equal);
    const auto is_constant = [&](Value side) {
        return formulas_.op(side) == Logic::None || formulas_.op(side) == Logic::Quoted;
    };
    const Value value = !is_constant(a) || !is_constant(b) ? Value()
                        : is_comparison(op)                ? compare(op, a, b)
                                                           : calculate(op, a, b);
    return value.is_known() ? value : term;
}

void Refuter::add_literals(Source source, uint32_t generation) {
    claims_.clear();
    bool says_nothing = false;
    for (const Value literal : literals_) {
        const bool is_denial = formulas_.op(literal) == Logic::Not;
        const Value atom = worked_out(is_denial ? formulas_.part(literal, 0) : literal);
        if (atom.is_boolean() && atom.is_true() == is_denial) continue;
        // A part is unknown if it was too deep to make.
        if (formulas_.op(atom) == Logic::None ||
            formulas_.has(atom, [](Value part) { return !part.is_known(); })) {
            says_nothing = true;
            continue;
        }
        claims_.push(universe_.claim(atom, generation) + is_denial);
    }
    if (!says_nothing) add_claims(source);
}

void Refuter::add_claims(Source source) {
    std::ranges::sort(claims_);
    claims_.truncate(std::unique(claims_.begin(), claims_.end()) - claims_.begin());
    if (std::ranges::adjacent_find(claims_, [](Claim a, Claim b) { return a / 2 == b / 2; }) !=
        claims_.end())
        return;
    const Id id = cases_.add_clause(claims_);
    sources_.grow_to(id + 1);
    sources_[id] = source;
}

bool Refuter::rule_out_case() {
    lemmas_.clear();
    universe_.settle(lemmas_);
    const bool is_by_equality = !lemmas_.empty();
    if (!is_by_equality) check_order(desk_, universe_, lemmas_);
    claims_.clear();
    for (const Claim claim : lemmas_) {
        if (claim != kNone) {
            claims_.push(claim);
            continue;
        }
        add_claims({is_by_equality ? Inference::Basis::Equality : Inference::Basis::Order});
        claims_.clear();
    }
    return !lemmas_.empty() || split_inequations();
}

// Of two quantities that differ, one is the less. That is worth saying only if order has come up.
bool Refuter::split_inequations() {
    const uint32_t count = universe_.size();
    Array<bool> is_quantity(desk_.heap);
    for (Id id = 0; id < count; ++id) {
        const Universe::Node& node = universe_[id];
        if ((node.op != Logic::Less && !is_arithmetic(node.op)) || node.parts.count != 2) continue;
        is_quantity.grow_to(count);
        for (const Id each : {id, universe_.part(id, 0), universe_.part(id, 1)})
            is_quantity[universe_.root(each)] = true;
    }
    Array<Id> unequal(desk_.heap);
    for (Id id = 0; id < is_quantity.size(); ++id) {
        const Universe::Node& node = universe_[id];
        if (node.op == Logic::Equal && node.atom != kNone && !universe_.holds(id) &&
            (is_quantity[universe_.root(universe_.part(id, 0))] ||
             is_quantity[universe_.root(universe_.part(id, 1))]) &&
            split_.meet(node.term))
            unequal.push(id);
    }
    for (const Id id : unequal) {
        const Value equation = universe_[id].term;
        const Value a = formulas_.part(equation, 0);
        const Value b = formulas_.part(equation, 1);
        literals_.clear();
        literals_.append(std::array{equation, formulas_.make(Logic::Less, {a, b}),
                                    formulas_.make(Logic::Less, {b, a})});
        add_literals({Inference::Basis::Order}, universe_[id].generation);
    }
    return !unequal.empty();
}

}  // namespace gr::logic
