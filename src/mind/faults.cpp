// Reporting a script's mistakes, and stopping what would never stop.
#include "base/limits.h"
#include "mind/thinker.h"
#include "program/standard.h"

namespace gr {
namespace {

// A loop that is stopped may be started again by one around it. After this many stops without a
// rest, the whole top-level goal goes; and after the second number, so does its clean-up.
constexpr uint8_t kRunawaysBeforeRoot = 2;
constexpr uint8_t kRunawaysBeforeAll = 6;
// How many top-level goals from one `spawn` make a swarm.
constexpr ptrdiff_t kSwarm = 64;

}  // namespace

Describer Thinker::describer() {
    return {program_, setting_.entities, &terms(), evaluator_.fault()};
}

Value Thinker::report(Id place) {
    evaluator_.fault_place() = place;
    const std::string_view message = evaluator_.fault().view().substr(0, limits::kTermSize);
    emit(GR_OUTPUT_ERROR, 0, place, {}, make_text(program_, terms(), message));
    return reason(Reason::Error);
}

Value Thinker::report_fault() {
    report(evaluator_.fault_place());
    if (evaluator_.ran_away()) count_runaway();
    return reason(evaluator_.ran_away() ? Reason::RanAway : Reason::Error);
}

// What the standard library complains of is best shown where it was called from.
Id Thinker::authors_place(NodeId id, Id place) {
    const auto is_standard = [this](Id each) {
        return is_standard_path(program_.place(each).path);
    };
    if (!is_standard(place)) return place;
    while (id != kNoNode && is_standard(step_of(id).place)) id = node(id).parent;
    return id == kNoNode ? place : step_of(id).place;
}

uint64_t Thinker::restless_work() const {
    return mind_->restless_work + (evaluator_.work - work_at_rest_);
}

// One that has been caught before is not given the same rope again.
bool Thinker::loop_has_run_away(Id step_id) const {
    const uint64_t work = restless_work();
    return work > limits::kRestlessWork / 100 &&
           (work > limits::kRestlessWork || mind_->memo(Memo::RanAway, step_id) != 0);
}

// A loop is stopped sooner, so that it gets the blame before what it calls does.
bool Thinker::step_has_run_away(NodeId id) const {
    return restless_work() > 2 * uint64_t{limits::kRestlessWork} ||
           (mind_->runaways == kRunawaysBeforeAll && mind_->root_of(id) == mind_->suspect);
}

// The work that it wasted is not held against whatever runs next.
void Thinker::count_runaway() {
    if (mind_->runaways == kRunawaysBeforeAll) return;
    ++mind_->runaways;
    mind_->restless_work = 0;
    work_at_rest_ = evaluator_.work;
}

void Thinker::stop_runaway(NodeId id, Id place) {
    // Clean-up cannot be ended from above, and a role's reaction outlives its runs.
    const auto is_outermost = [&](NodeId candidate) {
        const NodeId parent = node(candidate).parent;
        return parent == kNoNode || step_of(candidate).duty == Duty::Finally ||
               (node(parent).kind == StepKind::Reaction && node(parent).parent == kNoNode);
    };
    const bool whole_root = mind_->runaways >= kRunawaysBeforeRoot;
    while (!is_outermost(id) && (whole_root || node(id).kind != StepKind::Goal)) {
        id = node(id).parent;
    }

    TextBuilder& message = complaint() << "this runs without end, with no wait in "
                                       << restless_work() << " units of work";
    if (node(id).kind == StepKind::Goal) {
        message << ", so '" << program_.symbols[signature_of(step_of(id)).name] << "' has failed";
    }
    report(place);
    count_runaway();
    mind_->suspect = mind_->root_of(id);
    end_step(id, Outcome::Failed, reason(Reason::RanAway));
}

// Goals that spawn more than they replace would keep the tree full for ever, so when it fills,
// every kind that has run wild goes.
void Thinker::cull_swarms() {
    sorted_.clear();
    for (const Node& root : mind_->nodes) {
        if (root.has(Node::OwnsFrame)) sorted_.push(root.step);
    }
    std::ranges::sort(sorted_);
    for (uint32_t index = 0; index < mind_->nodes.size(); ++index) {
        Node& root = mind_->nodes[index];
        const auto [first, last] = std::equal_range(sorted_.begin(), sorted_.end(), root.step);
        if (!root.has(Node::OwnsFrame) || last - first < kSwarm) continue;
        root.set(Node::Culled);
        mind_->mark_stale(static_cast<NodeId>(index));
    }
}

void Thinker::stop_recursion(NodeId id, const Step& step) {
    // The goals from here up, as far as the first that repeats. Clean-up cannot be ended from
    // above, so the search stays inside it.
    scratch_.clear();
    NodeId outermost = id;
    size_t cycle = 0;
    for (NodeId above = id; above != kNoNode; above = node(above).parent) {
        if (step_of(above).duty == Duty::Finally) break;
        if (node(above).kind != StepKind::Goal) continue;
        const Value name = Value::symbol(signature_of(step_of(above)).name);
        const Value* earlier = std::ranges::find(scratch_, name);
        if (earlier != scratch_.end()) {
            // Failing only the innermost would have each level try its other plans, which takes
            // time exponential in the depth.
            outermost = above;
            if (cycle > 0) continue;
            const auto skipped = static_cast<uint32_t>(earlier - scratch_.begin());
            std::rotate(scratch_.begin(), scratch_.begin() + skipped, scratch_.end());
            cycle = scratch_.size() - skipped;
        } else if (cycle == 0) {
            scratch_.push(name);
        }
    }

    TextBuilder& message = complaint() << "goals are nested " << limits::kTreeDepth << " deep";
    if (cycle > 0) {
        message << ", calling each other without end: " << program_.symbols[scratch_[0].id()];
        while (cycle-- > 0) message << " -> " << program_.symbols[scratch_[cycle].id()];
        message << "; to loop, use 'repeat'";
    }
    report(step.place);
    count_runaway();
    mind_->suspect = mind_->root_of(id);
    end_step(outermost, Outcome::Failed, reason(Reason::RanAway));
}

}  // namespace gr
