// The pitch's markings, and the landmarks that players find themselves by.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "soccer/game/geometry.h"

namespace greenroom::soccer {

inline constexpr size_t kTeamSize = 11;

inline constexpr double kHalfLength = 52.5;
inline constexpr double kHalfWidth = 34;
inline constexpr double kMargin = 5;  ///< How far outside the lines a player can go.
inline constexpr double kHalfGoal = 7.01;
inline constexpr double kPenaltyLine = 36;
inline constexpr double kHalfPenaltyArea = 20.16;
inline constexpr double kGoalAreaLine = 47;
inline constexpr double kHalfGoalArea = 9.16;
inline constexpr double kCentreCircle = 9.15;

enum class Side : uint8_t { Left, Right };

constexpr Side last_of(Side /*any*/) { return Side::Right; }
constexpr Side other(Side side) { return side == Side::Left ? Side::Right : Side::Left; }
constexpr char letter(Side side) { return side == Side::Left ? 'l' : 'r'; }
/// Multiplies a point between absolute coordinates and those of a team, which attacks towards +x.
constexpr double sign(Side side) { return side == Side::Left ? 1 : -1; }

struct Landmark {
    std::string name;  ///< As in a `see`, without its brackets: "f p l t".
    Vec position;
};

std::span<const Landmark> landmarks();
/// Null if there is none of that name.
const Landmark* landmark_named(std::string_view name);

}  // namespace greenroom::soccer
