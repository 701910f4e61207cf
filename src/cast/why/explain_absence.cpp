// Why a character is not pursuing a goal, or not doing an action: how the last attempt ended, and
// what stands in the way at each place in its role that could begin another.
#include "cast/why/explainer.h"
#include "mind/reads.h"

namespace gr {
namespace {

constexpr uint32_t kMostSites = 8;
// How many goals up to follow "nothing has called for that either".
constexpr uint32_t kMostGoals = 12;

}  // namespace

void Explainer::tell_absence(Symbol name, uint32_t depth) {
    told_.push(name);
    const Id goal = program_.roles[mind_.role].find(name).goal;
    const Signature& signature = goal != kNone ? static_cast<const Signature&>(program_.goals[goal])
                                               : program_.actions[program_.meaning(name).action];
    if (depth == 0) {
        begin(GR_REASON_NOT_DOING, depth, signature.place);
        write(who_) << (goal != kNone ? " is not pursuing " : " is not doing ");
        write_call(Value::symbol(name), {}, false);
    }

    Array<Id> sites(heap_);
    const Happening* last = nullptr;
    for (Id id = 0; id < program_.steps.size(); ++id) {
        const Step& step = program_.steps[id];
        if (!calls(step, name)) continue;
        const Happening* ending = latest(History::OfStep, id);
        if (ending && (!last || ending > last)) last = ending;
        if (step.passage == kNone || is_backstage(step.place)) continue;
        const Passage& passage = program_.passages[step.passage];
        if (passage.role == mind_.role &&
            (passage.goal == kNone || !is_unused_maintenance(program_.goals[passage.goal].name)))
            sites.push(id);
    }
    // A play has many lines, and those that have been handed out are the ones in question.
    const auto is_far_off = [this](Id site) { return cue_for(site) == kNoNode; };
    if (!std::ranges::all_of(sites, is_far_off)) sites.erase_if(is_far_off);
    if (last) tell_ending(*last, depth + 1);
    if (!is_traced_ && depth == 0)
        begin(GR_REASON_NOTHING, depth + 1, kNone)
            << "Tracing is off, so what happened before now is not known";

    for (uint32_t i = 0; i < std::min(sites.size(), kMostSites); ++i)
        tell_site(sites[i], depth + 1);
    if (sites.size() > kMostSites)
        begin(GR_REASON_NOTHING, depth + 1, kNone)
            << "There are " << sites.size() - kMostSites << " more places that could begin it";
    if (sites.empty()) {
        begin(GR_REASON_NOTHING, depth + 1, kNone)
            << "No step of a " << program_.symbols[program_.roles[mind_.role].name] << " begins "
            << program_.symbols[name]
            << (goal != kNone ? ", so it would take the game or a 'pursue'" : "");
    }
}

void Explainer::tell_site(Id site, uint32_t depth) {
    const Step& step = program_.steps[site];
    const Passage* passage = &program_.passages[step.passage];
    while (passage->outer != kNone) passage = &program_.passages[passage->outer];
    const auto begin_site = [&]() -> TextBuilder& {
        TextBuilder& sentence = begin(GR_REASON_NOT_REACHED, depth, step.place);
        if (step.kind != StepKind::Raise)
            return sentence << program_.symbols[program_.signature_of(step).name];
        return sentence << "Raising " << program_.symbols[program_.relations[step.target].name];
    };

    Body entry;
    // All that are shut, since one that is shut now may have been open when a later one was not.
    const auto tell_gates = [&] {
        bool any_shut = false;
        for (const Gate gate : find_gates(program_, *passage, entry, site, heap_))
            any_shut |= tell_gate(gate, depth + 1);
        return any_shut;
    };
    NodeId owner = kNoNode;
    if (passage->kind == Passage::Kind::Start) {
        const auto& firsts = program_.roles[mind_.role].first_steps;
        const auto first = std::ranges::find_if(firsts, [&](Id id) {
            return &program_.passages[program_.steps[id].passage] == passage;
        });
        if (first == firsts.end()) return;
        if (*first == site)
            return void(begin_site()
                        << " is a starting goal, and does not start again once it has ended");
        owner = find_node(*first);
        begin_site() << " is a step of a reaction" << (owner == kNoNode ? " that is over" : "");
        if (owner == kNoNode) return;
        entry.first = *first;
    } else {
        const Symbol goal = program_.goals[passage->goal].name;
        for_each_node([&](NodeId id) {
            if (calls(step_of(id), goal) && (owner == kNoNode || node(id).plan == passage->plan))
                owner = id;
        });
        if (const NodeId cue = cue_for(site); cue != kNoNode)
            return void(tell_backstage_wait(cue, depth));
        if (is_part(Value::symbol(goal))) {
            begin_site() << " is in ";
            write_part(goal);
            if (owner == kNoNode) return void(out() << ", which it is not playing now");
        } else {
            begin_site() << " is a step of a plan for " << program_.symbols[goal];
        }
        entry = program_.plans[passage->plan].body;
        if (owner == kNoNode) {
            out() << ", which is not being pursued";
            // Something may have kept it from the step when the goal last was.
            const Happening* verdict = latest(History::OfPlan, passage->plan);
            if (verdict && (tell_verdict(*verdict, depth + 1) || tell_gates())) return;
            if (told_.size() < kMostGoals && std::ranges::count(told_, goal) == 0)
                tell_absence(goal, depth);
            return;
        }
        if (node(owner).plan != passage->plan)
            return tell_other_plan(owner, passage->plan, depth + 1);
        out() << ", which is under way";
    }

    if (node(owner).has(Node::Frozen)) return tell_suspension(owner, depth + 1);
    if (tell_gates()) return;
    for_each_node([&](NodeId id) {
        const Node& leaf = node(id);
        const bool is_own = leaf.parent != kNoNode && step_of(id).duty == Duty::Awaited &&
                            (leaf.kind <= StepKind::Action || leaf.first_child == kNoNode) &&
                            step_of(id).passage != kNone &&
                            node(id).step - passage->first_step < passage->step_count;
        if (is_own && mind_.is_within(id, owner)) tell_state(id, depth + 1);
    });
}

void Explainer::tell_other_plan(NodeId goal, Id plan, uint32_t depth) {
    const Id current = node(goal).plan;
    const auto was_applicable = [this](Id each) {
        const Happening* found = latest(History::OfPlan, each);
        return found &&
               (found->kind == Happening::Kind::True || found->kind == Happening::Kind::Rated);
    };
    if (current == kNone) {
        out() << ", which has not chosen one";
        return tell_state(goal, depth);
    }
    out() << ", which is following another";
    if (program_.plans[plan].tier == program_.plans[current].tier && was_applicable(plan) &&
        tell_utilities(goal, depth))
        return;
    // Choosing stops at the first tier with a plan to offer, so what is known of a later is old.
    const bool was_weighed = program_.plans[plan].tier <= program_.plans[current].tier;
    const Happening* verdict = latest(History::OfPlan, plan);
    if (was_weighed && verdict && tell_verdict(*verdict, depth)) return;
    begin(GR_REASON_PURSUING, depth, program_.plans[current].place);
    write_call(goal) << " chose ";
    write_plan(current) << (!was_weighed ? ", which goes before it"
                            : verdict    ? ", at random among equals"
                                         : "");
}

// Returns whether the gate is shut.
bool Explainer::tell_gate(Gate gate, uint32_t depth) {
    const Step& step = program_.steps[gate.step];
    if (step.kind == StepKind::Choose) {
        begin(GR_REASON_NOT_REACHED, depth, step.place)
            << "It is one of several options, picked at random";
        return false;
    }
    if (step.kind == StepKind::Block) return tell_other_state(gate.step, depth);
    if (step.kind == StepKind::Compete) {
        const NodeId contest = find_node(gate.step);
        if (contest == kNoNode) return false;
        begin(GR_REASON_SCORE, depth, step.place) << "It is in a contest";
        tell_contest(contest, depth + 1);
        return true;
    }
    if (step.kind == StepKind::Reaction) return tell_reaction(gate.step, depth);
    const Happening* last = latest(History::OfStep, gate.step);
    if (!last || last->kind != (gate.otherwise ? Happening::Kind::True : Happening::Kind::False) ||
        program_.clauses_of(step.routine).empty()) {
        return false;
    }
    begin(GR_REASON_FALSE, depth, *last);
    write_time("The plan went another way at ", last->time) << ": ";
    gate.otherwise ? write_condition(step.routine) << " was true" : write_falsehood(*last);
    return true;
}

bool Explainer::tell_reaction(Id step_id, uint32_t depth) {
    const Step& step = program_.steps[step_id];
    const NodeId id = find_node(step_id);
    if (id == kNoNode || node(id).first_child != kNoNode) return false;
    const Objection objection = thinker_.object_to(step.routine, node(id).frame, id);
    const Id place = objection.clause ? objection.clause->place : step.place;
    if (const Time ready = mind_.memo(Memo::StepReadyAt, step_id); ready > now_) {
        begin(GR_REASON_COOLING_DOWN, depth, step.place);
        write_time("The reaction is cooling down until ", ready);
    } else if (!objection.clause) {
        begin(GR_REASON_FALSE, depth, place)
            << "The reaction has fired already, and will not again until ";
        write_condition(step.routine) << " has been false";
    } else if (program_.routines[objection.clause->so_far].events == 0) {
        begin(GR_REASON_FALSE, depth, place) << "The reaction is waiting: ";
        write_objection(objection);
    } else if (const Happening* refusal = latest(History::OfStep, step_id);
               refusal && refusal->kind == Happening::Kind::False) {
        begin(GR_REASON_FALSE, depth, *refusal);
        write_time("The reaction let an event pass at ", refusal->time) << ": ";
        write_falsehood(*refusal);
        tell_causes(refusal->cause, depth + 1);
    } else {
        begin(GR_REASON_FALSE, depth, place) << "The reaction is waiting for ";
        write_condition(step.routine);
        if (!latest(History::OfStep, step.target)) tell_raisers(*objection.clause, depth + 1);
    }

    if (const Happening* run = latest(History::OfStep, step.target);
        run && run->kind == Happening::Kind::Failed &&
        std::ranges::count(told_endings_, recall(run->cause)) == 0) {
        begin(GR_REASON_ENDED, depth, *run);
        write_time("Its last run failed at ", run->time);
        if (run->cause == kNone) write_reason(run->value);
        tell_what_led_to(*run, depth + 1);
    }
    return true;
}

void Explainer::tell_raisers(const Clause& awaited, uint32_t depth) {
    for (Id event = 0; event < program_.relations.size() && told_.size() < kMostGoals; ++event) {
        const Symbol name = program_.relations[event].name;
        if (program_.relations[event].form != Relation::Form::Event ||
            std::ranges::count(told_, name) > 0 || !reads(program_, awaited.so_far, event)) {
            continue;
        }
        told_.push(name);
        uint32_t count = 0;
        for (Id id = 0; id < program_.steps.size() && count < kMostSites; ++id) {
            const Step& step = program_.steps[id];
            if (step.kind != StepKind::Raise || step.target != event ||
                program_.passages[step.passage].role != mind_.role) {
                continue;
            }
            ++count;
            tell_site(id, depth);
        }
        if (count == 0)
            begin(GR_REASON_NOTHING, depth, kNone)
                << "Only the game sends " << program_.symbols[name];
    }
}

NodeId Explainer::find_node(Id step) const {
    NodeId found = kNoNode;
    for_each_node([&](NodeId id) {
        if (node(id).step == step) found = id;
    });
    return found;
}

}  // namespace gr
