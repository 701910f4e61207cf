// Counting what minds reach and spend, for profile.h.
#include "mind/thinker.h"

namespace gr {

void Profile::add(Topic topic, Id subject, uint64_t work, uint64_t count) {
    Tally& total = tallies_[tallies_.find_or_add(topic, Value::index(subject))].payload;
    total.count += count;
    total.work += work;
}

void Profile::add(const Break& broken) {
    Break* known = breaks_.find([&](const Break& each) {
        return each.scene == broken.scene && each.reason.view() == broken.reason.view();
    });
    if (!known) {
        known = &breaks_.push({broken.scene, TextBuilder(breaks_.heap()), broken.has_handler});
        known->reason << broken.reason.view();
    }
    known->count += broken.count;
    if (std::pair(broken.time, broken.who.bits()) < std::pair(known->time, known->who.bits())) {
        known->time = broken.time;
        known->who = broken.who;
    }
}

void Profile::add(const Profile& other) {
    other.tallies_.for_each([&](Id id) {
        const auto& row = other.tallies_[id];
        add(static_cast<Topic>(row.relation), row.key.id(), row.payload.work, row.payload.count);
    });
    for (const Break& broken : other.breaks_) add(broken);
}

Profile::Tally Profile::tally(Topic topic, Id subject) const {
    const Id row = tallies_.find(topic, Value::index(subject));
    return row == kNone ? Tally{} : tallies_[row].payload;
}

Profile::Tally Profile::take(Topic topic, Id subject) {
    const Id row = tallies_.find(topic, Value::index(subject));
    return row == kNone ? Tally{} : std::exchange(tallies_[row].payload, {});
}

// What is evaluated only to explain something is no part of a cast's work.
Verdict Thinker::evaluate_for_profile(Id routine, Slot frame, bool all) {
    const Value* cells = mind_->cells.data();
    const uint64_t before = evaluator_.work;
    const Verdict verdict = all ? evaluator_.all(routine, cells, cells + frame)
                                : evaluator_.first(routine, cells, cells + frame);
    if (!peeking_) profile_->add(Profile::Routine, routine, evaluator_.work - before);
    return verdict;
}

void Thinker::spend(NodeId id, Profile::Topic topic, uint64_t work) {
    evaluator_.work += work;
    if (profile_) profile_->add(topic, authors_place(id, step_of(id).place), work);
}

// However a scene breaks, one of its actors goes to std.drama's std_scene_mend.
void Thinker::profile_plan(NodeId id) {
    if (mind_ != real_) return;
    profile_->add(Profile::Plan, node(id).plan);
    const std::span<const Value> arguments = arguments_of(id);
    if (arguments.size() < 3 ||
        program_.symbols[signature_of(step_of(id)).name] != "std_scene_mend")
        return;
    const std::span<const Value> scene = terms().items(arguments[0]);
    if (scene.empty() || !scene[0].is_symbol()) return;
    Profile::Break broken{.scene = scene[0].id(),
                          .reason = TextBuilder(parts_.heap()),
                          .has_handler = !terms().items(arguments[1]).empty(),
                          .count = 1,
                          .time = mind_->now,
                          .who = evaluator_.subject.self};
    Describer{program_, setting_.entities, &terms(), broken.reason}.value(arguments[2]);
    profile_->add(broken);
}

}  // namespace gr
