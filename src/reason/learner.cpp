// Learning, and losing faith. What is heard is kept with its speaker's name on it, and only a clash
// with what the character is sure of marks a liar.
#include "reason/learner.h"

#include <cstdlib>

namespace gr {

Learner::Learner(Heap& heap, Judge& judge, Situation& situation, Listener& listener)
    : judge_(judge),
      situation_(situation),
      listener_(listener),
      program_(judge.program()),
      formulas_(judge.formulas()),
      changes_(heap) {}

bool Learner::note(Id relation, Key key, Value value, Value basis) {
    const Relation& fact = program_.relations[relation];
    if (is_of_logic(fact.innate) || fact.remembers > 0) return false;
    const bool needs_one = fact.keeps_history || basis.is_entity();
    const Facts* facts = situation_.facts();
    if (facts && !basis.is_entity() && fact.mutability != Mutability::Never) {
        const Value old = facts->value(facts->find(relation, key));
        if (old.is_known() && value.is_known() && old != value) outdate_reports(fact.name, key);
    }
    if (!needs_one && (!facts || facts->count(program_.innate(Innate::Chronicle)) == 0))
        return false;
    const Value subject = formulas_.subject(fact.name, key);
    const bool has_one = judge_.innate(Innate::Chronicle, {&subject, 1}).is_known();
    if (!subject.is_known() || (!needs_one && !has_one)) return false;
    if (!value.is_known() && !(fact.keeps_history && has_one)) {
        keep(Innate::Chronicle, subject, {});
        return false;
    }

    const Occasion occasion{basis};
    Entry entry = entry_for(occasion);
    if (judge_.is_starting(basis)) entry.from = entry.to = kAlways;
    entry.what = formulas_.make(Logic::Equal, {subject, formulas_.quoted(value)});
    changes_.clear();
    changes_.push({subject, entry});
    is_impossible_ = false;
    take_in(entry.what, occasion);
    return true;
}

// What was said of the present holds only until something that it spoke of is seen to change.
void Learner::outdate_reports(Symbol name, Key key) {
    const Facts& facts = *situation_.facts();
    Array<Value> outdated(changes_.heap());
    Value subject;
    for (Id row = facts.first(program_.innate(Innate::Reported)); row != kNone;
         row = facts.next(row)) {
        const Value what = facts.key(row)[0];
        if (formulas_.op(what) == Logic::Does || formulas_.op(what) == Logic::At) continue;
        if (!subject.is_known()) subject = formulas_.subject(name, key);
        ++judge_.work;
        if (formulas_.has(what, [&](Value part) { return part == subject; })) outdated.push(what);
    }
    for (const Value what : outdated) keep(Innate::Reported, what, {});
}

bool Learner::learn(Value what, const Occasion& occasion) {
    changes_.clear();
    is_impossible_ = false;
    steps_ = occasion.steps;
    gather(what, entry_for(occasion), occasion.since.is_time());
    return take_in(what, occasion);
}

Entry Learner::entry_for(const Occasion& occasion) {
    const Judge::Subject& subject = judge_.subject();
    const Value basis = occasion.basis;
    const bool is_told = basis.is_entity() && basis != subject.self;
    const uint32_t opened = formulas_.open_list();
    const Value go_between =
        is_told && occasion.go_between != basis ? occasion.go_between : Value();
    if (is_told) formulas_.add(basis);
    if (go_between.is_known()) formulas_.add(go_between);
    for (const Value witness : formulas_.terms().items(occasion.witnesses)) formulas_.add(witness);
    if (const Facts* facts = situation_.facts()) {
        for (Id row = facts->first(program_.innate(Innate::Onlooker)); row != kNone;
             row = facts->next(row)) {
            if (facts->value(row).is_true()) formulas_.add(facts->key(row)[0]);
        }
    }
    const bool has_begun = occasion.since.is_time();
    return {.from = has_begun ? std::min(occasion.since.as_time(), subject.now) : subject.now,
            .to = subject.now,
            .source = is_told || !basis.is_known() ? basis : Value::boolean(true),
            .witnesses = formulas_.close_list(opened),
            .go_between = go_between};
}

void Learner::gather(Value what, Entry entry, bool is_dated) {
    what = formulas_.unquoted(what);
    const Value a = formulas_.part(what, 0);
    const Value b = formulas_.part(what, 1);
    const auto is_about_a_fact = [&](Value part) {
        while (formulas_.op(part) == Logic::At || formulas_.op(part) == Logic::Believes)
            part = formulas_.part(part, 0);
        // A statement about whoever the killer is must be kept whole until that is known.
        return formulas_.op(part) == Logic::Fact &&
               (!entry.is_bare() || judge_.grounded(part, {entry.from}).is_known());
    };
    const auto value_of = [&](Value part) { return judge_.value_of(part, {entry.from}); };
    switch (formulas_.op(what)) {
        case Logic::None:
        case Logic::Obeys: return;
        case Logic::And:
            for (uint32_t i = 0; i < formulas_.count(what); ++i)
                gather(formulas_.part(what, i), entry, is_dated);
            return;
        case Logic::At:
        case Logic::Believes: {
            Viewpoint view{entry.to, entry.holders};
            if (!judge_.enter(what, view)) return;
            const bool is_at = formulas_.op(what) == Logic::At;
            if (is_at && (entry.from == entry.to || entry.from > view.time)) entry.from = view.time;
            entry.to = view.time;
            entry.holders = view.holders;
            return gather(a, entry, is_dated || is_at);
        }
        case Logic::Does: return gather_deed(what, entry, is_dated);
        case Logic::Fact:
            if (!is_about_a_fact(what)) break;
            return gather_value(what, Value::boolean(true), entry);
        case Logic::Known:
            // To believe that another knows it is to believe that they agree.
            if (entry.holders.is_known() && value_of(a).is_known())
                gather_value(formulas_.unquoted(a), formulas_.quoted(value_of(a)), entry);
            return;
        case Logic::Not:
            if (!is_about_a_fact(formulas_.unquoted(a))) break;
            return gather_value(formulas_.unquoted(a), Value::boolean(false), entry);
        case Logic::Equal:
            if (formulas_.op(b) == Logic::Add && formulas_.part(b, 0) == a && !entry.is_bare()) {
                const Value change = value_of(formulas_.part(b, 1));
                return gather_value(a, formulas_.make(Logic::Add, {Value(), change}), entry);
            }
            if (is_about_a_fact(a) && (value_of(b).is_known() || !entry.is_bare()))
                return gather_value(a, formulas_.op(b) == Logic::Quoted ? b : value_of(b), entry);
            if (is_about_a_fact(b) && value_of(a).is_known())
                return gather_value(b, value_of(a), entry);
            break;
        default: break;
    }
    if (!is_dated && entry.is_hearsay() && !entry.holders.is_known()) gather_doubts(what, entry);
    if (is_dated) what = formulas_.make(Logic::At, {what, Value::time(entry.to)});
    for (uint32_t i = formulas_.length(entry.holders); i-- > 0;)
        what = formulas_.make(Logic::Believes, {what, formulas_.item(entry.holders, i)});
    const Time now = judge_.subject().now;
    changes_.push({{}, {what, now, now, entry.source, entry.witnesses, {}, {}, entry.go_between}});
}

void Learner::gather_value(Value subject, Value value, Entry entry) {
    Viewpoint view{entry.to, entry.holders};
    for (; formulas_.op(subject) == Logic::At || formulas_.op(subject) == Logic::Believes;
         subject = formulas_.part(subject, 0)) {
        if (!judge_.enter(subject, view)) return;
    }
    if (entry.is_bare()) entry.from = view.time;
    entry.to = view.time;
    entry.holders = view.holders;
    subject = judge_.grounded(subject, {entry.from});
    const Id relation = judge_.relation_of(subject);
    if (relation == kNone || is_of_logic(program_.relations[relation].innate)) return;
    // A question, such as `owner(axe)`, says nothing.
    if (value.is_boolean() != program_.relations[relation].result.is(Type::Base::Boolean) &&
        value.is_known())
        return;
    entry.what = formulas_.make(Logic::Equal, {subject, value});
    changes_.push({subject, entry});
}

void Learner::gather_deed(Value deed, Entry entry, bool is_dated) {
    deed = judge_.grounded(deed, {entry.from});
    if (!deed.is_known()) return;
    const Value earlier = judge_.innate(Innate::Reported, {&deed, 1});
    bool is_known_of = false;
    for (uint32_t i = 0; i < formulas_.length(earlier); ++i) {
        const Entry known = Entry::read(formulas_, formulas_.item(earlier, i));
        const bool is_same =
            is_dated ? known.to == entry.to && known.from == entry.from : !could_be_new(deed);
        if (!is_same || known.holders != entry.holders ||
            (!entry.is_hearsay() && !known.is_hearsay()))
            continue;
        // Another witness is worth having, in case the first proves false.
        if (!known.is_hearsay() || known.source == entry.source) return;
        is_known_of = true;
    }
    const uint32_t opened = formulas_.open_list();
    formulas_.add(formulas_.part(deed, 1));
    for (const Value witness : formulas_.terms().items(entry.witnesses)) formulas_.add(witness);
    entry.witnesses = formulas_.close_list(opened);
    entry.what = deed;
    changes_.push({{}, entry});

    const uint32_t first = changes_.size();
    entry.cause = deed;
    if (entry.source.is_true() && judge_.schema_part(deed, SchemaPart::IsOnlyExpected).is_true())
        return;
    gather(judge_.schema_part(deed, SchemaPart::Makes), entry, true);
    const std::span<const Change> effects = std::span(changes_).subspan(first);
    const auto is_outright = [&](const Change& each) { return !each.entry.is_change(formulas_); };
    const auto is_so = [&](const Change& each) {
        return !is_outright(each) || judge_.value_of(each.entry.what).is_true();
    };
    // It only explains what the character has already found to be so.
    if (entry.is_hearsay() && !is_dated && !is_known_of &&
        std::ranges::any_of(effects, is_outright) && std::ranges::all_of(effects, is_so))
        return changes_.truncate(first);

    // Hearing of one deed twice must not pay its price twice, nor undo what has happened since.
    const auto is_counted = [&](const Change& each) {
        return is_known_of ? !is_outright(each) || !is_so(each) : has_been_noticed(each);
    };
    changes_.truncate(std::remove_if(changes_.begin() + first, changes_.end(), is_counted) -
                      changes_.begin());
    if (!entry.is_hearsay() || entry.holders.is_known() || is_known_of) return;
    const Value needs = judge_.schema_part(deed, SchemaPart::Needs);
    // What it did at that very moment may already have been seen.
    const auto is_barred_at = [&](Time time) {
        return judge_.value_of(needs, {time, {}, true}) == Value::boolean(false);
    };
    is_impossible_ |= is_barred_at(entry.from) && is_barred_at(entry.from - 1);
}

// One that it knows of may have been done again, if what it made has since been undone.
bool Learner::could_be_new(Value deed) {
    const Value makes = judge_.schema_part(deed, SchemaPart::Makes);
    bool is_undone = false;
    for (uint32_t i = 0; i < formulas_.count(makes); ++i) {
        const Value effect = formulas_.part(makes, i);
        if (formulas_.op(formulas_.part(effect, 1)) == Logic::Add) continue;
        // An effect that makes something unknown is so while it is.
        const bool forgets =
            formulas_.op(effect) == Logic::Equal && !formulas_.part(effect, 1).is_known();
        is_undone |= forgets ? judge_.value_of(formulas_.part(effect, 0)).is_known()
                             : !judge_.value_of(effect).is_true();
    }
    return is_undone &&
           judge_.value_of(judge_.schema_part(deed, SchemaPart::Needs)) != Value::boolean(false);
}

// "He is not at the forge" is news if he was only taken to be there still.
void Learner::gather_doubts(Value statement, const Entry& entry) {
    if (formulas_.has_op(statement, Logic::At) || formulas_.has_op(statement, Logic::Believes) ||
        formulas_.has_op(statement, Logic::Variable) ||
        judge_.value_of(statement) != Value::boolean(false))
        return;
    formulas_.has(statement, [&](Value part) {
        if (formulas_.op(part) == Logic::Fact &&
            !judge_.value_of(part, {entry.to, {}, true}).is_known())
            gather_value(part, {}, entry);
        return false;
    });
}

// A game may report the new total before the action ends, and a goal's steps have their own
// effects. A deed that only happened meanwhile is another matter.
bool Learner::has_been_noticed(const Change& effect) {
    if (!effect.entry.is_change(formulas_)) return false;
    const Value entries = judge_.entries_of(effect.subject);
    return std::ranges::any_of(formulas_.terms().items(entries), [&](Value term) {
        const Entry other = Entry::read(formulas_, term);
        return other.to > effect.entry.from && other.to <= effect.entry.to &&
               other.holders == effect.entry.holders &&
               (other.is_bare() ||
                std::ranges::count(formulas_.terms().items(steps_), other.cause) > 0);
    });
}

bool Learner::is_plainly_false(const Change& change) {
    const Entry& claim = change.entry;
    if (!claim.is_bare() || claim.holders.is_known()) return false;
    if (judge_.value_of(claim.what, {claim.to, {}, true}) == Value::boolean(false)) return true;
    if (!change.subject.is_known()) return false;

    // Or it is against the speaker's own word, in the same breath or earlier.
    const auto is_contrary = [&](const Change& other) {
        return other.subject == change.subject && other.entry.to == claim.to &&
               other.entry.is_bare() && !other.entry.holders.is_known() &&
               other.entry.what != claim.what;
    };
    if (std::ranges::any_of(changes_, is_contrary)) return true;
    const Account account = judge_.account_of(change.subject, {claim.to});
    const Mutability mutability = program_.relations[judge_.relation_of(change.subject)].mutability;
    return account.informant == claim.source && account.value.is_known() &&
           claim.value(formulas_).is_known() && account.value != claim.value(formulas_) &&
           !account.is_hindsight &&
           (mutability != Mutability::Free || claim.to - account.latest.to <= judge_.moment());
}

void Learner::expose_liars(const Change& truth) {
    const Entry& seen = truth.entry;
    if (!truth.subject.is_known() || seen.source.is_known() || !seen.is_bare() ||
        seen.holders.is_known() || !seen.value(formulas_).is_known())
        return;
    const bool never_changes =
        program_.relations[judge_.relation_of(truth.subject)].mutability == Mutability::Never;
    const Value entries = judge_.innate(Innate::Chronicle, {&truth.subject, 1});
    for (uint32_t i = 0; i < formulas_.length(entries); ++i) {
        const Entry claim = Entry::read(formulas_, formulas_.item(entries, i));
        if (claim.is_hearsay() && claim.is_bare() && !claim.holders.is_known() &&
            claim.what != seen.what &&
            (never_changes || std::llabs(claim.to - seen.to) <= judge_.moment()))
            catch_out(claim.source, claim.what);
    }
}

void Learner::catch_out(Value liar, Value lie) {
    if (judge_.innate(Innate::Distrusts, {&liar, 1}).is_true()) return;
    listener_.caught(liar, lie);
    listener_.store(program_.innate(Innate::Distrusts), {&liar, 1}, Value::boolean(true), {});
}

bool Learner::take_in(Value what, const Occasion& occasion) {
    const Value speaker = occasion.basis;
    if (speaker.is_entity() && speaker != judge_.subject().self) {
        for (const Value& teller : {speaker, occasion.go_between}) {
            if (judge_.innate(Innate::Distrusts, {&teller, 1}).is_true()) return false;
        }
        const auto is_a_lie = [this](const Change& change) { return is_plainly_false(change); };
        if (is_impossible_ || std::ranges::any_of(changes_, is_a_lie)) {
            catch_out(speaker, what);
            return false;
        }
    }
    // Storing one fact may forget others, which comes back here.
    Array<Change> changes(changes_.heap());
    changes.swap(changes_);
    for (const Change& change : changes) {
        expose_liars(change);
        record(change, speaker.is_entity() ? Value() : speaker);
    }
    changes.swap(changes_);
    return true;
}

void Learner::record(const Change& change, Value basis) {
    const Time now = judge_.subject().now;
    if (change.subject.is_known()) {
        keep(Innate::Chronicle, change.subject,
             add_to_chronicle(formulas_, judge_.entries_of(change.subject), change.entry, now));
        return refresh(change.subject, basis);
    }
    const Value what = change.entry.what;
    const Id reported = program_.innate(Innate::Reported);
    const Value earlier = judge_.innate(Innate::Reported, {&what, 1});
    const Facts* facts = situation_.facts();
    // They are kept in the order that they were last heard of.
    if (earlier.is_known()) keep(Innate::Reported, what, {});
    if (facts && facts->count(reported) >= limits::kReports)
        keep(Innate::Reported, facts->key(facts->first(reported))[0], {});
    keep(Innate::Reported, what, add_to_chronicle(formulas_, earlier, change.entry, kAlways));
}

void Learner::keep(Innate word, Value subject, Value entries) {
    if (!subject.is_known()) return;
    listener_.store(program_.innate(word), {&subject, 1},
                    formulas_.length(entries) > 0 ? entries : Value(), {});
}

// `basis` is that of a step which may have just set it.
void Learner::refresh(Value subject, Value basis) {
    const Id relation = judge_.relation_of(subject);
    if (relation == kNone) return;
    const Value entries = judge_.innate(Innate::Chronicle, {&subject, 1});
    const Time now = judge_.subject().now;
    const Account account = read_chronicle(
        formulas_, entries, program_.relations[relation].mutability, {now}, judge_.moment());
    for (uint32_t i = 0; i < formulas_.length(entries); ++i) {
        const Entry entry = Entry::read(formulas_, formulas_.item(entries, i));
        if (entry.to > now)
            expect(entry.from >= now ? std::min(entry.from + 1, entry.to) : entry.to);
    }
    if (!account.latest.source.is_true()) basis = {};
    listener_.store(relation, judge_.key_of(subject), account.value,
                    account.informant.is_known() ? account.informant : basis);
}

void Learner::expect(Time change) {
    const Value next = judge_.innate(Innate::NextChange);
    if (next.is_time() && next.as_time() <= change) return;
    listener_.store(program_.innate(Innate::NextChange), {}, Value::time(change), {});
}

void Learner::withdraw(Value speaker) {
    Array<Value> subjects(changes_.heap());
    Array<Value> left(changes_.heap());
    for (const Innate word : {Innate::Reported, Innate::Chronicle}) {
        const Facts& facts = *situation_.facts();
        subjects.clear();
        for (Id row = facts.first(program_.innate(word)); row != kNone; row = facts.next(row))
            subjects.push(facts.key(row)[0]);
        for (const Value subject : subjects) {
            const Value entries = judge_.innate(word, {&subject, 1});
            left.clear();
            left.append(formulas_.terms().items(entries));
            left.erase_if(
                [&](Value term) { return Entry::read(formulas_, term).rests_on(speaker); });
            judge_.work += 1 + left.size() / 4;
            if (left.size() == formulas_.length(entries)) continue;
            keep(word, subject, formulas_.list(left));
            if (word == Innate::Chronicle) refresh(subject);
        }
    }
}

void Learner::catch_up() {
    const Value due = judge_.innate(Innate::NextChange);
    if (!due.is_time()) return;
    listener_.store(program_.innate(Innate::NextChange), {}, {}, {});
    const Facts& facts = *situation_.facts();
    Array<Value> subjects(changes_.heap());
    for (Id row = facts.first(program_.innate(Innate::Chronicle)); row != kNone;
         row = facts.next(row)) {
        const Value entries = facts.value(row);
        const Value last = formulas_.item(entries, formulas_.length(entries) - size_t{1});
        if (Entry::read(formulas_, last).to >= due.as_time()) subjects.push(facts.key(row)[0]);
    }
    for (const Value subject : subjects) refresh(subject);
}

}  // namespace gr
