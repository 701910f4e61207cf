// Who is in a cast, and what is queued for them.
#include "cast/cast.h"

#include "base/visitor.h"

namespace gr {

Cast::Cast(Heap& heap, const Program& program, const Options& options)
    : entities_(heap),
      seats_(heap),
      minds_(heap),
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
        seats_.push({});
        minds_.push(Mind(minds_.heap()));
        due_.make_room_for(index);
    }
    return who;
}

bool Cast::start(Value who, std::span<const std::optional<Value>> arguments) {
    const Id index = Entities::index_of(who);
    Random seeds = seeds_;
    minds_[index].random = {seeds.next()};
    const Id role = program().kinds[entities_.kind_of(who)].role;
    if (!attend(index).create(role, now_, arguments)) {
        minds_[index] = Mind(minds_.heap());
        return false;
    }
    seeds_ = seeds;
    seats_[index].role = role;
    release(index);
    return true;
}

void Cast::remove(Value who) {
    const Id index = Entities::index_of(who);
    Seat& seat = seats_[index];
    free_inputs(seat, kNone);
    if (seat.role != kNone) {
        departed_index_[departed_index_.find_or_add(0, who)].payload = departed_.size();
        departed_.push({who, std::move(minds_[index])});
    }
    seat = {};
    minds_[index] = Mind(minds_.heap());
    alarms_.set(index, kNever);
    departures_ |= Entities::bit_of(who);
    entities_.remove(who);
}

void Cast::take_back(Value who) {
    mind_of(who) = Mind(minds_.heap());
    entities_.take_back(who);
}

const Terms* Cast::terms_of(Value who) {
    const Mind& mind = entities_.exists(who)
                           ? mind_of(who)
                           : departed_[departed_index_[departed_index_.find(0, who)].payload].mind;
    return mind.knowledge ? &mind.knowledge->terms : nullptr;
}

void Cast::queue(Value who, const Input& input) {
    const Id index = Entities::index_of(who);
    const Time time = std::max(input.time, now_);
    if (time == now_) {
        due_.add(index);
    } else if (time < alarms_.due(index)) {
        alarms_.set(index, time);
    }

    if (free_inputs_ == kNone) {
        free_inputs_ = inputs_.size();
        inputs_.push({});
    }
    const Id id = std::exchange(free_inputs_, inputs_[free_inputs_].next);
    // In order of time, and for one time in the order they came.
    Seat& seat = seats_[index];
    Id* link = &seat.first_input;
    if (seat.last_input != kNone && inputs_[seat.last_input].time <= time)
        link = &inputs_[seat.last_input].next;
    while (*link != kNone && inputs_[*link].time <= time) link = &inputs_[*link].next;
    const Id next = std::exchange(*link, id);
    if (next == kNone) seat.last_input = id;
    inputs_[id] = {time, input.key, input.value, input.id, next, input.kind};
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
    hashing(now_, seeds_.state, rounding_, departures_, entities_);
    const auto hash_mind = [&](Mind& mind) {
        hashing.terms = mind.knowledge ? &mind.knowledge->terms : nullptr;
        hashing(mind);
    };
    // Until the next step, these still have actions to cancel.
    for (Departed& departed : departed_) {
        if (!departed.retired) hash_mind(departed.mind);
    }
    for (Id index = 0; index < entities_.index_limit(); ++index) {
        hashing.integer(hash_text(entities_.name_of(entities_.at(index))));
    }
    for (Id index = 0; index < seats_.size(); ++index) {
        Seat& seat = seats_[index];
        if (seat.role == kNone) continue;
        hash_mind(minds_[index]);
        hashing(seat.named, seat.priority, seat.passed_over);
        for (Id id = seat.first_input; id != kNone; id = inputs_[id].next) hashing(inputs_[id]);
    }
    return hashing.hash;
}

}  // namespace gr
