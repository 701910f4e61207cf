// Putting a role together from its parts, and finding names in it.
#include "compiler/scope.h"

#include "compiler/checker.h"
#include "compiler/limits.h"
#include "compiler/plan_builder.h"
#include "program/innates.h"

namespace gr::compiler {

Scope::Scope(Compilation& compilation, Module& module, const RoleSource* role)
    : compilation_(compilation), module_(module), role_(role) {
    if (!role) return;
    for (const RoleSource* part : role->lineage) gather(*part);
}

// Returns null if the name is taken by something that this cannot replace or join.
Scope::Member* Scope::add_member(syntax::Name name, const RoleSource& part, Found::Kind kind) {
    if (!name) return nullptr;
    compilation_.warn_if_reserved(name);
    Member*& member = members_by_name_[name.text];
    if (!member) {
        member = &members_.emplace_back(Member{name});
    } else {
        const Found::Kind existing = !member->plans.empty()    ? Found::Kind::Goal
                                     : member->function.syntax ? Found::Kind::Function
                                                               : Found::Kind::Variable;
        if (existing != kind || (kind != Found::Kind::Goal && member->declarers.back() == &part)) {
            compilation_.report_duplicate(name, member->name.span);
            return nullptr;
        }
        compilation_.note(name, member->name, Concordance::Tie::Loose);
    }
    if (member->declarers.empty() || member->declarers.back() != &part)
        member->declarers.push_back(&part);
    return member;
}

void Scope::gather(const RoleSource& part) {
    const Origin origin{part.module, &part};
    for (const syntax::Variable& variable : part.syntax->variables) {
        if (Member* member = add_member(variable.name, part, Found::Kind::Variable)) {
            member->variable.declarations.push_back({&variable, origin});
            note_same(variable, *member->variable.declarations.front().syntax);
            member->variable.given = {};
        }
    }
    gather_arguments(part);
    for (const syntax::Function& function : part.syntax->functions) {
        if (Member* member = add_member(function.name, part, Found::Kind::Function)) {
            if (member->function.syntax) note_same(function, *member->function.syntax);
            if (!member->original.syntax) member->original = member->function;
            member->function = {&function, origin};
        }
    }
    for (const syntax::Plan& plan : part.syntax->plans) {
        if (Member* member = add_member(plan.name, part, Found::Kind::Goal))
            member->plans.push_back({&plan, origin});
    }
}

void Scope::note_same(const syntax::Heading& later, const syntax::Heading& earlier) {
    if (!compilation_.concordance) return;
    compilation_.note(later.name, earlier.name, Concordance::Tie::Loose);
    for (const syntax::Parameter& own : later.parameters) {
        for (const syntax::Parameter& other : earlier.parameters) {
            if (own.name.text == other.name.text) compilation_.note(own.name, other.name);
        }
    }
}

void Scope::compile() {
    if (role_) {
        for (const RoleSource* part : role_->lineage) gather_conflicts(*part);
        for (const Member& member : members_) {
            if (!compilation_.is_too_large(member.name.span)) find(member.name, {&module_, role_});
        }
        compile_first_steps();
    }
    compile_rules();
    compile_lore();
    // A game may give a character any library goal that its role can see.
    for (const Global& global : compilation_.globals()) {
        const bool own = global.module == &module_;
        // An actor may be cast in any scene.
        const bool is_cast = global.plan && global.plan->form == Goal::Form::Scene && can_act();
        if (global.plan && global.name &&
            (own || is_cast || (role_ && module_.distance_to(*global.module) >= 0))) {
            const auto member = members_by_name_.find(global.name.text);
            if (is_cast) {
                add_scene(global);
            } else if (member == members_by_name_.end()) {
                goal(global.name);
            }
        }
        if (global.function && own && !role_) function({global.function, {global.module, nullptr}});
    }
    compile_goals();
}

void Scope::add_action_steps() {
    Program& program = compilation_.program;
    std::vector<Id>& steps = program.roles[program.kinds[role_->kind].role].action_steps;
    for (Id id = 0; id < program.actions.size(); ++id) {
        if (program.actions[id].has_plain_step())
            steps.push_back(add_plain_step(StepKind::Action, id, program.actions[id].channels));
    }
}

void Scope::finish_role() {
    quote_rules();
    built_.name = compilation_.symbol(role_->syntax->name.text);
    built_.place = compilation_.place(role_->syntax->name.span);
    list_parameters();
    // Its lore is there already, since a test may add to that later.
    Role& finished = compilation_.program.roles[compilation_.program.kinds[role_->kind].role];
    built_.lore = std::move(finished.lore);
    finished = built_;
}

void Scope::compile_first_steps() {
    using Statement = syntax::Statement;
    // A starting goal replaces those of the same name in the roles that its own extends.
    const auto is_replaced = [&](const Statement& step, const RoleSource* part) {
        return (step.kind == Statement::Kind::Call || step.kind == Statement::Kind::Adopt) &&
               std::ranges::any_of(role_->lineage, [&](const RoleSource* later) {
                   return later != part && later->includes(part) &&
                          std::ranges::any_of(
                              later->syntax->first_steps, [&](const Statement& other) {
                                  return other.kind == step.kind &&
                                         other.target.name.text == step.target.name.text;
                              });
               });
    };
    size_t lasting = 0;
    for (const RoleSource* part : role_->lineage) {
        for (const Statement& step : part->syntax->first_steps) {
            if (is_replaced(step, part) || compilation_.is_too_large(step.span)) continue;
            if (step.kind != Statement::Kind::Believe && ++lasting > limits::kFirstSteps) {
                return compilation_.diagnostics.report(
                    Code::Limit, step.span,
                    fmt::format("a role can start with at most {} goals and reactions",
                                limits::kFirstSteps));
            }
            built_.first_steps.push_back(PlanBuilder(*this, {part->module, part}).first_step(step));
        }
    }
}

Found Scope::find(syntax::Name name, Origin from) {
    Found found = find_untyped(name, from);
    if (found.kind == Found::Kind::Variable)
        compilation_.note_type(name, compilation_.program.variables[found.id].result);
    if (found.kind == Found::Kind::Function)
        compilation_.note_type(name, found.function->signature.result);
    return found;
}

Found Scope::find_untyped(syntax::Name name, Origin from) {
    if (!name) return {Found::Kind::Broken};
    // Inherited code sees what replaces its names, but not names that only an heir has.
    const auto entry = members_by_name_.find(name.text);
    if (from.role && entry != members_by_name_.end() &&
        std::ranges::any_of(entry->second->declarers,
                            [&](const RoleSource* part) { return from.role->includes(part); })) {
        Member& member = *entry->second;
        compilation_.note(name, member.name, Concordance::Tie::Loose);
        if (!member.plans.empty()) return goal(name);
        return member.function.syntax ? function(member.function) : variable(member, name.span);
    }
    const Global* global = compilation_.find(name, *from.module);
    return global ? find_global(*global) : Found{};
}

Found Scope::find_global(const Global& global) {
    const Origin origin{global.module, nullptr};
    if (global.function) return function({global.function, origin});
    if (global.plan) return goal(global.name, global.module);
    Found found{
        .kind = Found::Kind::Other, .id = global.id, .description = compilation_.describe(global)};
    if (!global.primitive) return found;

    const Program& program = compilation_.program;
    found.callee = {global.name.text,
                    {},
                    &global.primitive->parameters,
                    origin,
                    global.primitive->is_percept || (global.primitive->is_innate &&
                                                     is_of_senses(innate_named(global.name.text)))};
    if (global.kind == Global::Kind::Action) {
        found.kind = Found::Kind::Action;
        found.callee.parameters = program.actions[global.id].parameters;
        return found;
    }
    const Relation& relation = program.relations[global.id];
    found.kind = relation.is_claim()                       ? Found::Kind::Claim
                 : relation.form == Relation::Form::Fact   ? Found::Kind::Fact
                 : relation.form == Relation::Form::Sensor ? Found::Kind::Sensor
                                                           : Found::Kind::Event;
    found.callee.parameters = relation.parameters;
    return found;
}

std::vector<std::string_view> Scope::member_names(Origin from) const {
    std::vector<std::string_view> names;
    for (const Member& member : members_) {
        if (from.role && from.role->includes(member.declarers.front()))
            names.push_back(member.name.text);
    }
    return names;
}

bool Scope::may_depend(syntax::Name name) {
    if (compilation_.dependencies < limits::kDependencies) return true;
    compilation_.diagnostics.report(
        Code::Limit, name.span,
        fmt::format("more than {} declarations each need the next, down to this one",
                    limits::kDependencies),
        "shorten the chain");
    return false;
}

std::vector<Parameter> Scope::settle_parameters(const std::vector<syntax::Parameter>& written,
                                                Origin origin,
                                                std::span<const Parameter> inherited) {
    std::vector<Parameter> result;
    for (const syntax::Parameter& parameter : written) {
        const auto earlier = std::ranges::find(
            written, parameter.name.text, [](const syntax::Parameter& p) { return p.name.text; });
        if (&*earlier != &parameter)
            compilation_.report_duplicate(parameter.name, earlier->name.span);

        std::optional<Type> type;
        if (parameter.type) type = compilation_.resolve(*parameter.type, *origin.module);
        if (!type && !parameter.fallback && result.size() < inherited.size())
            type = inherited[result.size()].type;
        std::optional<Typed> fallback;
        if (parameter.fallback)
            fallback = Checker(*this, origin).value(*parameter.fallback, type.value_or(kAny));
        result.push_back(
            {compilation_.symbol(parameter.name.text),
             settle_type(parameter.name, type, fallback ? &*fallback : nullptr),
             fallback.has_value(),
             parameter.fallback && parameter.fallback->kind == syntax::Expression::Kind::Unknown});
    }
    return result;
}

Type Scope::settle_type(syntax::Name name, const std::optional<Type>& written, const Typed* value) {
    if (written) return *written;
    if (value && (value->type.base != Type::Base::Any ||
                  (value->is_broken() && compilation_.diagnostics.has_errors())))
        return value->type;
    compilation_.diagnostics.report(Code::Type, name.span,
                                    fmt::format("'{}' needs a type", name.text),
                                    fmt::format("write it like '{}: {}Number'", name.text,
                                                value && value->type.lists > 0 ? "List of " : ""));
    return kAny;
}

}  // namespace gr::compiler
