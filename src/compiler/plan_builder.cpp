// Plans and blocks, and linking their steps together.
#include "compiler/plan_builder.h"

#include "compiler/emitter.h"
#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using Kind = syntax::Statement::Kind;

bool is_contingency(const syntax::Statement& statement) {
    return statement.kind == Kind::When &&
           std::ranges::count(statement.annotations, syntax::Annotation::Kind::Interrupting,
                              &syntax::Annotation::kind) > 0;
}

bool is_handler(const syntax::Statement& statement) {
    return statement.kind == Kind::Finally || statement.kind == Kind::OnResume;
}

}  // namespace

const syntax::Annotation* find_annotation(const std::vector<syntax::Annotation>& written,
                                          syntax::Annotation::Kind kind) {
    const auto found = std::ranges::find(written, kind, &syntax::Annotation::kind);
    return found == written.end() ? nullptr : &*found;
}

bool runs_beside(const syntax::Statement& statement) {
    return statement.kind == Kind::When || statement.kind == Kind::Meanwhile ||
           statement.kind == Kind::Drift || statement.kind == Kind::Always ||
           statement.kind == Kind::Eventually;
}

double PlanBuilder::specificity(const syntax::Plan& written) {
    const syntax::Annotation* annotation = find_annotation(written.annotations, Note::Specificity);
    if (!annotation) return 0;
    const Typed value = checker_.value(annotation->value, kNumber);
    if (value.constant.is_number()) return value.constant.as_number();
    if (!value.is_broken())
        checker_.error(Code::Type, value.span, "a specificity is a plain number",
                       "put what varies in the plan's 'if'");
    return 0;
}

Plan PlanBuilder::plan(const syntax::Plan& written, Id id, Id goal) {
    plan_ = id;
    goal_ = goal;
    const std::vector<Parameter> parameters = program_.goals[goal].parameters;
    for (const Parameter& parameter : parameters) slots_.push_back(parameter.type);
    for (Id i = 0; i < written.parameters.size(); ++i) {
        checker_.declare({written.parameters[i].name,
                          i < parameters.size() ? parameters[i].type : kAny, Local::Kind::Parameter,
                          true, i});
    }
    allow(written.annotations,
          {Note::If, Note::While, Note::Specificity, Note::Cooldown, Note::Utility}, "a plan");
    const syntax::Annotation* precondition = find_annotation(written.annotations, Note::If);
    const syntax::Annotation* context = find_annotation(written.annotations, Note::While);

    Plan result{.place = compilation_.place(written.name.span),
                .passage = open_passage(Passage::Kind::Plan)};
    program_.passages[result.passage].plan = id;
    if (precondition || context) {
        const size_t outer = checker_.locals.size();
        Typed applies = precondition ? checker_.condition(precondition->value) : Typed{};
        std::vector<const Expression*> parts;
        if (precondition) parts.push_back(&precondition->value);
        if (context) {
            parts.push_back(&context->value);
            const size_t bound = checker_.locals.size();
            checker_.watched = true;
            Typed holds = checker_.condition(context->value);
            checker_.watched = false;
            checker_.locals.resize(bound);
            applies = precondition ? logic(Typed::Kind::And, applies.span,
                                           items_of(applies, std::move(holds)))
                                   : std::move(holds);
        }
        result.applies = emit_condition(applies, outer, parts);
    }
    checker_.next_clock = kFirstPlanClock;
    if (context) result.context = context_condition(context->value);
    if (const syntax::Annotation* cooldown = find_annotation(written.annotations, Note::Cooldown))
        result.cooldown = setting(*cooldown);
    if (const syntax::Annotation* utility = find_annotation(written.annotations, Note::Utility)) {
        const Typed value = checker_.value(utility->value, kNumber);
        checker_.forbid(value, effect::kRandom, "in a utility");
        result.utility = values({value});
    }
    assertion_ = scope_.assertion_of(written, origin_);
    result.label = compilation_.symbol(written.label);
    if (written.form == Goal::Form::Policy) {
        result.body.first = reaction(written.body[0]);
        step(result.body.first).duty = Duty::Awaited;
    } else if (assertion_) {
        syntax::Block asserting = written.body;
        asserting.push_back(*assertion_);
        result.body = body(asserting);
    } else {
        result.body = body(written.body);
    }
    close_passage(written.extent);
    mark_plan(written);
    return result;
}

