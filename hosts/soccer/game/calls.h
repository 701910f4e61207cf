// The state of play, and the referee's words for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "soccer/game/field.h"

namespace greenroom::soccer {

enum class Play : uint8_t {
    BeforeKickOff,
    On,
    DropBall,
    TimeOver,
    // Restarts, whose side takes the kick.
    KickOff,
    KickIn,
    CornerKick,
    GoalKick,
    FreeKick,
    IndirectFreeKick,
    Goal,  ///< Its side has scored.
    // Offences, whose side is the offender.
    Offside,
    FoulCharge,
    FoulPush,
    FreeKickFault,
    BackPass,
    CatchFault,
    IllegalDefence,
    // The shoot-out, whose side is the kicker's.
    PenaltySetup,
    PenaltyReady,
    PenaltyTaken,
    PenaltyMiss,
    PenaltyScore,
};

constexpr Play last_of(Play /*any*/) { return Play::PenaltyScore; }
constexpr bool has_side(Play play) { return play >= Play::KickOff; }
constexpr bool is_restart(Play play) { return play >= Play::KickOff && play < Play::Goal; }
constexpr bool is_offence(Play play) { return play >= Play::Offside && play < Play::PenaltySetup; }
constexpr bool is_shoot_out(Play play) { return play >= Play::PenaltySetup; }

struct Mode {
    Play play = Play::BeforeKickOff;
    Side side = Side::Left;  ///< Left where the play has none.

    bool operator==(const Mode&) const = default;
    auto fields() const { return std::tie(play, side); }
};

/// Without its side: "kick_in".
std::string_view word_for(Play play);
/// "kick_in_l". A goal is "goal_l", to which the referee adds the score.
std::string word_for(Mode mode);
/// Nothing for an announcement that is not a mode, such as "half_time", or an unknown word.
std::optional<Mode> mode_named(std::string_view word);

}  // namespace greenroom::soccer
