// What a rehearsal reports on: assertions, and the plans and lines that it may never reach.
#include "base/limits.h"
#include "compiler/clauses.h"
#include "compiler/plan_builder.h"

namespace gr::compiler {

Id PlanBuilder::assertion(const Statement& statement) {
    const bool is_eventual = statement.kind == Statement::Kind::Eventually;
    const Id id = new_step({.kind = StepKind::Reaction, .duty = Duty::Background}, statement.span);
    // It is judged once every other thread has had its turn.
    const Id last_of_all =
        values({constant(Value::number(-gr::limits::kRank), kNumber, statement.span)});
    annotations_of(id).priority = last_of_all;
    annotations_of(id).asserts = is_eventual ? Asserts::Eventually : Asserts::Always;
    for (const syntax::Annotation& annotation : statement.annotations) {
        if (!is_eventual || annotation.kind != Note::Within ||
            annotations_of(id).duration != kNone) {
            checker_.error(Code::Misplaced, annotation.span,
                           fmt::format("'{}' does not apply here", annotation.span.text()),
                           "'always' takes only a condition, and 'eventually' one 'within' too");
            continue;
        }
        const Typed limit = checker_.duration(annotation.value);
        checker_.forbid(limit, effect::kSensor | effect::kRandom, "in an assertion's time");
        const Id duration = values({limit});
        annotations_of(id).duration = duration;
    }

    const size_t outer = checker_.locals.size();
    checker_.next_clock = 0;
    const Id routine = condition(*statement.value, true);
    checker_.locals.resize(outer);
    const Id no_run = block_step({}, statement.span);
    step(id).routine = routine;
    step(id).target = no_run;
    add_landmark(Landmark::Kind::Assertion, id, statement.span,
                 statement.name ? statement.name.text : statement.value->span.text());
    return id;
}

void PlanBuilder::add_landmark(Landmark::Kind kind, Id subject, Span where, std::string_view text) {
    program_.landmarks.push_back({kind, subject, compilation_.place(where), on_one_line(text)});
}

void PlanBuilder::mark_plan(const syntax::Plan& written) {
    const syntax::Name& name = written.name;
    if (written.form != Goal::Form::Scene) {
        if (written.maintains) return;
        return add_landmark(Landmark::Kind::Plan, plan_, name.span,
                            written.label.empty()
                                ? std::string(name.text)
                                : fmt::format("{} by \"{}\"", name.text, written.label));
    }
    // All of a scene's actors follow its own plan, and just one its script.
    const std::string_view scene = name.span.text();
    const bool is_script = name.text.starts_with(fmt::format("{}.script", scene));
    if (is_script || name.text == scene)
        add_landmark(Landmark::Kind::Scene, is_script ? plan_ : kNone, name.span, scene);
}

Id PlanBuilder::mark_words(Id id, const Statement& statement) {
    if (statement.words) {
        const bool is_option = statement.kind == Statement::Kind::If;
        add_landmark(is_option ? Landmark::Kind::Option : Landmark::Kind::Turn, id, statement.span,
                     statement.words->text());
    } else if (statement.kind == Statement::Kind::Say) {
        add_landmark(Landmark::Kind::Line, id, statement.span, statement.value->span.text());
    } else if (step(id).kind == StepKind::Action && step(id).target == compilation_.speech) {
        add_landmark(Landmark::Kind::Line, id, statement.span, statement.target.span.text());
    }
    return id;
}

}  // namespace gr::compiler
