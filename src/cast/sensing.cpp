// When characters use their senses: on the beat, and only if they might find something new.
#include "cast/cast.h"
#include "perceive/observer.h"
#include "perceive/surroundings.h"

namespace gr {

// It keeps the one that it has, if it has been loaded with one.
void Cast::add_perceiver(Id index) {
    surroundings_->perceivers[index]
        .need(minds_.heap())
        .fit_to(program(), surroundings_->world.layout(), now_);
    if (!surroundings_->perceivers[index]->memories.empty()) surroundings_->onlookers.start_again();
    rounds_.stirred.add(index);
    note_newcomer();
}

void Cast::remove_perceiver(Id index) {
    surroundings_->perceivers[index] = {};
    rounds_.stirred.remove(index);
}

bool Cast::take_notices(Id index) {
    const Value who = entities_.at(index);
    if (!surroundings_->world.notices.take_from(who, minds_[index].knowledge.get())) return false;
    note_world_changed();
    if (mailbag_) mailbag_->shown.push(who);
    return true;
}

void Cast::note_scenery_changed() {
    note_world_changed();
    for (Id index = 0; index < seats_.size(); ++index) {
        if (!(minds_[index].watched & reads_of(read_bit::kPlaces))) continue;
        minds_[index].touch(reads_of(read_bit::kPlaces));
        if (minds_[index].stale) due_.add(index);
    }
}

void Cast::give_percepts(Value who, const Percepts& percepts) {
    const Id index = Entities::index_of(who);
    // The game may not have read the latest step's outputs, whose terms could be collected.
    detach_outputs();
    const uint32_t first = outbox().outputs.size();
    attend(index).take_percepts(now_, percepts);
    thinker().hand_in_glimpses(surroundings_->onlookers);
    release(index);
    backlog_.take(outbox(), first, mind_of(who).terms());
    rounds_.stirred.add(index);
}

Time Cast::next_look() const {
    if (rounds_.to_come > 0 || rounds_.is_endless || !rounds_.stirred.empty())
        return beat_after(now_);
    return rounds_.forgetting == kNever ? kNever
                                        : beat_after(std::max(now_, rounds_.forgetting - 1));
}

// Leaves those who have stirred in `visiting_`.
void Cast::prepare_to_look() {
    World& world = surroundings_->world;
    rounds_.stirred.move_into(visiting_);
    for (const Id index : visiting_) {
        const Value who = entities_.at(index);
        const Knowledge* knowledge = minds_[index].knowledge.get();
        take_notices(index);
        if (!knowledge || knowledge->facts.count(program().innate(Innate::KnowsTheMap)) == 0)
            continue;
        const Id figure = world.figure_of(who);
        const space::Figure& body = figure != kNone ? world.figures()[figure]
                                                    : surroundings_->perceiver_of(who)->self.figure;
        world.share_map(body.block.radius());
    }
    world.refresh();
}

// So that a character does not take its first decisions blind.
void Cast::let_newcomers_look() {
    rounds_.has_newcomers = false;
    prepare_to_look();
    for (const Id index : visiting_) rounds_.stirred.add(index);
    visiting_.clear();
    const World& world = surroundings_->world;
    for (Id index = 0; index < seats_.size(); ++index) {
        const Perceiver* perceiver = surroundings_->perceivers[index].get();
        if (perceiver && !perceiver->has_looked && world.figure_of(entities_.at(index)) != kNone)
            visiting_.push(index);
    }
    look_round();
}

void Cast::let_all_look() {
    prepare_to_look();
    if (rounds_.to_come > 0 || rounds_.is_endless || rounds_.forgetting <= now_) {
        rounds_.to_come -= rounds_.to_come > 0;
        rounds_.forgetting = kNever;
        visiting_.clear();
        // Neighbours look at much the same things, which are then still in the caches.
        const World& world = surroundings_->world;
        world.survey().for_each([&](Id figure) {
            const Id index = Entities::index_of(world.owner_of(figure));
            if (index < seats_.size() && seats_[index].role != kNone) visiting_.push(index);
        });
        for (Id index = 0; index < seats_.size(); ++index) {
            if (seats_[index].role != kNone && world.figure_of(entities_.at(index)) == kNone)
                visiting_.push(index);
        }
    }
    look_round();
}

}  // namespace gr
