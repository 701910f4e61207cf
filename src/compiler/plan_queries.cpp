// `can` and `utility of`, which ask a goal's plans whether they apply, and what they are worth.
#include "compiler/checker.h"
#include "compiler/emitter.h"

namespace gr::compiler {
namespace {

using Kind = Typed::Kind;
using Note = syntax::Annotation::Kind;

const syntax::Expression* setting_of(const syntax::Plan& plan, Note kind) {
    const auto found = std::ranges::find(plan.annotations, kind, &syntax::Annotation::kind);
    return found == plan.annotations.end() ? nullptr : &found->value;
}

Typed always(Span span) { return constant(Value::boolean(true), kBoolean, span); }

Typed without_chance(Typed condition) {
    if ((condition.effects & effect::kRandom) == 0) return condition;
    if (condition.kind != Kind::And) return always(condition.span);
    return both(without_chance(std::move(condition.items[0])),
                without_chance(std::move(condition.items[1])), condition.span);
}

// An event or a held condition is never true at the moment of asking, and is left out.
Typed applicability(Checker& checker, const syntax::Plan& plan, Span span) {
    Typed applies = always(span);
    for (const Note kind : {Note::If, Note::While}) {
        const syntax::Expression* written = setting_of(plan, kind);
        if (!written) continue;
        const size_t bound = checker.locals.size();
        checker.watched = kind == Note::While;
        Typed holds = checker.condition(*written);
        if (std::exchange(checker.watched, false)) checker.locals.resize(bound);
        if (!needs_watching(holds)) applies = both(std::move(applies), std::move(holds), span);
    }
    return applies;
}

Typed statement_of(Kind kind, Span span, std::vector<Typed> items, Id id = 0) {
    return made({kind, {}, span, std::move(items), id});
}

Typed guarded(Kind kind, Typed condition, Typed then) {
    const Span span = condition.span;
    return statement_of(kind, span,
                        items_of(std::move(condition), std::move(then), Typed{Kind::Sequence}));
}

Typed call_of(const Function& function, Type type, Span span, std::vector<Typed> arguments) {
    return made({.kind = Kind::Call,
                 .type = type,
                 .span = span,
                 .items = std::move(arguments),
                 .function = &function,
                 .effects = function.finished ? function.effects : effect::kClock});
}

}  // namespace

const Function* Scope::query(syntax::Name goal, Query which, QueryWriter write) {
    const GoalEntry& entry = goals_.at(goal.text);
    if (!queries_.contains({entry.id, which}) && !may_depend(goal)) return nullptr;
    const auto [found, is_new] = queries_.try_emplace({entry.id, which});
    Function& function = found->second;
    if (!is_new) return &function;

    ++compilation_.dependencies;
    ++open_functions_;
    function.routine = static_cast<Id>(compilation_.program.routines.size());
    compilation_.program.routines.emplace_back();
    auto temporaries = static_cast<uint32_t>(entry.callee.parameters.size());
    function.body =
        statement_of(Kind::Sequence, goal.span, (this->*write)(entry, goal.span, temporaries));
    function.effects = function.body.effects;
    function.finished = true;
    Emitter(compilation_, temporaries).function(function);
    unsettled_functions_.push_back(&function);
    --compilation_.dependencies;
    if (--open_functions_ == 0) spread_effects();
    return &function;
}

Checker Scope::checker_for(const GoalEntry& entry, const Written<syntax::Plan>& plan,
                           uint32_t temporaries) {
    Checker checker(*this, plan.origin, temporaries);
    const std::vector<Parameter>& parameters = entry.callee.parameters;
    for (Id i = 0; i < std::min(parameters.size(), plan.syntax->parameters.size()); ++i) {
        checker.locals.push_back({plan.syntax->parameters[i].name, parameters[i].type,
                                  Local::Kind::Parameter, false, i});
    }
    return checker;
}

const Function* Scope::options_of(syntax::Name goal) {
    return query(goal, Query::Options, &Scope::write_options);
}

std::vector<Typed> Scope::write_options(const GoalEntry& entry, Span span, uint32_t& temporaries) {
    const Typed labels = temporary(temporaries++, kText.list(), span);
    const auto store = [&](Builtin builtin, std::vector<Typed> items) {
        return statement_of(Kind::Store, span,
                            items_of(applied(builtin, labels.type, span, std::move(items))),
                            labels.id);
    };
    std::vector<Typed> steps = items_of(store(Builtin::MakeList, {}));
    for (const Written<syntax::Plan>& plan : entry.plans) {
        Checker checker = checker_for(entry, plan, temporaries);
        Typed label =
            applied(Builtin::MakeList, labels.type, span,
                    items_of(constant(Value::symbol(compilation_.symbol(plan.syntax->label)), kText,
                                      span)));
        steps.push_back(guarded(Kind::If, applicability(checker, *plan.syntax, span),
                                store(Builtin::JoinLists, items_of(labels, std::move(label)))));
        temporaries = checker.temporaries();
    }
    steps.push_back(statement_of(Kind::Return, span, items_of(labels)));
    return steps;
}

const Function* Scope::utility_of(syntax::Name goal) {
    return query(goal, Query::Utility, &Scope::write_utility);
}

std::vector<Typed> Scope::write_utility(const GoalEntry& entry, Span span, uint32_t& temporaries) {
    const Typed wanted = temporary(temporaries++, kText, span);
    const Typed best = temporary(temporaries++, kNumber, span);
    const Typed own = temporary(temporaries++, kNumber, span);
    const auto store = [&](Typed value) {
        return statement_of(Kind::Store, span, items_of(std::move(value)), best.id);
    };
    const Typed has_best = tested(Op::IfKnown, span, items_of(best));
    const Typed giving_best = statement_of(Kind::Return, span, items_of(best));

    std::vector<Typed> steps = items_of(store(constant({}, kNumber, span)));
    uint32_t last_tier = 0;
    for (const auto& [plan, tier] : rank_plans(entry)) {
        if (std::exchange(last_tier, tier) != tier)
            steps.push_back(guarded(Kind::If, has_best, giving_best));
        Checker checker = checker_for(entry, *plan, temporaries);
        const Typed label =
            constant(Value::symbol(compilation_.symbol(plan->syntax->label)), kText, span);
        Typed is_wanted =
            logic(Kind::Not, span, items_of(tested(Op::IfUnequal, span, items_of(wanted, label))));
        Typed applies = both(std::move(is_wanted),
                             without_chance(applicability(checker, *plan->syntax, span)), span);
        const syntax::Expression* written = setting_of(*plan->syntax, Note::Utility);
        Typed utility = written ? checker.value(*written, kNumber) : number(0, span);
        Typed higher =
            chosen(has_best, applied(Builtin::Max, kNumber, span, items_of(best, own)), own);
        steps.push_back(guarded(
            Kind::ForEach,
            both(std::move(applies), binding(own.id, span, items_of(std::move(utility))), span),
            store(std::move(higher))));
        temporaries = checker.temporaries();
    }
    steps.push_back(giving_best);
    return steps;
}

bool Scope::has_conditions_or_utilities(syntax::Name goal) const {
    const auto has = [](Note kind) {
        return [kind](const Written<syntax::Plan>& plan) {
            return setting_of(*plan.syntax, kind) != nullptr;
        };
    };
    const std::vector<Written<syntax::Plan>>& plans = goals_.at(goal.text).plans;
    return std::ranges::any_of(plans, has(Note::Utility)) ||
           std::ranges::all_of(plans, [&](const Written<syntax::Plan>& plan) {
               return has(Note::If)(plan) || has(Note::While)(plan);
           });
}

Typed Checker::plan_utility(const Expression& call, const Expression* label) {
    const Found goal = find(call.name, {Found::Kind::Goal}, "a goal");
    const Function* utility =
        goal.kind == Found::Kind::Goal ? scope_.utility_of(call.name) : nullptr;
    if (!utility) return broken(call.span);
    std::vector<Typed> given = arguments(call, goal.callee);
    given.push_back(label ? value(*label, kText) : constant({}, kText, call.span));
    return call_of(*utility, kNumber, call.span, std::move(given));
}

// What depends on arguments that are left to chance cannot be told until they are drawn.
Typed Checker::prospect(const Expression& call, const Expression* label) {
    const Found goal = look_up(call.name);
    Typed result = number(0, call.span);
    if (goal.kind != Found::Kind::Goal) return result;
    if (label || scope_.has_conditions_or_utilities(call.name)) result = plan_utility(call, label);
    if (const Function* achieved = scope_.achievement_of(call.name)) {
        result = chosen(call_of(*achieved, kBoolean, call.span, arguments(call, goal.callee)),
                        always(call.span), std::move(result));
    }
    return result.effects & effect::kRandom ? number(0, call.span) : result;
}

Typed Checker::ability(const Expression& expression) {
    const Expression& named = expression.items[0];
    const Found goal = find(named.name, {Found::Kind::Goal}, "a goal");
    const Function* options =
        goal.kind == Found::Kind::Goal ? scope_.options_of(named.name) : nullptr;
    if (!options) return broken(expression.span);
    Typed labels = call_of(*options, kText.list(), expression.span, arguments(named, goal.callee));
    Typed label = place(expression.items.size() > 1 ? &expression.items[1] : nullptr, kText);
    return searched(Op::NextItem, 0, expression.span, items_of(std::move(labels), std::move(label)),
                    0);
}

}  // namespace gr::compiler
