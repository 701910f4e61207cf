#include "mind/chronicler.h"

#include "mind/reads.h"

namespace gr {
namespace {

using Happened = Happening::Kind;

// An endless loop would otherwise write a million happenings before the next tidying.
constexpr uint32_t kMostInAMoment = 4096;
constexpr uint32_t kMostAwaited = 64;
constexpr uint32_t kMostChanges = 64;

}  // namespace

void Chronicler::begin_visit(Mind* mind) {
    mind_ = mind;
    performing(kNoNode, kNone);
    cause_ = event_ = winner_ = kNone;
}

void Chronicler::open_moment() {
    if (!std::exchange(history_->has_fresh_changes, false)) history_->changes.clear();
    blamed_ = winner_ = kNone;
    if (history_->happenings.size() > history_->tidy_above) history_->tidy(mind_->nodes);
}

Id Chronicler::add(Happening happening) {
    if (history_->happenings.size() > history_->tidy_above + kMostInAMoment) return kNone;
    happening.time = mind_->now;
    history_->happenings.push(happening);
    return history_->happenings.size() - 1;
}

void Chronicler::note(History::Topic topic, Id subject, Id happening) {
    Table<Id>& latest = history_->latest;
    latest[latest.find_or_add(topic, Value::index(subject))].payload = happening;
}

Happening Chronicler::about(Happened kind, NodeId id) {
    const Node& node = mind_->nodes[id];
    Happening result{.step = node.step, .plan = node.plan, .kind = kind};
    if (node.kind > StepKind::Action) return result;
    const Signature& signature = program_.signature_of(program_.steps[node.step]);
    result.name = Value::symbol(signature.name);
    if (node.own_frame == kNoSlot || !node.has(Node::Begun | Node::Orphan)) return result;
    result.arity = static_cast<uint8_t>(signature.arity());
    result.key = make_key(mind_->need_knowledge().terms,
                          {mind_->cells.data() + node.own_frame, result.arity});
    return result;
}

Happening Chronicler::finding(Objection objection) const {
    if (!objection.clause) return {.kind = Happened::True};
    const Symbol subject = objection.clause->subject;
    return {.name = Value::symbol(objection.clause->text),
            .key = subject == 0 ? Value() : Value::symbol(subject),
            .value = objection.value,
            .kind = Happened::False};
}

Id Chronicler::context_of(NodeId id, uint32_t room) {
    const auto is_outermost = [&](const Node& node) {
        return node.parent == kNoNode || mind_->nodes[node.parent].kind == StepKind::Reaction;
    };
    while (mind_->nodes[id].kind != StepKind::Goal && !is_outermost(mind_->nodes[id]))
        id = mind_->nodes[id].parent;
    const Node& node = mind_->nodes[id];

    Id cause = history_->origin_of(id).cause;
    if (!is_outermost(node)) {
        cause = room > 0 ? context_of(node.parent, room - 1) : kNone;
    } else if (const Id passage = program_.steps[node.step].passage;
               node.parent == kNoNode && passage != kNone &&
               program_.passages[passage].kind == Passage::Kind::Start) {
        cause = add(about(Happened::Started, id));
    }
    if (node.kind != StepKind::Goal) return cause;
    Happening pursued = about(Happened::Pursued, id);
    pursued.cause = cause;
    return add(pursued);
}

Id Chronicler::deed(Happening happening) {
    // The step that it was last told of may have ended since.
    if (doer_ != kNoNode && mind_->nodes[doer_].is_live()) {
        happening.step = deed_;
        happening.cause = context_of(doer_);
    }
    return add(happening);
}

void Chronicler::spawning() {
    cause_ = deed({.kind = doer_ == kNoNode ? Happened::Given : Happened::Spawned});
}

void Chronicler::running(NodeId reaction, Value key) {
    cause_ = take_awaited(Happened::Reacted, mind_->nodes[reaction].step, {}, key);
}

void Chronicler::added(NodeId id) {
    const NodeId parent = mind_->nodes[id].parent;
    const bool has_cause = parent == kNoNode || mind_->nodes[parent].kind == StepKind::Reaction;
    history_->origins.grow_to(id + 1, {kNever});
    history_->origins[id] = {mind_->now, has_cause ? cause_ : kNone};
}

void Chronicler::began(NodeId id) {
    history_->origins.grow_to(id + 1, {kNever});
    history_->origins[id].since = mind_->now;
}

void Chronicler::ended(NodeId id, Outcome outcome, Value why) {
    const Node& node = mind_->nodes[id];
    Happening ending = about(outcome == Outcome::Succeeded ? Happened::Succeeded
                             : outcome != Outcome::Failed  ? Happened::Dropped
                             : exhausted_                  ? Happened::Exhausted
                                                           : Happened::Failed,
                             id);
    exhausted_ = false;
    ending.value = why;
    ending.cause = std::exchange(blamed_, kNone);
    if (node.parent != kNoNode && mind_->nodes[node.parent].has(Node::Closing)) {
        const Node& parent = mind_->nodes[node.parent];
        ending.cause = parent.phase == Phase::EndingPlan
                           ? history_->latest_of(History::OfPlan, parent.plan)
                           : history_->latest_of(History::OfStep, parent.step);
    }
    note(History::OfStep, node.step, add(ending));
}

void Chronicler::plan_failed(NodeId id, Value why) {
    Happening failure = about(Happened::PlanFailed, id);
    failure.value = why;
    failure.cause = std::exchange(blamed_, kNone);
    const bool by_deed = failure.cause == kNone && doer_ != kNoNode && why.is_known() &&
                         program_.steps[deed_].passage == program_.plans[failure.plan].passage;
    failure.step = by_deed ? deed_ : kNone;
    note(History::OfPlan, failure.plan, add(failure));
}

void Chronicler::weighed(Id plan, Happened found, Objection objection) {
    Happening weighing = finding(objection);
    weighing.kind = found;
    weighing.plan = plan;
    note(History::OfPlan, plan, add(weighing));
}

void Chronicler::rated(Id plan, Value utility) {
    note(History::OfPlan, plan, add({.value = utility, .plan = plan, .kind = Happened::Rated}));
}

void Chronicler::chose(Id plan, double utility) {
    note(History::OfPlan, plan,
         add({.value = Value::number(utility), .plan = plan, .kind = Happened::Chosen}));
}

void Chronicler::blended(Id step, std::span<const Value> best, std::span<const Value> favourite) {
    Terms& terms = mind_->need_knowledge().terms;
    note(History::OfStep, step,
         add({.key = terms.make(TermKind::List, favourite),
              .value = terms.make(TermKind::List, best),
              .step = step,
              .kind = Happened::Blended}));
}

void Chronicler::went(Id machine, Id from) {
    const Step& state = program_.steps[from];
    const Symbol name = state.kind == StepKind::Block ? program_.bodies[state.target].state : 0;
    note(History::OfStep, machine, deed({.name = Value::symbol(name), .kind = Happened::Went}));
}

void Chronicler::branched(Id step, Objection objection) {
    Happening branch = finding(objection);
    branch.step = step;
    note(History::OfStep, step, add(branch));
}

void Chronicler::judged(NodeId id, Id plan, Objection objection) {
    const Id step = mind_->nodes[id].step;
    const Id until = program_.annotations[program_.steps[step].annotations].until;
    Happening judgement = finding(objection);
    judgement.step = plan == kNone ? step : kNone;
    judgement.plan = plan;
    if (!objection.clause && plan == kNone && until != kNone)
        judgement.cause = trigger_of(id, until);
    blamed_ = add(judgement);
}

void Chronicler::declined(NodeId reaction, Objection objection) {
    const Id step = mind_->nodes[reaction].step;
    if (!objection.clause || event_ == kNone ||
        !is_watching(reaction, program_.steps[step].routine, history_->happenings[event_])) {
        return;
    }
    Happening refusal = finding(objection);
    refusal.step = step;
    refusal.cause = event_;
    note(History::OfStep, step, add(refusal));
}

void Chronicler::won(NodeId winner) {
    Happening victory = about(Happened::Won, winner);
    victory.cause = context_of(winner);
    // A goal is the first of the goals around itself.
    if (mind_->nodes[winner].kind == StepKind::Goal && victory.cause != kNone)
        victory.cause = history_->happenings[victory.cause].cause;
    winner_ = add(victory);
}

void Chronicler::outscored(Value leader) {
    winner_ = add({.name = leader, .kind = Happened::Outscored});
}

void Chronicler::changed(Happened kind, const Signature& subject, Value key, Value value) {
    // Only a change that something is watching can be a cause.
    if (!mind_->stale || history_->changes.size() >= kMostChanges) return;
    const Id change = deed({.name = Value::symbol(subject.name),
                            .key = key,
                            .value = value,
                            .kind = kind,
                            .arity = static_cast<uint8_t>(subject.arity())});
    if (change != kNone) history_->changes.push(change);
}

// Enough is remembered to say how it came to the step that gave it each recent belief.
void Chronicler::believed(const Signature& fact, Value key, Value value) {
    changed(Happened::Believed, fact, key, value);
    if (doer_ == kNoNode || !value.is_known()) return;
    Table<Id>& beliefs = history_->beliefs;
    const Value whole = History::belief_key(mind_->need_knowledge().terms, fact.name, key);
    if (const Id earlier = beliefs.find(0, whole); earlier != kNone) beliefs.erase(earlier);
    if (beliefs.size() >= History::kMostBeliefs) beliefs.erase(beliefs.first(0));
    const Id happening = deed({.kind = Happened::Believed});
    beliefs[beliefs.find_or_add(0, whole)].payload = happening;
}

void Chronicler::reasoned(Happened kind, const Signature& fact, Value key, Value value) {
    const NodeId doer = std::exchange(doer_, kNoNode);
    changed(kind, fact, key, value);
    doer_ = doer;
}

void Chronicler::said(Value text) {
    history_->last_line = deed({.value = text, .kind = Happened::Said});
}

void Chronicler::raised(Id event, Value key, Value sender) {
    const Relation& relation = program_.relations[event];
    await(deed({.name = Value::symbol(relation.name),
                .key = key,
                .value = sender,
                .kind = Happened::Event,
                .arity = static_cast<uint8_t>(relation.arity())}));
}

void Chronicler::reflected(Id step, Id event, Value key) {
    const Relation& relation = program_.relations[event];
    await(add({.name = Value::symbol(relation.name),
               .key = key,
               .step = step,
               .kind = Happened::Event,
               .arity = static_cast<uint8_t>(relation.arity())}));
}

void Chronicler::delivering(Id event, Value key, bool from_outside, Value sender) {
    if (from_outside) {
        performing(kNoNode, kNone);
        raised(event, key, sender);
    }
    event_ = event == kNone ? kNone
                            : take_awaited(Happened::Event, kNone,
                                           Value::symbol(program_.relations[event].name), key);
}

void Chronicler::fired(NodeId reaction, Value key) {
    const Id step = mind_->nodes[reaction].step;
    const Id cause = trigger_of(reaction, program_.steps[step].routine);
    note(History::OfStep, step, kNone);
    await(add({.key = key, .step = step, .cause = cause, .kind = Happened::Reacted}));
}

// There is no telling which of several changes that came together mattered, so all are listed.
Id Chronicler::trigger_of(NodeId id, Id routine) {
    if (event_ != kNone && is_watching(id, routine, history_->happenings[event_])) return event_;
    Id trigger = kNone;
    for (const Id change : history_->changes) {
        Happening listed = history_->happenings[change];
        if (!is_watching(id, routine, listed)) continue;
        // A script's own changes are looked at one by one, so only the game's come together.
        const bool joins =
            trigger != kNone && listed.step == kNone && history_->happenings[trigger].step == kNone;
        if (joins) listed.cause = trigger;
        trigger = joins ? add(listed) : change;
    }
    return trigger;
}

void Chronicler::await(Id happening) {
    Array<Id>& awaited = history_->awaited;
    if (awaited.size() >= kMostAwaited) awaited.erase(awaited.begin());
    if (happening != kNone) awaited.push(happening);
}

// The newest that matches, because a firing may have been thrown away without a word.
Id Chronicler::take_awaited(Happened kind, Id step, Value name, Value key) {
    Array<Id>& awaited = history_->awaited;
    for (uint32_t i = awaited.size(); i-- > 0;) {
        const Id id = awaited[i];
        const Happening& each = history_->happenings[id];
        if (each.kind != kind || each.name != name || each.key != key) continue;
        if (step != kNone && each.step != step) continue;
        awaited.erase(&awaited[i]);
        return id;
    }
    return kNone;
}

bool Chronicler::is_watching(NodeId id, Id routine, const Happening& change) const {
    if (!change.name.is_symbol()) return false;
    Id relation = program_.meaning(change.name.id()).relation;
    const Variable* variable = nullptr;
    if (change.kind == Happened::Sensed) {
        const Id row = mind_->agenda->sensors.find(relation, change.key);
        return row != kNone && mind_->find_note(id, Note::Kind::WatchSensor, row) != nullptr;
    }
    if (change.kind == Happened::Contradicted && relation != kNone)
        relation = program_.relations[relation].dispute;
    if (change.kind == Happened::Assigned) {
        variable = &program_.variables[program_.roles[mind_->role].find(change.name.id()).variable];
        relation = variable->relation;
    }
    return reads(program_, routine, relation, variable);
}

}  // namespace gr
