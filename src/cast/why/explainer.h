#pragma once

#include "cast/why/answer.h"
#include "cast/why/gates.h"
#include "cast/why/phrasebook.h"
#include "reason/proof.h"

namespace gr {

/// Answers one `why` about one character, from its goal tree and, if it is traced, its history.
class Explainer final : Phrasebook {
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
    bool calls(const Step& step, Symbol name) const {
        return step.kind <= StepKind::Action && program_.signature_of(step).name == name;
    }
    bool is_starting_a_sentence() const override { return answer_.is_starting_a_sentence(); }
    void mention(Symbol name, std::span<const Value> arguments) override {
        answer_.concern(program_.names.of(name), arguments, mind_.terms());
    }

    // explain_present.cpp
    TextBuilder& begin(gr_reason_kind kind, uint32_t depth, Id place, Time time = kNever);
    TextBuilder& begin(gr_reason_kind kind, uint32_t depth, const Happening& happening);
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
    bool tell_backstage_wait(NodeId id, uint32_t depth);
    bool tell_backstage_cause(const Happening& cause, uint32_t depth);
    bool tell_backstage_ending(const Happening& ending, uint32_t depth);
    /// The wait for the cue of the turn that a step is in, or kNoNode.
    NodeId cue_for(Id site) const;

    // explain_choices.cpp
    bool is_idle_contest(NodeId id) const;
    /// Every `achieve` goal has a `maintain` goal, which a script need never mention.
    bool is_unused_maintenance(Symbol goal) const;
    /// In a contest, to maintain is to achieve again and again.
    Symbol as_pursued(Symbol goal) const;
    void tell_contest(NodeId id, uint32_t depth);
    void tell_entrant(const Entrant& entrant, const Entrant* leader, double inhibition,
                      uint32_t depth);
    void tell_state_entry(NodeId state, uint32_t depth);
    /// Returns false if the character is in that state.
    bool tell_other_state(Id state, uint32_t depth);
    /// Returns false if none of the plans that the goal chose among has a utility.
    bool tell_utilities(NodeId goal, uint32_t depth);
    void tell_blends(NodeId goal, uint32_t depth);

    // explain_absence.cpp
    void tell_absence(Symbol name, uint32_t depth);
    void tell_site(Id site, uint32_t depth);
    void tell_other_plan(NodeId goal, Id plan, uint32_t depth);
    bool tell_gate(Gate gate, uint32_t depth);
    bool tell_reaction(Id step_id, uint32_t depth);
    void tell_raisers(const Clause& awaited, uint32_t depth);
    NodeId find_node(Id step) const;

    // explain_logic.cpp. Each that returns a Boolean says whether it has dealt with the matter.
    Value innate_fact(Innate word, Key key) const;
    bool tell_reasoning(Id row, uint32_t depth);
    void tell_proof(Id row, uint32_t depth);
    void tell_inference(const Inference& step, uint32_t depth);
    void write_basis(const Inference& step);
    void write_source(const Entry& entry);
    /// For a goal whose first argument is a formula that it has tried to plan for.
    Value aim_of(NodeId goal) const;
    void tell_aim(Value aim, uint32_t depth);
    bool tell_deliberation(NodeId id, uint32_t depth);
    void tell_chronicle(Id relation, Key key, uint32_t depth);
    void tell_lie(Value liar, uint32_t depth);
    TextBuilder& write_formula(Value formula);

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
    bool is_stopped(const Rule& rule) const;
    TextBuilder& write_fact(Id relation, Key key, Value value);
    TextBuilder& write_rule(const Rule& rule);
    TextBuilder& write_with(Symbol text, const Rule& rule, Key patterns);
    void write_subject(const Rule& rule, const Premise& premise, Key patterns, double ceiling);

    Answer& answer_;
    Formulas formulas_;
    /// The goals and events whose absence has been explained, so that a circle of them ends.
    Array<Symbol> told_;
    /// The nodes whose purpose has been.
    Array<NodeId> told_nodes_;
    Array<NodeId> told_contests_;
    Array<const Happening*> told_endings_;
    /// The beliefs that have been explained.
    Array<Id> told_rows_;
};

}  // namespace gr
