// Keeping a mind's facts in step with its spatial memory.
#include "base/copy_value.h"
#include "mind/thinker.h"
#include "perceive/faculties.h"
#include "perceive/surroundings.h"

namespace gr {

Perceiver* Thinker::perceiver() const {
    return setting_.surroundings ? setting_.surroundings->perceiver_of(evaluator_.subject.self)
                                 : nullptr;
}

Outlook Thinker::outlook() {
    return {program_,
            setting_.surroundings->world,
            *perceiver(),
            facts(),
            faculties_->whole_map,
            evaluator_.subject.self,
            evaluator_.subject.now};
}

Time Thinker::look_round(Time now) {
    Observer& observer = faculties_->observer;
    evaluator_.subject.now = now;
    observer.next_forgetting = kNever;
    observer.look(outlook(), *perceiver());
    // A look that finds nothing new must leave no trace, since the cast skips those that it can.
    if (observer.changed != 0 || !observer.news.empty()) {
        open_perception(now);
        believe_news();
        close_perception();
    }
    return observer.next_forgetting;
}

void Thinker::take_percepts(Time now, const Percepts& percepts) {
    Observer& observer = faculties_->observer;
    open_perception(now);
    if (percepts.sense != kNone) {
        observer.take(outlook(), *perceiver(), percepts.sense, percepts.sightings,
                      percepts.is_complete);
    } else {
        for (const Sighting& sighting : percepts.sightings)
            observer.learn(outlook(), *perceiver(), sighting.what, *sighting.figure);
    }
    believe_news();
    for (const Percepts::Field& field : percepts.fields) {
        if (perceiver()->find(field.what)) set_fact(field.relation, field.what, field.value, kNone);
    }
    close_perception();
}

void Thinker::hand_in_glimpses(Onlookers& onlookers) {
    onlookers.note(faculties_->observer.glimpses);
    faculties_->observer.glimpses.clear();
}

void Thinker::open_perception(Time now) {
    set_time(now);
    if (chronicler_) chronicler_.open_moment();
}

void Thinker::close_perception() {
    if (unsettled_) settle();
    if (chronicler_) chronicler_.history()->has_fresh_changes = mind_->stale;
    // It may never be woken to do this.
    if (mind_->knowledge && mind_->knowledge->terms.wants_collecting()) collect_garbage();
}

void Thinker::believe_news(Value source) {
    Observer& observer = faculties_->observer;
    mind_->touch(std::exchange(observer.changed, 0));
    const auto believe = [&](Innate word, Value what, bool is_so) {
        set_fact(program_.innate(word), what, is_so ? Value::boolean(true) : Value(), kNone,
                 source);
    };
    for (const News& news : observer.news) {
        switch (news.kind) {
            case News::Kind::Met: believe(Innate::Seen, news.what, true); break;
            case News::Kind::Forgotten: believe(Innate::Seen, news.what, false); break;
            case News::Kind::Vanished: believe(Innate::Vanished, news.what, true); break;
            case News::Kind::TurnedUp: believe(Innate::Vanished, news.what, false); break;
            case News::Kind::Shown:
            case News::Kind::Silenced: read_notices(news);
        }
    }
    observer.news.clear();
}

void Thinker::read_notices(const News& news) {
    const Notices& notices = setting_.surroundings->world.notices;
    for (const Id field : program_.percept_fields) {
        const Senses carriers = program_.relations[field].carriers;
        const bool is_shown = news.kind == News::Kind::Shown;
        if (is_shown ? (carriers & news.senses) == 0 : (carriers & ~news.senses) != 0) continue;
        const Value value = is_shown ? copy_value(notices.value(news.what, field), &notices.terms(),
                                                  terms(), parts_.heap())
                                     : Value();
        if (value.is_known() || (facts() && facts()->count(field) > 0))
            set_fact(field, news.what, value, kNone);
    }
}

void Thinker::follow_belief(Innate word, Value what, bool is_true) {
    if (word == Innate::Distrusts && is_true) return lose_faith_in(what);
    // What is only imagined shares the real memory.
    Perceiver* memories = mind_ == real_ ? perceiver() : nullptr;
    if (word == Innate::Vanished) {
        Memory* memory = memories ? memories->find(what) : nullptr;
        if (memory) memory->has_vanished = is_true;
        mind_->touch(reads_of(read_bit::kPlaces));
    } else if (word == Innate::Seen && !is_true && what != evaluator_.subject.self) {
        if (memories) memories->forget(what);
        mind_->touch(reads_of(read_bit::kPlaces) | reads_of(read_bit::kSensing));
        set_fact(program_.innate(Innate::Vanished), what, {}, kNone);
        for (const Id field : program_.percept_fields) set_fact(field, what, {}, kNone);
    }
}

Value Thinker::recollect(Innate word, std::span<const Value> arguments) {
    if (is_of_talk(word)) return look_into_talk(word, arguments);
    if (is_of_logic(word)) return look_into_deed(word, arguments[0]);
    if (!perceiver()) return {};
    if (word == Innate::WalkingDistance) return walking_distance(arguments[0]);
    if (word == Innate::Age) {
        const Memory* memory = perceiver()->find(arguments[0]);
        Time& expires = evaluator_.dependencies.expires;
        const Time beat = setting_.beat;
        if (memory && memory->senses == 0)
            expires = std::min(expires, (evaluator_.subject.now / beat + 1) * beat);
    }
    return faculties_->recollection.answer(outlook(), word, arguments, terms());
}

Value Thinker::walking_distance(Value what) {
    const std::array arguments{what, Value::number(0.5), Value::boolean(true),
                               terms().make(TermKind::List, {})};
    const Wayfinder::Outcome outcome = faculties_->wayfinder.search(
        outlook(), *perceiver(), {Innate::RouteTo, arguments}, terms(), false, kUnlimited);
    // One long search must not pass for an endless loop.
    evaluator_.work += std::min<uint64_t>(outcome.work, limits::kRestlessWork / 1000);
    if (!outcome.route.is_known()) return {};
    double length = 0;
    space::Vec from = outlook().body()->position;
    for (const Value point : terms().items(outcome.route)) {
        const space::Vec to = point_in(terms(), point).value_or(from);
        length += space::distance(std::exchange(from, to), to);
    }
    return Value::number(length);
}

}  // namespace gr
