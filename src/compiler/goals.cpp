// A role's goals: which plans serve each, in what order, and what each conflicts with.
#include "compiler/checker.h"
#include "compiler/emitter.h"
#include "compiler/plan_builder.h"

namespace gr::compiler {

void Scope::gather_conflicts(const RoleSource& part) {
    const Program& program = compilation_.program;
    const auto symbols_for = [&](syntax::Name name) {
        std::vector<Symbol> symbols;
        // Looking a member up in the usual way would compile it, before its conflicts are known.
        const auto member = members_by_name_.find(name.text);
        const bool is_goal = member != members_by_name_.end() && !member->second->plans.empty();
        if (is_goal) compilation_.note(name, member->second->name);
        const Global* global = is_goal ? nullptr : compilation_.find(name, *part.module);
        if (is_goal || (global && (global->plan || global->kind == Global::Kind::Action))) {
            symbols.push_back(compilation_.symbol(name.text));
        } else if (global && global->kind == Global::Kind::Channel) {
            for (const Action& action : program.actions) {
                if (action.channels >> global->id & 1) symbols.push_back(action.name);
            }
        } else {
            compilation_.report_unknown(
                name, *part.module, "goal, action or channel",
                {Global::Kind::Action, Global::Kind::Plan, Global::Kind::Channel},
                member_names({part.module, &part}));
        }
        return symbols;
    };

    for (const syntax::Conflict& conflict : part.syntax->conflicts) {
        if (conflict.channel) {
            const uint64_t channel = compilation_.channel(conflict.channel, *part.module);
            for (const syntax::Name& name : conflict.names) {
                for (const Symbol symbol : symbols_for(name)) extra_channels_[symbol] |= channel;
            }
            continue;
        }
        std::vector<Symbol> earlier;
        for (const syntax::Name& name : conflict.names) {
            const std::vector<Symbol> symbols = symbols_for(name);
            for (const Symbol symbol : symbols) {
                for (const Symbol other : earlier) {
                    rivals_[symbol].push_back(other);
                    rivals_[other].push_back(symbol);
                }
            }
            if (!conflict.one_against_rest || &name == conflict.names.data()) {
                earlier.insert(earlier.end(), symbols.begin(), symbols.end());
            }
        }
    }
}

Id Scope::rivalry_of(Symbol name, uint64_t channels) {
    if (const auto extra = extra_channels_.find(name); extra != extra_channels_.end())
        channels |= extra->second;
    const auto rivals = rivals_.find(name);
    if (channels == 0 && rivals == rivals_.end()) return kNone;
    std::vector<Rivalry>& rivalries = compilation_.program.rivalries;
    const auto [entry, is_new] = rivalries_.emplace(name, static_cast<Id>(rivalries.size()));
    if (is_new) {
        rivalries.push_back(
            {name, channels, rivals == rivals_.end() ? std::vector<Symbol>() : rivals->second});
        std::ranges::sort(rivalries.back().rivals);
    }
    return entry->second;
}

Found Scope::goal(syntax::Name name, Module* finder) {
    const Program& program = compilation_.program;
    const auto [found, is_new] = goals_.try_emplace(name.text);
    GoalEntry& entry = found->second;
    if (is_new) {
        std::vector<const Global*> library =
            compilation_.find_all(name.text, module_, Global::Kind::Plan);
        if (library.empty() && finder)
            library = compilation_.find_all(name.text, *finder, Global::Kind::Plan);
        for (const Global* global : library) {
            // That clash is reported when the scene is added.
            if (global->plan->form == Goal::Form::Scene && members_by_name_.contains(name.text))
                continue;
            const bool is_acted = global->plan->form == Goal::Form::Scene && can_act();
            entry.plans.push_back(
                {global->plan, {global->module, is_acted ? compilation_.actor_role() : nullptr}});
        }
        const auto member = members_by_name_.find(name.text);
        if (member != members_by_name_.end()) {
            if (member->second->plans.empty()) {
                compilation_.report_duplicate(member->second->name, name.span);
                return {Found::Kind::Broken};
            }
            const Global* namesake = compilation_.find_namesake(member->second->name, module_);
            if (namesake && namesake->kind == Global::Kind::Action) {
                compilation_.diagnostics.report(
                    Code::Duplicate, member->second->name.span,
                    fmt::format("'{}' is an action, so it cannot have a plan", name.text),
                    "give the goal another name");
            }
            entry.plans.insert(entry.plans.end(), member->second->plans.begin(),
                               member->second->plans.end());
        }
        if (entry.plans.empty()) return {};

        const Written<syntax::Plan>& first = entry.plans.front();
        for (const Written<syntax::Plan>& plan : entry.plans)
            note_same(*plan.syntax, *first.syntax);
        entry.callee = {name.text,
                        first.syntax->aim
                            ? settle_aim_parameters(first)
                            : settle_parameters(first.syntax->parameters, first.origin),
                        &first.syntax->parameters, first.origin};
        enter_goal(entry, first.syntax->name, first.syntax->form);
    }
    if (entry.id == kNone) return {Found::Kind::Broken};
    return {.kind = Found::Kind::Goal,
            .id = entry.id,
            .callee = entry.callee,
            .description = Compilation::describe(program.goals[entry.id].form)};
}

void Scope::enter_goal(GoalEntry& entry, syntax::Name name, Goal::Form form) {
    Program& program = compilation_.program;
    Goal built;
    built.name = compilation_.symbol(name.text);
    built.parameters = entry.callee.parameters;
    built.place = compilation_.place(name.span);
    built.form = form;
    entry.id = static_cast<Id>(program.goals.size());
    program.goals.push_back(built);
    built_.members.push_back({.name = built.name, .goal = entry.id});
    uncompiled_goals_.push_back(&entry);
}

void Scope::compile_goals() {
    for (; !uncompiled_goals_.empty(); uncompiled_goals_.pop_front())
        compile_goal(*uncompiled_goals_.front());
}

// Only a plain goal has several plans, though an heir may put a policy of its own in place of one.
void Scope::check_form(const GoalEntry& entry, const Written<syntax::Plan>& plan) {
    for (const Written<syntax::Plan>& earlier : std::span(entry.plans.data(), &plan)) {
        const Goal::Form form = plan.syntax->form;
        if (earlier.syntax->form == form &&
            (form == Goal::Form::Plain ||
             (form == Goal::Form::Policy && earlier.origin.role != plan.origin.role)))
            continue;
        return compilation_.report_duplicate(plan.syntax->name, earlier.syntax->name.span);
    }
}

void Scope::check_parameters(const GoalEntry& entry, const Written<syntax::Plan>& plan) {
    const syntax::Name first = entry.plans.front().syntax->name;
    const std::string advice =
        fmt::format("all plans for a goal take the parameters of the first, at {}:{}",
                    first.span.source->path(), first.span.source->line_of(first.span.begin));
    const std::vector<syntax::Parameter>& written = plan.syntax->parameters;
    const std::vector<syntax::Parameter>& originals = *entry.callee.written;
    // So that a library can give a goal another option, and no plan for it need change.
    const auto has_default = [](const syntax::Parameter& p) { return p.fallback.has_value(); };
    if (written.size() > originals.size() ||
        !std::ranges::all_of(std::span(originals).subspan(written.size()), has_default)) {
        if (compilation_.diagnostics.is_excused(first.text)) return;
        return compilation_.diagnostics.report(
            Code::Arguments, plan.syntax->name.span,
            fmt::format("'{}' has {}", first.text,
                        counted(entry.callee.parameters.size(), "parameter")),
            advice);
    }
    for (size_t i = 0; i < written.size(); ++i) {
        const auto namesake =
            std::ranges::find(originals, written[i].name.text,
                              [](const syntax::Parameter& p) { return p.name.text; });
        if (namesake != originals.end() && namesake->name.text != originals[i].name.text) {
            return compilation_.diagnostics.report(
                Code::Arguments, written[i].name.span,
                fmt::format("'{}' is in another position in the first plan", written[i].name.text),
                advice);
        }
        const Type expected = entry.callee.parameters[i].type;
        const Type stated = written[i].type
                                ? compilation_.resolve(*written[i].type, *plan.origin.module)
                                : expected;
        if (stated != expected && stated != kAny && expected != kAny) {
            compilation_.diagnostics.report(
                Code::Type, written[i].type->name.span,
                fmt::format("this parameter of '{}' is {}", first.text,
                            compilation_.describe(expected)),
                stated.is(Type::Base::Entity) && compilation_.is_assignable(stated, expected)
                    ? fmt::format("leave out the type, and add 'if {} is {}'", written[i].name.text,
                                  written[i].type->name.text)
                    : advice);
        }
        const std::optional<syntax::Expression>& own = written[i].fallback;
        const std::optional<syntax::Expression>& original = originals[i].fallback;
        if (own && (!original || own->span.text() != original->span.text())) {
            compilation_.diagnostics.report(Code::Arguments, own->span,
                                            "only the first plan for a goal gives default values",
                                            advice);
        }
    }
}

Id Scope::add_plain_step(StepKind kind, Id target, uint64_t channels) {
    Program& program = compilation_.program;
    Step step{.kind = kind, .target = target};
    step.rivalry = rivalry_of(program.signature_of(step).name, channels);
    step.place = program.signature_of(step).place;
    program.steps.push_back(step);
    return static_cast<Id>(program.steps.size() - 1);
}

// A script's own calls have the defaults written into them. These are for the game's.
void Scope::compile_defaults(const GoalEntry& entry) {
    for (size_t i = 0; i < entry.callee.parameters.size(); ++i) {
        const std::optional<syntax::Expression>& written = (*entry.callee.written)[i].fallback;
        if (!written) continue;
        Checker checker(*this, entry.callee.origin);
        const std::vector<Typed> value =
            items_of(checker.value(*written, entry.callee.parameters[i].type));
        if ((value.front().effects & effect::kSensor) != 0) continue;
        const Id routine = Emitter(compilation_, checker.temporaries()).values(value);
        compilation_.program.goals[entry.id].parameters[i].fallback = routine;
    }
}

// Higher specificity goes first, and for equal specificity a role before those it extends.
std::vector<std::pair<const Scope::Written<syntax::Plan>*, uint32_t>> Scope::rank_plans(
    const GoalEntry& entry) {
    struct Ranked {
        std::pair<double, ptrdiff_t> rank;
        const Written<syntax::Plan>* plan;
    };
    std::vector<Ranked> ranked;
    for (const Written<syntax::Plan>& plan : entry.plans) {
        if (plan.syntax->form == Goal::Form::Scene && !can_act()) continue;
        const ptrdiff_t generation =
            plan.origin.role
                ? std::ranges::find(role_->lineage, plan.origin.role) - role_->lineage.begin()
                : -1;
        ranked.push_back(
            {{PlanBuilder(*this, plan.origin).specificity(*plan.syntax), generation}, &plan});
    }
    std::ranges::stable_sort(ranked, std::ranges::greater(), &Ranked::rank);
    std::vector<std::pair<const Written<syntax::Plan>*, uint32_t>> result;
    uint32_t tier = 0;
    for (size_t i = 0; i < ranked.size(); ++i) {
        if (i > 0 && ranked[i].rank != ranked[i - 1].rank) ++tier;
        result.emplace_back(ranked[i].plan, tier);
    }
    return result;
}

void Scope::compile_goal(GoalEntry& entry) {
    Program& program = compilation_.program;
    program.goals[entry.id].plain_step = add_plain_step(StepKind::Goal, entry.id, 0);
    compile_defaults(entry);
    compile_achievement(entry);
    describe_goal(entry);
    for (const Written<syntax::Plan>& plan : entry.plans) {
        check_parameters(entry, plan);
        check_form(entry, plan);
    }
    const auto ranked = rank_plans(entry);

    const auto first_plan = static_cast<Id>(program.plans.size());
    program.plans.resize(first_plan + ranked.size());
    auto frame_size = static_cast<Slot>(entry.callee.parameters.size());
    for (Id i = 0; i < ranked.size(); ++i) {
        const Written<syntax::Plan>& plan = *ranked[i].first;
        if (compilation_.is_too_large(plan.syntax->name.span)) return;
        PlanBuilder builder(*this, plan.origin);
        program.plans[first_plan + i] = builder.plan(*plan.syntax, first_plan + i, entry.id);
        program.plans[first_plan + i].tier = ranked[i].second;
        frame_size = std::max(frame_size, builder.frame_size());
    }
    Goal& built = program.goals[entry.id];
    built.first_plan = first_plan;
    built.plan_count = static_cast<uint32_t>(ranked.size());
    built.frame_size = frame_size;
}

}  // namespace gr::compiler
