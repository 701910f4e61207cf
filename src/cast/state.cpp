// A cast's state as a whole: hashing it, and handing it to and from a save.
#include "cast/cast.h"

#include "perceive/surroundings.h"

namespace gr {

uint64_t Cast::hash_of_minds() {
    uint64_t minds = 0;
    for (Id index = 0; index < entities_.index_limit(); ++index) {
        if (seats_[index].role != kNone) minds += hash_of_mind(index);
    }
    return minds;
}

uint64_t Cast::hash_of_mind(Id index) {
    Visitor<Hashing> hashing;
    hashing.terms = minds_[index].terms();
    hashing(index, character(entities_.at(index)));
    if (surroundings_) hashing(surroundings_->perceivers[index]);
    return scramble(hashing.hash);
}

uint64_t Cast::hash_with(uint64_t minds) {
    Visitor<Hashing> hashing;
    hashing(*this, minds);
    for (Id index = 0; index < entities_.index_limit(); ++index) {
        if (seats_[index].role == kNone) hashing(minds_[index].last_ticket);
    }
    if (surroundings_) {
        World& world = surroundings_->world;
        hashing.terms = &world.notices.terms();
        hashing(world, world.notices.published);
    }
    // Neither what the game has read nor whether it is tracing may make a difference, nor the order
    // in which troupes were heard from.
    uint64_t waiting = 0;
    for (Output& output : std::span(backlog_.outbox.outputs).subspan(backlog_.unread)) {
        if (output.kind <= GR_OUTPUT_ERROR)
            waiting += hash_of_output(backlog_.outbox, output, backlog_.terms);
    }
    return combine(hashing.hash, waiting);
}

Character Cast::character(Value who) {
    const Id index = Entities::index_of(who);
    listed_inputs_.clear();
    for (Id id = seats_[index].first_input; id != kNone; id = inputs_[id].next)
        listed_inputs_.push(inputs_[id]);
    return {minds_[index], seats_[index], listed_inputs_,
            setting_.trace ? &histories_[index] : nullptr,
            surroundings_ ? &surroundings_->perceivers[index] : nullptr};
}

void Cast::install(Value who, const Character& loaded) {
    const Id index = Entities::index_of(who);
    Mind& mind = minds_[index] = std::move(loaded.mind);
    for (const Node& node : mind.nodes) mind.watched |= node.reads;
    if (setting_.trace && loaded.history) histories_[index] = std::move(*loaded.history);
    if (surroundings_) {
        surroundings_->perceivers[index] = std::move(*loaded.perceiver);
        add_perceiver(index);
    }

    Seat& seat = seats_[index] = loaded.seat;
    seat.role = mind.role;
    entities_.set_has_mind(index, true);
    if (program().has_backstage && mind.agenda) claims_.concern(index);
    for (const Input& input : loaded.inputs) {
        const Id id = add_input(input);
        inputs_[id].next = kNone;
        (seat.last_input == kNone ? seat.first_input : inputs_[seat.last_input].next) = id;
        seat.last_input = id;
    }
    attend(index);
    release(index);
}

bool Cast::seat_entities() {
    if (now_ < 0 || now_ > kLongestTime || setting_.beat <= 0 || setting_.beat > kLongestTime ||
        !entities_.is_sound()) {
        return false;
    }
    while (seats_.size() < entities_.index_limit()) add_seat();
    return true;
}

}  // namespace gr
