// The parts of a mind that only some behaviour needs.
#pragma once

#include "base/table.h"
#include "mind/contest.h"

namespace gr {

struct Timer {
    /// Timers due at one moment fire in this order, so that finishing just in time is in time.
    enum class Kind : uint8_t { Recheck, Duration, Restart, Deadline, Thought };

    /// While it is paused, how long it has left.
    Time due = 0;
    NodeId node = kNoNode;
    Kind kind = Kind::Recheck;
    bool paused = false;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(due, node, kind, paused);
    }
};

/// Something that a node remembers until it ends.
struct Note {
    enum class Kind : uint8_t {
        FailedPlan,   // `id`
        Reason,       // `value` is why it, or its last plan, failed
        WatchSensor,  // its conditions hold the sensor row `id`
        StepSensor,   // its next step does
        AheadSensor,  // looking past its end does
        Dice,         // `number` is the random state that a starved step is to be tried with again
        Clock,        // the held condition `id` has been true for the key `value` since `number`
        Matched,      // `value` lists the keys that a reaction's condition is true for
        Firing,       // a reaction is yet to run for the key `value`
        Missed,       // the event `id`, with the key `value`, came while it was undecided
        Search,       // it has begun to search, and set aside its perceiver's journey number `id`
        Began,        // it is a deed that began at `number`; `value` lists those done as its steps
    };

    NodeId node = kNoNode;
    Kind kind = Kind::FailedPlan;
    Id id = kNone;
    Value value;
    int64_t number = 0;
    /// Used only within one review.
    bool confirmed = false;

    bool holds_sensor() const { return kind >= Kind::WatchSensor && kind <= Kind::AheadSensor; }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(node, kind, value, number);
        if (kind == Kind::FailedPlan) return visitor(Reference{Referent::Plan, id});
        kind == Kind::Missed ? visitor(Reference{Referent::Relation, id}) : visitor(id);
    }
};

struct Sensor {
    /// For a claim: true while it is granted, and until then the time that it was made.
    Value value;
    /// How many notes hold it on.
    uint32_t holders = 0;
    bool answered = false;
    bool switched_on = false;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(value, holders, answered, switched_on);
    }
};

struct Occurrence {
    Id event = kNone;
    Value key;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(Reference{Referent::Relation, event}, key);
    }
};

/// An action announced as the one to follow `after`.
struct Forecast {
    Ticket ticket = 0;
    Ticket after = 0;
    Id step = kNone;
    Value key;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(ticket, after, Reference{Referent::Step, step}, key);
    }
};

/// What is remembered about a step or plan from one run to the next.
enum class Memo : uint8_t {
    StepReadyAt,
    PlanReadyAt,
    /// For an option of a shuffled choice, the round that it was last used in.
    UsedInRound,
    Round,
    /// How many steps after the choice it is.
    LastOption,
    RanAway,
    /// Of an assertion.
    Violations,
};

/// A row of a table whose key is the id of a step or a plan.
template <typename Visitor, typename Row>
void visit_about(Visitor& visitor, Row& row, Id plan_relation, Id last_relation) {
    visitor(row.relation, row.payload);
    Id subject = row.key.id();
    visitor(Reference{row.relation == plan_relation ? Referent::Plan : Referent::Step, subject});
    if constexpr (Visitor::kReads) {
        row.key = Value::index(subject);
        if (row.relation > last_relation) visitor.fail();
    }
}

struct Agenda {
    Array<Timer> timers;
    /// When the first timer is due.
    Time alarm = kNever;
    Array<Note> notes;
    Table<Sensor> sensors;
    bool sensors_changed = false;
    Table<int64_t> memos;
    Array<Occurrence> raised;
    /// Displaced nodes and queued actions, longest waiting first.
    Array<NodeId> waiting;
    Array<Ticket> nearly_done;
    Array<Forecast> forecasts;
    Array<Standing> standings;
    /// The serial number of the latest.
    uint32_t episodes = 0;

    explicit Agenda(Heap& heap)
        : timers(heap),
          notes(heap),
          sensors(heap),
          memos(heap),
          raised(heap),
          waiting(heap),
          nearly_done(heap),
          forecasts(heap),
          standings(heap) {}

    void reset_alarm() {
        alarm = kNever;
        for (const Timer& timer : timers) {
            if (!timer.paused) alarm = std::min(alarm, timer.due);
        }
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(timers, alarm, notes, sensors_changed, raised, waiting, nearly_done, forecasts,
                standings, episodes);
        sensors.visit_ids(visitor);
        sensors.visit(visitor, [&](auto& row) {
            visitor(Reference{Referent::Relation, row.relation}, row.key, row.payload);
        });
        memos.visit(visitor, [&](auto& row) {
            visit_about(visitor, row, static_cast<Id>(Memo::PlanReadyAt),
                        static_cast<Id>(Memo::Violations));
        });
    }
};

}  // namespace gr
