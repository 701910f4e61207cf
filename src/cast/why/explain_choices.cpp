// How a choice came out: the scores in a contest, the utilities of plans, a blend, and states.
#include "cast/why/explainer.h"

namespace gr {
namespace {

constexpr uint32_t kMostEntrants = 16;
constexpr std::string_view kAchieve = "achieve ";
constexpr std::string_view kMaintain = "maintain ";

}  // namespace

bool Explainer::is_idle_contest(NodeId id) const {
    if (node(id).kind != StepKind::Compete || node(id).has(Node::Frozen)) return false;
    NodeId child = node(id).first_child;
    while (child != kNoNode && node(child).has(Node::Benched)) child = node(child).next_sibling;
    return child == kNoNode;
}

bool Explainer::is_unused_maintenance(Symbol goal) const {
    if (!program_.symbols[goal].starts_with(kMaintain)) return false;
    bool is_used = std::ranges::any_of(program_.steps, [&](const Step& step) {
        return calls(step, goal) && step.passage != kNone &&
               program_.passages[step.passage].role == mind_.role;
    });
    for_each_node([&](NodeId id) { is_used |= calls(step_of(id), goal); });
    return !is_used;
}

Symbol Explainer::as_pursued(Symbol goal) const {
    if (!is_unused_maintenance(goal)) return goal;
    const std::string_view aim = std::string_view(program_.symbols[goal]).substr(kMaintain.size());
    for (const Goal& each : program_.goals) {
        const std::string_view name = program_.symbols[each.name];
        if (name.starts_with(kAchieve) && name.substr(kAchieve.size()) == aim) return each.name;
    }
    return goal;
}

void Explainer::tell_contest(NodeId id, uint32_t depth) {
    if (node(id).phase != Phase::Running || std::ranges::count(told_contests_, id) > 0) return;
    told_contests_.push(id);
    double inhibition = 1;
    Array<Entrant> entrants(heap_);
    entrants.append(thinker_.peek_at_contest(id, inhibition));
    const Entrant* leader = entrants.find([](const Entrant& each) { return each.leads; });
    if (leader) tell_entrant(*leader, leader, inhibition, depth);
    uint32_t told = 0;
    for (const Entrant& each : entrants) {
        if (!each.leads && ++told <= kMostEntrants) tell_entrant(each, leader, inhibition, depth);
    }
    if (told > kMostEntrants)
        begin(GR_REASON_NOTHING, depth, kNone) << told - kMostEntrants << " more are behind too";

    for (const Competitor& each : program_.contests[step_of(id).target]) {
        if (each.matches == kNone) continue;
        const Objection objection = thinker_.object_to(each.matches, node(id).frame, id);
        if (!objection.clause) continue;
        begin(GR_REASON_FALSE, depth, each.place)
            << program_.symbols[each.text] << " is not in it: ";
        write_objection(objection);
    }
}

void Explainer::tell_entrant(const Entrant& entrant, const Entrant* leader, double inhibition,
                             uint32_t depth) {
    const Competitor& competitor = competitor_of(entrant);
    const Step& step = program_.steps[competitor.step];
    begin(GR_REASON_SCORE, depth, competitor.place);
    if (step.kind <= StepKind::Action) mention(program_.signature_of(step).name, {});
    if (!write_for(entrant, competitor, competitor.text) && entrant.key.is_known())
        out() << ", for ", write(entrant.key) << ",";
    out() << " ";
    write_standing(entrant, leader, inhibition);
}

void Explainer::tell_state_entry(NodeId state, uint32_t depth) {
    begin(GR_REASON_STATE, depth, step_of(state).place, history_.origin_of(state).since)
        << "That is part of the state '"
        << program_.symbols[program_.bodies[step_of(state).target].state] << "'";
    const Time since = history_.origin_of(state).since;
    if (since != kNever) write_time(", entered at ", since);
    if (node(state).parent == kNoNode) return;
    const Happening* move = latest(History::OfStep, node(node(state).parent).step);
    if (!move || move->kind != Happening::Kind::Went) return;
    tell_cause(*move, depth + 1);
    // The goals around it are about to be told anyway.
    for (const Happening* cause = recall(move->cause);
         cause && cause->kind != Happening::Kind::Pursued; cause = recall(cause->cause))
        tell_cause(*cause, depth + 1);
}

bool Explainer::tell_other_state(Id state, uint32_t depth) {
    if (find_node(state) != kNoNode) return false;
    begin(GR_REASON_STATE, depth, program_.steps[state].place)
        << "It is in the state '"
        << program_.symbols[program_.bodies[program_.steps[state].target].state] << "', which ";
    write(who_) << " is not";
    for_each_node([&](NodeId id) {
        if (node(id).kind != StepKind::Reaction) return;
        // A reaction's steps come between itself and its run.
        for (Id each = node(id).step; each < step_of(id).target; ++each) {
            const Step& step = program_.steps[each];
            if (step.kind == StepKind::GoTo && program_.step_lists[step.target][1] == state)
                return void(tell_reaction(node(id).step, depth + 1));
        }
    });
    return true;
}

bool Explainer::tell_utilities(NodeId goal, uint32_t depth) {
    const Goal& declared = program_.goals[step_of(goal).target];
    const Id current = node(goal).plan;
    const auto is_rival = [&](const Plan& plan) {
        return plan.tier == program_.plans[current].tier;
    };
    const std::span<const Plan> plans(program_.plans.data() + declared.first_plan,
                                      declared.plan_count);
    const Happening* chosen = latest(History::OfPlan, current);
    if (!chosen || chosen->kind != Happening::Kind::Chosen ||
        std::ranges::none_of(
            plans, [&](const Plan& plan) { return is_rival(plan) && plan.utility != kNone; }))
        return false;
    begin(GR_REASON_SCORE, depth, *chosen) << "The plan chosen had a utility of ";
    write_figure(chosen->value.as_number());
    for (const Plan& plan : plans) {
        const auto id = static_cast<Id>(&plan - program_.plans.data());
        const Happening* verdict = latest(History::OfPlan, id);
        if (id == current || !is_rival(plan) || !verdict || verdict->time != chosen->time) continue;
        if (verdict->kind == Happening::Kind::True) {
            tell_verdict({.time = verdict->time,
                          .value = Value::number(0),
                          .plan = id,
                          .kind = Happening::Kind::Rated},
                         depth);
        } else if (verdict->kind == Happening::Kind::Rated) {
            tell_verdict(*verdict, depth);
        }
    }
    return true;
}

void Explainer::tell_blends(NodeId goal, uint32_t depth) {
    const Id passage = program_.plans[node(goal).plan].passage;
    if (passage == kNone) return;
    const auto write_row = [&](Value row) {
        const std::span<const Value> items = mind_.terms()->items(row);
        for (size_t at = 1; at + objective::kCount <= items.size(); at += objective::kCount) {
            out() << (at == 1 ? ": '" : "; '");
            write(items[at + objective::kText]) << "' scored ";
            write_figure(items[at + objective::kScore].as_number());
            if (const double least = items[at + objective::kLeast].as_number();
                items[at + objective::kScore].as_number() < least)
                out() << ", short of ", write_figure(least);
        }
    };
    for (uint32_t i = 0; i < program_.passages[passage].step_count; ++i) {
        const Happening* blend = blend_of(goal, program_.passages[passage].first_step + i);
        if (!blend) continue;
        begin(GR_REASON_SCORE, depth, *blend) << "A blend chose ";
        write(mind_.terms()->items(blend->value)[0]);
        write_time(" at ", blend->time);
        write_row(blend->value);
        if (blend->key == blend->value) continue;
        begin(GR_REASON_SCORE, depth, *blend) << "It passed over ";
        write(mind_.terms()->items(blend->key)[0]) << ", the first objective's choice";
        write_row(blend->key);
    }
}

}  // namespace gr
