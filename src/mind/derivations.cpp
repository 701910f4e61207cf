// Finding what a conclusion rests on. No supports are stored, so a derivation is worked out when it
// is asked for, from premises that rank lower, which keeps it from circling.
#include "mind/thinker.h"

namespace gr {

Array<Value> Thinker::matches(Id routine, Key given, double ceiling, Array<Id>* consulted) {
    const Evaluator::Manner manner = std::exchange(
        evaluator_.manner, {.lenient = true, .ceiling = ceiling, .consulted = consulted});
    Array<Value> found(parts_.heap());
    consulted ? evaluator_.first(routine, mind_->cells.data(), given.data())
              : evaluator_.each(routine, mind_->cells.data(), given.data(), found);
    evaluator_.manner = manner;
    return found;
}

Array<Value> Thinker::derivations(const Rule& rule, Key key, double ceiling) {
    const auto is_stopped = [&](Facts::Mishap mishap) {
        return mishap.stopped && std::cmp_equal(mishap.rule, &rule - rulebook().rules.data());
    };
    if (std::ranges::any_of(facts()->mishaps, is_stopped)) return Array<Value>(parts_.heap());
    return matches(rule.premises.empty() ? rule.fits : rule.premises.back().so_far, key, ceiling);
}

const Rule* Thinker::derivation_of(Id row, Array<Value>& patterns) {
    const Facts& all = *facts();
    const Rule* best = nullptr;
    for (const Rule& rule : rulebook().topic(all[row].relation).rules) {
        if (best && rule.specificity.as_number() <= best->specificity.as_number()) continue;
        const Array<Value> found = derivations(rule, all.key(row), all[row].basis.as_number());
        const size_t count = rule.patterns.size();
        for (size_t at = 0; at < found.size() && best != &rule; at += count + 1) {
            if (found[at + count] != all.value(row)) continue;
            best = &rule;
            patterns.clear();
            patterns.append({found.data() + at, count});
        }
    }
    return best;
}

}  // namespace gr
