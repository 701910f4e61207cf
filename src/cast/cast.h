#pragma once

#include "cast/alarms.h"
#include "cast/id_set.h"
#include "mind/thinker.h"

namespace gr {

/// The characters of one world. It trusts its caller: the C API checks ids and types.
class Cast {
public:
    struct Options {
        uint64_t seed = 0;
        Time beat = 100 * kMillisecond;
        bool trace = false;
    };

    Cast(Heap& heap, const Program& program, const Options& options);

    const Program& program() const { return setting_.program; }
    const Entities& entities() const { return entities_; }
    Time now() const { return now_; }
    const gr_statistics& statistics() const { return statistics_; }
    uint64_t hash();
    void set_probe(Probe* probe) { setting_.probe = probe; }

    // cast.cpp
    /// The entity has no mind until start() gives it one, but its terms can already be made.
    Value add(Id kind, std::string_view name);
    /// On failure the entity is still without a mind, and the thinker's evaluator has the fault.
    bool start(Value who, std::span<const std::optional<Value>> arguments);
    void remove(Value who);
    /// Undoes the latest add(), of an entity that nobody has been told of.
    void take_back(Value who);
    Mind& mind_of(Value who) { return minds_[Entities::index_of(who)]; }
    /// kNone if it has no mind.
    Id role_of(Value who) { return seat_of(who).role; }
    /// Null if it has none. Works for whoever made the latest step's outputs, even if now gone.
    const Terms* terms_of(Value who);
    void set_priority(Value who, uint16_t priority) { seat_of(who).priority = priority; }
    void queue(Value who, const Input& input);

    // step.cpp
    /// A budget of zero is no limit.
    void step(Time elapsed, uint64_t budget);
    /// The parts that step() is made of. Between the first and last, each mind is attended to,
    /// lived with and released.
    void begin_step(Time elapsed);
    Thinker& attend(Id index);
    void release(Id index);
    void end_step();
    /// When a mind next has something to do.
    Time next_activity() const { return due_.empty() ? alarms_.earliest() : now_; }

    Outbox& outbox() { return outbox_; }
    Thinker& thinker() { return thinker_; }

private:
    /// What queueing an input needs, kept apart from the mind so that a crowd's fit in the cache.
    struct Seat {
        /// The entities that its mind has named.
        uint64_t named = 0;
        Id role = kNone;
        Id first_input = kNone;
        Id last_input = kNone;
        uint16_t priority = 1;
        /// Steps in a row in which it had work and none of the budget.
        uint16_t passed_over = 0;
    };

    /// A despawned mind. It stays for one step, to cancel its actions, and until the next so that
    /// those outputs can be read.
    struct Departed {
        Value who;
        Mind mind;
        bool retired = false;
    };

    Seat& seat_of(Value who) { return seats_[Entities::index_of(who)]; }
    void free_inputs(Seat& seat, Id up_to);
    void see_off_the_departed();
    void live_within(uint64_t budget, Time from);

    Entities entities_;
    Array<Seat> seats_;
    Array<Mind> minds_;
    uint64_t departures_ = 0;
    Array<Departed> departed_;
    Table<Id> departed_index_;

    Array<Input> inputs_;
    Id free_inputs_ = kNone;
    IdSet due_;
    Alarms alarms_;
    Array<Id> visiting_;

    Time now_ = 0;
    Random seeds_;
    uint64_t rounding_ = 0;
    gr_statistics statistics_{};
    uint64_t work_before_ = 0;

    Setting setting_;
    Outbox outbox_;
    Thinker thinker_;
};

}  // namespace gr
