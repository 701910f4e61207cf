// What goes into a mind and what comes out. Their values refer to that mind's terms.
#pragma once

#include <optional>
#include <span>

#include "base/array.h"
#include "base/value.h"
#include "greenroom/greenroom.h"
#include "mind/node.h"

namespace gr {

struct Input {
    enum class Kind : uint8_t {
        Event,    // `value` is who sent it, if a character did
        Fact,     // an unknown value forgets it
        Hearsay,  // a fact: `value` lists its value and who said so
        Sensor,
        Variable,
        AddGoal,  // `value` lists its priority and importance
        DropGoal,
        Departures,  // entities that it may have named have been despawned
        TakeOver,
        Release,
        // Reports, for which `id` is a ticket.
        Started,
        NearlyDone,
        Done,
        Failed,
    };

    Time time = 0;
    Value key;
    Value value;
    Id id = kNone;
    /// The same mind's next input.
    Id next = kNone;
    Kind kind = Kind::Event;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(kind, time, key, value);
        if (kind > Kind::DropGoal) return visitor(id);
        visitor(Reference{kind >= Kind::AddGoal    ? Referent::Goal
                          : kind == Kind::Variable ? Referent::Variable
                                                   : Referent::Relation,
                          id});
    }
};

struct Output {
    gr_name name = 0;
    Id place = kNone;
    Ticket ticket = 0;
    Ticket after = 0;
    Rank priority = 0;
    Rank importance = 0;
    /// Where its arguments are among the outbox's values. Its value or text follows them.
    uint32_t first_value = 0;
    gr_output_kind kind : 8 = GR_OUTPUT_LINE;
    uint8_t count = 0;
    uint8_t depth = 0;
    /// Whether its values have been copied out of its mind, into the terms of a Backlog.
    bool detached = false;
    Time time = 0;
    Value who;
};

/// What a mind has for the cast itself: an event for another, or with nobody to go to, word that
/// its claims have changed.
struct Post {
    Time time = 0;
    Value from;
    Value to;
    Id event = kNone;
    /// Where the event's key is among the outbox's values.
    uint32_t key = 0;
};

struct Outbox {
    Array<Output> outputs;
    Array<Value> values;
    Array<Post> posts;

    explicit Outbox(Heap& heap) : outputs(heap), values(heap), posts(heap) {}

    /// Growing a little at a time would leave a trail of large holes in the heap.
    void expect(uint32_t more) {
        outputs.reserve(size_t{outputs.size()} + more);
        values.reserve(values.size() + size_t{3} * more);
    }

    /// The rest is for the caller to fill in.
    Output& add(std::span<const Value> arguments, Value value) {
        const uint32_t first = values.size();
        Value* slot = values.extend(arguments.size() + 1);
        for (const Value argument : arguments) *slot++ = argument;
        *slot = value;
        return *new (outputs.extend(1))
            Output{.first_value = first, .count = static_cast<uint8_t>(arguments.size())};
    }

    std::span<const Value> arguments(const Output& output) const {
        return {values.data() + output.first_value, output.count};
    }
    Value value(const Output& output) const { return values[output.first_value + output.count]; }
};

/// The one way in which a mind calls out: for a sensor's first value.
class Probe {
public:
    /// Empty if the value will come as an input. Calls on one lane never overlap.
    virtual std::optional<Value> read(uint32_t lane, Value who, Id sensor, Value key) = 0;
    /// The lanes have all finished. A mind that thinks again in this step may be on another.
    virtual void join_lanes() {}

protected:
    ~Probe() = default;
};

}  // namespace gr
