// What one character knows of where things are. What it knows of their percept fields, and which it
// has `seen`, are among its facts.
#pragma once

#include "base/visitor.h"
#include "perceive/floorplan.h"
#include "program/program.h"
#include "space/journey.h"
#include "space/survey.h"

namespace gr {

/// What is remembered of one thing.
struct Memory {
    Value what;
    /// Those that are taking it in now.
    Senses senses = 0;
    /// Whether `figure` has ever been filled in.
    bool is_placed = false;
    /// This follows the fact `vanished`.
    bool has_vanished = false;
    /// Whether the latest news of it was only `direction`.
    bool is_only_heard = false;
    bool has_moved = false;
    space::Figure figure;
    space::Vec velocity;
    double direction = 0;
    /// When it was last sensed, if it no longer is.
    Time last = 0;
    /// Of its notices as they were last read, and the senses that read them.
    uint64_t print = 0;
    Senses readers = 0;

    bool is_there() const { return is_placed && !has_vanished; }
    bool is_in_the_way() const { return is_there() && figure.is_solid; }
    bool is_moving() const { return velocity != space::Vec{}; }
    Time age(Time now) const { return senses != 0 ? 0 : now - last; }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(what, senses, is_placed, has_vanished, is_only_heard, has_moved, figure, velocity,
                direction, last, print, readers);
    }
};

struct Perceiver {
    /// In order of their entities' bits.
    Array<Memory> memories;
    /// Its own body, as it last felt it.
    Memory self;
    /// Whether it has had its first look round.
    bool has_looked = false;
    /// The senses that the game sees to.
    Senses supplied = 0;

    space::KnownObstacles known;
    /// Obstacles that have ceased to be solid without its noticing.
    Array<Id> believed_solid;
    /// Made when it first uses a sense that is rendered.
    Lazy<Floorplan> floorplan;
    /// What its sets of senses and of obstacles are numbered by: see fit_to().
    uint64_t senses_print = 0;
    uint64_t layout = 0;

    /// A search that ran out of budget, and how many have.
    Lazy<space::Journey> journey;
    uint32_t journeys = 0;

    explicit Perceiver(Heap& heap) : memories(heap), known(heap), believed_solid(heap) {}

    /// Null if it is not remembered.
    Memory* find(Value what) {
        Memory* found = position_of(what);
        return found != memories.end() && found->what == what ? found : nullptr;
    }
    const Memory* find(Value what) const { return const_cast<Perceiver*>(this)->find(what); }
    Memory& find_or_add(Value what);
    void forget(Value what);

    void renumber_obstacles(std::span<const Id> renumbered, uint64_t new_layout);
    void note_obstacle(Id obstacle, bool is_solid_now);

    /// Whether one that has been loaded is possible.
    bool is_sound(Time now) const;
    /// Drops whatever was numbered by other senses or other scenery, and puts it in order.
    void fit_to(const Program& program, uint64_t new_layout, Time now);

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(memories, self, has_looked, supplied, known, believed_solid, senses_print, layout,
                floorplan, journey, journeys);
    }

private:
    Memory* position_of(Value what) {
        return std::ranges::lower_bound(memories, what.bits(), {},
                                        [](const Memory& each) { return each.what.bits(); });
    }
};

}  // namespace gr
