#pragma once

#include <optional>

#include "cast/cast.h"

namespace gr {

/// Whether a place is in the library that scenes are written out in terms of.
bool is_backstage(const Program& program, Id place);

/// Reads one character's mind between steps, and has the words for what is there. It changes
/// nothing but the terms.
class Phrasebook {
public:
    Phrasebook(const Phrasebook&) = delete;
    Phrasebook& operator=(const Phrasebook&) = delete;

protected:
    /// What a wait inside one of the library's goals is for. In `meaning`, a digit is that
    /// argument.
    struct SceneWait {
        std::string_view meaning;
        std::span<const Value> arguments;
        Id place = kNone;
    };

    /// Each `write` adds to `out`, which is kept.
    Phrasebook(Heap& heap, Cast& cast, Value who, TextBuilder& out);
    ~Phrasebook() = default;

    virtual bool is_starting_a_sentence() const { return false; }
    /// Is told of each call that is written.
    virtual void mention(Symbol /*name*/, std::span<const Value> /*arguments*/) {}

    TextBuilder& out() { return out_; }
    const Node& node(NodeId id) const { return mind_.nodes[id]; }
    const Step& step_of(NodeId id) const { return program_.steps[node(id).step]; }
    const Annotations& annotations_of(const Step& step) const {
        return program_.annotations[step.annotations];
    }
    const Competitor& competitor_of(const Standing& standing) const {
        return program_.contests[step_of(standing.contest).target][standing.competitor];
    }
    template <typename Visit>
    void for_each_node(Visit visit) const {
        for (uint32_t id = 0; id < mind_.nodes.size(); ++id) {
            if (mind_.nodes[id].phase != Phase::Free) visit(static_cast<NodeId>(id));
        }
    }
    /// Null if nothing is remembered.
    const Happening* recall(Id id) const {
        return id == kNone ? nullptr : &history_.happenings[id];
    }
    const Happening* latest(History::Topic topic, Id subject) const {
        return recall(history_.latest_of(topic, subject));
    }

    // phrasebook.cpp
    bool is_state(Id step) const;
    /// kNever if it has no such timer, or that is paused.
    Time due_of(NodeId id, Timer::Kind kind) const;
    /// Its row among the sensors, or kNone.
    Id claim_awaited_by(NodeId id) const;
    /// The nearest node at or above this one that has given way, or kNoNode.
    NodeId loser_at(NodeId id) const;
    /// For one that has lost a conflict. kNoNode if nothing is in its way any more.
    NodeId winner_over(NodeId loser);
    uint64_t channels_of(NodeId id) const;
    /// The first that they both need, or zero.
    Symbol channel_between(NodeId a, NodeId b) const;
    TextBuilder& write(Value value);
    TextBuilder& write_figure(double number);
    TextBuilder& write_call(Value name, std::span<const Value> arguments, bool known);
    TextBuilder& write_unnamed(StepKind kind);
    TextBuilder& write_call(NodeId id);
    TextBuilder& write_call(const Happening& happening);
    TextBuilder& write_time(std::string_view before, Time time);
    TextBuilder& write_since(NodeId id);
    TextBuilder& write_clauses(Id routine);
    TextBuilder& write_condition(Id routine);
    TextBuilder& write_sensor(Id row);
    TextBuilder& write_plan(Id plan);
    TextBuilder& write_falsehood(const Happening& finding);
    TextBuilder& write_objection(const Objection& objection);
    TextBuilder& write_reason(Value why);

    // choice_phrases.cpp
    /// What a step of a goal's plan has chosen, if it is a blend that has run. Otherwise null.
    const Happening* blend_of(NodeId goal, Id step) const;
    /// Such as "leads, with 2" or "is out, since no plan applies".
    void write_standing(const Entrant& entrant, const Entrant* leader, double inhibition);
    bool write_for(const Entrant& entrant, const Competitor& competitor, Symbol text);
    void write_score(const Entrant& entrant, const Competitor& competitor);

    // explain_scenes.cpp
    bool is_backstage(Id place) const { return gr::is_backstage(program_, place); }
    bool is_backstage(const Happening& happening) const;
    /// Whether a node is one of the goals that scenes are written out as, or a step of one.
    bool is_backstage_node(NodeId id) const;
    bool is_part(Value name) const;
    bool is_worth_telling(NodeId leaf) const;
    std::optional<SceneWait> scene_wait_at(NodeId id) const;
    TextBuilder& write_part(Symbol name);
    TextBuilder& write_scene_wait(const SceneWait& wait);

    // NOLINTBEGIN(readability-identifier-naming): these are as private to its heirs as their own.
    Heap& heap_;
    Cast& cast_;
    const Program& program_;
    const Entities& entities_;
    Time now_;
    Value who_;
    Mind& mind_;
    History no_history_;
    const History& history_;
    bool is_traced_;
    Thinker& thinker_;
    // NOLINTEND(readability-identifier-naming)

private:
    TextBuilder& out_;
    Array<Value> parts_;
};

}  // namespace gr
