// Steps that hold other steps.
#include <algorithm>

#include "compiler/plan_builder.h"

namespace gr::compiler {
namespace {

using Kind = syntax::Statement::Kind;

bool is_guard(const syntax::Statement& option) {
    return option.kind == Kind::If && option.otherwise.empty();
}

}  // namespace

void PlanBuilder::add_bare(const Statement& statement, Flow& flow) {
    const auto mental = [&](Id id) {
        allow(statement.annotations, {}, "a step that takes no time");
        append(flow, id);
    };
    const auto with_value = [&](StepKind kind, Type type) {
        const Id routine =
            statement.value ? values({checker_.value(*statement.value, type)}) : kNone;
        return new_step({.kind = kind, .target = plan_, .routine = routine}, statement.span);
    };
    const auto lasting = [&](Id id) {
        annotate(id, statement);
        append(flow, id);
    };

    switch (statement.kind) {
        case Kind::Error:
        case Kind::Turn:
        case Kind::Choice:
        case Kind::Option:
        case Kind::Objective:
        case Kind::State:
        case Kind::OnBroken: return;
        case Kind::Compete: return lasting(contest(statement));
        case Kind::Blend: return blend(statement, flow);
        case Kind::States: return lasting(states(statement));
        case Kind::GoTo: return mental(go_to(statement));
        case Kind::Drift: return append(flow, drift(statement));
        case Kind::Play: require_form(statement, Goal::Form::Scene); [[fallthrough]];
        case Kind::Call: return lasting(mark_words(call(statement.target), statement));
        case Kind::Wait: return lasting(new_step({.kind = StepKind::Wait}, statement.span));
        case Kind::Together: return lasting(together(statement));
        case Kind::When: return append(flow, reaction(statement));
        case Kind::Always:
        case Kind::Eventually: return append(flow, assertion(statement));
        case Kind::Let: return let(statement, flow);
        case Kind::Assign: return assign(statement, flow);
        case Kind::Believe: return mental(believe(statement));
        case Kind::Forget: return mental(forget(statement));
        case Kind::Raise:
        case Kind::Send: return mental(raise(statement));
        case Kind::Drop: return mental(drop(statement));
        case Kind::Claim: return claim(statement, flow);
        case Kind::Complain: return mental(with_value(StepKind::Complain, kText));
        case Kind::Say:
            return compilation_.speech == kNone
                       ? mental(mark_words(with_value(StepKind::Say, kText), statement))
                       : lasting(mark_words(say(statement), statement));
        case Kind::Succeed:
            if (assertion_ && program_.passages[passage_].kind == Passage::Kind::Plan)
                append(flow, believe(*assertion_));
            return mental(with_value(StepKind::Succeed, kAny));
        case Kind::Fail: return mental(with_value(StepKind::Fail, kText));
        case Kind::Adopt:
            require_form(statement, Goal::Form::Policy);
            allow(statement.annotations, {Note::Until, Note::While, Note::For, Note::Replacing},
                  "'adopt'");
            [[fallthrough]];
        case Kind::Spawn: return append(flow, spawn(statement));
        case Kind::Pursue: return append(flow, with_value(StepKind::Pursue, kGoal));
        case Kind::If:
        case Kind::ForSome: return branch(statement, flow);
        case Kind::InOrder: return steps(statement.body, flow);
        case Kind::OneOf: return one_of(statement, flow);
        case Kind::Repeat: return repeat(statement, flow);
        case Kind::ForEach: return for_each(statement, flow);
        case Kind::Try: return attempt(statement, flow);
        case Kind::Meanwhile: {
            const size_t outer = checker_.locals.size();
            const Id id = wrapped(statement);
            checker_.locals.resize(outer);
            step(id).duty = Duty::Background;
            return append(flow, id);
        }
        case Kind::Return:
            checker_.error(Code::Misplaced, statement.span, "a plan gives no value",
                           "end it with 'succeed' or 'fail'");
            return;
        case Kind::Finally:
        case Kind::OnResume:
            checker_.error(Code::Misplaced, statement.span,
                           fmt::format("'{}' belongs to a plan or a block of steps in order",
                                       statement.span.text()),
                           "move it out one level");
    }
}

void PlanBuilder::branch(const Statement& statement, Flow& flow) {
    const size_t outer = checker_.locals.size();
    const StepKind kind = statement.kind == Kind::If ? StepKind::Branch : StepKind::Some;
    const Id fork =
        new_step({.kind = kind, .routine = condition(*statement.value, false)}, statement.span);
    append(flow, mark_words(fork, statement));
    steps(statement.body, flow);
    checker_.locals.resize(outer);

    Flow otherwise{fork, {{fork, true}}};
    steps(statement.otherwise, otherwise);
    flow.exits.insert(flow.exits.end(), otherwise.exits.begin(), otherwise.exits.end());
}

// An `if` with no `else` guards its option. The guards are all tested at once, and one that binds
// anything is tested again, for a match, if it is chosen.
void PlanBuilder::one_of(const Statement& statement, Flow& flow) {
    Id again = kNone;
    if (statement.tests_first)
        append(flow, again = new_step({.kind = StepKind::Again}, statement.span));
    std::vector<bool> binds;
    const Id guards = guards_of(statement, binds);
    const Id choice =
        new_step({.kind = StepKind::Choose, .shuffled = statement.shuffled, .routine = guards},
                 statement.span);
    append(flow, choice);
    flow.exits.clear();
    std::vector<Id> options;
    for (const Statement& written : statement.body) {
        Flow option;
        if (!is_guard(written)) {
            steps({written}, option);
        } else if (binds[options.size()]) {
            Statement matching = written;
            matching.kind = Kind::ForSome;
            branch(matching, option);
        } else {
            steps(written.body, option);
        }
        options.push_back(option.first);
        flow.exits.insert(flow.exits.end(), option.exits.begin(), option.exits.end());
    }
    step(choice).target = static_cast<Id>(program_.step_lists.size());
    program_.step_lists.push_back(std::move(options));
    if (again != kNone) {
        append(flow, again);
        flow.exits.clear();
    }
    if (!statement.otherwise.empty() && !std::ranges::all_of(statement.body, is_guard)) {
        checker_.error(Code::NoEffect, statement.otherwise[0].span,
                       "this 'else' never runs, since some option is always open",
                       "put 'if c:' before each option");
    }
    Flow otherwise{choice, {{choice, true}}};
    steps(statement.otherwise, otherwise);
    if (guards != kNone)
        flow.exits.insert(flow.exits.end(), otherwise.exits.begin(), otherwise.exits.end());
}

Id PlanBuilder::guards_of(const Statement& choice, std::vector<bool>& binds) {
    if (std::ranges::none_of(choice.body, is_guard)) return kNone;
    const size_t outer = checker_.locals.size();
    std::vector<Typed> guards;
    for (const Statement& option : choice.body) {
        guards.push_back(is_guard(option) ? checker_.condition(*option.value)
                                          : constant(Value::boolean(true), kBoolean, option.span));
        binds.push_back(checker_.locals.size() > outer);
        if (binds.back())
            checker_.forbid(guards.back(), effect::kRandom, "in a guard that binds a pattern");
        checker_.locals.resize(outer);
    }
    return values({applied(Builtin::MakeList, kBoolean.list(), choice.span, std::move(guards))});
}

void PlanBuilder::repeat(const Statement& statement, Flow& flow) {
    const size_t outer = checker_.locals.size();
    const Span span = statement.span;
    const bool counts = statement.value && !statement.tests_first;
    const Typed left{.kind = Typed::Kind::Local,
                     .type = kNumber,
                     .span = span,
                     .id = counts ? new_slot(span) : Id{0}};
    const Typed one = constant(Value::number(1), kNumber, span);
    const auto set_count = [&](const Typed& value) {
        append(flow, new_step({.kind = StepKind::Let,
                               .slot = static_cast<Slot>(left.id),
                               .routine = values({value})},
                              span));
    };

    if (counts) set_count(checker_.value(*statement.value, kNumber));
    const Id again = new_step({.kind = StepKind::Again}, span);
    append(flow, again);
    Id fork = kNone;
    if (statement.value) {
        Typed any_left = logic(Typed::Kind::Test, span, items_of(one, left));
        any_left.op = Op::IfAtMost;
        const Id goes_on =
            counts ? emit_condition(any_left, outer) : condition(*statement.value, false);
        fork = new_step({.kind = StepKind::Branch, .routine = goes_on}, span);
        append(flow, fork);
    }
    if (counts) set_count(checker_.arithmetic({"-", span}, left, one, span));
    steps(statement.body, flow);
    checker_.locals.resize(outer);
    append(flow, again);
    flow.exits.clear();
    if (fork != kNone) flow.exits.push_back({fork, true});
}

void PlanBuilder::for_each(const Statement& statement, Flow& flow) {
    const size_t outer = checker_.locals.size();
    const Span span = statement.span;
    if (const Local* taken = checker_.find_local(statement.name.text))
        compilation_.report_duplicate(statement.name, taken->name.span);
    const Id matches = condition(*statement.value, false);
    const Slot list = new_slot(span);
    new_slot(span);
    append(flow, new_step({.kind = StepKind::Collect, .slot = list, .routine = matches}, span));
    Id fork = kNone;
    if (!statement.otherwise.empty()) {
        const Typed found{
            .kind = Typed::Kind::Local, .type = kAny.list(), .span = span, .id = list};
        Typed any = logic(Typed::Kind::Test, span,
                          items_of(constant(Value::number(0), kNumber, span),
                                   applied(Builtin::Count, kNumber, span, {found})));
        any.op = Op::IfLess;
        fork = fork_on(any, span, flow);
    }
    const Id again = new_step({.kind = StepKind::Again}, span);
    append(flow, again);
    const Id next = new_step({.kind = StepKind::Next, .slot = list, .routine = matches}, span);
    append(flow, next);
    steps(statement.body, flow);
    checker_.locals.resize(outer);
    append(flow, again);
    flow.exits.clear();
    if (fork != kNone) flow.exits = {{fork, true}};
    steps(statement.otherwise, flow);
    flow.exits.push_back({next, true});
}

// What follows `try` or `meanwhile`, as one step that is free to take those marks.
Id PlanBuilder::wrapped(const Statement& statement) {
    if (!statement.is_prefix) return as_block(statement.body, statement.span);
    const Id id = as_node(statement.body.front());
    const bool marked = step(id).duty != Duty::Awaited ||
                        program_.annotations[step(id).annotations].ignores_failure;
    if (step(id).duty != Duty::Awaited) {
        checker_.error(Code::Misplaced, statement.span,
                       fmt::format("'{}' adds nothing here", statement.span.text()),
                       "this step already runs beside the rest, and its failure is ignored");
    }
    return marked ? block_step({id}, statement.span) : id;
}

void PlanBuilder::attempt(const Statement& statement, Flow& flow) {
    const Id id = wrapped(statement);
    annotations_of(id).ignores_failure = true;
    if (annotations_of(id).persists_on_failure && !annotations_of(id).persists_on_success) {
        checker_.error(Code::NoEffect, statement.span,
                       "'try' turns failure into success, so this step never starts again",
                       "leave out 'try'");
    }
    if (statement.otherwise.empty()) return append(flow, id);

    const Span span = statement.span;
    const Slot reason = annotations_of(id).reason = new_slot(span, kText);
    append(flow, new_step({.kind = StepKind::Let,
                           .slot = reason,
                           .routine = values({constant({}, kAny, span)})},
                          span));
    append(flow, id);
    const size_t outer = checker_.locals.size();
    Typed failed =
        logic(Typed::Kind::Test, span, items_of(Typed{.kind = Typed::Kind::Local, .id = reason}));
    failed.op = Op::IfKnown;
    const Id fork =
        new_step({.kind = StepKind::Branch, .routine = emit_condition(failed, outer)}, span);
    append(flow, fork);
    if (statement.name)
        checker_.declare({statement.name, kText, Local::Kind::Pattern, true, reason});
    steps(statement.otherwise, flow);
    checker_.locals.resize(outer);
    flow.exits.push_back({fork, true});
}

Id PlanBuilder::together(const Statement& statement) {
    std::vector<Id> branches;
    for (const Statement& written : statement.body) {
        const size_t outer = checker_.locals.size();
        branches.push_back(as_node(written));
        checker_.locals.resize(outer);
    }
    if (!branches.empty() &&
        std::ranges::none_of(branches, [this](Id id) { return step(id).duty == Duty::Awaited; })) {
        checker_.error(Code::Misplaced, statement.span, "nothing here decides when 'together' ends",
                       "add an ordinary step, such as 'wait'");
    }
    program_.step_lists.push_back(std::move(branches));
    return new_step(
        {.kind = StepKind::Together, .target = static_cast<Id>(program_.step_lists.size() - 1)},
        statement.span);
}

Id PlanBuilder::reaction(const Statement& statement, bool may_interrupt) {
    const Id id =
        new_step({.kind = StepKind::Reaction, .duty = Duty::Background, .once = statement.once},
                 statement.span);
    allow(statement.annotations,
          {Note::Priority, Note::Cooldown, Note::OnOverlap, Note::Interrupting, Note::Pausing},
          "a reaction");
    const auto interrupting =
        std::ranges::find(statement.annotations, Note::Interrupting, &syntax::Annotation::kind);
    step(id).is_contingency = may_interrupt;
    // So that a state which is to be left at once does not begin anything first.
    if (statement.is_of_state) annotations_of(id).lean = Lean::Above;
    if (interrupting != statement.annotations.end() && !may_interrupt) {
        checker_.error(Code::Misplaced, interrupting->span,
                       "there are no steps after this for it to interrupt",
                       "put it in a plan, before the main line; or give it a 'priority' and "
                       "declare a 'conflict'");
    }
    for (const syntax::Annotation& annotation : statement.annotations)
        annotate_with(id, annotation);

    const size_t outer = checker_.locals.size();
    checker_.next_clock = 0;
    const Id routine = condition(*statement.value, true);
    const Id run = as_block(run_of(statement), statement.span);
    checker_.locals.resize(outer);
    step(id).routine = routine;
    step(id).target = run;
    return id;
}

}  // namespace gr::compiler