Id PlanBuilder::first_step(const Statement& statement) {
    open_passage(Passage::Kind::Start);
    const auto is_persistent = [](const syntax::Annotation& annotation) {
        return annotation.kind == Note::Persistent;
    };
    for (const syntax::Annotation& annotation : statement.annotations) {
        if (annotation.kind != Note::Priority ||
            std::ranges::any_of(statement.annotations, is_persistent))
            continue;
        checker_.warn_if_changing(checker_.value(annotation.value),
                                  "to weigh it afresh, 'spawn' the goal from a reaction");
    }
    if (statement.kind == Kind::Adopt) require_form(statement, Goal::Form::Policy);
    const Id id = statement.kind == Kind::Adopt     ? call(statement.target)
                  : statement.kind == Kind::Believe ? believe(statement, effect::kSensor)
                                                    : as_node(statement);
    step(id).frame_size = frame_size();
    close_passage(statement.extent);
    return id;
}

Id PlanBuilder::new_step(Step made, Span span) {
    made.place = compilation_.place(span);
    made.passage = passage_;
    program_.steps.push_back(made);
    return static_cast<Id>(program_.steps.size() - 1);
}

void PlanBuilder::append(Flow& flow, Id id) {
    if (flow.first == kNone) flow.first = id;
    for (const Flow::Exit& exit : flow.exits)
        (exit.otherwise ? step(exit.step).otherwise : step(exit.step).next) = id;
    flow.exits = {{id}};
}

Slot PlanBuilder::new_slot(Span span, Type type) {
    if (slots_.size() < limits::kNames) {
        slots_.push_back(type);
        return static_cast<Slot>(slots_.size() - 1);
    }
    if (!compilation_.diagnostics.has_errors()) {
        checker_.error(Code::Limit, span,
                       fmt::format("a plan can name at most {} values", limits::kNames),
                       "split it into several goals");
    }
    return 0;
}

Id PlanBuilder::values(const std::vector<Typed>& items) {
    const Id routine = Emitter(compilation_, checker_.temporaries()).values(items);
    checker_.start_routine();
    return routine;
}

Id PlanBuilder::emit_condition(const Typed& checked, size_t outer,
                               const std::vector<const Expression*>& written) {
    const Slot first = frame_size();
    std::vector<Id> results;
    for (size_t i = outer; i < checker_.locals.size(); ++i) {
        Local& local = checker_.locals[i];
        if (std::exchange(local.in_frame, true)) continue;
        if (local.kind == Local::Kind::Pattern) {
            results.push_back(local.index);
            new_slot(local.name.span, local.type);
        }
        local.index =
            first + static_cast<Id>(std::ranges::find(results, local.index) - results.begin());
    }
    const Id routine =
        Emitter(compilation_, checker_.temporaries()).condition(checked, results, first);
    if (!written.empty())
        compilation_.clauses.add(routine, checked, checker_.temporaries(), written);
    checker_.start_routine();
    return routine;
}

// Its clock starts with the step, so it is false at first and the step would fail there and then.
Id PlanBuilder::context_condition(const Expression& written) {
    const auto refuse_held = [this](const Expression& part, const auto& recurse) -> void {
        if (part.kind == Expression::Kind::Held) {
            checker_.error(Code::Misplaced, part.items[1].span,
                           "a held condition is false at first, so 'while' would fail at once",
                           "to limit a step, put 'for' before 'while'; to allow a lapse, write "
                           "'while not (lost for 2s)'");
        } else if (part.kind == Expression::Kind::And) {
            for (const Expression& item : part.items) recurse(item, recurse);
        }
    };
    refuse_held(written, refuse_held);
    const size_t outer = checker_.locals.size();
    const Id routine = condition(written, true);
    checker_.locals.resize(outer);
    return routine;
}

