// The whole state of a practice match, as plain data. The other files here are its rules.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"
#include "soccer/game/calls.h"
#include "soccer/game/parameters.h"
#include "soccer/pitch/footballer.h"
#include "soccer/pitch/letter.h"

namespace greenroom::soccer::simulator {

inline constexpr double kPostRadius = 0.06;
/// Added to a distance so that rounding cannot leave something on the wrong side of a line.
inline constexpr double kHair = 1e-10;

constexpr size_t index_of(Side side) { return static_cast<size_t>(side); }

struct Touch {
    size_t player = 0;
    uint64_t step = 0;
    double strength = 0;
};

struct Taker {
    size_t player = 0;
    int64_t dashes = 0;  ///< His count when he took the kick.
};

struct OffsideMark {
    size_t player = 0;
    Vec spot;  ///< Where the free kick would be.
};

/// What the referee remembers of the play since he last stopped it.
struct Notebook {
    std::optional<Touch> last_touch;
    std::array<std::optional<uint64_t>, 2> touched_in;  ///< The latest step, by side.
    std::optional<Taker> taker;                         ///< Until someone else touches the ball.
    std::optional<Touch> passer;                        ///< The last to kick it.
    std::optional<size_t> earlier_passer;
    std::vector<OffsideMark> offside;
    bool is_indirect = false;
    Vec resting_place;  ///< Of a ball that may be stuck.
    int steps_stuck = 0;
};

struct ShootOut {
    Side end = Side::Left;       ///< Whose goal is used.
    std::array<int, 2> kicks{};  ///< By side, as are the goals.
    std::array<int, 2> goals{};
    std::bitset<2 * kTeamSize> has_taken;
    std::optional<size_t> taker;
    bool is_decided = false;
};

struct Ground {
    Rules rules;
    std::array<PlayerType, kPlayerTypes> types;
    gr::Random random;

    std::array<std::string, 2> names;               ///< Empty until a team has come.
    std::array<Footballer, 2 * kTeamSize> players;  ///< The left's by number, then the right's.
    Disc ball;
    std::optional<size_t> holder;  ///< A keeper who has caught it.

    uint64_t steps = 0;
    uint32_t cycle = 0;
    uint32_t half = 0;  ///< From 0, with extra time following on.
    Mode mode;
    int64_t steps_in_mode = 0;
    std::array<uint32_t, 2> score{};
    Notebook notebook;
    ShootOut shoot_out;

    std::vector<Letter> mail;

    const PlayerType& type_of(const Footballer& player) const { return types[player.type]; }
    /// Present or not.
    std::span<Footballer> team(Side side) {
        return std::span(players).subspan(index_of(side) * kTeamSize, kTeamSize);
    }

    double uniform(double least, double most) { return least + (most - least) * random.fraction(); }
    bool happens(double chance) { return random.fraction() < chance; }
    /// A vector of any direction, and of any length up to `longest`.
    Vec noise(double longest);
    double normal(double mean, double deviation);

    void send(size_t client, std::string message);
    /// Nothing is sent to someone who has left.
    void tell(const Footballer& player, std::string message);
    /// The referee says `word` to everybody.
    void announce(std::string_view word);
};

constexpr bool is_clock_stopped(Play play) {
    return play == Play::BeforeKickOff || play == Play::TimeOver || play == Play::Goal ||
           is_offence(play);
}

bool can_kick(const Ground& ground, const Footballer& player);

}  // namespace greenroom::soccer::simulator
