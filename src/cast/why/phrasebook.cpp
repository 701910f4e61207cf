#include "cast/why/phrasebook.h"

#include <cmath>

namespace gr {

Phrasebook::Phrasebook(Heap& heap, Cast& cast, Value who, TextBuilder& out)
    : heap_(heap),
      cast_(cast),
      program_(cast.program()),
      entities_(cast.entities()),
      now_(cast.now()),
      who_(who),
      mind_(cast.mind_of(who)),
      no_history_(heap),
      history_(cast.setting().trace ? *cast.character(who).history : no_history_),
      is_traced_(cast.setting().trace),
      thinker_(cast.attend(Entities::index_of(who))),
      out_(out),
      parts_(heap) {
    thinker_.evaluator().subject.now = now_;
}

bool Phrasebook::is_state(Id step) const {
    const Step& block = program_.steps[step];
    return block.kind == StepKind::Block && program_.bodies[block.target].state != 0;
}

Time Phrasebook::due_of(NodeId id, Timer::Kind kind) const {
    const Timer* timer =
        !mind_.agenda ? nullptr : mind_.agenda->timers.find([&](const Timer& each) {
            return each.node == id && each.kind == kind && !each.paused;
        });
    return timer ? timer->due : kNever;
}

Id Phrasebook::claim_awaited_by(NodeId id) const {
    const Note* note = !mind_.agenda ? nullptr : mind_.agenda->notes.find([&](const Note& each) {
        return each.node == id && each.holds_sensor() &&
               program_.relations[mind_.agenda->sensors[each.id].relation].is_claim();
    });
    return note && mind_.agenda->sensors[note->id].payload.value.is_time() ? note->id : kNone;
}

NodeId Phrasebook::loser_at(NodeId id) const {
    while (id != kNoNode && !node(id).has(Node::Displaced | Node::Benched) &&
           node(id).phase != Phase::Queued)
        id = node(id).parent;
    return id;
}

NodeId Phrasebook::winner_over(NodeId loser) {
    return node(loser).phase == Phase::Queued ? thinker_.obstacle_to(loser)
                                              : thinker_.blocker_of(loser);
}

uint64_t Phrasebook::channels_of(NodeId id) const {
    const Id rivalry = step_of(id).rivalry;
    return rivalry == kNone ? 0 : program_.rivalries[rivalry].channels;
}

Symbol Phrasebook::channel_between(NodeId a, NodeId b) const {
    const auto channel = static_cast<size_t>(std::countr_zero(channels_of(a) & channels_of(b)));
    return channel < program_.channels.size() ? program_.channels[channel] : 0;
}

TextBuilder& Phrasebook::write_figure(double number) {
    return out() << (std::fabs(number) < 1e9 ? std::round(number * 1000) / 1000 + 0.0 : number);
}

TextBuilder& Phrasebook::write(Value value) {
    Describer{program_, entities_, mind_.terms(), out()}.value(value);
    return out();
}

// Without its arguments, unless they are `known`.
TextBuilder& Phrasebook::write_call(Value name, std::span<const Value> arguments, bool known) {
    if (is_part(name)) return write_part(name.id());
    if (name.is_symbol()) mention(name.id(), arguments);
    write(name);
    if (!known) return out();
    out() << "(";
    for (const Value& argument : arguments) {
        if (&argument != arguments.data()) out() << ", ";
        write(argument);
    }
    return out() << ")";
}

TextBuilder& Phrasebook::write_unnamed(StepKind kind) {
    return out() << (is_starting_a_sentence() ? "A " : "a ")
                 << (kind == StepKind::Wait       ? "wait"
                     : kind == StepKind::Reaction ? "reaction"
                     : kind == StepKind::Compete  ? "contest"
                     : kind == StepKind::Drift    ? "drift"
                                                  : "block");
}

TextBuilder& Phrasebook::write_call(NodeId id) {
    const Node& subject = node(id);
    if (is_backstage_node(id))
        return out() << (is_starting_a_sentence() ? "Its" : "its") << " part in a scene";
    if (step_of(id).is_main_line)
        return out() << (is_starting_a_sentence() ? "The" : "the") << " main line";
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

TextBuilder& Phrasebook::write_call(const Happening& happening) {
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
TextBuilder& Phrasebook::write_time(std::string_view before, Time time) {
    return out() << before << static_cast<double>(time) / kSecond << "s";
}

TextBuilder& Phrasebook::write_since(NodeId id) {
    const Time since = history_.origin_of(id).since;
    return since == kNever ? out() : write_time(" since ", since);
}

TextBuilder& Phrasebook::write_clauses(Id routine) {
    const char* separator = "";
    for (const Clause& clause : program_.clauses_of(routine))
        out() << std::exchange(separator, " and ") << program_.symbols[clause.text];
    return out();
}

TextBuilder& Phrasebook::write_condition(Id routine) {
    if (program_.clauses_of(routine).empty()) return out() << "its condition";
    out() << "'";
    return write_clauses(routine) << "'";
}

TextBuilder& Phrasebook::write_sensor(Id row) {
    const auto& sensor = mind_.agenda->sensors[row];
    const Relation& relation = program_.relations[sensor.relation];
    return write_call({.name = Value::symbol(relation.name),
                       .key = sensor.key,
                       .arity = static_cast<uint8_t>(relation.arity())});
}

TextBuilder& Phrasebook::write_plan(Id plan) {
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

TextBuilder& Phrasebook::write_falsehood(const Happening& finding) {
    if (!finding.name.is_known()) return out() << "its condition was false";
    out() << "'";
    write(finding.name) << "' was false";
    if (!finding.key.is_known()) return out();
    out() << ", as ";
    write(finding.key) << " was ";
    return write(finding.value);
}

TextBuilder& Phrasebook::write_objection(const Objection& objection) {
    out() << "'" << program_.symbols[objection.clause->text] << "'";
    if (objection.undecided)
        return out() << " cannot be told until the game sends a sensor's value";
    out() << " is false";
    if (objection.clause->subject == 0) return out();
    out() << ", as " << program_.symbols[objection.clause->subject] << " is ";
    return write(objection.value);
}

TextBuilder& Phrasebook::write_reason(Value why) {
    if (!why.is_known() || why == reason(Reason::Failed)) return out();
    out() << ": ";
    return write(why);
}

}  // namespace gr
