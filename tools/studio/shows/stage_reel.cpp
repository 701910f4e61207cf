#include "studio/shows/stage_reel.h"

#include <algorithm>
#include <utility>

#include "playing/controls.h"

namespace greenroom::studio {
namespace {

constexpr gr_time kLeastBetweenSnapshots = 2 * GR_SECOND;
// A large cast is saved less often, so that saving takes a tenth of the time at most.
constexpr int kPlayingPerSaving = 9;
constexpr size_t kMostSnapshotBytes = size_t{256} << 20;

class EmptyHouse final : public stage::Audience {
    void on_output(const gr_output& /*output*/) override {}
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}
};

}  // namespace

stage::Layout Boards::layout() const { return tools::handed_over(edition->layout, player); }

StageReel::StageReel(std::shared_ptr<const Edition> edition, const stage::Options& options,
                     stage::Audience& audience)
    : options_(options), audience_(audience), boards_{.edition = std::move(edition)} {
    boards_.stage = std::make_unique<stage::Stage>(boards_.edition->program.get(), boards_.layout(),
                                                   options, audience);
}

void StageReel::advance(gr_time until) {
    const Clock::time_point began = Clock::now();
    for (; changes_made_ < changes_.size() && changes_[changes_made_].time <= until;
         ++changes_made_) {
        stage().advance(changes_[changes_made_].time - now());
        try {
            changes_[changes_made_].change(boards_);
        } catch (...) {  // The user was told the first time.
        }
    }
    stage().advance(until - now());
    if (now() < latest_) return;
    latest_ = now();
    played_since_saving_ += Clock::now() - began;
    if (snapshots_.empty() || (now() - snapshots_.back().time >= kLeastBetweenSnapshots &&
                               played_since_saving_ >= kPlayingPerSaving * cost_of_saving_)) {
        keep_a_snapshot();
    }
}

void StageReel::wind_towards(gr_time time) {
    const Snapshot& before = *(std::ranges::upper_bound(snapshots_, time, {}, &Snapshot::time) - 1);
    if (before.time <= now() && now() <= time) return;
    boards_ = restore(before, audience_);
    changes_made_ = before.changes_made;
}

void StageReel::make(const Change& change) {
    changes_.push_back({now(), change});
    ++changes_made_;
    change(boards_);
}

void StageReel::rehearse(const Change& change) const {
    EmptyHouse nobody;
    Boards copy = restore(snapshot(), nobody);
    copy.stage->advance(0);
    change(copy);
}

void StageReel::cut() {
    latest_ = now();
    changes_.resize(changes_made_);
    std::erase_if(snapshots_, [this](const Snapshot& each) { return each.time > latest_; });
}

StageReel::Snapshot StageReel::snapshot() const {
    return {now(), stage().save(), boards_.edition, boards_.player, changes_made_};
}

Boards StageReel::restore(const Snapshot& snapshot, stage::Audience& audience) const {
    Boards restored{nullptr, snapshot.edition, snapshot.player};
    restored.stage = std::make_unique<stage::Stage>(
        restored.edition->program.get(), restored.layout(), options_, audience, snapshot.save);
    return restored;
}

void StageReel::keep_a_snapshot() {
    const Clock::time_point began = Clock::now();
    snapshots_.push_back(snapshot());
    cost_of_saving_ = Clock::now() - began;
    played_since_saving_ = {};
    thin_out_snapshots();
}

// The one to go is whichever leaves the smallest gap for its age, so recent times stay quick to
// reach.
void StageReel::thin_out_snapshots() {
    size_t bytes = 0;
    for (const Snapshot& each : snapshots_) bytes += each.save.size();
    const auto loss = [this](size_t i) {
        return static_cast<double>(snapshots_[i + 1].time - snapshots_[i - 1].time) /
               static_cast<double>(latest_ - snapshots_[i].time);
    };
    while (bytes > kMostSnapshotBytes && snapshots_.size() > 2) {
        size_t least = 1;
        for (size_t i = 2; i + 1 < snapshots_.size(); ++i)
            least = loss(i) < loss(least) ? i : least;
        bytes -= snapshots_[least].save.size();
        snapshots_.erase(snapshots_.begin() + static_cast<ptrdiff_t>(least));
    }
}

}  // namespace greenroom::studio
