// `achieve`: a goal that is named for a condition, takes its parameters, and is done when it holds.
#include "compiler/checker.h"
#include "compiler/emitter.h"
#include "compiler/sugar.h"

namespace gr::compiler {
namespace {

using syntax::Expression;

const Expression& subject_of(const Expression& aim) {
    return aim.kind == Expression::Kind::Call ? aim : aim.items[0];
}

bool concludes(const std::vector<syntax::Rule>& rules, std::string_view fact) {
    return std::ranges::any_of(rules, [fact](const syntax::Rule& rule) {
        return std::ranges::any_of(rule.conclusions, [fact](const syntax::Statement& conclusion) {
            return conclusion.target.name.text == fact;
        });
    });
}

}  // namespace

std::vector<Parameter> Scope::settle_aim_parameters(const Written<syntax::Plan>& plan) {
    const Program& program = compilation_.program;
    const Found subject = find(subject_of(*plan.syntax->aim).name, plan.origin);
    const Type value = subject.kind == Found::Kind::Function ? subject.function->signature.result
                       : subject.kind == Found::Kind::Variable
                           ? program.variables[subject.id].result
                       : subject.kind == Found::Kind::Fact || subject.kind == Found::Kind::Sensor
                           ? program.relations[subject.id].result
                           : kAny;
    const bool has_value = plan.syntax->aim->kind == Expression::Kind::Binary;
    const std::vector<syntax::Parameter>& written = plan.syntax->parameters;
    std::vector<Parameter> result;
    for (size_t i = 0; i < written.size(); ++i) {
        const Type type = written[i].type
                              ? compilation_.resolve(*written[i].type, *plan.origin.module)
                          : has_value && i + 1 == written.size() ? value
                          : i < subject.callee.parameters.size() ? subject.callee.parameters[i].type
                                                                 : kAny;
        result.push_back({compilation_.symbol(written[i].name.text), type});
    }
    return result;
}

const Function* Scope::achievement_of(syntax::Name goal) {
    const syntax::Plan& first = *goals_.at(goal.text).plans.front().syntax;
    if (!first.aim || first.maintains) return nullptr;
    return query(goal, Query::Achievement, &Scope::write_achievement);
}

std::vector<Typed> Scope::write_achievement(const GoalEntry& entry, Span span,
                                            uint32_t& temporaries) {
    Checker checker = checker_for(entry, entry.plans.front(), temporaries);
    Typed holds = checker.condition(*entry.plans.front().syntax->aim);
    checker.forbid(holds, effect::kRandom, "achieved");
    temporaries = checker.temporaries();
    Typed result = chosen(std::move(holds), constant(Value::boolean(true), kBoolean, span),
                          constant(Value::boolean(false), kBoolean, span));
    return items_of(made({Typed::Kind::Return, {}, span, items_of(std::move(result))}));
}

void Scope::compile_achievement(const GoalEntry& entry) {
    if (entry.plans.empty()) return;
    const syntax::Name name = entry.plans.front().syntax->name;
    const Function* achieved = entry.plans.front().syntax->aim ? achievement_of(name) : nullptr;
    if (!achieved) return;
    Typed test{.kind = Typed::Kind::Call,
               .type = kBoolean,
               .span = name.span,
               .function = achieved,
               .effects = achieved->effects};
    for (Id i = 0; i < entry.callee.parameters.size(); ++i)
        test.items.push_back({.kind = Typed::Kind::Local, .span = name.span, .id = i});
    const Id routine = Emitter(compilation_, 0).condition(test, {}, 0);
    compilation_.program.goals[entry.id].achieved = routine;
}

// A belief would overrule the rules for good, so what they conclude is left to them.
std::optional<syntax::Statement> Scope::assertion_of(const syntax::Plan& plan, Origin origin) {
    if (!plan.aim || plan.maintains) return std::nullopt;
    const Expression& subject = subject_of(*plan.aim);
    const Found fact = find(subject.name, origin);
    if (fact.kind != Found::Kind::Fact || fact.callee.is_of_senses) return std::nullopt;
    for (const Module& module : compilation_.modules()) {
        if (concludes(module.script.rules, subject.name.text)) return std::nullopt;
    }
    for (const RoleSource* part : role_ ? role_->lineage : std::vector<const RoleSource*>()) {
        if (concludes(part->syntax->rules, subject.name.text)) return std::nullopt;
    }
    syntax::Statement belief{
        .kind = syntax::Statement::Kind::Believe, .span = subject.span, .target = subject};
    if (plan.aim->kind == Expression::Kind::Binary) belief.value = plan.aim->items[1];
    if (plan.aim->kind == Expression::Kind::Not)
        belief.value = Sugar{subject.span}.made(Expression::Kind::Boolean);
    return belief;
}

}  // namespace gr::compiler
