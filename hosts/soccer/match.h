// A practice match: two teams and the pitch, passing each other the datagrams of a real one.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "greenroom/greenroom.hpp"
#include "soccer/game/parameters.h"
#include "soccer/game/truth.h"
#include "soccer/team.h"

namespace greenroom::soccer {

struct MatchOptions {
    uint64_t seed = 0;
    bool trace = false;      ///< Of the home team's minds.
    Side side = Side::Left;  ///< The home team's.
    Rules rules = practice_rules();
    std::string name = "Greenroom";

    /// The server's, with short waits and no extra time.
    static Rules practice_rules();
};

class Match {
public:
    /// Everything that is needed to go back to one cycle. It keeps the programs of that time.
    struct Snapshot;

    /// With no `visitors` the home team has the pitch to itself. Throws a Foul if either program
    /// is no team. Keeps `audience`, which hears the home team's minds.
    Match(SharedProgram home, SharedProgram visitors, const MatchOptions& options,
          Audience& audience);
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    ~Match();

    /// The pitch steps, and everyone senses, thinks and answers. The casts go on by `kCycle`.
    void play_cycle();
    bool is_over() const { return truth().mode.play == Play::TimeOver; }

    const Truth& truth() const;
    Team& home() const;
    /// Null if there are none.
    Team* visitors() const;

    std::shared_ptr<const Snapshot> snapshot() const;
    /// The home team's cast is a new one afterwards.
    void restore(const Snapshot& snapshot);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace greenroom::soccer
