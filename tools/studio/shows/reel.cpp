#include "studio/shows/reel.h"

#include <algorithm>

namespace greenroom::studio {
namespace {

constexpr gr_time kLeastBetweenSnapshots = 2 * GR_SECOND;
// A large cast is saved less often, so that saving takes a tenth of the time at most.
constexpr int kPlayingPerSaving = 9;
constexpr size_t kMostSnapshotBytes = size_t{256} << 20;

}  // namespace

void Reel::advance(gr_time until) {
    const Clock::time_point began = Clock::now();
    for (; changes_made_ < changes_.size() && changes_[changes_made_].time <= until;
         ++changes_made_) {
        play(changes_[changes_made_].time - now());
        try {
            changes_[changes_made_].change();
        } catch (...) {  // The user was told the first time.
        }
    }
    play(until - now());
    if (now() < latest_) return;
    latest_ = now();
    played_since_saving_ += Clock::now() - began;
    if (snapshots_.empty() || (now() - snapshots_.back().time >= kLeastBetweenSnapshots &&
                               played_since_saving_ >= kPlayingPerSaving * cost_of_saving_)) {
        keep_a_snapshot();
    }
}

void Reel::wind_towards(gr_time time) {
    const Snapshot& before = *(std::ranges::upper_bound(snapshots_, time, {}, &Snapshot::time) - 1);
    if (before.time <= now() && now() <= time) return;
    before.save.restore();
    changes_made_ = before.changes_made;
}

void Reel::do_and_keep(const std::function<void()>& change) {
    changes_.push_back({now(), change});
    ++changes_made_;
    change();
}

void Reel::cut() {
    latest_ = now();
    changes_.resize(changes_made_);
    std::erase_if(snapshots_, [this](const Snapshot& each) { return each.time > latest_; });
}

void Reel::keep_a_snapshot() {
    const Clock::time_point began = Clock::now();
    snapshots_.push_back({now(), save(), changes_made_});
    cost_of_saving_ = Clock::now() - began;
    played_since_saving_ = {};
    thin_out_snapshots();
}

// The one to go is whichever leaves the smallest gap for its age, so recent times stay quick to
// reach.
void Reel::thin_out_snapshots() {
    size_t bytes = 0;
    for (const Snapshot& each : snapshots_) bytes += each.save.bytes;
    const auto loss = [this](size_t i) {
        return static_cast<double>(snapshots_[i + 1].time - snapshots_[i - 1].time) /
               static_cast<double>(latest_ - snapshots_[i].time);
    };
    while (bytes > kMostSnapshotBytes && snapshots_.size() > 2) {
        size_t least = 1;
        for (size_t i = 2; i + 1 < snapshots_.size(); ++i)
            least = loss(i) < loss(least) ? i : least;
        bytes -= snapshots_[least].save.bytes;
        snapshots_.erase(snapshots_.begin() + static_cast<ptrdiff_t>(least));
    }
}

}  // namespace greenroom::studio
