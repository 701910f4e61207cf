// The parts that the sentences of an answer are made from.
#include "cast/why/explainer.h"

namespace gr {

// With a time of kNever, it is about the present.
TextBuilder& Explainer::begin(gr_reason_kind kind, uint32_t depth, Id place, Time time) {
    return answer_.add({kind, depth, time == kNever ? now_ : time, place});
}

TextBuilder& Explainer::begin(gr_reason_kind kind, uint32_t depth, const Happening& happening) {
    const bool of_plan = happening.step == kNone || happening.kind == Happening::Kind::Pursued;
    const Id plan_place = happening.plan == kNone ? kNone : program_.plans[happening.plan].place;
    return begin(kind, depth, of_plan ? plan_place : program_.steps[happening.step].place,
                 happening.time);
}

TextBuilder& Explainer::write(Value value) {
    Describer{program_, entities_, mind_.terms(), out()}.value(value);
    return out();
}

// Without its arguments, unless they are `known`.
TextBuilder& Explainer::write_call(Value name, std::span<const Value> arguments, bool known) {
    if (is_part(name)) return write_part(name.id());
    if (name.is_symbol()) answer_.concern(program_.names.of(name.id()), arguments, mind_.terms());
    write(name);
    if (!known) return out();
    out() << "(";
    for (const Value& argument : arguments) {
        if (&argument != arguments.data()) out() << ", ";
        write(argument);
    }
    return out() << ")";
}

TextBuilder& Explainer::write_unnamed(StepKind kind) {
    return out() << (answer_.is_starting_a_sentence() ? "A " : "a ")
                 << (kind == StepKind::Wait       ? "wait"
                     : kind == StepKind::Reaction ? "reaction"
                     : kind == StepKind::Compete  ? "contest"
                     : kind == StepKind::Drift    ? "drift"
                                                  : "block");
}

TextBuilder& Explainer::write_call(NodeId id) {
    const Node& subject = node(id);
    if (is_backstage_node(id))
        return out() << (answer_.is_starting_a_sentence() ? "Its" : "its") << " part in a scene";
    if (step_of(id).is_main_line)
        return out() << (answer_.is_starting_a_sentence() ? "The" : "the") << " main line";
    if (subject.kind > StepKind::Action) return write_unnamed(subject.kind);
    const Signature& signature = program_.signature_of(step_of(id));
    // An action's arguments are worked out only when it can be sent.
    const bool known =
        subject.own_frame != kNoSlot &&
        (subject.kind == StepKind::Goal ? subject.has(Node::Begun | Node::FixedArguments)
                                        : subject.cursor != kNone);
    std::span<const Value> arguments;
    if (known) arguments = {mind_.cells.data() + subject.own_frame, signature.arity()};
    return write_call(Value::symbol(signature.name), arguments, known || signature.arity() == 0);
}

TextBuilder& Explainer::write_call(const Happening& happening) {
    if (!happening.name.is_known()) {
        const StepKind kind =
            happening.step == kNone ? StepKind::Block : program_.steps[happening.step].kind;
        return write_unnamed(kind);
    }
    parts_.grow_to(happening.arity);
    const std::span<Value> arguments(parts_.data(), happening.arity);
    split_key(mind_.terms(), happening.key, arguments);
    const bool is_step =
        happening.step != kNone && program_.steps[happening.step].kind <= StepKind::Action;
    const bool has_brackets =
        is_step && program_.signature_of(program_.steps[happening.step]).arity() == 0;
    return write_call(happening.name, arguments, happening.arity > 0 || has_brackets);
}

// Always in seconds, as a transcript's times are.
TextBuilder& Explainer::write_time(std::string_view before, Time time) {
    return out() << before << static_cast<double>(time) / kSecond << "s";
}

TextBuilder& Explainer::write_since(NodeId id) {
    const Time since = history_.origin_of(id).since;
    return since == kNever ? out() : write_time(" since ", since);
}

TextBuilder& Explainer::write_condition(Id routine) {
    const std::span<const Clause> clauses = program_.clauses_of(routine);
    if (clauses.empty()) return out() << "its condition";
    for (const Clause& clause : clauses)
        out() << (&clause == clauses.data() ? "'" : " and ") << program_.symbols[clause.text];
    return out() << "'";
}

TextBuilder& Explainer::write_plan(Id plan) {
    const Id passage = plan == kNone ? kNone : program_.plans[plan].passage;
    if (passage == kNone || program_.passages[passage].kind != Passage::Kind::Plan)
        return out() << "a plan since edited";
    if (const Symbol label = program_.plans[plan].label)
        return out() << "the plan \"" << program_.symbols[label] << "\"";
    if (program_.plans[plan].applies != kNone) {
        out() << "the plan for when ";
        return write_condition(program_.plans[plan].applies);
    }
    if (program_.goals[program_.passages[passage].goal].plan_count == 1)
        return out() << "its only plan";
    return out() << "the plan on line " << program_.place(program_.plans[plan].place).line;
}

TextBuilder& Explainer::write_falsehood(const Happening& finding) {
    if (!finding.name.is_known()) return out() << "its condition was false";
    out() << "'";
    write(finding.name) << "' was false";
    if (!finding.key.is_known()) return out();
    out() << ", as ";
    write(finding.key) << " was ";
    return write(finding.value);
}

TextBuilder& Explainer::write_objection(const Objection& objection) {
    out() << "'" << program_.symbols[objection.clause->text] << "'";
    if (objection.undecided)
        return out() << " cannot be told until the game sends a sensor's value";
    out() << " is false";
    if (objection.clause->subject == 0) return out();
    out() << ", as " << program_.symbols[objection.clause->subject] << " is ";
    return write(objection.value);
}

TextBuilder& Explainer::write_reason(Value why) {
    if (!why.is_known() || why == reason(Reason::Failed)) return out();
    out() << ": ";
    return write(why);
}

}  // namespace gr
