// A practice match that can be wound back.
#pragma once

#include "soccer/match.h"
#include "soccer/teams.h"
#include "studio/shows/reel.h"

namespace greenroom::studio {

class MatchAudience : public soccer::Audience {
public:
    /// After the first cycle under other scripts.
    virtual void on_reload() = 0;
};

/// Its clock runs smoothly, and a cycle is played each time that it comes to a whole one.
class MatchReel final : public Reel {
public:
    /// Keeps `audience`, which hears whatever is played, in seeking too.
    MatchReel(const tools::Teams& teams, uint64_t seed, MatchAudience& audience);

    gr_time now() const override { return now_; }
    gr_cast* cast() const override { return match_.home().cast(); }
    const soccer::Match& match() const { return match_; }
    /// The home team's, from the next cycle on.
    const soccer::SharedProgram& program() const { return program_; }

    /// Only at the latest time, and with a program that is a team.
    void reload(soccer::SharedProgram program);

private:
    void play(gr_time elapsed) override;
    Save save() override;

    MatchAudience& audience_;
    soccer::Match match_;
    soccer::SharedProgram program_;
    gr_time now_ = 0;
};

}  // namespace greenroom::studio
