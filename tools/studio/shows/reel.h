// A run that can be wound back. It keeps saves, and what the user did between them.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "studio/shows/show.h"

namespace greenroom::studio {

class Reel {
public:
    Reel() = default;
    Reel(const Reel&) = delete;
    Reel& operator=(const Reel&) = delete;
    virtual ~Reel() = default;

    virtual gr_time now() const = 0;
    virtual gr_cast* cast() const = 0;
    gr_time latest() const { return latest_; }

    /// Call it first.
    void advance(gr_time until);
    /// Goes back to the last save at or before that time, unless the present is nearer to it. It
    /// plays nothing, but the cast may be a new one.
    void wind_towards(gr_time time);
    /// Makes the present the latest time.
    void cut();

protected:
    struct Save {
        std::function<void()> restore;
        size_t bytes = 0;
    };

    virtual void play(gr_time elapsed) = 0;
    virtual Save save() = 0;
    /// Only at the latest time. `change` is done now, and again whenever this time is played again.
    /// It is kept even if it throws, since it may have been done in part.
    void do_and_keep(const std::function<void()>& change);

private:
    struct Entry {
        gr_time time = 0;
        std::function<void()> change;
    };

    struct Snapshot {
        gr_time time = 0;
        Save save;
        size_t changes_made = 0;
    };

    void keep_a_snapshot();
    void thin_out_snapshots();

    gr_time latest_ = 0;
    std::vector<Entry> changes_;
    size_t changes_made_ = 0;
    std::vector<Snapshot> snapshots_;
    Clock::duration cost_of_saving_{};
    Clock::duration played_since_saving_{};
};

}  // namespace greenroom::studio
