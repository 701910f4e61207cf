// Why a character believes something, or does not.
#include "cast/why/explainer.h"

namespace gr {
namespace {

// How many beliefs of one name are explained, or of those that one part of a rule went through.
constexpr uint32_t kFirstFew = 5;
constexpr uint32_t kDeepest = 24;

bool is_in_name(char letter) {
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || static_cast<uint8_t>(letter) >= 0x80;
}

}  // namespace

void Explainer::explain_facts(Id relation) {
    const Facts& all = mind_.need_knowledge().facts;
    const Relation& fact = program_.relations[relation];
    if (fact.arity() == 0) return explain_fact(relation, {});
    Id row = all.first(relation);
    for (uint32_t told = 0; row != kNone && told < kFirstFew; ++told, row = all.next(row))
        tell_belief(row, 0);
    if (row != kNone) {
        begin(GR_REASON_NOTHING, 0, kNone);
        write(who_) << " has " << all.count(relation) - kFirstFew << " more beliefs about "
                    << program_.symbols[fact.name];
    } else if (all.count(relation) == 0) {
        begin(GR_REASON_NOT_BELIEVED, 0, fact.place);
        write(who_) << " believes nothing about ";
        write_call(Value::symbol(fact.name), {}, false);
    }
}

void Explainer::explain_fact(Id relation, Key key) {
    const Id row = mind_.need_knowledge().facts.find(relation, key);
    if (row != kNone) return tell_belief(row, 0);

    const Relation& fact = program_.relations[relation];
    const bool is_disputed = facts().find(fact.dispute, key) != kNone;
    begin(GR_REASON_NOT_BELIEVED, 0, fact.place);
    write(who_) << (fact.result.is(Type::Base::Boolean) ? " does not believe " : " does not know ");
    write_fact(relation, key, {});
    if (is_disputed) {
        out() << ", as rules of equal specificity contradict each other";
        return tell_dissent(relation, key, {}, 1);
    }
    tell_chronicle(relation, key, 1);
    for (const Rule& rule : topic_of(relation).rules) {
        if (answer_.size() < kMostReasons) tell_obstacle(rule, key, 1);
    }
    if (answer_.size() > 1) return;
    out() << (is_perceptual(relation) ? ": it has not perceived that, or has forgotten"
                                      : ": it has not been told, and no rule could conclude it");
}

bool Explainer::is_perceptual(Id relation) const {
    if (relation == kNone) return false;
    const Relation& fact = program_.relations[relation];
    return fact.carriers != 0 || fact.innate == Innate::Seen || fact.innate == Innate::Vanished;
}

void Explainer::tell_belief(Id row, uint32_t depth) {
    const Id relation = facts()[row].relation;
    const Relation& declared = program_.relations[relation];
    if (declared.form == Relation::Form::Variable) return;
    if (tell_reasoning(row, depth)) return;
    if (declared.form == Relation::Form::Dispute) {
        begin(GR_REASON_CONTRADICTION, depth, declared.place, facts()[row].since)
            << "There is a contradiction over ";
        write_fact(relation, facts().key(row), {});
        const Id fact = program_.meaning(declared.name).relation;
        if (fact != kNone && program_.relations[fact].dispute == relation)
            tell_dissent(fact, facts().key(row), {}, depth + 1);
        return;
    }
    facts()[row].is_concluded() ? tell_conclusion(row, depth) : tell_source(row, depth);
    if (std::ranges::count(told_rows_, row) > 0) return;
    told_rows_.push(row);
    if (facts().find(declared.dispute, facts().key(row)) != kNone)
        tell_dissent(relation, facts().key(row), facts().value(row), depth + 1);
    if (depth == 0) tell_chronicle(relation, facts().key(row), 1);
    if (declared.innate == Innate::Distrusts) tell_lie(facts().key(row)[0], depth + 1);
}

void Explainer::tell_source(Id row, uint32_t depth) {
    const Facts::Row& belief = facts()[row];
    const Step& step = program_.steps[belief.step() == kNone ? kVacant : belief.step()];
    begin(belief.basis.is_entity() ? GR_REASON_TOLD
          : belief.step() == kNone ? GR_REASON_PERCEIVED
                                   : GR_REASON_BELIEVED,
          depth, step.place, belief.since);
    const std::vector<Id>& first_steps = program_.roles[mind_.role].first_steps;
    const bool from_start = std::ranges::count(first_steps, belief.step()) > 0;
    const bool is_perceived =
        belief.step() == kNone && program_.relations[belief.relation].innate != Innate::Distrusts;
    write(who_) << (belief.basis.is_entity() ? " was told "
                    : is_perceived           ? " perceived "
                    : from_start             ? " started out believing "
                                             : " came to believe ");
    write_fact(belief.relation, facts().key(row), facts().value(row));
    if (belief.basis.is_entity()) out() << " by ", write(belief.basis);
    if (from_start) return;
    write_time(" at ", belief.since);
    if (belief.step() == kVacant) out() << ", by a step since edited";

    if (step.kind != StepKind::Believe || std::ranges::count(told_rows_, row) > 0) return;
    Terms& terms = mind_.knowledge->terms;
    const Value key = make_key(terms, facts().key(row));
    const Id kept = history_.beliefs.find(
        0, History::belief_key(terms, program_.relations[belief.relation].name, key));
    const Happening* deed = kept == kNone ? nullptr : recall(history_.beliefs[kept].payload);
    if (deed && deed->time == belief.since) {
        // What led to that step may have been this very belief, at an earlier time.
        told_rows_.push(row);
        if (depth < kDeepest && answer_.size() < kMostReasons) tell_causes(deed->cause, depth + 1);
        told_rows_.erase(std::ranges::find(told_rows_, row));
    }
}

void Explainer::tell_conclusion(Id row, uint32_t depth) {
    const Facts::Row& belief = facts()[row];
    const Key key = facts().key(row);
    const double rank = belief.basis.as_number();
    Array<Value> patterns(heap_);
    const Rule* best = thinker_.derivation_of(row, patterns);
    begin(GR_REASON_CONCLUDED, depth, best ? best->place : kNone, belief.since);
    write(who_) << " concluded ";
    write_fact(belief.relation, key, facts().value(row));
    if (std::ranges::count(told_rows_, row) > 0) return void(out() << ", as above");
    write_time(" at ", belief.since);
    if (!best) return void(out() << ", and has yet to think again about what has changed");
    out() << ", by ";
    write_rule(*best);
    if (depth >= kDeepest || answer_.size() >= kMostReasons)
        return void(out() << "; ask about that for more");
    told_rows_.push(row);
    for (const Premise& premise : best->premises)
        tell_premise(*best, premise, patterns, rank, depth + 1);
    told_rows_.erase(std::ranges::find(told_rows_, row));
}

void Explainer::tell_premise(const Rule& rule, const Premise& premise, Key patterns, double ceiling,
                             uint32_t depth) {
    Array<Id> consulted(heap_);
    thinker_.matches(premise.kind == Premise::Kind::Value && premise.value != kNone ? premise.value
                                                                                    : premise.alone,
                     patterns, ceiling, &consulted);
    // A search stops at the fact that it wanted, having passed over any others.
    if (premise.kind == Premise::Kind::Fact && !consulted.empty())
        return tell_belief(consulted.back(), depth);

    begin(GR_REASON_HOLDS, depth, premise.place) << "'";
    write_with(premise.text, rule, patterns)
        << (premise.kind == Premise::Kind::Value ? "'" : "' holds");
    write_subject(rule, premise, patterns, ceiling);
    Array<Id> told(heap_);
    for (const Id row : consulted) {
        if (std::ranges::count(told, row) > 0) continue;
        if (told.size() == kFirstFew || answer_.size() >= kMostReasons) {
            begin(GR_REASON_NOTHING, depth + 1, kNone) << "It went through more beliefs than these";
            return;
        }
        tell_belief(told.push(row), depth + 1);
    }
}

void Explainer::tell_dissent(Id relation, Key key, Value believed, uint32_t depth) {
    const Id row = facts().find(relation, key);
    const bool is_given = row != kNone && !facts()[row].is_concluded();
    for (const Rule& rule : topic_of(relation).rules) {
        const Array<Value> found = thinker_.derivations(rule, key, kDoomed);
        const size_t count = rule.patterns.size();
        Array<Value> told(heap_);
        for (size_t at = 0; at < found.size() && told.size() < kFirstFew; at += count + 1) {
            const Value value = found[at + count];
            if (value == believed || std::ranges::count(told, value) > 0) continue;
            if (depth > kDeepest || answer_.size() >= kMostReasons) return;
            begin(GR_REASON_CONTRADICTION, depth, rule.place);
            write_rule(rule) << " gives ";
            write_fact(relation, key, told.push(value));
            if (believed.is_known())
                out() << (is_given         ? ", but no rule overrules what is given"
                          : rule.recursive ? ", but the other was concluded first"
                                           : ", but is overruled");
            for (const Premise& premise : rule.premises)
                tell_premise(rule, premise, {found.data() + at, count}, kDoomed, depth + 1);
        }
    }
}

void Explainer::tell_obstacle(const Rule& rule, Key key, uint32_t depth) {
    Array<Value> patterns = thinker_.matches(rule.fits, key);
    if (patterns.empty()) return;
    begin(GR_REASON_FALSE, depth, rule.place);
    write_rule(rule);
    if (is_stopped(rule)) return void(out() << " has run away, and is switched off");
    for (const Premise& premise : rule.premises) {
        Array<Value> further = thinker_.matches(premise.so_far, key);
        if (!further.empty()) {
            patterns = std::move(further);
            continue;
        }
        const Key known(patterns.data(), rule.patterns.size());
        out() << " does not apply: '";
        write_with(premise.text, rule, known)
            << (premise.kind == Premise::Kind::Value ? "'" : "' does not hold");
        return write_subject(rule, premise, known, kDoomed);
    }
    out() << " applies, but has yet to be thought about";
}

void Explainer::tell_reasoned(const Happening& cause, uint32_t depth) {
    const Id relation = program_.meaning(cause.name.is_symbol() ? cause.name.id() : 0).relation;
    Array<Value> key(heap_);
    key.grow_to(cause.arity);
    split_key(mind_.terms(), cause.key, key);
    const bool is_fact = relation != kNone && program_.relations[relation].arity() == cause.arity;
    const Id row = is_fact ? mind_.need_knowledge().facts.find(relation, key) : kNone;
    const bool is_conclusion = cause.kind == Happening::Kind::Concluded;
    if (is_conclusion && row != kNone && facts()[row].since == cause.time)
        return tell_belief(row, depth);

    begin(GR_REASON_CHANGE, depth, cause);
    write(who_) << (!is_conclusion           ? " found a contradiction over "
                    : cause.value.is_known() ? " concluded "
                                             : " ceased to conclude ");
    is_fact ? write_fact(relation, key, is_conclusion ? cause.value : Value()) : write_call(cause);
    write_time(" at ", cause.time);
}

bool Explainer::is_stopped(const Rule& rule) const {
    const Rule* first = program_.roles[mind_.role].rulebook.rules.data();
    return std::ranges::any_of(facts().mishaps, [&](Facts::Mishap mishap) {
        return mishap.stopped && std::cmp_equal(mishap.rule, &rule - first);
    });
}

// As `believe` is written. With an unknown value, just the call.
TextBuilder& Explainer::write_fact(Id relation, Key key, Value value) {
    if (value == Value::boolean(false)) out() << "not ";
    write_call(Value::symbol(program_.relations[relation].name), key, !key.empty());
    if (value.is_known() && !value.is_boolean()) out() << " = ", write(value);
    return out();
}

TextBuilder& Explainer::write_rule(const Rule& rule) {
    out() << (answer_.is_starting_a_sentence() ? "The rule '" : "the rule '")
          << program_.symbols[rule.text];
    for (const Premise& premise : rule.premises) {
        if (premise.kind == Premise::Kind::Value) continue;
        out() << (&premise == rule.premises.data() ? " if " : " and ")
              << program_.symbols[premise.text];
    }
    return out() << "'";
}

// Puts the value of each pattern that has one in its place.
TextBuilder& Explainer::write_with(Symbol text, const Rule& rule, Key patterns) {
    std::string_view left = program_.symbols[text];
    for (size_t mark = left.find('?'); mark != std::string_view::npos; mark = left.find('?')) {
        size_t end = mark + 1;
        while (end < left.size() && is_in_name(left[end])) ++end;
        const std::string_view name = left.substr(mark, end - mark);
        const size_t number =
            std::ranges::find(rule.patterns, program_.symbols.find(name)) - rule.patterns.begin();
        out() << left.substr(0, mark);
        number < patterns.size() && patterns[number].is_known() ? write(patterns[number])
                                                                : out() << name;
        left.remove_prefix(end);
    }
    return out() << left;
}

void Explainer::write_subject(const Rule& rule, const Premise& premise, Key patterns,
                              double ceiling) {
    if (premise.value == kNone) return;
    const std::string_view subject = program_.symbols[premise.subject];
    for (size_t i = 0; i < patterns.size(); ++i) {
        const bool is_used =
            subject.find(program_.symbols[rule.patterns[i]]) != std::string_view::npos;
        if (is_used && !patterns[i].is_known()) return;
    }
    const Array<Value> value = thinker_.matches(premise.value, patterns, ceiling);
    if (value.empty()) return;
    if (premise.kind != Premise::Kind::Value)
        out() << ", as ", write_with(premise.subject, rule, patterns);
    out() << " is ";
    write(value[0]);
}

}  // namespace gr
