// `compete`. Each line becomes a step, and routines by which the thinker scores it.
#include "compiler/clauses.h"
#include "compiler/plan_builder.h"
#include "compiler/sugar.h"

namespace gr::compiler {
namespace {

using syntax::Annotation;
using Kind = syntax::Statement::Kind;
using Note = Annotation::Kind;

constexpr std::string_view kInAScore = "in a score, which is watched";
// Those before are for the contest's own `until` and `while`.
constexpr Id kFirstCompetitorClock = kFirstPlanClock / 2;

std::string text_of(const syntax::Statement& line) {
    if (line.kind == Kind::Call) return on_one_line(line.target.span.text());
    return fmt::format("'{}' on line {}", line.span.text(),
                       line.span.source->line_of(line.span.begin));
}

}  // namespace

Id PlanBuilder::contest(const Statement& statement) {
    const Typed inhibition =
        statement.value ? checker_.value(*statement.value, kNumber) : number(1, statement.span);
    checker_.forbid(inhibition, effect::kRandom, kInAScore);
    if (inhibition.constant.as_number() < 1) {
        checker_.error(Code::Type, inhibition.span, "an inhibition is at least 1",
                       "it is how many times the leader's score another needs; 2 is usual");
    }
    const Id id =
        new_step({.kind = StepKind::Compete, .routine = values({inhibition})}, statement.span);

    std::vector<Competitor> competitors;
    Id next_clock = kFirstCompetitorClock;
    for (const Statement& line : statement.body) {
        if (line.kind == Kind::Error) continue;
        competitors.push_back(competitor(line, next_clock));
        const Annotation* boring = find_annotation(line.annotations, Note::Boring);
        if (boring && inhibition.constant.as_number() == 1 &&
            (statement.body.size() > 1 || competitors.back().matches != kNone)) {
            checker_.error(Code::NoEffect, boring->span,
                           "with no inhibition, boredom makes a character dither",
                           "write 'compete inhibition 2:'");
        }
    }
    step(id).target = static_cast<Id>(program_.contests.size());
    program_.contests.push_back(std::move(competitors));
    return id;
}

Competitor PlanBuilder::competitor(const Statement& written, Id& next_clock) {
    Statement line = written;
    std::vector<Annotation> scoring;
    line.annotations.clear();
    for (const Annotation& each : written.annotations) {
        const bool scores = each.kind >= Note::Worth || each.kind == Note::While ||
                            each.kind == Note::Cooldown ||
                            (each.kind == Note::For && !is_time(each.value));
        if (each.kind == Note::Persistent) {
            checker_.error(Code::Misplaced, each.span,
                           "a competitor starts again for as long as it leads",
                           "leave out 'persistent'");
        } else {
            (scores ? scoring : line.annotations).push_back(each);
        }
    }
    allow(scoring,
          {Note::For, Note::While, Note::Cooldown, Note::Worth, Note::Activation, Note::Boring,
           Note::Once, Note::WhenLosing},
          "a competitor");

    Competitor built{.text = compilation_.symbol(text_of(line)),
                     .place = compilation_.place(line.span)};
    built.once = find_annotation(scoring, Note::Once) ||
                 (line.kind == Kind::Call && line.target.name.text.starts_with("achieve "));
    // To maintain is to achieve, and to stay in the contest.
    if (constexpr std::string_view kMaintain = "maintain ";
        line.kind == Kind::Call && line.target.name.text.starts_with(kMaintain)) {
        const std::string name =
            fmt::format("achieve {}", line.target.name.text.substr(kMaintain.size()));
        line.target.name.text = program_.symbols[compilation_.symbol(name)];
    }

    const size_t outer = checker_.locals.size();
    checker_.next_clock = next_clock;
    if (const Annotation* search = find_annotation(scoring, Note::For))
        built.matches = condition(search->value, true);
    std::string patterns;
    for (const Local& local : std::span(checker_.locals).subspan(outer)) {
        if (local.kind == Local::Kind::Pattern)
            patterns += fmt::format("{} ", local.name.span.text());
    }
    built.patterns = compilation_.symbol(patterns);
    built.measures = measures(line, scoring, built);
    next_clock = checker_.next_clock;
    if (const Annotation* cooldown = find_annotation(scoring, Note::Cooldown))
        built.cooldown = setting(*cooldown);
    const Annotation* on_suspend = find_annotation(line.annotations, Note::OnSuspend);
    built.resumes = on_suspend ? on_suspend->option == "resume" : !built.is_activated;

    built.step = competitor_step(line, built.matches != kNone);
    if (const Annotation* losing = find_annotation(scoring, Note::WhenLosing)) {
        Statement aside = Sugar{losing->value.span}.step(losing->value);
        aside.extent = losing->extent;
        built.when_losing = competitor_step(aside, built.matches != kNone);
        annotations_of(built.when_losing).lean = Lean::Below;
    }
    checker_.locals.resize(outer);
    return built;
}

Id PlanBuilder::measures(const Statement& line, const std::vector<Annotation>& scoring,
                         Competitor& built) {
    const Span span = line.span;
    const Annotation* condition = find_annotation(scoring, Note::While);
    const Annotation* worth = find_annotation(scoring, Note::Worth);
    const Annotation* activation = find_annotation(scoring, Note::Activation);
    const Annotation* boring = find_annotation(scoring, Note::Boring);
    if (!worth && !activation) {
        checker_.error(Code::Arguments, span, "this competitor has no score",
                       line.kind == Kind::Try
                           ? "leave out 'try': a competitor's failure does not end the contest"
                           : "add 'worth 1', or 'activation 0..100 rise 80/s fall 30/s'");
    } else if (activation && (worth || boring)) {
        checker_.error(Code::Misplaced, (worth ? worth : boring)->span,
                       "an activation is a whole score by itself", "use 'worth', or 'activation'");
    }

    std::vector<Typed> results;
    Typed truth = number(1, span);
    if (condition) {
        // Matches would share one clock.
        checker_.watched = built.matches == kNone;
        truth = checker_.keep(checker_.truth(condition->value), results);
        checker_.watched = false;
        built.truth_text = compilation_.symbol(checker_.phrase_of(condition->value));
    }
    results.push_back(truth);

    const Annotation* label = find_annotation(line.annotations, Note::By);
    Typed prospect = line.kind == Kind::Call
                         ? checker_.prospect(line.target, label ? &label->value : nullptr)
                         : number(0, span);
    if (const Annotation* until = find_annotation(line.annotations, Note::Until);
        until && line.kind != Kind::Wait) {
        const size_t outer = checker_.locals.size();
        checker_.watched = true;
        Typed holds = checker_.condition(until->value);
        checker_.watched = false;
        checker_.locals.resize(outer);
        if (!needs_watching(holds))
            prospect = chosen(std::move(holds), constant(Value::boolean(true), kBoolean, span),
                              std::move(prospect));
    }
    results.push_back(std::move(prospect));

    const Typed nothing = constant({}, kAny, span);
    built.is_activated = activation != nullptr;
    built.bores = boring && !activation;
    if (activation) {
        add_activation(*activation, results);
    } else {
        Typed value = worth ? checker_.value(worth->value, kNumber) : nothing;
        if (worth && worth->value.kind != Expression::Kind::Number)
            built.worth_text = compilation_.symbol(on_one_line(worth->value.span.text()));
        if (condition) {
            value =
                chosen(tested(Op::IfLess, span, items_of(number(0, span), truth)),
                       checker_.arithmetic({"*", span}, std::move(value), truth, span), nothing);
        }
        results.push_back(std::move(value));
        for (const bool tires : {true, false}) {
            results.push_back(!boring ? nothing
                                      : checker_.value(tires ? boring->value.items.front()
                                                             : boring->value.items.back(),
                                                       kTime));
            if (results.back().constant.is_time() && results.back().constant.as_time() <= 0)
                checker_.error(Code::Type, results.back().span, "this time must be more than zero");
        }
        results.push_back(nothing);
    }
    for (const Typed& result : results) checker_.forbid(result, effect::kRandom, kInAScore);
    return values(results);
}

void PlanBuilder::add_activation(const Annotation& written, std::vector<Typed>& results) {
    const Expression& range = written.value.items[0];
    if (range.kind != Expression::Kind::Range) {
        results.insert(results.end(), 2,
                       checker_.error(Code::Type, range.span, "an activation has a range",
                                      "write it like 0..100"));
    } else {
        for (const Expression& end : range.items) results.push_back(checker_.value(end, kNumber));
        checker_.check_order(results[results.size() - 2], results.back(), range.span);
    }
    const Typed rise = checker_.rate(written.value.items[1], "'rise' always adds");
    const Typed fall = checker_.rate(written.value.items[2], "'fall' always takes away");
    const auto per_second = [](const Typed& rate) {
        const bool is_plain = rate.items.size() == 2 && rate.items[1].constant.is_time();
        return is_plain ? rate.items[0].constant.as_number() /
                              static_cast<double>(rate.items[1].constant.as_time())
                        : Value().as_number();
    };
    if (per_second(rise) > 0 && per_second(rise) <= per_second(fall)) {
        checker_.error(Code::NoEffect, rise.span, "this activation can never rise",
                       "'fall' applies all the time, so 'rise' has to be the greater");
    }
    results.push_back(rise);
    results.push_back(fall);
}

// With a `for`, several run at once, so each needs names of its own.
Id PlanBuilder::competitor_step(const Statement& line, bool has_own_frame) {
    const size_t outer = checker_.locals.size();
    Id id = kNone;
    if (has_own_frame && line.kind == Kind::Call) {
        open_passage(Passage::Kind::Spawn);
        id = call(line.target);
        annotate(id, line);
        step(id).frame_size = frame_size();
        close_passage(line.extent);
    } else {
        id = as_node(line);
        if (has_own_frame || step(id).duty != Duty::Awaited) {
            checker_.error(Code::Misplaced, line.span,
                           has_own_frame ? "a competitor with a 'for' is one goal or action"
                                         : "this runs beside other steps, and cannot compete",
                           "move it into a plan of its own");
        }
    }
    checker_.locals.resize(outer);
    return id;
}

}  // namespace gr::compiler
