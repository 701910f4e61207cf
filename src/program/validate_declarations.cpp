// Constants, types, signatures, and what belongs to which role.
#include <algorithm>

#include "program/innates.h"
#include "program/limits.h"
#include "program/validator.h"

namespace gr {

constexpr std::string_view kNotAsInnate = "is not declared as its innate word must be";

void Validator::check_declarations() {
    declared_in_.resize(program_.symbols.size());
    action_arities_.resize(program_.symbols.size(), kNone);
    goal_roles_.resize(program_.goals.size(), kNone);
    variable_roles_.resize(program_.variables.size(), kNone);
    relation_variables_.resize(program_.relations.size(), kNone);

    check_each("constant", program_.constants, &Validator::check_constant);
    check_each("slot", program_.slot_types, &Validator::check_type);
    check_each("kind", program_.kinds, &Validator::check_kind);
    check_each("enumeration", program_.enumerations, &Validator::check_enumeration);
    check_each("action", program_.actions, &Validator::check_action);
    check_each("variable", program_.variables, &Validator::check_variable);
    check_each("relation", program_.relations, &Validator::check_relation);
    check_each("goal", program_.goals, &Validator::check_goal);
    check_each("role", program_.roles, &Validator::check_role);
    check_each("conflict", program_.rivalries, &Validator::check_rivalry);
    check_each("rename", program_.renames, &Validator::check_rename);

    noun_ = {};
    for (const Symbol channel : program_.channels) check_name(channel);
    require(std::ranges::count(variable_roles_, kNone) == 0, "a variable belongs to no role");
    require(std::ranges::count_if(program_.kinds,
                                  [](const Kind& kind) { return kind.role != kNone; }) ==
                std::ssize(program_.roles),
            "a role is not a kind");
}

// Making it afresh shows up stray bits, such as those of -0.
void Validator::check_constant(Id /*id*/, const Value& value) {
    if (value.is_symbol()) check_symbol(value.id());
    require(value.is_number()   ? value == Value::number(value.as_number())
            : value.is_time()   ? value.as_time() >= -kLongestTime
            : value.is_symbol() ? value == Value::symbol(value.id())
                                : value == Value::boolean(value.is_true()) ||
                                      value == Value::index(value.id()) || !value.is_known(),
            "is not a value that a script can write");
}

void Validator::check_name(Symbol name) {
    check_symbol(name);
    if (failed_) return;
    require(name != 0 && program_.symbols[name].size() <= limits::kNameBytes,
            "has a name that is empty or too long");
}

void Validator::declare(Symbol name, const void* table) {
    check_name(name);
    if (failed_) return;
    require(std::exchange(declared_in_[name], table) != table, "declares a name twice");
}

void Validator::check_type(Id /*id*/, const Type& type) {
    const size_t ids = type.base == Type::Base::Enumeration ? program_.enumerations.size()
                       : type.base == Type::Base::Entity    ? program_.kinds.size()
                                                            : 1;
    require(type.base <= Type::Base::Entity && type.lists < limits::kTermDepth && type.id < ids,
            "has a type that there cannot be");
}

void Validator::check_signature(const Signature& signature, size_t most_parameters) {
    check_name(signature.name);
    check_place(signature.place);
    check_type(0, signature.result);
    require(signature.arity() <= most_parameters, "has too many parameters");
    for (const Parameter& parameter : signature.parameters) {
        check_name(parameter.name);
        check_type(0, parameter.type);
    }
}

void Validator::check_kind(Id id, const Kind& kind) {
    declare(kind.name, &program_.kinds);
    check_place(kind.place);
    const std::vector<Id>& ancestors = kind.ancestors;
    require(std::ranges::is_sorted(ancestors) && std::ranges::binary_search(ancestors, id) &&
                ancestors.front() == kAnyKind && ancestors.back() < program_.kinds.size(),
            "has the wrong ancestors");
    // As names are not shared, neither are roles.
    if (kind.role != kNone)
        require(at(program_.roles, kind.role).name == kind.name, "has another kind's role");
}

void Validator::check_enumeration(Id /*id*/, const Enumeration& enumeration) {
    declare(enumeration.name, &program_.enumerations);
    check_place(enumeration.place);
    for (const Symbol member : enumeration.members) check_name(member);
}

void Validator::check_action(Id id, const Action& action) {
    check_signature(action, limits::kParameters);
    declare(action.name, &program_.actions);
    if (failed_) return;
    require(action.innate == Innate::None || has_required_heading(program_, action), kNotAsInnate);
    action_arities_[action.name] = action.arity();
    if (action.has_plain_step()) plain_actions_.push_back(id);
}

void Validator::check_variable(Id id, const Variable& variable) {
    check_signature(variable, limits::kParameters);
    require(variable.drift <= Drift::Steered, "drifts in no known manner");
    require(variable.arity() == 0 ? variable.half_life == kNone : variable.drift != Drift::Steered,
            "drifts in a way that does not suit its key");
    require(variable.read_bit < read_bit::local(0), "has a read bit that is not a variable's");
    require((variable.relation != kNone) == (variable.arity() > 0),
            "must have a relation exactly if it has a key");
    if (variable.relation == kNone) return;
    const Relation& relation = at(program_.relations, variable.relation);
    if (require(relation.name == variable.name && relation.arity() == variable.arity(),
                "does not agree with its relation")) {
        require(std::exchange(relation_variables_[variable.relation], id) == kNone,
                "shares its relation");
    }
}

void Validator::check_relation(Id id, const Relation& relation) {
    check_signature(relation, limits::kParameters);
    using Form = Relation::Form;
    require(relation.form <= Form::Dispute &&
                (relation_variables_[id] != kNone) == (relation.form == Form::Variable),
            "is of the wrong form");
    check_symbol(relation.sense);
    require(relation.mutability <= Mutability::Never, "changes in no known manner");
    require(
        (relation.sense != 0) == (relation.form == Relation::Form::Event && relation.capacity > 0),
        "has a queue that it has no use for");
    if (relation.form < Form::Variable) declare(relation.name, &program_.relations);
    require(
        relation.dispute == kNone || arity_of(relation.dispute, Form::Dispute) == relation.arity(),
        "does not agree with its disputes");
    if (!failed_ && relation.innate != Innate::None)
        require(has_required_heading(program_, relation), kNotAsInnate);
    if (relation.episodes != kNone) {
        const Relation& episodes = at(program_.relations, relation.episodes);
        require(relation.form == Form::Event && episodes.form == Form::Fact &&
                    episodes.arity() == relation.arity() + 1 && episodes.remembers > 0 &&
                    episodes.innate == Innate::None && episodes.carriers == 0,
                "does not agree with its episodes");
    }
    if (relation.innate == Innate::Seen) seen_ = &relation;
    require(relation.indexes.size() <= limits::kIndexes, "has too many indexes");
    for (const Columns columns : relation.indexes) {
        require(
            columns != 0 && static_cast<uint32_t>(std::bit_width(columns)) <= relation.arity() + 1,
            "has an index of columns that it lacks");
    }
}

void Validator::check_goal(Id /*id*/, const Goal& goal) {
    check_signature(goal, limits::kParameters);
    require(goal.frame_size <= limits::kNames, "names too many values");
    require(goal.form <= Goal::Form::Scene, "is of no known form");
}

void Validator::check_role(Id id, const Role& role) {
    check_signature(role, limits::kVariableCells);
    for (const Role::Member& member : role.members) {
        declare(member.name, &role);
        check_member(id, member);
    }
    check_cells(id, role);
    if (!require(role.parameter_variables.size() == role.arity(),
                 "lacks a variable for each parameter")) {
        return;
    }
    for (uint32_t i = 0; i < role.arity(); ++i) {
        const Id variable = role.parameter_variables[i];
        require(at(variable_roles_, variable) == id &&
                    at(program_.variables, variable).name == role.parameters[i].name,
                "has the wrong variable for a parameter");
    }
}

void Validator::check_member(Id role, const Role::Member& member) {
    const bool is_goal = member.goal != kNone;
    const Signature& named = is_goal
                                 ? static_cast<const Signature&>(at(program_.goals, member.goal))
                                 : at(program_.variables, member.variable);
    if (!require(is_goal == (member.variable == kNone) && named.name == member.name,
                 "has a member that is not the goal or variable of that name")) {
        return;
    }
    Id& owner = is_goal ? goal_roles_[member.goal] : variable_roles_[member.variable];
    require(std::exchange(owner, role) == kNone, "has a member of another role");
    if (is_goal) goal_arities_[uint64_t{role} << 32 | member.name] = named.arity();
}

// Its variables are set up in the order of their cells, and so each just once.
void Validator::check_cells(Id id, const Role& role) {
    size_t cells = 0;
    for (const Role::Initialiser& initialiser : role.initialisers) {
        const Variable& variable = at(program_.variables, initialiser.variable);
        require(at(variable_roles_, initialiser.variable) == id && variable.cell == cells,
                "has a variable in the wrong cells");
        cells += variable.cell_count();
    }
    const auto is_variable = [](const Role::Member& member) { return member.goal == kNone; };
    require(std::ranges::count_if(role.members, is_variable) == std::ssize(role.initialisers),
            "has a variable that is never set up");
    require(cells == role.cell_count && cells <= limits::kVariableCells,
            "has the wrong number of cells");
}

void Validator::check_rivalry(Id /*id*/, const Rivalry& rivalry) {
    check_name(rivalry.name);
    for (const Symbol rival : rivalry.rivals) check_name(rival);
    require(std::ranges::is_sorted(rivalry.rivals), "has its rivals out of order");
}

void Validator::check_rename(Id /*id*/, const Rename& rename) {
    if (rename.within != 0) check_name(rename.within);
    check_name(rename.was);
    check_name(rename.now);
}

}  // namespace gr
