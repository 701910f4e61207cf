// Plays a recording from one of its states, checking its hashes on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "greenroom/greenroom.hpp"
#include "recording/recording.h"

namespace greenroom::tools {

/// Every method throws a Refusal if the recording is damaged or the replay diverges.
class Playback {
public:
    /// A place between two records, with the cast as a playback had it there.
    struct Bookmark {
        size_t next_record = 0;
        std::string state;  ///< A START record.
    };

    /// Keeps `recording` and `jobs`. `state` is the index of a START or SNAPSHOT record.
    Playback(const Recording& recording, size_t state, gr_job_system jobs);
    Playback(const Recording& recording, const Bookmark& bookmark, gr_job_system jobs);

    gr_cast* cast() const { return gr_replay_cast(replay_.get()); }
    /// Plays one step, going no further than the time `until` and reading no record from `end` on.
    /// Returns false if there was none to play.
    bool step(gr_time until, size_t end);
    /// Plays on, unseen, to the next hash, so that all that has been seen has been checked.
    void check_the_rest();
    size_t hashes_checked() const { return hashes_checked_; }

    size_t next_record() const { return next_record_; }
    /// Whether all that it has read has been played, and checked.
    bool is_between_records() const { return is_hungry_; }
    /// Only then, and not after a program. Unlike a game's snapshot, it holds what gr_why needs.
    Bookmark bookmark() const;

private:
    gr_replay_progress play(gr_time until);
    void check(gr_status status) const;

    const Recording& recording_;
    Replay replay_;
    size_t next_record_ = 0;
    bool is_hungry_ = true;
    size_t hashes_checked_ = 0;
    gr_time last_agreed_ = 0;
};

}  // namespace greenroom::tools
