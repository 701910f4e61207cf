// The other players, as one player remembers them.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "soccer/player/localiser.h"

namespace greenroom::soccer {

struct Track {
    Vec position;
    Vec velocity;
    Vec heading;  ///< One metre along its body, or zero if that was not seen.
    int age = 0;
    int number = 0;
    bool is_ours = false;
    bool is_keeper = false;
    int frozen_for = 0;
};

class Crowd {
public:
    std::span<const Track> tracks() const { return tracks_; }

    void drift();
    void see(const Sight& sight, const Localiser& self, Vec own_velocity, double cone,
             std::string_view team, const Rules& rules);
    void hear(int number, Vec position);
    /// For when everyone has been put somewhere else.
    void forget() { tracks_.clear(); }

private:
    /// The one not yet seen in this step that it most likely is. May be null.
    Track* likeliest(const Track& seen, bool is_team_known, double error);
    void take_in(Track seen, bool is_team_known, double error);
    void keep_to(bool is_ours, size_t most);

    std::vector<Track> tracks_;
};

}  // namespace greenroom::soccer
