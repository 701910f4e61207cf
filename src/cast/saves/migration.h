#pragma once

#include "cast/cast.h"
#include "cast/saves/glossary.h"
#include "cast/saves/report.h"

namespace gr::save {

/// Fits characters that were saved under other scripts to a cast's. It works on one at a time:
/// first on the plain data, until nothing lost is left in it, and then with a thinker, to end and
/// start what has changed.
class Migration {
public:
    /// What the characters have to say about it goes to `backlog`.
    Migration(Heap& heap, const Cast& cast, const Glossary& glossary, Report& report,
              Backlog& backlog);

    // migration.cpp
    /// The character is the one read last, and check_links has passed it. Returns what is still
    /// wrong with it, if anything.
    std::string_view fit(Value who, const Character& character);
    /// For one whose role is gone: takes back all that it had asked of its body.
    void dismiss(Value who, Mind& mind);
    /// For what the game has published, which comes before any character.
    void fit_notices(Lazy<Knowledge>& published);

private:
    // migration.cpp
    void begin(Value who, Mind& mind);
    const Loss* loss(Shelf shelf, Id id) const { return glossary_.loss(shelf, id); }
    std::string_view name_of(const Signature& signature) const {
        return program_.symbols[signature.name];
    }
    Terms& terms() { return mind_->need_knowledge().terms; }
    /// Empty if the mind has no such cells.
    std::span<Value> cells_at(uint32_t first, size_t count);
    std::span<const Value> parts_of(Value key, uint32_t count);
    Output& emit(gr_output_kind kind, std::string_view name, std::span<const Value> arguments);
    void start_what_is_new();
    bool is_believed_already(const Step& step);

    // fit_values.cpp. Each returns whether the value suits, having applied any `was` to it.
    bool fit(Value& value, Type type);
    bool fit_all(std::span<Value> values, const Signature& signature);
    bool fit_key(Value& key, const Signature& signature);
    bool fit_list(Value& list, Type type);
    bool fit_goal(Value& goal);
    void rename_in(Value& formula);

    // fit_tree.cpp
    /// Returns false if its nodes are not of the kinds that their steps are.
    bool fit_tree();
    void fit_node(NodeId id);
    bool fit_frame(Slot frame, Id passage);
    bool fit_plan(Node& node);
    bool replace_step(NodeId id, const Loss& lost);
    void take_back_action(NodeId id, std::string_view name, uint32_t arity);
    Id stand_in_for(const Node& node, Id cleanup);
    void outdate(NodeId id);
    void report_outdated(NodeId id);
    bool lay_out_frames();

    // fit_memory.cpp
    void carry_variables();
    void settle_variables();
    void settle_variable(const Variable& variable, Id routine, const SavedVariable& saved);
    void make_still(const Variable& variable);
    void settle_half_lives(const Variable& variable);
    void fit_facts();
    void fit_sensors(bool all_go);
    void fit_forecasts(bool all_go);
    void fit_agenda();
    void fit_inputs(Array<Input>& inputs);
    bool fit_input(Input& input);
    bool fit_hearsay(Value& told, Type type);
    void fit_history(History& history);

    const Program& program_;
    const Entities& entities_;
    const Glossary& glossary_;
    Report& report_;
    Backlog& backlog_;
    Time now_;
    Array<Input> no_inputs_;
    Setting setting_;
    Outbox outbox_;
    Thinker thinker_;

    Value who_;
    Mind* mind_ = nullptr;
    /// The mind's cells as they were saved, once it has been given new ones.
    Array<Value> old_cells_;
    /// The saved variables that keep their values, in order of id.
    Array<SavedVariable> kept_variables_;
    /// What each node's step was, if that is lost.
    Array<const Loss*> lost_steps_;
    /// First steps that are to begin again though they have not changed.
    Array<Id> restarts_;
    /// The names of those that have gone, which is none for a reaction.
    Array<std::string_view> dropped_starts_;
    Array<Value> parts_;
};

}  // namespace gr::save
