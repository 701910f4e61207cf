// The steps for policies, claims and paused timers.
#include <algorithm>

#include "compiler/emitter.h"
#include "compiler/plan_builder.h"
#include "compiler/sugar.h"

namespace gr::compiler {

void PlanBuilder::require_form(const Statement& statement, Goal::Form form) {
    const syntax::Name name = statement.target.name;
    const Found found = checker_.look_up(name);
    const bool is_goal = found.kind == Found::Kind::Goal;
    if (is_goal ? program_.goals[found.id].form == form : found.kind != Found::Kind::Action) return;
    checker_.error(
        Code::Type, name.span,
        fmt::format("'{}' is {}, not {}", name.text, found.description,
                    Compilation::describe(form)),
        form == Goal::Form::Policy ? "to start it and go on, write 'spawn'" : "leave out 'play'");
}

Id PlanBuilder::drop(const Statement& statement) {
    const Expression& written = statement.target;
    if (written.kind == Expression::Kind::Pattern ||
        (!written.has_brackets && checker_.find_local(written.name.text))) {
        return new_step(
            {.kind = StepKind::Drop, .routine = values({checker_.value(written, kGoal)})},
            statement.span);
    }
    const Found goal = checker_.find(written.name, {Found::Kind::Goal}, "a policy or a goal");
    if (goal.kind != Found::Kind::Goal) return new_step({.kind = StepKind::Drop}, statement.span);
    const std::vector<const Expression*> given = checker_.match(written, goal.callee, false);
    std::vector<Typed> arguments;
    for (size_t i = 0; i < given.size(); ++i) {
        const bool is_any = !given[i] || given[i]->name.text == "?";
        arguments.push_back(is_any ? constant(Value::index(0), kAny, written.span)
                                   : checker_.value(*given[i], goal.callee.parameters[i].type));
    }
    return new_step({.kind = StepKind::Drop, .target = goal.id, .routine = values(arguments)},
                    statement.span);
}

Typed PlanBuilder::hidden_let(const Typed& value, Flow& flow) {
    const Slot slot = new_slot(value.span, value.type);
    const uint32_t temporaries = checker_.temporaries();
    const Id routine = Emitter(compilation_, temporaries).values({value});
    append(flow, new_step({.kind = StepKind::Let, .slot = slot, .routine = routine}, value.span));
    return {.kind = Typed::Kind::Local, .type = value.type, .span = value.span, .id = slot};
}

Id PlanBuilder::fork_on(const Typed& condition, Span span, Flow& flow) {
    const Id fork = new_step(
        {.kind = StepKind::Branch, .routine = emit_condition(condition, checker_.locals.size())},
        span);
    append(flow, fork);
    return fork;
}

void PlanBuilder::require_known(const Typed& value, const std::string& complaint, Flow& flow) {
    Typed is_known = logic(Typed::Kind::Test, value.span, items_of(value));
    is_known.op = Op::IfKnown;
    const Id fork = fork_on(is_known, value.span, flow);
    Flow otherwise{fork, {{fork, true}}};
    const auto add_with = [&](StepKind kind, Value text) {
        append(otherwise, new_step({.kind = kind,
                                    .target = plan_,
                                    .routine = values({constant(text, kText, value.span)})},
                                   value.span));
    };
    add_with(StepKind::Complain, Value::symbol(compilation_.symbol(complaint)));
    add_with(StepKind::Fail, reason(Reason::Error));
}

// A claim is a sensor that the cast answers. An outer block keeps it on, so it is let go however
// that block ends; an inner one runs while it is granted; and `else` comes after both.
void PlanBuilder::claim(const Statement& statement, Flow& flow) {
    const Span span = statement.span;
    const Found found = checker_.find(statement.target.name, {Found::Kind::Claim}, "a claim");
    allow(statement.annotations, {Note::Within}, "a claim");
    Typed granted{.kind = Typed::Kind::Read,
                  .type = kBoolean,
                  .span = span,
                  .id = found.id,
                  .op = Op::Sense,
                  .effects = effect::kState | effect::kSensor};
    if (found.kind == Found::Kind::Claim) {
        for (const Typed& argument : checker_.arguments(statement.target, found.callee))
            granted.items.push_back(hidden_let(argument, flow));
    }
    checker_.start_routine();
    for (size_t i = 0; i < granted.items.size(); ++i) {
        require_known(
            granted.items[i],
            fmt::format("'{}' is unknown in the claim {}",
                        program_.symbols[found.callee.parameters[i].name], found.callee.name),
            flow);
    }
    const Typed missed = hidden_let(constant(Value::boolean(false), kBoolean, span), flow);
    const auto watching = [&](const Typed& condition) {
        return emit_condition(condition, checker_.locals.size());
    };

    Flow inside;
    const auto limit =
        std::ranges::find(statement.annotations, Note::Within, &syntax::Annotation::kind);
    if (limit != statement.annotations.end() || statement.otherwise.empty()) {
        const Id wait = new_step({.kind = StepKind::Wait}, span);
        const Id until = watching(granted);
        const Id duration = limit == statement.annotations.end()
                                ? kNone
                                : values({checker_.duration(limit->value)});
        annotations_of(wait).until = until;
        annotations_of(wait).duration = duration;
        append(inside, wait);
    }
    const Id fork = fork_on(granted, span, inside);
    const Id holding = as_block(statement.body, span);
    const Id while_granted = watching(granted);
    annotations_of(holding).context = while_granted;
    append(inside, holding);
    Flow refused{fork, {{fork, true}}};
    append(refused, new_step({.kind = StepKind::Let,
                              .slot = static_cast<Slot>(missed.id),
                              .routine = values({constant(Value::boolean(true), kBoolean, span)})},
                             span));

    const Id bidding = block_step({inside.first}, span);
    Typed stands = logic(Typed::Kind::Test, span, items_of(granted));
    stands.op = Op::IfKnown;
    const Id while_standing = watching(stands);
    annotations_of(bidding).context = while_standing;
    append(flow, bidding);

    const Id outcome = fork_on(missed, span, flow);
    if (statement.otherwise.empty()) {
        const Id why = values({constant(reason(Reason::TimedOut), kText, span)});
        append(flow, new_step({.kind = StepKind::Fail, .target = plan_, .routine = why}, span));
    }
    steps(statement.otherwise, flow);
    flow.exits.push_back({outcome, true});
}

syntax::Block PlanBuilder::run_of(const Statement& reaction) {
    const auto pausing =
        std::ranges::find(reaction.annotations, Note::Pausing, &syntax::Annotation::kind);
    if (pausing == reaction.annotations.end()) return reaction.body;
    syntax::Block run;
    Statement release = Sugar{pausing->span}.block(Statement::Kind::Finally, {});
    for (const Expression& timer : pausing->value.items) {
        run.push_back(Sugar{timer.span}.change(timer, TimerChange::Hold));
        release.body.push_back(Sugar{timer.span}.change(timer, TimerChange::Release));
    }
    release.extent = pausing->extent;
    run.push_back(Sugar{reaction.span}.block(Statement::Kind::InOrder, reaction.body));
    run.push_back(std::move(release));
    return run;
}

}  // namespace gr::compiler
