// What a character is doing now, what that is for, and what is in its way.
#include "cast/why/explainer.h"

namespace gr {
namespace {

// A line takes no time, so for this long it counts among what the character is doing.
constexpr Time kLineLingers = 2 * kSecond;

}  // namespace

Explainer::Explainer(Heap& heap, Cast& cast, Value who, Answer& answer)
    : Phrasebook(heap, cast, who, answer.sentence()),
      answer_(answer),
      formulas_(heap),
      told_(heap),
      told_nodes_(heap),
      told_contests_(heap),
      told_endings_(heap),
      told_rows_(heap) {
    if (program_.has_logic) formulas_.use(mind_.need_knowledge().terms);
}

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

void Explainer::explain_everything() {
    const auto tell_each = [&](auto wanted) {
        for_each_node([&](NodeId id) {
            if (!wanted(id) || !is_worth_telling(id)) return;
            tell_state(id, 0);
            tell_purpose(id, 1);
        });
    };
    tell_each([&](NodeId id) { return node(id).phase == Phase::Acting; });
    const bool is_acting = answer_.size() > 0;
    if (const Happening* line = recall(history_.last_line);
        line && line->time + kLineLingers >= now_) {
        begin(GR_REASON_DOING, 0, *line);
        write(who_) << " said \"";
        write(line->value) << "\"";
        write_time(" at ", line->time);
        tell_causes(line->cause, 1);
    }
    tell_each([&](NodeId id) { return is_held_up(id); });
    // One that is busy has many a thread asleep, and they are not what is being asked about.
    tell_each([&](NodeId id) {
        const Node& leaf = node(id);
        return !is_acting && (leaf.first_child == kNoNode || is_idle_contest(id)) &&
               leaf.kind != StepKind::Reaction && !leaf.has(Node::Frozen) && !is_held_up(id);
    });
    if (answer_.size() > 0) return;
    begin(GR_REASON_NOTHING, 0, kNone);
    write(who_) << (mind_.is_avatar ? " has been taken over by the player, and has no command"
                    : mind_.first_root == kNoNode
                        ? " has no goals and no reactions left"
                        : " has no goal, and is only waiting for something to react to");
}

void Explainer::explain(Symbol name) {
    name = as_pursued(name);
    for_each_node([&](NodeId id) {
        if (!calls(step_of(id), name)) return;
        tell_state(id, 0);
        for_each_node([&](NodeId below) {
            const bool matters =
                node(below).phase == Phase::Acting || is_held_up(below) || is_idle_contest(below) ||
                (node(below).first_child == kNoNode && node(below).kind != StepKind::Reaction &&
                 !node(below).has(Node::Frozen));
            if (below != id && matters && is_worth_telling(below) && mind_.is_within(below, id))
                tell_state(below, 1);
        });
        for_each_node([&](NodeId below) {
            if (node(below).kind == StepKind::Compete && node(below).frame == node(id).own_frame &&
                mind_.is_within(below, id))
                tell_contest(below, 1);
        });
        if (node(id).kind == StepKind::Goal && node(id).plan != kNone) {
            tell_utilities(id, 1);
            tell_blends(id, 1);
            tell_aim(aim_of(id), 1);
        }
        tell_purpose(id, 1);
    });
    if (answer_.size() > 0) return;
    const Id action = program_.meaning(name).action;
    const Innate word = action == kNone ? Innate::None : program_.actions[action].innate;
    if (word < Innate::Prove || word > Innate::WorkOutAll) return tell_absence(name, 0);
    explain_fact(program_.innate(Innate::LastProof), {});
}

bool Explainer::is_held_up(NodeId id) const {
    return node(id).has(Node::Displaced) || node(id).phase == Phase::Queued ||
           (node(id).has(Node::Starved) && !node(id).has(Node::Frozen));
}

void Explainer::tell_state(NodeId id, uint32_t depth) {
    const Node& subject = node(id);
    const Id place = step_of(id).place;
    if (subject.phase == Phase::Acting) {
        begin(GR_REASON_DOING, depth, place, history_.origin_of(id).since);
        write(who_) << " has been doing ";
        write_call(id);
        write_since(id);
        if (subject.has(Node::Orphan))
            out() << ", only because it is committed: what needed it has ended";
    } else if (subject.has(Node::Frozen) || subject.phase == Phase::Queued) {
        tell_suspension(id, depth);
    } else if (subject.kind == StepKind::Goal && subject.phase == Phase::Running &&
               !subject.has(Node::Starved)) {
        begin(GR_REASON_PURSUING, depth, program_.plans[subject.plan].place,
              history_.origin_of(id).since);
        write(who_) << " has been pursuing ";
        write_call(id);
        write_since(id) << ", by ";
        write_plan(subject.plan);
    } else {
        tell_wait(id, depth);
    }
}

void Explainer::tell_wait(NodeId id, uint32_t depth) {
    const Node& subject = node(id);
    const Step& step = step_of(id);
    if (tell_backstage_wait(id, depth) || tell_deliberation(id, depth)) return;
    begin(GR_REASON_WAITING, depth, step.place);
    if (tell_claim(id)) return;
    if (subject.kind == StepKind::Wait && subject.phase == Phase::Running) {
        const Id until = annotations_of(step).until;
        const Time end = due_of(id, Timer::Kind::Duration);
        write(who_) << " has been waiting";
        write_since(id);
        if (end != kNever) write_time(", until ", end);
        if (until == kNone) return void(out() << (end == kNever ? ", with no end of its own" : ""));
        out() << (end == kNever ? ", until " : " or ");
        write_condition(until);
        const Objection objection = thinker_.object_to(until, subject.frame, id);
        if (objection.clause && (objection.undecided || objection.clause->subject != 0 ||
                                 program_.clauses_of(until).size() > 1)) {
            out() << ": ";
            write_objection(objection);
        }
        return;
    }

    write_call(id);
    if (subject.kind == StepKind::Compete && subject.phase == Phase::Running &&
        !subject.has(Node::Undecided)) {
        out() << " has nothing to run just now";
        tell_contest(id, depth + 1);
    } else if (subject.has(Node::Starved | Node::Undecided)) {
        out() << " needs the game to send the sensor";
        for (const Note& note :
             mind_.agenda ? std::span<const Note>(mind_.agenda->notes) : std::span<const Note>()) {
            if (note.node != id || !note.holds_sensor()) continue;
            if (mind_.agenda->sensors[note.id].payload.answered) continue;
            out() << " ";
            return void(write_sensor(note.id));
        }
        out() << " that it is waiting for";
    } else if (subject.phase == Phase::Resting) {
        write_time(" is persistent, and starts again at ",
                   std::min(due_of(id, Timer::Kind::Restart), kLongestTime));
        if (const Happening* last = latest(History::OfStep, subject.step))
            tell_ending(*last, depth + 1);
    } else if (subject.phase >= Phase::EndingPlan) {
        out() << " is cleaning up";
        const Happening* last = subject.phase == Phase::Ending
                                    ? latest(History::OfStep, subject.step)
                                    : latest(History::OfPlan, subject.plan);
        if (last) tell_ending(*last, depth + 1);
    } else {
        out() << (mind_.behind ? " is waiting its turn, because the budget has run out"
                               : " has its turn in the next step");
    }
}

bool Explainer::tell_claim(NodeId id) {
    const Id bid = claim_awaited_by(id);
    if (bid == kNone) return false;
    write(who_) << " has been waiting for the claim ";
    write_sensor(bid);
    write_time(" since ", mind_.agenda->sensors[bid].payload.value.as_time());
    const Value holder = cast_.holder_of_claim(who_, bid);
    holder.is_known() ? (out() << ", which ", write(holder) << " holds")
                      : out() << ", which is settled on the next beat";
    return true;
}

void Explainer::tell_suspension(NodeId id, uint32_t depth) {
    const NodeId loser = loser_at(id);
    begin(GR_REASON_SUSPENDED, depth, step_of(id).place);
    write_call(id);
    if (loser == kNoNode && mind_.is_set_aside(id)) {
        out() << " is suspended while the player has taken over ";
        return void(write(who_));
    }
    if (loser == kNoNode) return void(out() << " is about to resume, after an 'on resume'");
    if (loser != id) {
        out() << " is suspended, as part of ";
        write_call(loser);
    } else {
        out() << (node(id).has(Node::Benched) ? " is suspended until it leads its contest again"
                  : node(id).has(Node::Interrupted) ? " has been interrupted"
                                                    : " is waiting to begin");
    }
    if (node(loser).has(Node::Benched) && node(loser).parent != kNoNode &&
        node(node(loser).parent).kind == StepKind::Compete)
        return tell_contest(node(loser).parent, depth + 1);
    const NodeId winner = winner_over(loser);
    if (winner != kNoNode) tell_conflict(loser, winner, depth + 1);
}

void Explainer::tell_conflict(NodeId loser, NodeId winner, uint32_t depth) {
    const Rank theirs = node(winner).priority;
    const Rank ours = node(loser).priority;
    begin(GR_REASON_CONFLICT, depth,
          is_backstage(step_of(winner).place) ? kNone : step_of(winner).place,
          history_.origin_of(winner).since);
    if (step_of(loser).is_main_line) {
        if (is_backstage_node(loser))
            return void(
                out() << "The scene is suspended or interrupted, here or in whoever leads it");
        out() << "A contingency has it wait";
        if (std::ranges::count(told_nodes_, winner) == 0) tell_purpose(winner, depth + 1);
        return;
    }
    write_call(winner);
    if (const Symbol channel = channel_between(winner, loser)) {
        out() << " has the channel '" << program_.symbols[channel] << "'";
    } else {
        out() << " conflicts with it";
    }
    if (theirs > ours) {
        out() << ", and wins by priority " << theirs / kRankScale << " to " << ours / kRankScale;
    } else if (theirs < ours || node(loser).phase == Phase::Queued) {
        out() << ", and is committed, so it has to finish first";
    } else {
        out() << ", and with the same priority, " << ours / kRankScale << ", was there first";
    }
    if (std::ranges::count(told_nodes_, winner) == 0) tell_purpose(winner, depth + 1);
}

// A plan that was waiting for something has that, as much as its goal, to thank for going on.
void Explainer::tell_last_wait(NodeId goal, uint32_t depth) {
    const Id passage = program_.plans[node(goal).plan].passage;
    const Happening* chosen = latest(History::OfPlan, node(goal).plan);
    if (passage == kNone || !chosen || aim_of(goal).is_known()) return;
    const Happening* last = chosen;
    for (uint32_t i = 0; i < program_.passages[passage].step_count; ++i) {
        const Id step = program_.passages[passage].first_step + i;
        const Happening* ending = latest(History::OfStep, step);
        const Happening* test = ending ? recall(ending->cause) : nullptr;
        if (program_.steps[step].kind == StepKind::Wait &&
            annotations_of(program_.steps[step]).until != kNone && test &&
            test->kind == Happening::Kind::True && test->step == step && test > last) {
            last = test;
        }
    }
    if (last == chosen) return;
    begin(GR_REASON_WAITING, depth, *last) << "The plan waited for ";
    write_condition(annotations_of(program_.steps[last->step]).until);
    write_time(" until ", last->time);
    tell_causes(last->cause, depth);
}

// From the node up through the goals that it serves, to whatever began the outermost.
void Explainer::tell_purpose(NodeId id, uint32_t depth) {
    told_nodes_.push(id);
    for (; node(id).parent != kNoNode; id = node(id).parent) {
        const NodeId above = node(id).parent;
        const Node& parent = node(above);
        if (parent.kind == StepKind::Goal && is_backstage_node(above)) continue;
        if (parent.kind == StepKind::Goal && std::ranges::count(told_nodes_, above) > 0) {
            begin(GR_REASON_PURSUING, depth, step_of(above).place, history_.origin_of(above).since)
                << "That is a step of ";
            return void(write_call(above) << ", as above");
        }
        told_nodes_.push(above);
        if (parent.kind == StepKind::Reaction) {
            const bool is_outermost = parent.parent == kNoNode;
            if (const Id cause = history_.origin_of(id).cause; cause != kNone) {
                const Happening& firing = history_.happenings[cause];
                tell_cause(firing, depth);
                // A reaction inside a plan has both its trigger and that plan to thank.
                tell_causes(firing.cause, is_outermost ? depth : depth + 1);
            } else {
                begin(GR_REASON_REACTED, depth, step_of(above).place) << "That is a reaction to ";
                write_condition(step_of(above).routine);
            }
            if (is_outermost) return;
        } else if (parent.kind == StepKind::Compete) {
            begin(GR_REASON_SCORE, depth, step_of(above).place)
                << (annotations_of(step_of(id)).lean == Lean::Below
                        ? "That is what a loser does in a contest"
                        : "That is in a contest")
                << (std::ranges::count(told_contests_, above) > 0 ? ", as above" : "");
            tell_contest(above, depth + 1);
        } else if (is_state(parent.step)) {
            tell_state_entry(above, depth);
        } else if (parent.kind == StepKind::Goal && parent.plan != kNone) {
            begin(GR_REASON_PURSUING, depth, program_.plans[parent.plan].place,
                  history_.origin_of(above).since)
                << (parent.phase == Phase::Running ? "That is a step of "
                                                   : "That is cleaning up after ");
            write_call(above) << ", pursued";
            write_since(above) << " by ";
            write_plan(parent.plan);
            tell_last_wait(above, depth + 1);
            tell_utilities(above, depth + 1);
            tell_blends(above, depth + 1);
            tell_aim(aim_of(above), depth + 1);
        }
    }

    const Step& root = step_of(id);
    if (const Id cause = history_.origin_of(id).cause; cause != kNone)
        return tell_causes(cause, depth);
    if (node(id).has(Node::Orphan) || is_backstage_node(id)) return;
    if (root.passage == kNone) {
        begin(GR_REASON_ADDED, depth, kNone) << "The game gave it that goal";
    } else if (program_.passages[root.passage].kind == Passage::Kind::Start) {
        tell_cause({.time = history_.origin_of(id).since,
                    .step = node(id).step,
                    .kind = Happening::Kind::Started},
                   depth);
    } else {
        begin(GR_REASON_SPAWNED, depth, root.place) << "That was spawned";
    }
}

}  // namespace gr
