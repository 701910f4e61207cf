// Having the reasoner keep up with a mind. Conclusions are settled before any condition is looked
// at again, and before the mind is left, so work on them is never part of its state.
#include "mind/thinker.h"

namespace gr {

void Thinker::attend_to_rules() {
    if (mind_->role == kNone) return;
    ruled_ = rulebook().reads;
    touched_ = 0;
    unsettled_ = mind_->knowledge->facts.is_unreasoned;
}

void Thinker::reconsider() {
    if (rulebook().rules.empty()) return;
    Facts& facts = mind_->need_knowledge().facts;
    facts.is_unreasoned = true;
    facts.mishaps.clear();
    attend_to_rules();
    mind_->stale = true;
}

Reasoner& Thinker::open_reasoner() {
    reasoner_.attend(rulebook(), facts_to_change(), mind_->cells.data(), setting_.trace && !muted_);
    reasoner_.tells_work = bool{profile_};
    Evaluator& its = reasoner_.evaluator();
    its.subject.self = evaluator_.subject.self;
    its.subject.now = mind_->now;
    its.dependencies.entities = 0;
    its.work = 0;
    return reasoner_;
}

void Thinker::close_reasoner() {
    const Evaluator& its = reasoner_.evaluator();
    evaluator_.dependencies.entities |= its.dependencies.entities;
    evaluator_.work += its.work;
    // Rules have limits of their own, and whatever runs next must not be taken for an endless loop
    // because there was much to conclude.
    work_at_rest_ += its.work - std::min<uint64_t>(its.work, limits::kRestlessWork / 1000);
    if (reasoner_.has_work()) unsettle(0);
}

void Thinker::unsettle(Reads touched) {
    touched_ |= touched;
    unsettled_ = mind_->stale = true;
}

void Thinker::settle() {
    unsettled_ = false;
    mind_->touch(open_reasoner().settle(std::exchange(touched_, 0)));
    close_reasoner();
}

void Thinker::concluded(Id relation, Key key, Value value, Id place) {
    const Relation& fact = program_.relations[relation];
    if (chronicler_ && (mind_->watched & reads_of(read_bit::relation(relation))))
        chronicler_.reasoned(Happening::Kind::Concluded, fact, key_of(key), value);
    emit(value.is_known() ? GR_FACT_BELIEVED : GR_FACT_FORGOTTEN, fact.name, place, key, value);
}

void Thinker::contradicted(Id relation, Key key, Value believed, Id place) {
    const Relation& fact = program_.relations[relation];
    if (chronicler_ && (mind_->watched & reads_of(read_bit::relation(fact.dispute))))
        chronicler_.reasoned(Happening::Kind::Contradicted, fact, key_of(key), believed);
    emit(GR_FACT_CONTRADICTED, fact.name, place, key, believed);
}

void Thinker::worked(Id place, uint64_t work) {
    if (profile_) profile_->add(Profile::Rule, place, work);
}

void Thinker::went_wrong(std::string_view message, Id place) {
    complaint() << message;
    report(place);
}

}  // namespace gr
