#pragma once

#include "mind/history.h"
#include "mind/mind.h"

namespace gr {

/// The first thing in a condition that is not so.
struct Objection {
    /// Null if the condition holds, or has no clauses.
    const Clause* clause = nullptr;
    /// Of the clause's subject, if it has one.
    Value value;
    /// Whether it only cannot be told, for want of a sensor.
    bool undecided = false;
};

/// Writes a mind's history as the thinker tells it what is happening. It is false, and must not be
/// told anything, while there is no history to write. Its calls are marked cold, which keeps them
/// out of the way of a cast that is not tracing.
class Chronicler {
public:
    explicit Chronicler(const Program& program) : program_(program) {}

    void attend(Mind* mind, History* history) {
        history_ = history;
        if (history) [[unlikely]]
            begin_visit(mind);
    }
    History* history() const { return history_; }
    explicit operator bool() const { return history_ != nullptr; }

    [[gnu::cold]] void open_moment();
    /// Says who does what follows: a node at a step that takes no time, or with kNoNode, the game.
    void performing(NodeId id, Id step) {
        doer_ = id;
        deed_ = step;
        blamed_ = kNone;
    }

    // Each of these gives the cause of the next top-level node or reaction's run to be added.
    [[gnu::cold]] void spawning();
    void starting() { cause_ = kNone; }
    void orphaning(NodeId id) { cause_ = context_of(id); }
    [[gnu::cold]] void running(NodeId reaction, Value key);

    [[gnu::cold]] void added(NodeId id);
    [[gnu::cold]] void began(NodeId id);
    [[gnu::cold]] void ended(NodeId id, Outcome outcome, Value why);
    [[gnu::cold]] void plan_failed(NodeId id, Value why);
    /// Whatever ends or fails next does so because of this step's ending, or with kNone, of
    /// nothing.
    void blame(Id step) { blamed_ = history_->latest_of(History::OfStep, step); }
    void exhausted() { exhausted_ = true; }

    [[gnu::cold]] void weighed(Id plan, Happening::Kind found, Objection objection = {});
    [[gnu::cold]] void rated(Id plan, Value utility);
    [[gnu::cold]] void chose(Id plan, double utility);
    [[gnu::cold]] void blended(Id step, std::span<const Value> best,
                               std::span<const Value> favourite);
    [[gnu::cold]] void went(Id machine, Id from);
    [[gnu::cold]] void branched(Id step, Objection objection);
    /// A watched condition is about to end a step, or a plan if there is one.
    [[gnu::cold]] void judged(NodeId id, Id plan, Objection objection);
    /// A reaction has seen the event being delivered, and has not fired.
    [[gnu::cold]] void declined(NodeId reaction, Objection objection);
    [[gnu::cold]] void won(NodeId winner);
    [[gnu::cold]] void outscored(Value leader);
    /// What ends next does so because of the latest winner.
    void yielding() { blamed_ = winner_; }

    [[gnu::cold]] void changed(Happening::Kind kind, const Signature& subject, Value key,
                               Value value);
    [[gnu::cold]] void believed(const Signature& fact, Value key, Value value);
    [[gnu::cold]] void reasoned(Happening::Kind kind, const Signature& fact, Value key,
                                Value value);
    [[gnu::cold]] void said(Value text);
    [[gnu::cold]] void raised(Id event, Value key, Value sender = {});
    /// The event is about the goal of this step.
    [[gnu::cold]] void reflected(Id step, Id event, Value key);
    /// With kNone, the delivery is over.
    [[gnu::cold]] void delivering(Id event, Value key, bool from_outside, Value sender = {});
    [[gnu::cold]] void fired(NodeId reaction, Value key);

private:
    [[gnu::cold]] void begin_visit(Mind* mind);
    Id add(Happening happening);
    void note(History::Topic topic, Id subject, Id happening);
    Happening about(Happening::Kind kind, NodeId id);
    Happening finding(Objection objection) const;
    /// The goals around a node, and then what began the outermost.
    Id context_of(NodeId id, uint32_t room = History::kLongestChain);
    Id deed(Happening happening);
    void await(Id happening);
    Id take_awaited(Happening::Kind kind, Id step, Value name, Value key);
    /// What has just made this condition of a node's true.
    Id trigger_of(NodeId id, Id routine);
    bool is_watching(NodeId id, Id routine, const Happening& change) const;

    const Program& program_;
    History* history_ = nullptr;
    Mind* mind_ = nullptr;
    NodeId doer_ = kNoNode;
    Id deed_ = kNone;
    Id cause_ = kNone;
    Id blamed_ = kNone;
    Id event_ = kNone;
    Id winner_ = kNone;
    bool exhausted_ = false;
};

}  // namespace gr
