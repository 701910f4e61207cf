// Acting on how a contest stands: the leader runs, and the rest are suspended or dropped.
#include <tuple>

#include "base/limits.h"
#include "mind/thinker.h"

namespace gr {
namespace {

// Long enough for another to get somewhere, and short enough not to seem to sulk.
constexpr Time kRestAfterFailure = kSecond;

}  // namespace

Standing* Thinker::find_standing(const Standing& like) {
    if (!mind_->agenda) return nullptr;
    return mind_->agenda->standings.find([&](const Standing& each) { return each.is_for(like); });
}

void Thinker::decide(NodeId id) {
    const auto has_changed_places = [this](const Entrant& each) {
        const Standing* before = find_standing(each);
        return each.leads != (before && before->leads);
    };
    // Scores that read the goal tree could trade places for ever.
    if (step_has_run_away(id) && std::ranges::any_of(entrants_, has_changed_places))
        return stop_runaway(id, step_of(id).place);
    record_standings(id);

    const std::vector<Competitor>& competitors = program_.contests[step_of(id).target];
    if (std::ranges::all_of(entrants_, &Standing::is_done) &&
        std::ranges::all_of(competitors,
                            [](const Competitor& each) { return each.matches == kNone; })) {
        return end_step(id, Outcome::Succeeded);
    }
    for (const Entrant& each : entrants_) stand_down(each);

    // As anywhere else, what comes next waits for a `finally`.
    for (NodeId child = node(id).first_child; child != kNoNode; child = node(child).next_sibling) {
        if (!node(child).is_live()) return;
    }
    // The better of two losers has the first pick of the free channels.
    const auto rank = [this](const Entrant& each) {
        return std::tuple(!each.leads, -each.score, find_standing(each));
    };
    const auto has_a_part = [this](const Entrant& each) {
        return each.leads ||
               (each.state == Entrant::State::Running && competitor_of(each).when_losing != kNone);
    };
    entrants_.erase_if([&](const Entrant& each) { return !has_a_part(each); });
    std::ranges::sort(entrants_, {}, rank);
    for (const Entrant& each : entrants_) {
        if (!bring_on(each)) return;
    }
}

// One whose match is gone is forgotten, with whatever it had got done.
void Thinker::record_standings(NodeId id) {
    Array<Standing>& standings = mind_->need_agenda().standings;
    const auto is_gone = [&](const Standing& each) {
        return each.contest == id &&
               !entrants_.find([&](const Entrant& entrant) { return entrant.is_for(each); });
    };
    while (const Standing* gone = standings.find(is_gone)) {
        const std::array runs{gone->main.node, gone->when_losing.node};
        standings.erase(gone);
        for (const NodeId run : runs) {
            if (run != kNoNode) end_step(run, Outcome::Dropped);
        }
    }
    for (const Entrant& each : entrants_) {
        Standing* kept = find_standing(each);
        (kept ? *kept : standings.push({})) = static_cast<const Standing&>(each);
    }
}

void Thinker::stand_down(const Entrant& entrant) {
    const NodeId aside = entrant.when_losing.node;
    if (aside != kNoNode && (entrant.leads || entrant.state != Entrant::State::Running))
        end_step(aside, Outcome::Dropped);

    const NodeId run = entrant.main.node;
    if (entrant.leads || run == kNoNode || !node(run).is_live() || node(run).has(Node::Benched))
        return;
    if (chronicler_) chronicler_.outscored(leader_name(entrant.contest));
    if (!competitor_of(entrant).resumes) {
        if (chronicler_) chronicler_.yielding();
        return end_step(run, Outcome::Dropped);
    }
    freeze(run, entrant.contest);
    node(run).set(Node::Benched);
    touch_tree();
}

bool Thinker::bring_on(const Entrant& entrant) {
    const NodeId id = entrant.contest;
    const auto which = entrant.leads ? &Standing::main : &Standing::when_losing;
    const Standing::Run run = find_standing(entrant)->*which;
    if (run.node != kNoNode && node(run.node).has(Node::Benched)) {
        node(run.node).clear(Node::Benched);
        if (!node(id).has(Node::Frozen)) thaw_child(run.node);
    }
    if (run.node != kNoNode || run.ready_at > mind_->now || node(id).has(Node::Frozen)) return true;

    const Competitor& competitor = competitor_of(entrant);
    const Step& step = program_.steps[entrant.leads ? competitor.step : competitor.when_losing];
    const Slot frame = node(id).frame;
    const Slot copy = mind_->add_frame(step.frame_size, limits::kCells);
    if (copy == kNoSlot) {
        complaint() << "the character has no room for more named values";
        fail_body(id, report(step.place));
        return false;
    }
    lend(frame, competitor.matches, entrant.key);
    std::copy_n(mind_->cells.data() + frame, step.frame_size, mind_->cells.data() + copy);
    const NodeId child = add_child(id, static_cast<Id>(&step - program_.steps.data()));
    if (child == kNoNode) {
        mind_->remove_frame(copy, step.frame_size);
        return false;
    }
    lend(frame, competitor.matches, {});
    if (competitor.matches != kNone) {
        node(child).frame = copy;
        node(child).set(Node::OwnsFrame);
    }
    find_standing(entrant)->*which = {child, mind_->now + setting_.beat};
    mind_->wake(child, Turn::Last);
    return true;
}

void Thinker::competitor_ended(NodeId id, Outcome outcome) {
    Standing* standing = mind_->need_agenda().standings.find(
        [id](const Standing& each) { return each.main.node == id || each.when_losing.node == id; });
    if (!standing) return;
    if (standing->when_losing.node == id) {
        standing->when_losing.node = kNoNode;
        if (outcome == Outcome::Failed)
            standing->when_losing.ready_at = mind_->now + kRestAfterFailure;
        return;
    }
    standing->main.node = kNoNode;
    if (outcome == Outcome::Dropped) return;

    const Competitor& competitor = competitor_of(*standing);
    standing->is_done = competitor.once && outcome == Outcome::Succeeded;
    if (outcome == Outcome::Failed) standing->back_at = mind_->now + kRestAfterFailure;
    if (competitor.cooldown == kNone) return;
    const Slot frame = node(standing->contest).frame;
    lend(frame, competitor.matches, standing->key);
    if (evaluate(competitor.cooldown, frame) != Verdict::Yes) {
        report_fault();
    } else if (const Value length = evaluator_.results()[0]; length.is_time()) {
        standing->back_at = mind_->now + length.as_time();
    }
    lend(frame, competitor.matches, {});
}

Value Thinker::leader_name(NodeId contest) {
    const Standing* leader = mind_->need_agenda().standings.find(
        [contest](const Standing& each) { return each.contest == contest && each.leads; });
    if (!leader) return {};
    const Competitor& competitor = competitor_of(*leader);
    const Step& step = program_.steps[competitor.step];
    return Value::symbol(step.kind <= StepKind::Action ? signature_of(step).name : competitor.text);
}

}  // namespace gr
