// Who is in a cast, and what is queued for them.
#include "cast/cast.h"

#include "base/visitor.h"

namespace gr {

Cast::Cast(Heap& heap, const Program& program, const Options& options)
    : entities_(heap),
      seats_(heap),
      named_(heap),
      departed_(heap),
      departed_index_(heap),
      inputs_(heap),
      due_(heap),
      alarms_(heap),
      visiting_(heap),
      seeds_{scramble(options.seed)},
      setting_{program, entities_, inputs_, options.beat, options.trace},
      outbox_(heap),
      thinker_(heap, setting_, outbox_) {}

Value Cast::add(Id kind, std::string_view name) {
    const Value who = entities_.add(kind, name);
    const Id index = Entities::index_of(who);
    if (index == seats_.size()) {
        seats_.push({Mind(seats_.heap())});
        named_.push(0);
        due_.make_room_for(index);
    }
    return who;
}

bool Cast::start(Value who, std::span<const std::optional<Value>> arguments) {
    const Id index = Entities::index_of(who);
    Random seeds = seeds_;
    seats_[index].mind.random = {seeds.next()};
    const Id role = program().kinds[entities_.kind_of(who)].role;
    if (!attend(index).create(role, now_, arguments)) {
        seats_[index].mind = Mind(seats_.heap());
        return false;
    }
    seeds_ = seeds;
    release(index);
    return true;
}

void Cast::remove(Value who) {
    const Id index = Entities::index_of(who);
    Seat& seat = seats_[index];
    free_inputs(seat, kNone);
    if (seat.mind.role != kNone) {
        departed_index_[departed_index_.find_or_add(0, who)].payload = departed_.size();
        departed_.push({who, std::move(seat.mind)});
    }
    seat = {Mind(seats_.heap())};
    named_[index] = 0;
    alarms_.set(index, kNever);
    departures_ |= Entities::bit_of(who);
    entities_.remove(who);
}

void Cast::take_back(Value who) {
    seat_of(who) = {Mind(seats_.heap())};
    entities_.take_back(who);
}

const Terms* Cast::terms_of(Value who) {
    const Mind& mind = entities_.exists(who)
                           ? mind_of(who)
                           : departed_[departed_index_[departed_index_.find(0, who)].payload].mind;
    return mind.knowledge ? &mind.knowledge->terms : nullptr;
}

void Cast::queue(Value who, Input input) {
    const Id index = Entities::index_of(who);
    input.time = std::max(input.time, now_);
    if (input.time == now_) {
        due_.add(index);
    } else if (input.time < alarms_.due(index)) {
        alarms_.set(index, input.time);
    }

    if (free_inputs_ == kNone) {
        free_inputs_ = inputs_.size();
        inputs_.push({});
    }
    const Id id = std::exchange(free_inputs_, inputs_[free_inputs_].next);
    // In order of time, and for one time in the order they came.
    Seat& seat = seats_[index];
    Id* link = &seat.first_input;
    if (seat.last_input != kNone && inputs_[seat.last_input].time <= input.time) {
        link = &inputs_[seat.last_input].next;
    }
    while (*link != kNone && inputs_[*link].time <= input.time) link = &inputs_[*link].next;
    input.next = std::exchange(*link, id);
    if (input.next == kNone) seat.last_input = id;
    inputs_[id] = input;
}

void Cast::free_inputs(Seat& seat, Id up_to) {
    while (seat.first_input != up_to) {
        const Id id = seat.first_input;
        seat.first_input = std::exchange(inputs_[id].next, free_inputs_);
        free_inputs_ = id;
    }
    if (up_to == kNone) seat.last_input = kNone;
}

uint64_t Cast::hash() {
    Visitor<Hashing> hashing;
    hashing(now_, seeds_.state, rounding_, entities_);
    for (Seat& seat : seats_) {
        if (seat.mind.role == kNone) continue;
        hashing.terms = seat.mind.knowledge ? &seat.mind.knowledge->terms : nullptr;
        hashing(seat.mind, seat.priority, seat.passed_over);
        for (Id id = seat.first_input; id != kNone; id = inputs_[id].next) hashing(inputs_[id]);
    }
    return hashing.hash;
}

}  // namespace gr
