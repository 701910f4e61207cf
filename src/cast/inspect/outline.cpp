// Which nodes of a goal tree are shown, and how each stands.
#include "cast/inspect/outline.h"

#include <cstring>

#include "program/standard.h"

namespace gr {
namespace {

gr_node_kind node_kind_of(StepKind kind) {
    switch (kind) {
        case StepKind::Goal: return GR_NODE_GOAL;
        case StepKind::Action: return GR_NODE_ACTION;
        case StepKind::Wait: return GR_NODE_WAIT;
        case StepKind::Compete: return GR_NODE_CONTEST;
        case StepKind::Drift: return GR_NODE_DRIFT;
        case StepKind::Reaction: return GR_NODE_REACTION;
        default: return GR_NODE_BLOCK;
    }
}

}  // namespace

void Outline::show_tree(Audience<gr_node>& audience) {
    audience_ = &audience;
    show_children(kNoNode, {});
}

void Outline::show_children(NodeId id, Perch perch) {
    if (id != kNoNode && node(id).kind == StepKind::Compete) return show_contest(id, perch);
    if (id != kNoNode && node(id).kind == StepKind::Goal) show_blends(id, perch);
    for (NodeId child = mind_.first_child(id); child != kNoNode; child = node(child).next_sibling)
        show_node(child, perch);
}

void Outline::show_node(NodeId id, Perch perch) {
    if (!audience_->is_listening()) return;
    if (!is_shown(id)) return show_children(id, perch);
    gr_node shown = outline_of(id, perch);
    if (node(id).kind == StepKind::Goal) add_utility(id, shown);
    out().clear();
    write_step(id).terminate();
    write_note(id).terminate();
    name_winner(id, perch, shown);
    hand_over(shown);
    show_children(id, perch.under(shown));
}

void Outline::hand_over(gr_node& shown) {
    shown.text = out().c_str();
    shown.note = shown.text + std::strlen(shown.text) + 1;
    shown.winner_text = shown.note + std::strlen(shown.note) + 1;
    if (!shown.channel) shown.channel = "";
    audience_->show(shown);
}

bool Outline::is_shown(NodeId id) const {
    const Step& step = step_of(id);
    if (is_backstage_node(id)) return scene_wait_at(id) && is_worth_telling(id);
    const NodeId parent = node(id).parent;
    switch (step.kind) {
        case StepKind::Reaction:
            return node(id).first_child != kNoNode ||
                   !is_standard_path(program_.place(step.place).path);
        case StepKind::Wait:
            // A state that stays for its reactions does so by a wait that nobody wrote.
            return parent == kNoNode || !is_state(node(parent).step) ||
                   step.place != step_of(parent).place;
        case StepKind::Block:
        case StepKind::Together:
            return is_state(node(id).step) || step.duty >= Duty::Finally || has_limits(step) ||
                   node(id).phase == Phase::Resting;
        default: return true;
    }
}

bool Outline::is_acting(NodeId id) const {
    for (NodeId child = node(id).first_child; child != kNoNode; child = node(child).next_sibling) {
        if (is_acting(child)) return true;
    }
    return node(id).phase == Phase::Acting;
}

bool Outline::is_idle(NodeId id) const {
    const Node& subject = node(id);
    if (subject.phase == Phase::Resting || subject.kind == StepKind::Drift) return true;
    if (subject.kind == StepKind::Reaction) return subject.first_child == kNoNode;
    return subject.kind == StepKind::Goal && subject.first_child != kNoNode &&
           program_.goals[step_of(id).target].form == Goal::Form::Policy &&
           is_idle(subject.first_child);
}

gr_node_state Outline::state_of(NodeId id) const {
    if (node(id).phase == Phase::Acting) return GR_NODE_IS_RUNNING;
    if (is_idle(id)) return GR_NODE_IS_IDLE;
    if (node(id).has(Node::Frozen) || node(id).phase == Phase::Queued) return GR_NODE_IS_SUSPENDED;
    return is_acting(id) ? GR_NODE_IS_RUNNING : GR_NODE_IS_WAITING;
}

// A node's index is used again, and one action may pass its node on to the next.
uint64_t Outline::id_of(NodeId id) const {
    if (const Standing* standing = standing_of(id)) return id_of(*standing);
    return (uint64_t{node(id).step} + 1) << 16 | id;
}

gr_name Outline::topic_of(const Step& step) const {
    return step.kind <= StepKind::Action ? program_.names.of(program_.signature_of(step).name) : 0;
}

Id Outline::place_of(NodeId id) const {
    if (const std::optional<SceneWait> wait = scene_wait_at(id)) return wait->place;
    const Step& step = step_of(id);
    if (step.kind == StepKind::Goal && node(id).plan != kNone &&
        program_.plans[node(id).plan].place != kNone)
        return program_.plans[node(id).plan].place;
    const bool is_written = step.place != kNone && !is_backstage(step.place);
    return is_written || step.kind > StepKind::Action ? step.place
                                                      : program_.signature_of(step).place;
}

gr_node Outline::outline_of(NodeId id, Perch perch) const {
    const Node& subject = node(id);
    const bool rests = subject.phase == Phase::Resting;
    return {.id = id_of(id),
            .depth = perch.depth,
            .kind = is_state(subject.step) ? GR_NODE_STATE : node_kind_of(subject.kind),
            .state = state_of(id),
            .about = topic_of(step_of(id)),
            .place = program_.place(place_of(id)),
            .priority = subject.priority / kRankScale,
            .importance = subject.importance / kRankScale,
            .until = due_of(id, rests ? Timer::Kind::Restart : Timer::Kind::Duration)};
}

void Outline::name_winner(NodeId id, Perch perch, gr_node& shown) {
    const NodeId loser = loser_at(id);
    if (shown.state != GR_NODE_IS_SUSPENDED || (loser != id && perch.is_under_suspended)) return;
    if (loser == kNoNode) return void(out() << (mind_.is_set_aside(id) ? "the player" : ""));
    if (node(loser).has(Node::Benched)) {
        const Standing* leader = mind_.agenda->standings.find(
            [&](const Standing& each) { return each.contest == node(loser).parent && each.leads; });
        if (!leader) return;
        shown.winner = id_of(*leader);
        return void(write_for({*leader}, competitor_of(*leader), competitor_of(*leader).text));
    }

    NodeId winner = winner_over(loser);
    if (winner == kNoNode) return;
    shown.channel = program_.symbols[channel_between(winner, loser)].c_str();
    // A main line gives way to the run of a contingency, which is shown as that reaction.
    if (step_of(loser).is_main_line) winner = node(winner).parent;
    if (is_shown(winner)) shown.winner = id_of(winner);
    is_backstage_node(loser) && step_of(loser).is_main_line ? out() << "the rest of its scene"
                                                            : write_name(winner);
}

}  // namespace gr

gr_status gr_for_each_node(gr_cast* cast, gr_entity who, gr_visit_node visit, void* user) {
    return gr::show_to(cast, who, visit, user, [&](gr::Audience<gr_node>& audience) {
        gr::TextBuilder scratch(cast->heap);
        gr::Outline(*cast, who, scratch).show_tree(audience);
    });
}
