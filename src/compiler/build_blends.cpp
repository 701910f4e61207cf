// `blend`, which scores every candidate by every objective, and leaves the thinker to choose.
#include "compiler/emitter.h"
#include "compiler/limits.h"
#include "compiler/plan_builder.h"
#include "compiler/sugar.h"

namespace gr::compiler {

void PlanBuilder::blend(const Statement& statement, Flow& flow) {
    constexpr size_t kMostObjectives = limits::kParameters / objective::kCount;
    const size_t outer = checker_.locals.size();
    if (const Local* taken = checker_.find_local(statement.name.text))
        compilation_.report_duplicate(statement.name, taken->name.span);
    const std::vector<Typed> candidates = items_of(checker_.condition(*statement.value));
    std::vector<Typed> row =
        items_of(checker_.value(Sugar{statement.name.span}.name(statement.name.text)));
    const Type type = row[0].type;

    for (const Statement& each : statement.body) {
        if (each.kind != Statement::Kind::Objective) continue;
        if (row.size() > kMostObjectives * objective::kCount) {
            checker_.error(Code::Limit, each.span,
                           fmt::format("a blend can have at most {} objectives", kMostObjectives));
            break;
        }
        allow(each.annotations, {Note::Weight, Note::AtLeast}, "an objective");
        const syntax::Annotation* weight = find_annotation(each.annotations, Note::Weight);
        const syntax::Annotation* least = find_annotation(each.annotations, Note::AtLeast);
        row.push_back(constant(Value::symbol(compilation_.symbol(checker_.phrase_of(*each.value))),
                               kText, each.span));
        row.push_back(checker_.truth(*each.value));
        row.push_back(weight ? checker_.value(weight->value, kNumber)
                             : number(least ? 0 : 1, each.span));
        if (row.back().constant.as_number() < 0)
            checker_.error(Code::Type, row.back().span, "a weight cannot be negative",
                           "put 'not' before the objective instead");
        row.push_back(least ? checker_.value(least->value, kNumber) : number(0, each.span));
        if (const double level = row.back().constant.as_number(); level < 0 || level > 1)
            checker_.error(Code::Type, row.back().span, "an objective scores from 0 to 1",
                           "give a level between those");
    }
    const Id routine =
        Emitter(compilation_, checker_.temporaries()).matches(candidates, row, false);
    checker_.start_routine();
    checker_.locals.resize(outer);

    const Slot slot = new_slot(statement.span, type);
    append(flow,
           new_step({.kind = StepKind::Blend, .slot = slot, .routine = routine}, statement.span));
    checker_.locals.push_back({statement.name, type, Local::Kind::Let, true, slot});
}

}  // namespace gr::compiler
