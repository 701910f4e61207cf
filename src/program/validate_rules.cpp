// A role's rules. Whether they are properly stratified is not checked: a rule that never finishes
// is stopped whatever the reason.
#include <algorithm>

#include "program/validator.h"

namespace gr {

void Validator::check_rules_of(Id id, const Role& role) {
    const std::vector<Rule>& rules = role.rulebook.rules;
    std::vector<Id> concluded;
    for (size_t i = 0; i < rules.size(); ++i) {
        const Rule& rule = rules[i];
        const Rule& last = rules[i == 0 ? 0 : i - 1];
        const bool joins = i > 0 && rule.relation == last.relation;
        require(rule.stratum <= i && rule.stratum >= last.stratum &&
                    (rule.stratum == last.stratum ? rule.recursive == last.recursive : !joins),
                "has its rules out of order");
        if (!joins) concluded.push_back(rule.relation);
        check_rule(id, rule);
    }
    std::ranges::sort(concluded);
    require(std::ranges::adjacent_find(concluded) == concluded.end(), "has its rules out of order");

    require(std::ranges::is_sorted(role.rulebook.triggers, {}, &Trigger::relation),
            "has its triggers out of order");
    for (const Trigger& trigger : role.rulebook.triggers) {
        require(trigger.polarity <= Polarity::Either, "has a trigger of no known kind");
        use_in_rule(trigger.routine, {id, belief_arity(trigger.relation)},
                    belief_arity(at(rules, trigger.rule).relation) + 1);
    }
}

void Validator::check_rule(Id role, const Rule& rule) {
    const uint32_t arity = arity_of(rule.relation, Relation::Form::Fact);
    require(at(program_.relations, rule.relation).dispute != kNone,
            "concludes a fact that cannot be contradicted");
    const Innate word = at(program_.relations, rule.relation).innate;
    require(word != Innate::Seen && word != Innate::Vanished,
            "concludes what only senses can tell");
    require(rule.specificity.is_number() && overlap(rule.gives, Truths::Any),
            "has a rule that concludes nothing");
    check_place(rule.place);
    check_symbol(rule.text);
    for (const Symbol pattern : rule.patterns) check_symbol(pattern);

    const auto patterns = static_cast<uint32_t>(rule.patterns.size());
    use_in_rule(rule.whole, {role, 0}, arity + 1);
    use_in_rule(rule.check, {role, arity}, 1);
    use_in_rule(rule.fits, {role, arity}, patterns + 1);
    for (const Premise& premise : rule.premises) {
        check_place(premise.place);
        check_symbol(premise.text);
        check_symbol(premise.subject);
        use_in_rule(premise.so_far, {role, arity}, patterns + 1);
        use_in_rule(premise.alone, {role, patterns}, 0);
        if (premise.value != kNone) use_in_rule(premise.value, {role, patterns}, 1);
    }
}

void Validator::use_in_rule(Id routine, Site site, uint32_t results) {
    use(routine, site, Watched::Yes);
    require(at(program_.routines, routine).results == results,
            "has a rule that is not given the right number of values");
}

}  // namespace gr
