#pragma once

#include <unordered_map>
#include <vector>

#include "base/text.h"
#include "program/grammar.h"

namespace gr {

/// Checks everything that the runtime trusts of a program, in time near enough linear in its size.
/// That is its structure, and not its types: the runtime puts up with any value anywhere.
class Validator {
public:
    /// The program need not be sealed.
    Validator(const Program& program, TextBuilder& problem)
        : program_(program), problem_(problem) {}

    /// On failure, `problem` says the first thing that is wrong.
    bool validate();

private:
    /// What a routine's code is like, whoever runs it.
    struct Summary {
        Id end = 0;
        /// How many slots it and its clauses read.
        uint32_t locals = 0;
        bool is_function = false;
        /// Whether it cannot stop without a result.
        bool always_yields = false;
        bool used = false;
        bool watched = false;
        Id role = kNone;
    };
    /// Where a routine is run from.
    struct Site {
        Id role = kNone;
        uint32_t frame_size = 0;
    };
    enum class Watched : bool { No, Yes };

    // validator.cpp. Only the first complaint counts, and checking stops at the next item, so a
    // check can carry on after one without looking, as long as it indexes tables with at().
    bool require(bool holds, std::string_view complaint) {
        if (!holds && !failed_) fail(complaint);
        return !failed_;
    }
    void fail(std::string_view complaint);
    /// Gives a blank item for an id that is out of range.
    template <typename T>
    const T& at(const std::vector<T>& table, Id id) {
        static const T kBlank{};
        return require(id < table.size(), "refers to something that is not there") ? table[id]
                                                                                   : kBlank;
    }
    template <typename T>
    void check_each(std::string_view noun, const std::vector<T>& table,
                    void (Validator::*check)(Id, const T&)) {
        noun_ = noun;
        for (subject_ = 0; subject_ < table.size() && !failed_; ++subject_)
            (this->*check)(subject_, table[subject_]);
    }
    void check_tables();
    void check_symbol(Symbol symbol);
    void check_place(Id place);

    /// Finds whether links among the numbers below some count go round in a circle.
    class Graph {
    public:
        explicit Graph(size_t count) : first_(count, kNone), incoming_(count) {}
        void link(Id from, Id to);
        bool has_cycle();

    private:
        struct Link {
            Id to;
            Id next;
        };
        std::vector<Link> links_;
        std::vector<Id> first_;
        std::vector<uint32_t> incoming_;
    };

    // validate_declarations.cpp
    void check_declarations();
    void check_constant(Id id, const Value& value);
    void check_name(Symbol name);
    /// No two of one table may share a name.
    void declare(Symbol name, const void* table);
    void check_type(Id id, const Type& type);
    void check_signature(const Signature& signature, size_t most_parameters);
    void check_kind(Id id, const Kind& kind);
    void check_enumeration(Id id, const Enumeration& enumeration);
    void check_action(Id id, const Action& action);
    void check_relation(Id id, const Relation& relation);
    void check_variable(Id id, const Variable& variable);
    void check_goal(Id id, const Goal& goal);
    void check_role(Id id, const Role& role);
    void check_member(Id role, const Role::Member& member);
    void check_cells(Id id, const Role& role);
    void check_rivalry(Id id, const Rivalry& rivalry);
    void check_rename(Id id, const Rename& rename);

    // validate_senses.cpp
    void check_senses();
    void check_sense(Id id, const Sense& sense);
    void check_percept(Id id, const Relation& field);

    // validate_grammar.cpp
    void check_languages();
    void check_language(Id id, const grammar::Language& language);
    void check_terms(const std::vector<grammar::Cell>& cells, size_t roots);

    // validate_code.cpp
    void check_code();
    void find_ends();
    void check_routine(Id id, const Routine& routine);
    void check_instruction(const Routine& routine, Summary& summary, const Instruction& now);
    void check_operand(const Routine& routine, Summary& summary, Operand operand);
    void check_search(const Instruction& now);
    void check_loops(const Routine& routine, Id end);
    void check_clauses(Id id, const Routine& routine);
    /// The relation must be of that form.
    uint32_t arity_of(Id relation, Relation::Form form);
    /// It must be a fact, or the disputes over one.
    uint32_t belief_arity(Id relation);
    /// A routine that gives `count` values without fail.
    void use_values(Id routine, Site site, uint32_t count, Watched watched = Watched::No);
    /// One whose results are bound to slots.
    void use_condition(Id routine, Site site, Watched watched);
    void use(Id routine, Site site, Watched watched);
    void check_use(const Instruction& now, Id role, Watched watched);

    // validate_rules.cpp
    void check_rules_of(Id id, const Role& role);
    void check_rule(Id role, const Rule& rule);
    void use_in_rule(Id routine, Site site, uint32_t results);

    // validate_steps.cpp
    void check_steps();
    void check_passage(Id id, const Passage& passage);
    void check_nesting();
    void check_plan(Id id, const Plan& plan);
    void check_plans_of(Id id, const Goal& goal);
    void check_steps_of(Id id, const Role& role);
    void check_step(Id id, const Step& step);
    void check_plain_step(Id id, const Step& step);
    void check_lasting(const Step& step, Site site);
    void check_instant(Id id, const Step& step, Site site);
    void check_annotations(const Step& step, Site site);
    void check_body(const Body& body, Id passage);
    /// A step that a body or a `together` goes to. It may be kNone.
    void check_link(Id step, Id passage);
    void check_child(Id step, Id passage, Duty duty);
    /// `step` must be the own step of such a passage, just inside `outer`.
    void check_inner(Id step, Passage::Kind kind, Id outer);
    void check_slots(Slot first, uint32_t count, Site site);
    const std::vector<Id>& take_list(Id list);
    void lead(Id from, Id to);

    // validate_choices.cpp
    void check_contest(const Step& step, Site site);
    void check_competitor(const Competitor& competitor, Id passage, Site site);
    void check_drift(const Step& step, Site site);
    void check_blend(const Step& step, Site site);
    void check_go_to(const Step& step);

    const Program& program_;
    TextBuilder& problem_;
    bool failed_ = false;
    std::string_view noun_;
    Id subject_ = 0;

    /// By symbol: the last table to declare it, and the arity of the action of that name.
    std::vector<const void*> declared_in_;
    std::vector<uint32_t> action_arities_;
    /// The arity of each role's goal, by the role and the name.
    std::unordered_map<uint64_t, uint32_t> goal_arities_;
    std::vector<Id> plain_actions_;
    /// The innate fact `seen`, or null.
    const Relation* seen_ = nullptr;
    /// The role that each belongs to, or kNone.
    std::vector<Id> goal_roles_;
    std::vector<Id> variable_roles_;
    /// For each relation, the keyed variable that it holds, or kNone.
    std::vector<Id> relation_variables_;
    std::vector<Summary> summaries_;
    /// For each passage, the plan that it is or lies in, or kNone.
    std::vector<Id> outermost_plans_;
    /// For each passage, its step that runs at the top level with a frame of its own, or kNone.
    std::vector<Id> top_steps_;
    std::vector<bool> lists_taken_;
    std::vector<bool> contests_taken_;
    Graph flow_{0};
};

}  // namespace gr
