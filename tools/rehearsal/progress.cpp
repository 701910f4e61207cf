#include "rehearsal/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace greenroom::rehearsal {
namespace {

constexpr std::chrono::milliseconds kBetweenDrawings(100);
constexpr const char* kRubOut = "\r\x1b[K";
constexpr size_t kProgressWidth = 24;

}  // namespace

Progress::Progress(std::string label, size_t runs, gr_time length, tools::Console& console)
    : label_(std::move(label)),
      runs_(runs),
      whole_(static_cast<double>(runs) * static_cast<double>(std::max<gr_time>(length, 1))),
      console_(console),
      is_shown_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    if (is_shown_) console_.complain(kRubOut);
}

void Progress::add(gr_time played) {
    if (!is_shown_) return;
    const std::scoped_lock lock(mutex_);
    played_ += static_cast<double>(played);
    if (const Clock::time_point now = Clock::now(); now >= next_drawing_) draw(now);
}

void Progress::finish_a_run(gr_time unplayed) {
    ++finished_;
    add(unplayed);
}

void Progress::draw(Clock::time_point now) {
    next_drawing_ = now + kBetweenDrawings;
    const double share = played_ / whole_;
    const double spent = std::chrono::duration<double>(now - began_).count();
    const std::string left =
        spent < 1 || share <= 0 ? "" : fmt::format(", {:.0f}s to go", spent / share - spent);
    console_.complain(fmt::format("{}{} {} {} of {}{}", kRubOut, label_,
                                  bar_of(share, kProgressWidth), finished_.load(), runs_, left));
}

std::string bar_of(double share, size_t width) {
    const auto filled = static_cast<size_t>(std::floor(share * static_cast<double>(width)));
    std::string bar;
    for (size_t i = 0; i < width; ++i) bar += i < filled ? "█" : "░";
    return bar;
}

}  // namespace greenroom::rehearsal
