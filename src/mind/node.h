#pragma once

#include <cstdint>

#include "base/visitor.h"
#include "program/code.h"
#include "program/steps.h"

namespace gr {

using NodeId = uint16_t;
inline constexpr NodeId kNoNode = UINT16_MAX;

using Ticket = uint32_t;

/// Priority or importance, in thousandths.
using Rank = int32_t;
inline constexpr double kRankScale = 1000;

enum class Phase : uint8_t {
    Free,
    Fresh,     // in the tree, with its success test live, but not begun
    Entering,  // a goal about to choose a plan, or an action about to be sent
    Running,
    Queued,      // an action that has won its channels, behind a committed one
    Acting,      // an action that the host is performing
    Resting,     // persistent, and between two runs
    EndingPlan,  // cleaning up after a failed plan, to choose another
    Ending,      // cleaning up, to leave the tree
};

enum class Outcome : uint8_t { Succeeded, Failed, Dropped, Restarted };

/// One step in progress. Hap's tree alternates goals and plans; here a goal's node also holds its
/// plan and the place reached in it, and only steps that take time get nodes at all.
struct Node {
    enum Flag : uint32_t {
        Runnable = 1 << 0,  // has work to do, once it is not frozen
        InQueue = 1 << 1,
        Stale = 1 << 2,  // something that its conditions read has changed
        StaleBelow = 1 << 3,
        Undecided = 1 << 4,  // one of its conditions is waiting for a sensor
        Starved = 1 << 5,    // its next step is

        Begun = 1 << 6,
        Timed = 1 << 7,  // its time limits have been set
        FixedArguments = 1 << 8,
        OwnsFrame = 1 << 9,
        HasNotes = 1 << 10,
        HasTimers = 1 << 11,

        Holding = 1 << 12,      // has won its conflicts
        Displaced = 1 << 13,    // has lost one, and waits to try again
        Frozen = 1 << 14,       // is displaced, or beneath a node that is
        Interrupted = 1 << 15,  // was displaced after it had got going
        Yielding = 1 << 16,     // is to act on its `on suspend`
        Bereft = 1 << 17,       // is to fail, since it names an entity that is gone
        Orphan = 1 << 18,       // a committed action that its plan has left behind

        Closing = 1 << 19,  // is dropping its children
        CleanedUp = 1 << 20,
        Spent = 1 << 21,      // a `when` that has fired, or an `eventually` that is decided
        Faulty = 1 << 22,     // a reaction whose condition is in error
        Culled = 1 << 23,     // is to fail, as one of a swarm
        Outranked = 1 << 24,  // its line of work has lost a channel to one that queued behind it

        Commanded = 1 << 25,  // a top-level goal that is the player's, and not its own

        Benched = 1 << 26,  // is frozen until it wins its contest again
        Sampled = 1 << 27,  // its conditions read something that is moving

        Asserting = 1 << 28,  // an assertion, which is runnable while it is about to be violated
        Lapsed = 1 << 29,     // an `always` that has been violated, and has not held since

        // Set only while a save is being fitted to edited scripts.
        Outdated = 1 << 30,       // is to be dropped
        PlanOutdated = 1U << 31,  // is to choose again
    };

    Reads reads = 0;
    Id step = kNone;
    /// The next step of its body. An action has no body, and keeps its ticket here.
    Id cursor = kNone;
    Id plan = kNone;
    Rank priority = 0;
    Rank importance = 0;
    uint32_t flags = 0;

    NodeId parent = kNoNode;
    NodeId first_child = kNoNode;
    NodeId next_sibling = kNoNode;
    NodeId next_ready = kNoNode;
    /// The names that its own step can see, among the mind's cells.
    Slot frame = 0;
    /// A goal's or action's arguments, followed by the names of a goal's plan.
    Slot own_frame = kNoSlot;

    StepKind kind = StepKind::Wait;
    Phase phase = Phase::Free;
    Outcome outcome = Outcome::Succeeded;
    uint8_t depth = 0;

    /// Whether it has any of these flags.
    bool has(uint32_t wanted) const { return (flags & wanted) != 0; }
    void set(uint32_t wanted) { flags |= wanted; }
    void clear(uint32_t unwanted) { flags &= ~unwanted; }

    Ticket ticket() const { return cursor; }
    Slot body_frame() const { return kind == StepKind::Goal ? own_frame : frame; }
    bool is_live() const { return phase != Phase::Free && phase != Phase::Ending; }

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(phase, next_sibling);
        if (phase == Phase::Free) return;
        visitor(kind, outcome, depth, reads, Reference{Referent::Step, step},
                Reference{Referent::Plan, plan}, priority, importance, flags, parent, first_child,
                next_ready, frame, own_frame);
        kind == StepKind::Action ? visitor(cursor) : visitor(Reference{Referent::Step, cursor});
    }
};

static_assert(sizeof(Node) == 48, "nodes are most of a small mind");

}  // namespace gr
