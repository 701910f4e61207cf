// Giving values to the variables of a schema, and to the facts that stand in its arguments.
#include "reason/grounder.h"

namespace gr::logic {

Value Grounder::bound(Value variable) const {
    for (uint32_t at = 0; at < bindings_.size(); at += 2) {
        if (bindings_[at] == variable) return bindings_[at + 1];
    }
    return {};
}

bool Grounder::bind(Value variable, Value value) {
    const Value type = formulas_.part(variable, 1);
    if (value.is_entity() && !desk_.value_of(formulas_.make(Logic::Is, {value, type})).is_true())
        return false;
    bindings_.append(std::array{variable, value});
    if (!is_hazy(value)) return value.is_known();
    ++hazes_;
    const Id answer = task_.terms.find(value);
    return answer == kNone || need({answer, value});
}

uint32_t Grounder::count_unbound(Value formula) const {
    const Logic op = formulas_.op(formula);
    if (op == Logic::Variable) return bound(formula).is_known() ? 0 : 1;
    uint32_t count = 0;
    for (const Value part : formulas_.parts(formula)) count += count_unbound(part);
    return count;
}

Value Grounder::term(Value formula) {
    const Logic op = formulas_.op(formula);
    if (op == Logic::None) return formula;
    if (op == Logic::Quoted) return filled(formula);
    if (op == Logic::Variable) {
        if (const Value value = bound(formula); value.is_known())
            return hazes_ += is_hazy(value), value;
        const Value things = desk_.things(formulas_.part(formula, 1));
        choose(formulas_.length(things), [&](uint32_t option) {
            return bindings_.append(std::array{formula, formulas_.item(things, option)}), true;
        });
        return bound(formula);
    }
    const uint32_t hazes = hazes_;
    const Value ground = op == Logic::Fact || op == Logic::Call ? with_terms(formula, 1)
                         : is_arithmetic(op)                    ? with_terms(formula, 0)
                                                                : filled(formula);
    if (!ground.is_known() || hazes_ != hazes) return ground;
    return op == Logic::Fact ? case_of(ground) : desk_.value_of(ground);
}

Value Grounder::with_terms(Value formula, uint32_t first) {
    bool has_failed = false;
    const auto work_out = [&](Value part) {
        const Value value = has_failed ? Value() : term(part);
        has_failed = !value.is_known();
        return value;
    };
    const Value ground = formulas_.map(formula, work_out, first);
    desk_.work += 2;
    return has_failed ? Value() : ground;
}

Value Grounder::filled(Value formula, bool may_choose) {
    const Logic op = formulas_.op(formula);
    if (op == Logic::None) return formula;
    if (op == Logic::Variable) {
        const bool is_left = std::ranges::count(shielded_, formula) > 0 ||
                             (!may_choose && !bound(formula).is_known());
        return is_left ? formula : may_choose ? term(formula) : bound(formula);
    }
    const uint32_t outer = shielded_.size();
    if ((op == Logic::All || op == Logic::Any) && formulas_.count(formula) > 0)
        shielded_.append(formulas_.parts(formula).subspan(1));
    const bool takes_values = op <= Logic::Does || is_comparison(op);
    bool has_failed = false;
    const Value ground = formulas_.map(formula, [&](Value part) {
        const Value value = has_failed ? Value() : filled(part, may_choose);
        has_failed |= part.is_known() && !value.is_known();
        return takes_values ? value : formulas_.unquoted(value);
    });
    shielded_.truncate(outer);
    desk_.work += 2;
    return has_failed ? Value() : ground;
}

// The deed is tried with each value that the subject might have by then, and needs it to have that.
Value Grounder::case_of(Value subject) {
    const Id id = subject_for(subject);
    const auto given = [&](Value value) { return hazes_ += is_hazy(value), value; };
    for (const Id earlier : needs_) {
        const Task::Condition& condition = task_.conditions[earlier];
        if (condition.subject == id && condition.is_equality && condition.is_met)
            return given(condition.value);
    }
    const Task::Subject known = task_.subjects[id];
    const Value present = known.is_learnable ? subject : known.initial;
    if (known.is_changeable && is_quantity(subject) && known.initial.is_known()) {
        needs_.push(condition_for({kNone, formulas_.make(Logic::Equal, {subject, present})}));
        return present;
    }
    const Value type = desk_.program.name_for(type_of(desk_.terms, desk_.program, subject));
    const Value others = known.is_changeable && type.is_known() ? desk_.things(type) : Value();
    Value value;
    const auto is_a_case = [&](uint32_t option) {
        value = option == 0 ? present : formulas_.item(others, option - 1);
        return value.is_known() && (option == 0 || value != present);
    };
    if (!present.is_known()) obstacle_ = {formulas_.make(Logic::Known, {subject})};
    return choose(1 + formulas_.length(others), is_a_case) && need({id, value}) ? given(value)
                                                                                : Value();
}

// All that is left in it are constants, and the quantities that can change.
Value Grounder::quantity(Value formula, bool is_compared) {
    const Logic op = formulas_.op(formula);
    if (op == Logic::Now) return formula;
    if (is_arithmetic(op)) {
        const Value left = quantity(formulas_.part(formula, 0), is_compared);
        const Value right =
            left.is_known() ? quantity(formulas_.part(formula, 1), is_compared) : left;
        if (!right.is_known()) return {};
        return is_hazy(left) || is_hazy(right) ? formulas_.make(op, {left, right})
                                               : calculate(op, left, right);
    }
    if (op != Logic::Fact) return term(formula);
    const uint32_t hazes = hazes_;
    const Value subject = with_terms(formula, 1);
    if (!subject.is_known() || hazes_ != hazes) return subject;
    const Task::Subject known = task_.subjects[subject_for(subject)];
    // One that is unknown may be asked about, or else set by some deed.
    bool is_asked = known.is_learnable && is_compared;
    if (known.is_changeable && is_asked &&
        !choose(2, [&](uint32_t option) { return is_asked = option == 0, true; }))
        return {};
    return known.is_changeable && !is_asked ? subject : case_of(subject);
}

bool Grounder::is_quantity(Value formula) const {
    const Logic op = formulas_.op(formula);
    if (op != Logic::Fact)
        return is_arithmetic(op) || op == Logic::Now || formula.is_number() || formula.is_time();
    const Type type = type_of(desk_.terms, desk_.program, formula);
    return type.is(Type::Base::Number) || type.is(Type::Base::Timespan);
}

bool Grounder::is_changeable(Value subject) const {
    const Logic op = formulas_.op(subject);
    if (op == Logic::Fact) return changed_names_.find(formulas_.part(subject, 0)) != kNone;
    const auto tells = [this](const Effect& each) {
        return formulas_.op(each.formula) == Logic::Believes;
    };
    return op == Logic::Now || (op == Logic::Believes && std::ranges::any_of(effects_, tells));
}

Id Grounder::subject_for(Value term) {
    const Id id = task_.terms.number(term);
    if (id < task_.subjects.size()) return id;
    const auto reveals = [&](const Effect& each) {
        const Value target = formulas_.part(each.formula, 0);
        return formulas_.op(each.formula) == Logic::Known &&
               (formulas_.op(target) == Logic::Variable ||
                formulas_.part(target, 0) == formulas_.part(term, 0));
    };
    const Value initial = desk_.value_of(term);
    task_.subjects.push({term, initial, kNone, is_changeable(term),
                         !initial.is_known() && std::ranges::any_of(effects_, reveals)});
    return id;
}

Key Grounder::rows_of(Value fact) {
    const Id number = listed_names_.number(formulas_.part(fact, 0));
    if (number == listings_.size()) {
        const Key rows = desk_.ask(Query::Rows, fact);
        listings_.push({rows_.size(), static_cast<uint32_t>(rows.size())});
        rows_.append(rows);
    }
    return listings_[number].in(rows_);
}

}  // namespace gr::logic
