#include "studio/shows/replay_scout.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stage/figure.h"

#include "greenroom/tour.h"

namespace greenroom::studio {
namespace {

using namespace std::chrono_literals;

// Checkpoints are spaced by the work between them, since that is what a seek waits for.
constexpr auto kUsualWorkBetweenCheckpoints = 40ms;
// So that making them takes no more than a fifth of the time.
constexpr int kWorkForEachSpentOnCheckpoints = 4;
constexpr size_t kMostCheckpointBytes = size_t{256} << 20;

/// Passes on only what happens at one instant.
class Glimpse final : public Spectator {
public:
    Glimpse(gr_time time, Spectator& next) : time_(time), next_(next) {}

    void on_output(Playbill& playbill, const gr_output& output) override {
        if (output.time == time_) next_.on_output(playbill, output);
    }
    void on_aside(gr_time time, std::string_view who, std::string_view sentence) override {
        if (time == time_) next_.on_aside(time, who, sentence);
    }
    void on_moment(Playbill& /*playbill*/) override {}
    void forget_after(gr_time /*time*/) override {}

private:
    gr_time time_;
    Spectator& next_;
};

}  // namespace

Scout::Scout(const tools::Recording& recording, const std::vector<size_t>& takes, House house,
             gr_job_system jobs)
    : recording_(recording),
      takes_(takes),
      historian_(house.historian),
      jobs_(jobs),
      playbill_(house.playbill.workspace()),
      work_between_checkpoints_(kUsualWorkBetweenCheckpoints) {}

gr_time Scout::beginning_of(size_t take) const {
    return recording_.contents().records[*first_state_of(take)].time;
}

size_t Scout::end_of(size_t take) const {
    return take + 1 < takes_.size() ? takes_[take + 1] : recording_.contents().records.size();
}

// A live recording may have let go of the start of a take, or of all of it.
std::optional<size_t> Scout::first_state_of(size_t take) const {
    const tools::Recording::Contents& contents = recording_.contents();
    for (size_t i = std::max(takes_[take], contents.first_kept); i < end_of(take); ++i) {
        const gr_record_kind kind = contents.records[i].kind;
        if (kind == GR_RECORD_START || kind == GR_RECORD_SNAPSHOT) return i;
    }
    return std::nullopt;
}

void Scout::allow_takes(size_t count) {
    if (std::exchange(takes_allowed_, count) != count) choose_the_next_take();
}

// The one that begins earliest, since it undoes the whole of any that come before it.
void Scout::choose_the_next_take() {
    next_take_.reset();
    for (size_t take = reel_ ? stretches_.back().take + 1 : 0; take < takes_allowed_; ++take) {
        if (!first_state_of(take)) continue;
        if (!next_take_ || beginning_of(take) <= beginning_of(*next_take_)) next_take_ = take;
    }
}

bool Scout::has_finished_the_take() const {
    return !reel_ || next_record_ >= end_of(stretches_.back().take) ||
           (next_take_ && reel_->now() >= beginning_of(*next_take_));
}

bool Scout::has_work() const { return !fault_ && (next_take_ || !has_finished_the_take()); }

void Scout::work() {
    try {
        if (has_finished_the_take()) {
            begin_the_next_take();
        } else {
            play();
        }
    } catch (const tools::Refusal& refusal) {
        fault_ = refusal;
        if (!stretches_.empty()) historian_.forget_after(stretches_.back().to);
    }
}

void Scout::begin_the_next_take() {
    const size_t take = *next_take_;
    const size_t state = *first_state_of(take);
    if (reel_ && !reel_->playback().is_between_records()) {
        reel_->playback().check_the_rest();
        stretches_.back().to = reel_->now();
        stretches_.back().end = next_record_ + 1;
    }
    auto reel = std::make_unique<ReplayReel>(recording_, state, jobs_, playbill_);
    ReplayReel::Checkpoint first = reel->checkpoint();
    reel_ = std::move(reel);
    next_record_ = state + 1;

    const gr_time now = reel_->now();
    cut_at(now);
    stretches_.push_back({take, now, now, next_record_});
    stretches_.back().checkpoints.push_back(std::move(first));
    work_since_checkpoint_ = {};
    choose_the_next_take();

    if (take > 0 && state == takes_[take]) {
        const bool has_skipped = recording_.contents().records[state - 1].kind == GR_RECORD_PROGRAM;
        historian_.on_aside(now, "",
                            has_skipped
                                ? "The Studio fell behind the game, and skips to here."
                                : fmt::format("A save is loaded. Take {} begins.", take + 1));
    }
    historian_.on_moment(playbill_);
}

void Scout::cut_at(gr_time time) {
    while (!stretches_.empty() && stretches_.back().from >= time) stretches_.pop_back();
    historian_.forget_after(stretches_.empty() ? -1 : time - 1);
    if (stretches_.empty()) return;
    Stretch& last = stretches_.back();
    last.to = std::min(last.to, time);
    while (last.checkpoints.back().time >= time) last.checkpoints.pop_back();

    // Of what happened at that very time, the step that ended then stands and the next does not.
    Playbill playbill(playbill_.workspace());
    Glimpse glimpse(time, historian_);
    ReplayReel(recording_, last.checkpoints.back(), jobs_, playbill)
        .play(last.to, last.end, &glimpse);
}

void Scout::play() {
    const Clock::time_point began = Clock::now();
    const gr_time now = reel_->now();
    const gr_time limit = next_take_ ? beginning_of(*next_take_) : stage::kNever;
    reel_->play(std::min(now - now % kMoment + kMoment, limit), next_record_ + 1, &historian_);
    work_since_checkpoint_ += Clock::now() - began;
    if (!reel_->playback().is_between_records()) return;

    // After a program, the reload has yet to happen, and a checkpoint would leave it out. So
    // it would the messages that are under way on a tour, which only a snapshot has waited for.
    const bool is_settled =
        recording_.contents().records[next_record_].kind ==
        (gr_is_touring(reel_->playback().cast()) ? GR_RECORD_SNAPSHOT : GR_RECORD_CALLS);
    stretches_.back().to = reel_->now();
    stretches_.back().end = ++next_record_;
    if (is_settled && work_since_checkpoint_ >=
                          std::max(work_between_checkpoints_,
                                   work_of_a_checkpoint_ * kWorkForEachSpentOnCheckpoints)) {
        leave_a_checkpoint();
    }
}

void Scout::leave_a_checkpoint() {
    const Clock::time_point began = Clock::now();
    stretches_.back().checkpoints.push_back(reel_->checkpoint());
    work_of_a_checkpoint_ = Clock::now() - began;
    work_since_checkpoint_ = {};

    size_t bytes = 0;
    for (const Stretch& stretch : stretches_) {
        for (size_t i = 1; i < stretch.checkpoints.size(); ++i)
            bytes += stretch.checkpoints[i].size();
    }
    if (bytes > kMostCheckpointBytes) thin_out_checkpoints();
}

void Scout::thin_out_checkpoints() {
    for (Stretch& stretch : stretches_) {
        std::deque<ReplayReel::Checkpoint> kept;
        for (size_t i = 0; i < stretch.checkpoints.size(); i += 2)
            kept.push_back(std::move(stretch.checkpoints[i]));
        stretch.checkpoints = std::move(kept);
    }
    work_between_checkpoints_ *= 2;
}

bool Scout::forget_the_oldest() {
    Stretch& first = stretches_.front();
    if (first.checkpoints.size() > 1) {
        first.checkpoints.pop_front();
        first.from = first.checkpoints.front().time;
    } else if (stretches_.size() > 1) {
        stretches_.pop_front();
    } else {
        return false;
    }
    return true;
}

}  // namespace greenroom::studio
