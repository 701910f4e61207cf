// A production that is being played here, so that it can be edited and its past can be changed.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "studio/shows/reel.h"
#include "watcher.h"

namespace greenroom::studio {

/// An edition is the production as it was at one time when it was sound.
class ProductionShow : public Show {
public:
    gr_time now() const override { return reel().now(); }
    gr_time earliest() const override { return 0; }
    gr_time latest() const override { return reel().latest(); }
    uint64_t cuts() const override { return cuts_; }
    uint64_t changes() const override { return changes_; }
    uint64_t readings() const override { return readings_; }
    std::vector<tools::Problem> problems() const override { return problems_; }

    void advance(gr_time until) override;
    void seek(gr_time time) override;
    void catch_up(Clock::time_point deadline) override;
    void branch() override;
    void restart(std::optional<uint64_t> seed) override;

protected:
    ProductionShow(tools::Production production, std::vector<tools::Problem> problems, House house);

    virtual Reel& reel() const = 0;
    /// Replaces the reel with one of the latest edition. Without a seed, it has the last one.
    virtual void start_a_reel(std::optional<uint64_t> seed) = 0;
    /// Returns whether it was sound, and so is now the latest edition.
    virtual bool read_edition(tools::Production& edited, std::vector<tools::Problem>& problems) = 0;
    virtual bool plays_the_latest_edition() const = 0;
    virtual void reload() = 0;
    /// The reel has been played, or changed.
    virtual void on_played() {}

    /// Call once the show is constructed.
    void begin(std::optional<uint64_t> seed = {});
    /// Call before making a change to the reel.
    void count_a_change();
    void warn(tools::Problem warning);

    // Whoever is to hear of what is being played.
    const std::vector<Spectator*>& spectators() const { return spectators_; }
    void tell(const gr_output& output) const;
    void tell(gr_time time, std::string_view who, std::string_view sentence) const;

    Playbill& playbill() const { return house_.playbill; }
    const std::string& title() const { return title_; }

private:
    void play(gr_time until, std::vector<Spectator*> spectators);

    House house_;
    std::string title_;
    std::vector<tools::Problem> problems_;
    tools::Watcher watcher_;
    std::vector<Spectator*> spectators_;
    uint64_t cuts_ = 0;
    uint64_t changes_ = 0;
    uint64_t readings_ = 0;
};

}  // namespace greenroom::studio
