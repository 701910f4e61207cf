#include "soccer/player/crowd.h"

#include <algorithm>
#include <numbers>

#include "soccer/player/range.h"

namespace greenroom::soccer {
namespace {

constexpr int kLongestMemory = 40;
constexpr int kUsualFreeze = 4;  // A tackle that is first seen is, on average, part way through.

Track track_of(const Sighting& player, const Localiser& self, Vec own_velocity,
               const Rules& rules) {
    const double far = range_of(player.distance, rules.quantize_step).spread().mean;
    const double bearing = self.face() + player.direction;
    Track track{.position = self.position() + polar(far, bearing),
                .number = player.number,
                .is_keeper = player.is_keeper,
                .frozen_for = player.is_tackling ? kUsualFreeze : 0};
    if (player.has_changes && player.distance > 0) {
        const Vec change{player.distance_change / player.distance,
                         player.direction_change * std::numbers::pi / 180};
        track.velocity = capped(own_velocity + rotated(change * far, bearing), 0.5);
    }
    if (player.body) track.heading = polar(1, self.face() + *player.body);
    return track;
}

}  // namespace

void Crowd::drift() {
    for (Track& each : tracks_) {
        each.position = each.position + each.velocity;
        each.velocity = each.velocity * PlayerType{}.player_decay;
        each.frozen_for = std::max(each.frozen_for - 1, 0);
        if (++each.age > 2) each.heading = {};
    }
    std::erase_if(tracks_, [](const Track& each) { return each.age > kLongestMemory; });
}

Track* Crowd::likeliest(const Track& seen, bool is_team_known, double error) {
    Track* best = nullptr;
    double least = 0;
    for (Track& each : tracks_) {
        if (is_team_known && each.is_ours != seen.is_ours) continue;
        if (seen.number != 0 && each.number == seen.number) return &each;
        if (each.age == 0 || (seen.number != 0 && each.number != 0)) continue;
        const double gap = distance(each.position, seen.position);
        if (gap > 1 + 1.1 * each.age + 2 * error || (best != nullptr && gap >= least)) continue;
        best = &each;
        least = gap;
    }
    return best;
}

void Crowd::take_in(Track seen, bool is_team_known, double error) {
    Track* known = likeliest(seen, is_team_known, error);
    if (known == nullptr) {
        tracks_.push_back(seen);
        return;
    }
    if (seen.number == 0) {
        seen.number = known->number;
        seen.is_keeper = known->is_keeper;
        seen.is_ours = known->is_ours;
    }
    *known = seen;
}

void Crowd::keep_to(bool is_ours, size_t most) {
    const auto staleness = [&](const Track& each) {
        return each.is_ours == is_ours ? each.age : -1;
    };
    auto count = static_cast<size_t>(std::ranges::count(tracks_, is_ours, &Track::is_ours));
    for (; count > most; --count) tracks_.erase(std::ranges::max_element(tracks_, {}, staleness));
}

void Crowd::see(const Sight& sight, const Localiser& self, Vec own_velocity, double cone,
                std::string_view team, const Rules& rules) {
    // Those whose numbers can be read go first, so that no guess takes their tracks.
    for (const bool is_numbered : {true, false}) {
        for (const Sighting& each : sight.things) {
            if (each.what != Sighting::Of::Player || (each.number != 0) != is_numbered) continue;
            Track seen = track_of(each, self, own_velocity, rules);
            seen.is_ours = each.team == team;
            take_in(seen, !each.team.empty(), each.distance * rules.quantize_step / 2);
        }
    }
    const Vec ahead = polar(1, self.face());
    const double edge = gr::maths::cos(cone / 2 - 8);
    std::erase_if(tracks_, [&](const Track& each) {
        return each.age > 0 && dot(unit(each.position - self.position()), ahead) > edge;
    });
    keep_to(true, kTeamSize - 1);
    keep_to(false, kTeamSize);
}

void Crowd::hear(int number, Vec position) {
    take_in({.position = position, .number = number, .is_ours = true, .is_keeper = number == 1},
            true, 1);
    keep_to(true, kTeamSize - 1);
}

}  // namespace greenroom::soccer
