// A progress bar on standard error, if that is a terminal.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <mutex>
#include <string>

#include "console.h"
#include "greenroom/greenroom.h"

namespace greenroom::rehearsal {

/// Any thread may tell it of work. It is rubbed out when it is destroyed.
class Progress {
public:
    /// Keeps `console`. There are `runs` to play, each `length` long.
    Progress(std::string label, size_t runs, gr_time length, tools::Console& console);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void add(gr_time played);
    /// `unplayed` is whatever the run has come short of its length.
    void finish_a_run(gr_time unplayed);

private:
    using Clock = std::chrono::steady_clock;

    void draw(Clock::time_point now);

    std::string label_;
    size_t runs_;
    double whole_;
    tools::Console& console_;
    bool is_shown_;
    Clock::time_point began_ = Clock::now();
    std::atomic<size_t> finished_ = 0;
    std::mutex mutex_;  ///< Guards the rest, and the console.
    double played_ = 0;
    Clock::time_point next_drawing_;
};

/// `width` characters, of which that share are filled.
std::string bar_of(double share, size_t width);

}  // namespace greenroom::rehearsal