Id PlanBuilder::condition(const Expression& written, bool watched) {
    const size_t outer = checker_.locals.size();
    checker_.watched = watched;
    const Typed checked = checker_.condition(written);
    checker_.watched = false;
    if (watched) checker_.forbid(checked, effect::kRandom, "in a condition that is watched");
    return emit_condition(checked, outer, {&written});
}

Body PlanBuilder::body(const syntax::Block& block) {
    const size_t outer = checker_.locals.size();
    Body result;
    // What follows each contingency is a main line, and goes in a block of its own.
    std::vector<Flow> lines(1);
    const Statement* last = nullptr;
    for (const Statement& statement : block) {
        if (!is_handler(statement)) {
            if (is_contingency(statement)) {
                append(lines.back(), reaction(statement, true));
                lines.emplace_back();
            } else {
                add(statement, lines.back());
            }
            last = &statement;
            continue;
        }
        const bool is_finally = statement.kind == Kind::Finally;
        Id& handler = is_finally ? result.finally : result.on_resume;
        if (handler != kNone) {
            checker_.error(Code::Duplicate, statement.span,
                           fmt::format("this block already has '{}'", statement.span.text()),
                           "join the two");
        }
        allow(statement.annotations, {}, "this");
        handler = is_finally ? cleanup(statement) : as_block(statement.body, statement.span);
        step(handler).duty = is_finally ? Duty::Finally : Duty::OnResume;
    }
    if (!last && !block.empty()) {
        checker_.error(Code::NoEffect, block[0].span,
                       "this belongs to a block with no steps, which ends at once",
                       "move it out to the block that it is for, and test inside it");
    }
    if (last && runs_beside(*last)) {
        checker_.error(Code::NoEffect, last->span,
                       "this lasts only as long as its block, which ends here",
                       "put it before the steps that it goes with, or add 'wait' after it");
    }
    checker_.locals.resize(outer);
    for (; lines.size() > 1; lines.pop_back()) {
        const Id line = block_step({lines.back().first}, last->span);
        step(line).is_main_line = true;
        step(line).place = step(lines.back().first == kNone ? line : lines.back().first).place;
        append(lines[lines.size() - 2], line);
    }
    result.first = lines[0].first;
    return result;
}

// A block needs a node only if something in it has to know when it ends.
void PlanBuilder::steps(const syntax::Block& block, Flow& flow) {
    if (std::ranges::any_of(block, runs_beside) || std::ranges::any_of(block, is_handler)) {
        return append(flow, as_block(block, block.front().span));
    }
    const size_t outer = checker_.locals.size();
    for (const Statement& statement : block) add(statement, flow);
    checker_.locals.resize(outer);
}

void PlanBuilder::add(const Statement& statement, Flow& flow) {
    const bool takes_annotations = statement.kind == Kind::InOrder ||
                                   statement.kind == Kind::OneOf ||
                                   statement.kind == Kind::Repeat || statement.kind == Kind::Pursue;
    if (!takes_annotations || statement.annotations.empty()) return add_bare(statement, flow);
    Flow inner;
    Id id = kNone;
    if (statement.kind == Kind::InOrder) {
        id = as_block(statement.body, statement.span);
    } else {
        add_bare(statement, inner);
        id = block_step({inner.first}, statement.span);
    }
    annotate(id, statement);
    append(flow, id);
}

Id PlanBuilder::as_node(const Statement& statement) {
    Flow flow;
    add(statement, flow);
    const bool alone =
        flow.first != kNone && step(flow.first).lasts() && step(flow.first).next == kNone;
    return alone ? flow.first : block_step({flow.first}, statement.span);
}

Id PlanBuilder::block_step(Body contents, Span span) {
    program_.bodies.push_back(contents);
    return new_step(
        {.kind = StepKind::Block, .target = static_cast<Id>(program_.bodies.size() - 1)}, span);
}

Id PlanBuilder::as_block(const syntax::Block& block, Span span) {
    return block_step(body(block), span);
}

}  // namespace gr::compiler
