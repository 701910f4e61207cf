// What a character can tell others of why it believes something.
#include <algorithm>

#include "mind/logician.h"
#include "reason/proof.h"

namespace gr {
namespace {

// The first fact or deed that a statement is about, and the viewpoint that it is seen from.
Value subject_in(Judge& judge, Value statement, Viewpoint& view) {
    const Formulas& formulas = judge.formulas();
    for (; formulas.op(statement) != Logic::None; statement = formulas.part(statement, 0)) {
        const Logic op = formulas.op(statement);
        if (op == Logic::Fact || op == Logic::Does) return judge.grounded(statement, view);
        // A time that is only said to be past is taken as the present.
        if (op == Logic::At || op == Logic::Believes) judge.enter(statement, view);
    }
    return {};
}

Value stating(Formulas& formulas, Value subject, Value value) {
    if (value.is_boolean()) return value.is_true() ? subject : formulas.negation(subject);
    return formulas.make(Logic::Equal, {subject, formulas.quoted(value)});
}

}  // namespace

Value Thinker::informant_of(Value statement, bool in_person) {
    const auto teller_of = [in_person](const Entry& entry, Value source) {
        return in_person && entry.source == source && entry.go_between.is_known() ? entry.go_between
                                                                                  : source;
    };
    Judge& own = attend_judge();
    Formulas& formulas = own.formulas();
    Viewpoint view = own.present();
    const Value subject = subject_in(own, statement, view);
    for (const Value whole : {statement, subject}) {
        const Value reports = own.innate(Innate::Reported, {&whole, 1});
        Entry first;
        for (const Value term : formulas.terms().items(reports)) {
            const Entry entry = Entry::read(formulas, term);
            // That another has been told of it is no source for it.
            if (entry.holders != view.holders) continue;
            if (!entry.is_hearsay()) return {};
            if (!first.is_hearsay()) first = entry;
        }
        if (first.is_hearsay()) return teller_of(first, first.source);
    }
    if (is_comparison(formulas.op(statement)) && formulas.op(statement) > Logic::Unequal) return {};
    const Account account = own.account_of(subject, view);
    return teller_of(account.latest, account.informant);
}

// They are the premises of a rule, or the deed that made it so, or the beliefs in the latest proof.
Value Thinker::grounds_for(Value statement) {
    Judge& own = attend_judge();
    Formulas& formulas = own.formulas();
    Viewpoint view = own.present();
    const Value subject = subject_in(own, statement, view);
    Array<Value> grounds = formulas.new_array();
    const auto add = [&](Value ground) {
        if (ground.is_known() && ground != statement && std::ranges::count(grounds, ground) == 0)
            grounds.push(ground);
    };
    const Id relation = own.relation_of(subject);
    const Id row =
        relation == kNone || !facts() ? kNone : facts()->find(relation, own.key_of(subject));
    const bool is_compared =
        is_comparison(formulas.op(statement)) && formulas.op(statement) > Logic::Unequal;
    Array<Value> patterns = formulas.new_array();
    if (is_compared) {
        for (const Value side : {formulas.part(statement, 0), formulas.part(statement, 1)}) {
            if (formulas.op(side) == Logic::Fact && own.value_of(side).is_known())
                add(stating(formulas, side, own.value_of(side)));
        }
    } else if (const Rule* rule = row != kNone && (*facts())[row].is_concluded()
                                      ? derivation_of(row, patterns)
                                      : nullptr) {
        for (const Premise& premise : rule->premises) {
            Array<Id> consulted(parts_.heap());
            matches(premise.kind == Premise::Kind::Value && premise.value != kNone ? premise.value
                                                                                   : premise.alone,
                    patterns, (*facts())[row].basis.as_number(), &consulted);
            for (const Id each : consulted) {
                const Relation& fact = program_.relations[(*facts())[each].relation];
                if (fact.form == Relation::Form::Fact)
                    add(stating(formulas, formulas.subject(fact.name, facts()->key(each)),
                                facts()->value(each)));
            }
        }
    } else if (const Account account = own.account_of(subject, view); account.value.is_known()) {
        const Logic op = formulas.op(statement);
        const bool is_denial = (op == Logic::Not || op == Logic::Unequal) &&
                               !formulas.has_op(statement, Logic::Believes);
        add(is_denial && !account.value.is_boolean() && view.time == mind_->now
                ? stating(formulas, subject, account.value)
                : account.latest.cause);
    } else if (formulas.op(subject) != Logic::Does && !formulas.has_op(statement, Logic::Does)) {
        const Value proof = own.innate(Innate::LastProof);
        for (uint32_t i = 1; i < formulas.length(proof); ++i) {
            const Inference step = Inference::read(formulas, formulas.item(proof, i));
            if (step.basis == Inference::Basis::Belief ||
                step.basis == Inference::Basis::Assumption)
                add(step.formula);
            if (step.origin.is_known() &&
                own.innate(Innate::Reported, {&step.origin, 1}).is_known())
                add(step.origin);
        }
    }
    return formulas.list(grounds);
}

}  // namespace gr
