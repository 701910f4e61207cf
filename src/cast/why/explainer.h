#pragma once

#include "cast/why/answer.h"
#include "cast/why/gates.h"

namespace gr {

/// Answers one `why` about one character, from its goal tree and, if it is traced, its history.
class Explainer {
public:
    Explainer(Heap& heap, Cast& cast, Value who, Answer& answer);

    // explain_present.cpp
    void explain_everything();
    /// The role has a goal, or the program an action, of that name.
    void explain(Symbol name);

    // explain_beliefs.cpp
    void explain_fact(Id relation, Key key);
    void explain_facts(Id relation);

private:
    static constexpr uint32_t kMostReasons = 200;
    const Node& node(NodeId id) const { return mind_.nodes[id]; }
    const Step& step_of(NodeId id) const { return program_.steps[node(id).step]; }
    const Annotations& annotations_of(const Step& step) const {
        return program_.annotations[step.annotations];
    }
    template <typename Visit>
    void for_each_node(Visit visit) const {
        for (uint32_t id = 0; id < mind_.nodes.size(); ++id) {
            if (mind_.nodes[id].phase != Phase::Free) visit(static_cast<NodeId>(id));
        }
    }
    bool calls(const Step& step, Symbol name) const {
        return step.kind <= StepKind::Action && program_.signature_of(step).name == name;
    }
    /// Null if nothing is remembered.
    const Happening* recall(Id id) const {
        return id == kNone ? nullptr : &history_.happenings[id];
    }
    const Happening* latest(History::Topic topic, Id subject) const {
        return recall(history_.latest_of(topic, subject));
    }

    // phrases.cpp. All but the first two add to the sentence being written.
    TextBuilder& begin(gr_reason_kind kind, uint32_t depth, Id place, Time time = kNever);
    TextBuilder& begin(gr_reason_kind kind, uint32_t depth, const Happening& happening);
    TextBuilder& out() { return answer_.sentence(); }
    TextBuilder& write(Value value);
    TextBuilder& write_call(Value name, std::span<const Value> arguments, bool known);
    TextBuilder& write_unnamed(StepKind kind);
    TextBuilder& write_call(NodeId id);
    TextBuilder& write_call(const Happening& happening);
    TextBuilder& write_time(std::string_view before, Time time);
    TextBuilder& write_since(NodeId id);
    TextBuilder& write_condition(Id routine);
    TextBuilder& write_plan(Id plan);
    TextBuilder& write_falsehood(const Happening& finding);
    TextBuilder& write_objection(const Objection& objection);
    TextBuilder& write_reason(Value why);

    // explain_present.cpp
    void tell_state(NodeId id, uint32_t depth);
    void tell_wait(NodeId id, uint32_t depth);
    /// Returns false if the node is not waiting for a claim.
    bool tell_claim(NodeId id);
    void tell_suspension(NodeId id, uint32_t depth);
    void tell_conflict(NodeId loser, NodeId winner, uint32_t depth);
    void tell_purpose(NodeId id, uint32_t depth);
    void tell_last_wait(NodeId goal, uint32_t depth);
    bool is_held_up(NodeId id) const;

    // explain_past.cpp
    void tell_causes(Id first, uint32_t depth);
    void tell_cause(const Happening& cause, uint32_t depth);
    void tell_ending(const Happening& ending, uint32_t depth);
    void tell_what_led_to(const Happening& ending, uint32_t depth);
    void tell_plans(const Happening& ending, uint32_t depth);
    bool tell_verdict(const Happening& verdict, uint32_t depth);

