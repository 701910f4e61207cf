// The nodes of an outline that are not nodes of the tree: competitors, blends and objectives.
#include "cast/inspect/outline.h"

namespace gr {
namespace {

/// The top bit sets it apart from the id of any node of the tree.
uint64_t id_within(uint64_t outer, uint64_t which) {
    return combine(outer, which) | uint64_t{1} << 63;
}

}  // namespace

// A layer is shown as a contest of its own, beneath the competitor that it is.
const Standing* Outline::standing_of(NodeId id) const {
    const NodeId parent = node(id).parent;
    if (parent == kNoNode || node(parent).kind != StepKind::Compete ||
        node(id).kind == StepKind::Compete || !mind_.agenda)
        return nullptr;
    return mind_.agenda->standings.find(
        [id](const Standing& each) { return each.main.node == id; });
}

uint64_t Outline::id_of(const Standing& standing) const {
    const uint64_t line = id_within(id_of(standing.contest), standing.competitor);
    if (!standing.key.is_known()) return line;
    return id_within(
        line, mind_.terms() ? mind_.terms()->content_hash(standing.key) : standing.key.bits());
}

void Outline::show_contest(NodeId id, Perch perch) {
    double inhibition = 1;
    Array<Entrant> entrants(heap_);
    if (node(id).phase == Phase::Running) entrants.append(thinker_.peek_at_contest(id, inhibition));
    const Entrant* leader = entrants.find([](const Entrant& each) { return each.leads; });
    for (Id index = 0; index < program_.contests[step_of(id).target].size(); ++index) {
        bool is_in_it = false;
        for (const Entrant& each : entrants) {
            if (each.competitor != index) continue;
            is_in_it = true;
            show_entrant(each, leader, inhibition, perch);
        }
        const auto is_under_way = [&](const Standing& each) {
            return each.contest == id && each.competitor == index && each.main.node != kNoNode;
        };
        if (!is_in_it && !(mind_.agenda && mind_.agenda->standings.find(is_under_way)))
            show_absentee(id, index, perch);
    }

    // What is only cleaning up, or cannot be scored until a sensor answers.
    for (NodeId child = node(id).first_child; child != kNoNode; child = node(child).next_sibling) {
        const auto is_for_it = [child](const Entrant& each) {
            return each.main.node == child || each.when_losing.node == child;
        };
        if (!entrants.find(is_for_it)) show_node(child, perch);
    }
}

void Outline::show_entrant(const Entrant& entrant, const Entrant* leader, double inhibition,
                           Perch perch) {
    const Competitor& competitor = competitor_of(entrant);
    const NodeId run = entrant.main.node;
    gr_node shown = outline_of(run == kNoNode ? entrant.contest : run, perch);
    shown.id = id_of(entrant);
    shown.kind = GR_NODE_COMPETITOR;
    shown.about = topic_of(program_.steps[competitor.step]);
    shown.place = program_.place(competitor.place);
    if (run == kNoNode) {
        const bool is_due = entrant.leads && !node(entrant.contest).has(Node::Frozen);
        shown.state = is_due ? GR_NODE_IS_WAITING : GR_NODE_IS_IDLE;
        shown.until = entrant.back_at > now_ ? entrant.back_at : kNever;
    }
    shown.score_kind = competitor.is_activated ? GR_SCORE_ACTIVATION : GR_SCORE_WORTH;
    shown.score = entrant.score;
    if (competitor.is_activated) shown.bounds = {true, entrant.lowest, entrant.highest};
    shown.leads = entrant.leads;

    out().clear();
    if (!write_for(entrant, competitor, competitor.text) && entrant.key.is_known())
        out() << " for ", write(entrant.key);
    out().terminate();
    write_standing(entrant, leader, inhibition);
    out().terminate();
    if (run != kNoNode) name_winner(run, perch, shown);
    hand_over(shown);

    if (run != kNoNode)
        standing_of(run) ? show_children(run, perch.under(shown))
                         : show_node(run, perch.under(shown));
    if (entrant.when_losing.node != kNoNode)
        show_node(entrant.when_losing.node, {perch.depth + 1, perch.is_under_suspended});
}

void Outline::show_absentee(NodeId contest, Id index, Perch perch) {
    const Standing standing{contest, index};
    const Competitor& competitor = competitor_of(standing);
    gr_node shown = outline_of(contest, perch);
    shown.id = id_of(standing);
    shown.kind = GR_NODE_COMPETITOR;
    shown.state = GR_NODE_IS_IDLE;
    shown.about = topic_of(program_.steps[competitor.step]);
    shown.place = program_.place(competitor.place);
    shown.until = kNever;
    const Objection objection =
        competitor.matches == kNone || node(contest).phase != Phase::Running
            ? Objection{}
            : thinker_.object_to(competitor.matches, node(contest).frame, contest);

    (out().clear() << program_.symbols[competitor.text]).terminate();
    objection.clause ? (out() << "is not in it: ", write_objection(objection))
                     : out() << "has no score just now";
    out().terminate();
    hand_over(shown);
}

void Outline::show_blends(NodeId goal, Perch perch) {
    const Id passage = node(goal).plan == kNone ? kNone : program_.plans[node(goal).plan].passage;
    if (passage == kNone || !is_traced_) return;
    for (uint32_t i = 0; i < program_.passages[passage].step_count; ++i) {
        const Id step = program_.passages[passage].first_step + i;
        const Happening* blend =
            program_.steps[step].kind == StepKind::Blend ? blend_of(goal, step) : nullptr;
        if (!blend) continue;
        const std::span<const Value> row = mind_.terms()->items(blend->value);
        gr_node shown = outline_of(goal, perch);
        shown.id = id_within(shown.id, step);
        shown.kind = GR_NODE_BLEND;
        shown.state = GR_NODE_IS_IDLE;
        shown.place = program_.place(program_.steps[step].place);
        shown.until = kNever;
        out().clear() << "blend chose ";
        (row[0].is_number() ? write_figure(row[0].as_number()) : write(row[0])).terminate();
        write_time("at ", blend->time).terminate();
        hand_over(shown);

        for (size_t at = 1; at + objective::kCount <= row.size(); at += objective::kCount) {
            gr_node part = shown;
            part.id = id_within(shown.id, at);
            part.depth = shown.depth + 1;
            part.kind = GR_NODE_OBJECTIVE;
            part.score_kind = GR_SCORE_TRUTH;
            part.score = row[at + objective::kScore].as_number();
            part.bounds = {true, 0, 1};
            const double least = row[at + objective::kLeast].as_number();
            part.leads = part.score >= least;
            out().clear();
            write(row[at + objective::kText]).terminate();
            out() << "weight ", write_figure(row[at + objective::kWeight].as_number());
            if (least > 0) out() << ", at least ", write_figure(least);
            out().terminate();
            hand_over(part);
        }
    }
}

void Outline::add_utility(NodeId goal, gr_node& shown) const {
    const Id plan = node(goal).plan;
    if (plan == kNone || program_.plans[plan].utility == kNone) return;
    const Happening* chosen = latest(History::OfPlan, plan);
    if (!chosen || chosen->kind != Happening::Kind::Chosen || !chosen->value.is_number()) return;
    shown.score_kind = GR_SCORE_UTILITY;
    shown.score = chosen->value.as_number();
    shown.leads = true;
}

}  // namespace gr
