// `can`, which asks a goal's plans whether they apply.
#include "compiler/checker.h"
#include "compiler/emitter.h"

namespace gr::compiler {
namespace {

using Kind = Typed::Kind;

// An event or a held condition is never true at the moment of asking, and is left out.
bool needs_watching(const Typed& condition) {
    bool needs = (condition.effects & effect::kHeld) != 0;
    condition.for_each([&](const Typed& node) { needs |= node.op == Op::NextEvent; });
    return needs;
}

}  // namespace

const Function* Scope::options_of(syntax::Name goal) {
    const GoalEntry& entry = goals_.at(goal.text);
    if (!options_.contains(entry.id) && !may_depend(goal)) return nullptr;
    const auto [found, is_new] = options_.try_emplace(entry.id);
    Function& function = found->second;
    if (!is_new) return &function;

    ++compilation_.dependencies;
    ++open_functions_;
    function.routine = static_cast<Id>(compilation_.program.routines.size());
    compilation_.program.routines.emplace_back();
    const std::vector<Parameter>& parameters = entry.callee.parameters;
    const Span span = goal.span;
    const Typed labels{.kind = Kind::Temporary,
                       .type = kText.list(),
                       .span = span,
                       .id = static_cast<Id>(parameters.size())};
    const auto store = [&](Typed value) {
        return made({Kind::Store, {}, span, items_of(std::move(value)), labels.id});
    };
    std::vector<Typed> steps = items_of(store(applied(Builtin::MakeList, labels.type, span, {})));
    uint32_t temporaries = labels.id + 1;
    for (const auto& [plan, origin] : entry.plans) {
        Checker checker(*this, origin, temporaries);
        for (Id i = 0; i < std::min(parameters.size(), plan->parameters.size()); ++i) {
            checker.locals.push_back(
                {plan->parameters[i].name, parameters[i].type, Local::Kind::Parameter, false, i});
        }
        Typed applies = constant(Value::boolean(true), kBoolean, span);
        for (const auto kind : {syntax::Annotation::Kind::If, syntax::Annotation::Kind::While}) {
            const auto written =
                std::ranges::find(plan->annotations, kind, &syntax::Annotation::kind);
            if (written == plan->annotations.end()) continue;
            checker.watched = kind == syntax::Annotation::Kind::While;
            Typed holds = checker.condition(written->value);
            if (!needs_watching(holds))
                applies = logic(Kind::And, span, items_of(std::move(applies), std::move(holds)));
        }
        Typed label = applied(
            Builtin::MakeList, labels.type, span,
            items_of(constant(Value::symbol(compilation_.symbol(plan->label)), kText, span)));
        Typed adding = store(
            applied(Builtin::JoinLists, labels.type, span, items_of(labels, std::move(label))));
        steps.push_back(
            made({Kind::If,
                  {},
                  span,
                  items_of(std::move(applies), std::move(adding), Typed{Kind::Sequence})}));
        temporaries = checker.temporaries();
    }
    steps.push_back(made({Kind::Return, {}, span, items_of(labels)}));
    function.body = made({Kind::Sequence, {}, span, std::move(steps)});
    function.effects = function.body.effects;
    function.finished = true;
    Emitter(compilation_, temporaries).function(function);
    unsettled_functions_.push_back(&function);
    --compilation_.dependencies;
    if (--open_functions_ == 0) spread_effects();
    return &function;
}

Typed Checker::ability(const Expression& expression) {
    const Expression& named = expression.items[0];
    const Found goal = find(named.name, {Found::Kind::Goal}, "a goal");
    const Function* options =
        goal.kind == Found::Kind::Goal ? scope_.options_of(named.name) : nullptr;
    if (!options) return broken(expression.span);
    Typed labels = made({.kind = Kind::Call,
                         .type = kText.list(),
                         .span = expression.span,
                         .items = arguments(named, goal.callee),
                         .function = options,
                         .effects = options->finished ? options->effects : effect::kClock});
    Typed label = place(expression.items.size() > 1 ? &expression.items[1] : nullptr, kText);
    return made({.kind = Kind::Search,
                 .type = kBoolean,
                 .span = expression.span,
                 .items = items_of(std::move(labels), std::move(label)),
                 .op = Op::NextItem});
}

}  // namespace gr::compiler