    // explain_scenes.cpp. Each that tells returns whether it has dealt with the matter.
    bool is_backstage(Id place) const;
    bool is_backstage(const Happening& happening) const;
    /// Whether a node is one of the goals that scenes are written out as, or a step of one.
    bool is_backstage_node(NodeId id) const;
    bool is_part(Value name) const;
    bool is_worth_telling(NodeId leaf) const;
    TextBuilder& write_part(Symbol name);
    bool tell_backstage_wait(NodeId id, uint32_t depth);
    bool tell_backstage_cause(const Happening& cause, uint32_t depth);
    bool tell_backstage_ending(const Happening& ending, uint32_t depth);
    /// The wait for the cue of the turn that a step is in, or kNoNode.
    NodeId cue_for(Id site) const;

    // explain_choices.cpp
    bool is_state(Id step) const;
    bool is_idle_contest(NodeId id) const;
    /// Every `achieve` goal has a `maintain` goal, which a script need never mention.
    bool is_unused_maintenance(Symbol goal) const;
    /// In a contest, to maintain is to achieve again and again.
    Symbol as_pursued(Symbol goal) const;
    void tell_contest(NodeId id, uint32_t depth);
    void tell_entrant(const Entrant& entrant, const Entrant* leader, double inhibition,
                      uint32_t depth);
    bool write_for(const Entrant& entrant, const Competitor& competitor, Symbol text);
    void write_score(const Entrant& entrant, const Competitor& competitor);
    void tell_state_entry(NodeId state, uint32_t depth);
    /// Returns false if the character is in that state.
    bool tell_other_state(Id state, uint32_t depth);
    /// Returns false if none of the plans that the goal chose among has a utility.
    bool tell_utilities(NodeId goal, uint32_t depth);
    void tell_blends(NodeId goal, uint32_t depth);
    TextBuilder& write_figure(double number);

    // explain_absence.cpp
    void tell_absence(Symbol name, uint32_t depth);
    void tell_site(Id site, uint32_t depth);
    void tell_other_plan(NodeId goal, Id plan, uint32_t depth);
    bool tell_gate(Gate gate, uint32_t depth);
    bool tell_reaction(Id step_id, uint32_t depth);
    void tell_raisers(const Clause& awaited, uint32_t depth);
    NodeId find_node(Id step) const;

    // explain_beliefs.cpp
    const Facts& facts() const { return mind_.knowledge->facts; }
    const Rulebook::Topic& topic_of(Id relation) const {
        return program_.roles[mind_.role].rulebook.topic(relation);
    }
    /// Whether the senses keep this fact up to date.
    bool is_perceptual(Id relation) const;
    void tell_belief(Id row, uint32_t depth);
    void tell_source(Id row, uint32_t depth);
    void tell_conclusion(Id row, uint32_t depth);
    void tell_premise(const Rule& rule, const Premise& premise, Key patterns, double ceiling,
                      uint32_t depth);
    void tell_dissent(Id relation, Key key, Value believed, uint32_t depth);
    void tell_obstacle(const Rule& rule, Key key, uint32_t depth);
    void tell_reasoned(const Happening& cause, uint32_t depth);
    /// The patterns and the value of each way that a rule concludes something for a key.
    Array<Value> derivations(const Rule& rule, Key key, double ceiling);
    /// The values of every match of one of a rule's routines.
    Array<Value> matches(Id routine, Key given, double ceiling = kDoomed,
                         Array<Id>* consulted = nullptr);
    bool is_stopped(const Rule& rule) const;
    TextBuilder& write_fact(Id relation, Key key, Value value);
    TextBuilder& write_rule(const Rule& rule);
    TextBuilder& write_with(Symbol text, const Rule& rule, Key patterns);
    void write_subject(const Rule& rule, const Premise& premise, Key patterns, double ceiling);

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
    Answer& answer_;
    /// The goals and events whose absence has been explained, so that a circle of them ends.
    Array<Symbol> told_;
    /// The nodes whose purpose has been.
    Array<NodeId> told_nodes_;
    Array<NodeId> told_contests_;
    Array<const Happening*> told_endings_;
    Array<Value> parts_;
    /// The beliefs that have been explained.
    Array<Id> told_rows_;
};

}  // namespace gr
