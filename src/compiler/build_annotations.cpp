// The words that follow a step: until, within, priority and the rest.
#include "compiler/plan_builder.h"

namespace gr::compiler {
namespace {

using Note = syntax::Annotation::Kind;

std::string advice_for(Note kind, std::string_view where) {
    if (kind == Note::If)
        return where == "a reaction" ? "add it to the condition, with 'and'"
                                     : "write 'if c:' before the step";
    if (kind == Note::Utility)
        return "it goes on a plan, after 'to g(...)'; a competitor has a 'worth'";
    if (kind == Note::Specificity) return "it goes on a plan, after 'to g(...)'";
    if (kind == Note::By)
        return where == "a plan" ? "a plan's name comes straight after its parameters"
                                 : "it goes on a goal, to name the plan to use";
    if (kind >= Note::Worth) return "it goes on a step of a 'compete' that takes time";
    if (kind == Note::Replacing) return "it goes on 'spawn'";
    if (kind == Note::OnOverlap || kind >= Note::Interrupting) return "it goes on 'whenever'";
    if (where == "'adopt'") return "it goes on the policy, after its condition";
    if (where == "a plan") return "it goes on the step that pursues this goal";
    return "put the steps under 'in order', and write it there";
}

}  // namespace

Annotations& PlanBuilder::annotations_of(Id id) {
    if (step(id).annotations == 0) {
        step(id).annotations = static_cast<Id>(program_.annotations.size());
        program_.annotations.emplace_back();
    }
    return program_.annotations[step(id).annotations];
}

void PlanBuilder::allow(const std::vector<syntax::Annotation>& written,
                        std::initializer_list<Note> allowed, std::string_view where) {
    for (const syntax::Annotation& annotation : written) {
        const std::string_view word = annotation.span.text();
        if (std::ranges::find(allowed, annotation.kind) == allowed.end()) {
            checker_.error(Code::Misplaced, annotation.span,
                           fmt::format("'{}' does not apply to {}", word, where),
                           advice_for(annotation.kind, where));
        } else if (&*std::ranges::find(written, annotation.kind, &syntax::Annotation::kind) !=
                   &annotation) {
            checker_.error(Code::Duplicate, annotation.span,
                           fmt::format("'{}' is given twice", word),
                           annotation.kind <= Note::While ? "join the conditions with 'and' or 'or'"
                                                          : "remove one");
        }
    }
}

void PlanBuilder::annotate(Id id, const Statement& statement) {
    using enum syntax::Annotation::Kind;
    const Note spawning =
        statement.kind == Statement::Kind::Spawn || statement.kind == Statement::Kind::Adopt
            ? Replacing
            : Until;
    allow(statement.annotations,
          {Until, While, Within, For, Priority, Importance, Cooldown, Persistent, OnSuspend,
           spawning, step(id).kind == StepKind::Goal ? By : Until},
          "this step");
    const auto ends_it = [](const syntax::Annotation& other) {
        return other.kind == Until || other.kind == For;
    };
    for (const syntax::Annotation& annotation : statement.annotations) {
        if (annotation.kind == While && statement.kind == Statement::Kind::Repeat) {
            checker_.error(Code::Misplaced, annotation.span,
                           "a loop's 'while' comes straight after 'repeat'",
                           "to end the loop in mid-round, write 'until'");
        }
        if (annotation.kind == Persistent && annotation.option.empty() &&
            std::ranges::any_of(statement.annotations, ends_it)) {
            checker_.error(Code::NoEffect, annotation.span,
                           "'until' and 'for' end only one attempt, so this step never ends",
                           "put it in 'repeat until c:' or 'repeat for t:'");
        }
    }
    checker_.next_clock = 0;
    // The success test goes last: what it binds is for the steps that follow, and not for the rest.
    for (const bool tests : {false, true}) {
        for (const syntax::Annotation& annotation : statement.annotations) {
            if ((annotation.kind == Until) == tests) annotate_with(id, annotation);
        }
    }
}

void PlanBuilder::annotate_with(Id id, const syntax::Annotation& annotation) {
    const auto set = [&](Id Annotations::*which, Id routine) {
        annotations_of(id).*which = routine;
    };
    switch (annotation.kind) {
        case Note::Until:
            if (annotation.waits_for && is_time(annotation.value)) {
                return set(&Annotations::duration, values({checker_.duration(annotation.value)}));
            }
            return set(&Annotations::until, condition(annotation.value, true));
        case Note::While: return set(&Annotations::context, context_condition(annotation.value));
        case Note::Within:
            return set(&Annotations::within, values({checker_.duration(annotation.value)}));
        case Note::For:
            return set(&Annotations::duration, values({checker_.duration(annotation.value)}));
        case Note::Priority: return set(&Annotations::priority, setting(annotation));
        case Note::Importance: return set(&Annotations::importance, setting(annotation));
        case Note::Cooldown: return set(&Annotations::cooldown, setting(annotation));
        case Note::By: return set(&Annotations::by, plan_label(id, annotation));
        case Note::Persistent:
            annotations_of(id).persists_on_success = annotation.option != "failure";
            annotations_of(id).persists_on_failure = annotation.option != "success";
            return;
        case Note::OnSuspend:
            annotations_of(id).on_suspend = annotation.option == "restart" ? OnSuspend::Restart
                                            : annotation.option == "fail"  ? OnSuspend::Fail
                                                                           : OnSuspend::Resume;
            return;
        case Note::OnOverlap:
            annotations_of(id).on_overlap = annotation.option == "restart" ? OnOverlap::Restart
                                            : annotation.option == "drop"  ? OnOverlap::Drop
                                                                           : OnOverlap::Queue;
            return;
        default: return;
    }
}

// `wait for` takes a time or an event. Only a name can be either, so only a name is looked up.
bool PlanBuilder::is_time(const Expression& written) {
    using Written = Expression::Kind;
    if (written.kind == Written::Binary) return written.name.text.find_first_of("+-*/%") == 0;
    if (written.kind != Written::Call && written.kind != Written::Pattern) {
        return written.kind == Written::Duration || written.kind == Written::Number ||
               written.kind == Written::Range;
    }
    if (!checker_.find_local(written.name.text) &&
        checker_.look_up(written.name).kind == Found::Kind::Event)
        return false;
    const auto is_pattern = [](const Expression& item) { return item.kind == Written::Pattern; };
    return std::ranges::none_of(written.items, is_pattern) &&
           Checker(checker_).value(written).type == kTime;
}

Id PlanBuilder::plan_label(Id id, const syntax::Annotation& annotation) {
    const Typed label = checker_.value(annotation.value, kText);
    checker_.forbid(label, effect::kSensor | effect::kRandom, "in the name of a plan");
    if (label.constant.is_symbol() && step(id).kind == StepKind::Goal) {
        const std::string& goal = program_.symbols[program_.goals[step(id).target].name];
        const std::string& wanted = program_.symbols[label.constant.id()];
        // An heir may have the plan, so any in the production will do.
        const std::vector<std::string_view> labels = compilation_.plan_labels(goal);
        if (std::ranges::count(labels, wanted) == 0) {
            checker_.error(
                Code::UnknownName, label.span,
                fmt::format("no plan for '{}' is called \"{}\"", goal, wanted),
                suggest(wanted, labels,
                        fmt::format("name one, as in 'to {}(...) by \"{}\":'", goal, wanted)));
        }
    }
    return values({label});
}

// These are worked out at moments when the step cannot stop to wait for a sensor.
Id PlanBuilder::setting(const syntax::Annotation& annotation) {
    const Typed value = annotation.kind == Note::Cooldown
                            ? checker_.duration(annotation.value)
                            : checker_.value(annotation.value, kNumber);
    checker_.forbid(
        value, effect::kSensor,
        fmt::format("in a {}",
                    annotation.kind == Note::Cooldown ? "cooldown" : "priority or importance"));
    checker_.check_rank(value);
    return values({value});
}

}  // namespace gr::compiler
