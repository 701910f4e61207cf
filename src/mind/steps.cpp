// Walking through the steps of a body.
#include "mind/thinker.h"

namespace gr {

void Thinker::advance(NodeId id) {
    for (;;) {
        const Id step_id = node(id).cursor;
        if (step_id == kNone) return end_step(id, Outcome::Succeeded);
        ++evaluator_.work;
        if (program_.steps[step_id].lasts()) return start_lasting(id, step_id);
        if (!perform(id, step_id)) return;

        // Success tests and more critical threads get their say between any two steps. A plan
        // whose last step is done has succeeded, even if that step broke its context condition.
        if (node(id).cursor != kNone && !has_the_floor(id)) return mind_->wake(id, Turn::First);
    }
}

void Thinker::start_lasting(NodeId id, Id step_id) {
    const Step& step = program_.steps[step_id];
    node(id).cursor = step.next;
    const NodeId child = add_child(id, step_id);
    if (child == kNoNode) return;
    if (step.duty == Duty::Background) {
        mind_->wake(id, Turn::First);
    } else if (node(id).has(Node::Outranked)) {
        node(id).clear(Node::Outranked);
        node(child).set(Node::Outranked);
    }
    if (step.kind != StepKind::Reaction) hand_to(child);
}

bool Thinker::perform(NodeId id, Id step_id) {
    const Step& step = program_.steps[step_id];
    const Slot frame = node(id).body_frame();
    if (chronicler_) chronicler_.performing(id, step_id);
    switch (step.kind) {
        case StepKind::Again:
            if (loop_has_run_away(step_id)) {
                mind_->set_memo(Memo::RanAway, step_id, 1);
                stop_runaway(id, step.place);
                return false;
            }
            node(id).cursor = step.next;
            return true;
        case StepKind::Next:
            node(id).cursor = next_match(frame, step) ? step.next : step.otherwise;
            return true;
        case StepKind::Blend: return blend(id, step_id);
        case StepKind::GoTo: go_to_state(id, step); return false;
        case StepKind::Choose:
            if (step.routine != kNone) break;
            node(id).cursor = choose_option(step_id, {});
            return true;
        default: break;
    }
    if (step.routine == kNone) {
        end_plan_early(id, step, reason(Reason::Failed));
        return false;
    }

    const bool wants_all = step.kind == StepKind::Some || step.kind == StepKind::Collect ||
                           step.kind == StepKind::Forget;
    open_attempt(id);
    const Verdict verdict =
        wants_all ? evaluate_all(step.routine, frame) : evaluate(step.routine, frame);
    close_attempt(id, verdict == Verdict::Pending);
    if (verdict == Verdict::Fault) fail_body(id, report_fault());
    if (verdict == Verdict::Fault || verdict == Verdict::Pending) return false;
    if (chronicler_ && (step.kind == StepKind::Branch || step.kind == StepKind::Some)) {
        chronicler_.branched(step_id, verdict == Verdict::No
                                          ? object_to(step.routine, frame, kNoNode, &dice_)
                                          : Objection{});
    }
    return perform_with_results(id, step, verdict);
}

bool Thinker::perform_with_results(NodeId id, const Step& step, Verdict verdict) {
    const Slot frame = node(id).body_frame();
    const std::span<const Value> results = evaluator_.results();
    const Array<Value>& matches = evaluator_.matches();
    const Id step_id = std::exchange(node(id).cursor, step.next);

    // Left alone, one unknown would stay in a running total for good.
    if (step.updates && !results.back().is_known()) {
        complaint() << "this works out as unknown, so nothing has been changed";
        fail_body(id, report(step.place));
        return false;
    }

    Value failure;
    switch (step.kind) {
        case StepKind::Let: set_local(frame, step.slot, results[0]); break;
        case StepKind::Branch:
        case StepKind::Some:
            if (verdict == Verdict::No) {
                node(id).cursor = step.otherwise;
            } else if (step.kind == StepKind::Branch) {
                bind(frame, step.routine, results);
                reach(Profile::Step, step_id);
            } else {
                const Value key = matches[mind_->random.below(matches.size())];
                bind(frame, step.routine, parts_of(key, program_.routines[step.routine].results));
            }
            break;
        case StepKind::Collect:
            mind_->cells[frame + step.slot] = terms().make(TermKind::List, matches);
            mind_->cells[frame + step.slot + 1] = Value::index(0);
            if (!mind_->cells[frame + step.slot].is_known()) {
                complaint() << "there is too much here to go through";
                failure = report(step.place);
            }
            break;
        case StepKind::Forget:
            for (const Value key : matches) set_fact(step.target, key, {}, step.place);
            break;
        case StepKind::Spawn: {
            scratch_.clear();
            scratch_.append(results);
            Ranks ranks{node(id).priority, 0};
            if (!work_out_ranks(program_.steps[step.target], frame, ranks)) {
                failure = reason(Reason::Error);
                break;
            }
            // Replacing may end this very node, so it is queued first and not touched afterwards.
            mind_->wake(id, Turn::First);
            if (chronicler_) chronicler_.spawning();
            failure = spawn(step.target, scratch_, frame, ranks,
                            {step.replacing, mind_->is_commanded(id)});
            if (!failure.is_known()) return false;
            break;
        }
        case StepKind::Say:
            emit(GR_OUTPUT_LINE, 0, step.place, {},
                 results[0].is_known() ? results[0] : make_text(program_, terms(), "unknown"))
                .depth = setting_.trace ? goals_around(id) : uint8_t{0};
            if (chronicler_) chronicler_.said(results[0]);
            reach(Profile::Step, step_id);
            break;
        case StepKind::Choose: node(id).cursor = choose_option(step_id, results[0]); break;
        case StepKind::Complain:
            complaint();
            describer().value(results[0]);
            report(authors_place(id, step.place));
            break;
        case StepKind::Drop:
            scratch_.clear();
            scratch_.append(results);
            // As for a spawn.
            mind_->wake(id, Turn::First);
            drop_goals(step.target, scratch_);
            return false;
        case StepKind::Pursue: pursue(id, results[0], step.place); return false;
        case StepKind::Fail:
            end_plan_early(id, step, results[0].is_known() ? results[0] : reason(Reason::Failed));
            return false;
        default: failure = change(step, results);
    }
    if (failure.is_known()) fail_body(id, failure);
    return !failure.is_known();
}

Id Thinker::choose_option(Id step_id, Value open) {
    const Step& step = program_.steps[step_id];
    const std::vector<Id>& options = program_.step_lists[step.target];
    const std::span<const Value> guards =
        open.is_known() ? terms().items(open) : std::span<const Value>();
    const auto is_allowed = [&](const Id& option) {
        const auto position = static_cast<size_t>(&option - options.data());
        return position >= guards.size() || guards[position].is_true();
    };
    const auto first_allowed = std::ranges::find_if(options, is_allowed);
    if (first_allowed == options.end()) return step.otherwise;
    const auto pick = [&](const auto& is_eligible) {
        const auto is_open = [&](const Id& option) {
            return is_allowed(option) && !is_cooling_down(option) && is_eligible(option);
        };
        const auto count = static_cast<uint32_t>(std::ranges::count_if(options, is_open));
        if (count == 0) return kNone;
        uint32_t skip = mind_->random.below(count);
        return *std::ranges::find_if(
            options, [&](const Id& option) { return is_open(option) && skip-- == 0; });
    };

    Id chosen = kNone;
    int64_t round = mind_->memo(Memo::Round, step_id);
    if (step.shuffled) {
        chosen = pick([&](Id option) { return mind_->memo(Memo::UsedInRound, option) < round; });
    }
    if (step.shuffled && chosen == kNone) {
        // A new round does not open with the option that closed the last.
        const int64_t last = round++ == 0 ? -1 : step_id + mind_->memo(Memo::LastOption, step_id);
        chosen = pick([&](Id option) { return option != last; });
    }
    if (chosen == kNone) chosen = pick([](Id /*option*/) { return true; });
    // If all are cooling down, any one will fail for that reason.
    if (chosen == kNone) return *first_allowed;
    if (step.shuffled) {
        mind_->set_memo(Memo::Round, step_id, round);
        mind_->set_memo(Memo::UsedInRound, chosen, round);
        mind_->set_memo(Memo::LastOption, step_id, int64_t{chosen} - step_id);
    }
    return chosen;
}

bool Thinker::next_match(Slot frame, const Step& step) {
    Value& list = mind_->cells[frame + step.slot];
    Value& taken = mind_->cells[frame + step.slot + 1];
    const std::span<const Value> matches = terms().items(list);
    if (taken.id() >= matches.size()) {
        list = {};
        return false;
    }
    const Value key = matches[taken.id()];
    taken = Value::index(taken.id() + 1);
    bind(frame, step.routine, parts_of(key, program_.routines[step.routine].results));
    return true;
}

void Thinker::set_local(Slot frame, Slot slot, Value value) {
    if (std::exchange(mind_->cells[frame + slot], value) == value) return;
    mind_->touch(reads_of(read_bit::local(slot)));
}

void Thinker::bind(Slot frame, Id routine, std::span<const Value> values) {
    Slot slot = program_.routines[routine].first_binding;
    for (const Value value : values) set_local(frame, slot++, value);
}

}  // namespace gr
