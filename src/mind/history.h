// What a traced mind keeps in order to say why. Nothing that it does depends on any of this, so it
// is saved but not hashed.
#pragma once

#include <array>

#include "mind/agenda.h"

namespace gr {

struct Happening {
    enum class Kind : uint8_t {
        // What began something. `step` is kNone where that was the game.
        Given,
        Spawned,
        Started,  // the starting goal `step`
        Went,     // by the `go to` that is `step`, from the state `name`
        Pursued,  // it was a step of `plan`
        Reacted,
        Event,
        Believed,
        Concluded,  // or with an unknown value, no longer
        Contradicted,
        Sensed,
        Assigned,
        Said,
        Won,        // it displaced something that then had to end
        Outscored,  // `name`, if anything, took the lead in a contest
        // How `step` ended. `value` is the reason for a failure.
        Succeeded,
        Failed,
        Exhausted,  // it was a goal with no plan left
        Dropped,
        // What came of `plan`, or of the condition of `step`.
        PlanFailed,  // at `step`, if that took no time
        Chosen,      // with the utility `value`, if it has one
        CoolingDown,
        Rated,    // likewise, which is unknown if it could not be worked out
        Blended,  // `value` is the row chosen, and `key` the first objective's favourite
        True,
        False,  // `name` is the clause, `key` the left side of a comparison, and `value` its value
    };

    Time time = 0;
    /// With `key`, which has `arity` parts, what it was about.
    Value name;
    Value key;
    Value value;
    Id step = kNone;
    Id plan = kNone;
    /// An earlier happening. Links are weak: one far enough back is forgotten.
    Id cause = kNone;
    Kind kind = Kind::Given;
    uint8_t arity = 0;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(kind, time, name, key, value, Reference{Referent::Step, step},
                Reference{Referent::Plan, plan}, cause, arity);
    }
};

/// It is bounded by the size of the role and of the goal tree, however long the mind lives.
struct History {
    /// How far back a chain of causes is followed.
    static constexpr uint32_t kLongestChain = 24;
    static constexpr uint32_t kMostBeliefs = 256;

    enum Topic : Id { OfStep, OfPlan };

    struct Origin {
        Time since = 0;
        /// For a top-level node, or a reaction's run.
        Id cause = kNone;

        template <typename Visitor>
        void visit(Visitor& visitor) {
            visitor(since, cause);
        }
    };

    Array<Happening> happenings;
    /// By node. One that began before tracing did has a time of kNever, or no entry.
    Array<Origin> origins;
    /// The latest happening to each step and plan.
    Table<Id> latest;
    /// What led to each of the beliefs that its own steps gave it last, by belief_key(), oldest
    /// first.
    Table<Id> beliefs;
    /// Events raised but not delivered, and firings whose runs have not begun.
    Array<Id> awaited;
    /// Those of the present moment, which may be why a reaction fires.
    Array<Id> changes;
    /// Whether those were perceived for the moment that is about to open.
    bool has_fresh_changes = false;
    Id last_line = kNone;
    uint32_t tidy_above = 0;

    explicit History(Heap& heap)
        : happenings(heap),
          origins(heap),
          latest(heap),
          beliefs(heap),
          awaited(heap),
          changes(heap) {}

    Origin origin_of(NodeId id) const { return id < origins.size() ? origins[id] : Origin{kNever}; }
    /// kNone if nothing is remembered.
    Id latest_of(Topic topic, Id subject) const {
        const Id row = latest.find(topic, Value::index(subject));
        return row == kNone ? kNone : latest[row].payload;
    }
    static Value belief_key(Terms& terms, Symbol fact, Value key) {
        return terms.make(TermKind::List, std::array{Value::symbol(fact), key});
    }
    /// Forgets the happenings that nothing leads to. The rest get new ids.
    void tidy(const Array<Node>& nodes);

    /// Gives `visit` each id of a happening that is held outside them, which may be kNone.
    template <typename Visit>
    void for_each_root(Visit visit) {
        for (Origin& origin : origins) visit(origin.cause);
        latest.for_each([&](Id row) { visit(latest[row].payload); });
        beliefs.for_each([&](Id row) { visit(beliefs[row].payload); });
        for (Id& id : awaited) visit(id);
        for (Id& id : changes) visit(id);
        visit(last_line);
    }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(happenings, origins, awaited, changes, has_fresh_changes, last_line, tidy_above);
        latest.visit(visitor, [&](auto& row) { visit_about(visitor, row, OfPlan, OfPlan); });
        beliefs.visit(visitor, [&](auto& row) {
            row.relation = 0;
            visitor(row.key, row.payload);
        });
    }
};

}  // namespace gr
