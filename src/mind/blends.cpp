// Pirjanian's selection by multiple objectives: a compromise, where one winner would be wrong.
#include <tuple>

#include "mind/thinker.h"

namespace gr {
namespace {

// Least shortfall, then most weight, then most in all. No candidate that another beats on every
// objective can come first by that.
std::tuple<double, double, double> merit_of(std::span<const Value> row) {
    double shortfall = 0;
    double weighted = 0;
    double total = 0;
    for (size_t at = 1; at < row.size(); at += objective::kCount) {
        const double score = row[at + objective::kScore].as_number();
        shortfall += std::max(0.0, row[at + objective::kLeast].as_number() - score);
        weighted += score * row[at + objective::kWeight].as_number();
        total += score;
    }
    return {-shortfall, weighted, total};
}

bool has_sound_settings(std::span<const Value> row) {
    for (size_t at = 1; at < row.size(); at += objective::kCount) {
        const Value weight = row[at + objective::kWeight];
        if (!weight.is_number() || weight.as_number() < 0 ||
            !row[at + objective::kLeast].is_number())
            return false;
    }
    return true;
}

}  // namespace

bool Thinker::blend(NodeId id, Id step_id) {
    const Step& step = program_.steps[step_id];
    const Slot frame = node(id).body_frame();
    open_attempt(id);
    rows_.clear();
    const Verdict verdict =
        evaluator_.each(step.routine, mind_->cells.data(), mind_->cells.data() + frame, rows_);
    close_attempt(id, verdict == Verdict::Pending);
    if (verdict == Verdict::Fault) fail_body(id, report_fault());
    if (verdict == Verdict::No)
        fail_body(id, make_text(program_, terms(), "nothing to choose from"));
    if (verdict != Verdict::Yes) return false;

    const uint32_t width = program_.routines[step.routine].results;
    std::span<const Value> best;
    // The one that the first objective would have had, left to itself.
    std::span<const Value> favourite;
    for (uint32_t at = 0; at < rows_.size(); at += width) {
        const std::span<const Value> row(rows_.data() + at, width);
        if (!has_sound_settings(row)) {
            complaint() << "a weight must be known and not negative, and an 'at least' known";
            fail_body(id, report(step.place));
            return false;
        }
        if (best.empty() || merit_of(row) > merit_of(best)) best = row;
        constexpr uint32_t kFirstScore = 1 + objective::kScore;
        if (favourite.empty() ||
            (width > 1 && row[kFirstScore].as_number() > favourite[kFirstScore].as_number()))
            favourite = row;
    }
    if (chronicler_) chronicler_.blended(step_id, best, favourite);
    node(id).cursor = step.next;
    set_local(frame, step.slot, best[0]);
    return true;
}

}  // namespace gr
