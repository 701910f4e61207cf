#pragma once

#include "cast/inspect/visiting.h"
#include "cast/why/phrasebook.h"

namespace gr {

/// One character's goal tree as its author would recognise it, with what hangs on the tree.
class Outline final : Phrasebook {
public:
    /// `scratch` is kept, and written over.
    Outline(gr_cast& cast, gr_entity who, TextBuilder& scratch)
        : Phrasebook(cast.heap, cast.core(), gr_cast::value_of(who), scratch) {}

    // outline.cpp
    void show_tree(Audience<gr_node>& audience);

    // outline_holds.cpp
    void show_channels(Audience<gr_channel>& audience);
    void show_timers(Audience<gr_timer>& audience);

private:
    /// Where a node is to be shown.
    struct Perch {
        uint32_t depth = 0;
        /// Whether the node above it has said already what they have given way to.
        bool is_under_suspended = false;

        Perch under(const gr_node& above) const {
            return {depth + 1, above.state == GR_NODE_IS_SUSPENDED};
        }
    };

    // outline.cpp
    void show_node(NodeId id, Perch perch);
    void show_children(NodeId id, Perch perch);
    /// Comes after its text, its note and its winner have been written, each with its terminator.
    void hand_over(gr_node& shown);
    bool is_shown(NodeId id) const;
    bool is_acting(NodeId id) const;
    bool is_idle(NodeId id) const;
    gr_node_state state_of(NodeId id) const;
    uint64_t id_of(NodeId id) const;
    gr_name topic_of(const Step& step) const;
    Id place_of(NodeId id) const;
    /// All but its words and its score.
    gr_node outline_of(NodeId id, Perch perch) const;
    void name_winner(NodeId id, Perch perch, gr_node& shown);

    // outline_choices.cpp
    /// Null unless the node is what a competitor is doing, and is shown as that competitor.
    const Standing* standing_of(NodeId id) const;
    uint64_t id_of(const Standing& standing) const;
    void show_contest(NodeId id, Perch perch);
    void show_entrant(const Entrant& entrant, const Entrant* leader, double inhibition,
                      Perch perch);
    void show_absentee(NodeId contest, Id index, Perch perch);
    void show_blends(NodeId goal, Perch perch);
    void add_utility(NodeId goal, gr_node& shown) const;

    // outline_words.cpp
    bool has_words(Id routine) const {
        return routine != kNone && !program_.clauses_of(routine).empty();
    }
    bool has_limits(const Step& step) const;
    /// Without its conditions and limits, unless it is nothing but those.
    TextBuilder& write_name(NodeId id);
    TextBuilder& write_step(NodeId id);
    void write_wait(NodeId id);
    void write_drift(NodeId id);
    void write_limits(NodeId id);
    /// Writes nothing if it is not simply a constant or a name.
    void write_length(std::string_view before, Id routine, NodeId id);
    std::string_view word_for_block(const Step& step) const;
    TextBuilder& write_note(NodeId id);

    // outline_holds.cpp
    NodeId holder_of(uint64_t channel) const;
    void show_timer(Audience<gr_timer>& audience, Id place, Time due, Time left = 0);
    void show_timer(Audience<gr_timer>& audience, Id place, Value timer);
    void show_declared_timers(Audience<gr_timer>& audience);
    void show_plans_timers(Audience<gr_timer>& audience, NodeId goal);
    void show_cooldowns(Audience<gr_timer>& audience);

    Audience<gr_node>* audience_ = nullptr;
};

}  // namespace gr
