// Proofs, found plans, and how a belief came to be what it is.
#include "cast/why/explainer.h"
#include "program/standard.h"

namespace gr {
namespace {

constexpr uint32_t kLatestEntries = 6;

}  // namespace

Value Explainer::innate_fact(Innate word, Key key) const {
    if (!program_.has_logic) return {};
    return facts().value(facts().find(program_.innate(word), key));
}

TextBuilder& Explainer::write_formula(Value formula) {
    out() << "'";
    return write(formula) << "'";
}

bool Explainer::tell_reasoning(Id row, uint32_t depth) {
    const Innate word = program_.relations[facts()[row].relation].innate;
    if (word == Innate::LastProof) tell_proof(row, depth);
    if (word == Innate::Intends || word == Innate::Lacks) tell_aim(facts().key(row)[0], depth);
    return word == Innate::LastProof || word == Innate::Intends || word == Innate::Lacks;
}

void Explainer::tell_proof(Id row, uint32_t depth) {
    using Move = Inference::Move;
    const Value proof = facts().value(row);
    const Inference ending = Inference::read(formulas_, formulas_.item(proof, 0));
    const Id step = facts()[row].step();
    begin(GR_REASON_PROOF, depth, step == kNone ? kNone : program_.steps[step].place,
          facts()[row].since);
    write(who_) << (ending.move == Move::Answer   ? " proved "
                    : ending.move == Move::GiveUp ? " gave up on "
                                                  : " could not settle ");
    write_formula(ending.formula);
    write_time(" at ", facts()[row].since)
        << (ending.move == Move::GiveUp    ? ", having done all the thinking that it may"
            : ending.move == Move::Exhaust ? ": nothing that it knows decides that"
            : ending.move == Move::Dither  ? ": what it knows would prove that both true and false"
                                           : "");
    for (uint32_t i = 1; i < formulas_.length(proof); ++i)
        tell_inference(Inference::read(formulas_, formulas_.item(proof, i)), depth + 1);
}

void Explainer::tell_inference(const Inference& step, uint32_t depth) {
    using Move = Inference::Move;
    Id place = kNone;
    for (const Lore& lore : program_.roles[mind_.role].lore) {
        if (step.basis == Inference::Basis::Axiom && lore.kind == Lore::Kind::Axiom &&
            place == kNone && thinker_.attend_judge().formula_of(lore) == step.origin)
            place = lore.place;
    }
    const bool is_dated = step.basis == Inference::Basis::Belief && step.origin.is_known();
    begin(GR_REASON_INFERENCE, depth + step.depth, place,
          is_dated ? std::max(Time{0}, Entry::read(formulas_, step.origin).to) : kNever);
    if (step.move == Move::Omit) return void(write(step.formula) << " more steps are left out");
    const bool is_given =
        step.basis >= Inference::Basis::Belief && step.basis <= Inference::Basis::Calculation;
    out() << (step.move == Move::Suppose      ? "Suppose "
              : step.move == Move::Contradict ? "That contradicts "
              : is_given                      ? ""
                                              : "So ");
    write_formula(step.formula);
    if (step.move == Move::Contradict && is_given) out() << ", which";
    if (step.move == Move::Conclude || step.move == Move::Contradict) write_basis(step);
}

void Explainer::write_basis(const Inference& step) {
    using Basis = Inference::Basis;
    switch (step.basis) {
        case Basis::Belief:
            out() << " is believed";
            if (!step.origin.is_known()) return;
            out() << ": ";
            write_source(Entry::read(formulas_, step.origin));
            if (formulas_.has_op(step.formula, Logic::At))
                out() << ", and knows of no change between";
            return;
        case Basis::Assumption: return void(out() << " is assumed, since nothing tells against it");
        case Basis::Calculation: return void(out() << " works out");
        case Basis::Axiom:
            if (!step.origin.is_known()) return void(out() << ", by an axiom");
            if (step.origin == step.formula) return void(out() << ", as it is given");
            out() << ", by ";
            return void(write_formula(step.origin));
        case Basis::Denial: return void(out() << ", by what was supposed");
        case Basis::OneValue: return void(out() << ", since it has only one value at a time");
        case Basis::Equality: return void(out() << ", by what equality means");
        case Basis::Order: return void(out() << ", by arithmetic");
        case Basis::Lemma: return void(out() << ", as shown above");
        default: return;
    }
}

void Explainer::write_source(const Entry& entry) {
    if (entry.is_hearsay()) {
        if (entry.go_between.is_known()) write(entry.go_between) << " said that ";
        write(entry.source) << " said ";
    } else {
        write(who_) << (entry.to <= kAlways       ? " started out believing "
                        : entry.source.is_known() ? " came to believe "
                                                  : " perceived ");
    }
    for (const Value holder : formulas_.terms().items(entry.holders)) write(holder) << " believes ";
    if (!entry.is_bare()) write_formula(entry.cause) << ", which makes ";
    if (entry.is_change(formulas_)) {
        write_formula(formulas_.part(entry.what, 0)) << " change by ";
        write(entry.value(formulas_));
    } else {
        write_formula(entry.what);
    }
    if (entry.to > kAlways) write_time(entry.is_bare() ? ", as of " : ", at ", entry.to);
}

Value Explainer::aim_of(NodeId goal) const {
    if (node(goal).kind != StepKind::Goal || node(goal).own_frame == kNoSlot ||
        program_.signature_of(step_of(goal)).arity() == 0 || !program_.has_logic ||
        program_.symbols[program_.signature_of(step_of(goal)).name] != kBringAbout)
        return {};
    return mind_.cells[node(goal).own_frame];
}

void Explainer::tell_aim(Value aim, uint32_t depth) {
    const Value lacks = innate_fact(Innate::Lacks, {&aim, 1});
    const Value parts = lacks.is_known() ? lacks : innate_fact(Innate::Intends, {&aim, 1});
    if (!parts.is_known()) return;
    const gr_reason_kind kind = lacks.is_known() ? GR_REASON_LACK : GR_REASON_PLAN;
    begin(kind, depth, kNone);
    write(who_) << (lacks.is_known() ? " can find no plan for " : " has found a plan for ");
    write_formula(aim);
    for (uint32_t i = 0; i < formulas_.length(parts) && answer_.size() < kMostReasons; ++i) {
        const Value part = formulas_.item(parts, i);
        const Lore* schema = lacks.is_known()
                                 ? nullptr
                                 : program_.roles[mind_.role].find_lore(
                                       Lore::Kind::Schema, formulas_.part(part, 0).id());
        begin(kind, depth + 1, schema ? schema->place : kNone)
            << (!lacks.is_known() ? (i == 0 ? "Now " : "Then ")
                : part == aim     ? "Its deeds, its means and its time are not enough for "
                                  : "It would need ");
        write_formula(part);
    }
}

bool Explainer::tell_deliberation(NodeId id, uint32_t depth) {
    if (const Thought* thought = mind_.thoughts ? mind_.thoughts->of(id) : nullptr) {
        begin(GR_REASON_WAITING, depth, step_of(id).place, thought->began);
        write(who_) << " is still thinking about ";
        write_call(Value::symbol(program_.signature_of(step_of(id)).name),
                   {mind_.cells.data() + node(id).own_frame, 1}, true)
            << ": it has done " << thought->work << " units of work, and gives up at "
            << thought->work_limit;
        return true;
    }
    NodeId goal = id;
    while (goal != kNoNode && node(goal).kind != StepKind::Goal) goal = node(goal).parent;
    const Value aim = goal == kNoNode ? Value() : aim_of(goal);
    if (node(id).kind != StepKind::Wait || !innate_fact(Innate::Lacks, {&aim, 1}).is_known())
        return false;
    begin(GR_REASON_WAITING, depth, kNone);
    write(who_) << " is waiting for what it lacks";
    return true;
}

void Explainer::tell_chronicle(Id relation, Key key, uint32_t depth) {
    if (!program_.has_logic) return;
    const Value subject = formulas_.subject(program_.relations[relation].name, key);
    const Value entries = innate_fact(Innate::Chronicle, {&subject, 1});
    const uint32_t count = formulas_.length(entries);
    for (uint32_t i = count - std::min(count, kLatestEntries); i < count; ++i) {
        const Entry entry = Entry::read(formulas_, formulas_.item(entries, i));
        // One plain entry says no more than has been said.
        if (count == 1 && entry.is_bare() && !entry.holders.is_known() && entry.to <= now_) return;
        begin(entry.is_hearsay()        ? GR_REASON_TOLD
              : entry.source.is_known() ? GR_REASON_BELIEVED
                                        : GR_REASON_PERCEIVED,
              depth, kNone, std::clamp(entry.to, Time{0}, now_));
        write_source(entry);
    }
}

void Explainer::tell_lie(Value liar, uint32_t depth) {
    const Id lies = program_.relations[program_.innate(Innate::CaughtLying)].episodes;
    for (Id row = facts().first(lies); row != kNone; row = facts().next(row)) {
        if (facts().key(row)[0] != liar) continue;
        begin(GR_REASON_CONTRADICTION, depth, kNone, facts()[row].since);
        write(liar) << " said ";
        write_formula(facts().key(row)[1]) << ", which cannot be so";
    }
}

}  // namespace gr
