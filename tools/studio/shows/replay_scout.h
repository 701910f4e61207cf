// Goes through a recording ahead of the view. It checks the hashes, tells the historian, and leaves
// checkpoints, which hold the causes of things even if the game was not tracing.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "problem.h"
#include "studio/shows/replay_reel.h"

namespace greenroom::studio {

/// What has been checked of one take, and has not been undone by a later one.
struct Stretch {
    size_t take = 0;
    gr_time from = 0;
    gr_time to = 0;
    size_t end = 0;  ///< Just past its last record.
    /// In order of time. The first is at `from`.
    std::deque<ReplayReel::Checkpoint> checkpoints;
};

class Scout {
public:
    /// Keeps them all. `takes` has the index of each START record, and may grow.
    Scout(const tools::Recording& recording, const std::vector<size_t>& takes, House house,
          gr_job_system jobs);

    /// Lets it go into that many takes in all. Each cuts short those before it.
    void allow_takes(size_t count);
    size_t takes_allowed() const { return takes_allowed_; }
    bool has_work() const;
    /// Goes a moment further, or to the end of a record.
    void work();

    /// In order of time. There is always one once it has worked without fault.
    const std::deque<Stretch>& stretches() const { return stretches_; }
    /// The first that it has yet to finish.
    size_t next_record() const { return next_record_; }
    /// What has stopped it for good.
    const std::optional<tools::Refusal>& fault() const { return fault_; }
    /// Gives up the earliest checkpoint, unless it is the only one. Returns whether it has.
    bool forget_the_oldest();

private:
    gr_time beginning_of(size_t take) const;
    size_t end_of(size_t take) const;
    std::optional<size_t> first_state_of(size_t take) const;
    void choose_the_next_take();
    bool has_finished_the_take() const;
    void begin_the_next_take();
    void cut_at(gr_time time);
    void play();
    void leave_a_checkpoint();
    void thin_out_checkpoints();

    const tools::Recording& recording_;
    const std::vector<size_t>& takes_;
    Spectator& historian_;
    gr_job_system jobs_;
    Playbill playbill_;

    std::unique_ptr<ReplayReel> reel_;  ///< Playing the last stretch.
    std::deque<Stretch> stretches_;
    size_t next_record_ = 0;
    size_t takes_allowed_ = 0;
    std::optional<size_t> next_take_;
    std::optional<tools::Refusal> fault_;

    Clock::duration work_since_checkpoint_{};
    Clock::duration work_between_checkpoints_;
    Clock::duration work_of_a_checkpoint_{};
};

}  // namespace greenroom::studio
