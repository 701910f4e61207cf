// A match that was recorded on rcssserver 19. It is not ours to ship, so it is read from
// ../shared/data/robocup, or from under GREENROOM_TEST_DATA.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "soccer/pitch/ground.h"

namespace greenroom::soccer::simulator {

// Bits of a player's state in the server's log.
inline constexpr uint32_t kSwung = 0x2;
inline constexpr uint32_t kMissed = 0x4;
inline constexpr uint32_t kKeeps = 0x8;
inline constexpr uint32_t kTriedCatch = 0x10;
inline constexpr uint32_t kHitBall = 0x400;
inline constexpr uint32_t kHitPlayer = 0x800;
inline constexpr uint32_t kTackled = 0x1000;
inline constexpr uint32_t kTackleFailed = 0x2000;
inline constexpr uint32_t kHitPost = 0x10000;

struct Passage {
    size_t player = 0;
    std::string text;  ///< Without its NUL.
};

/// The true state after one step, and the traffic of the three recorded players until the next.
struct Frame {
    uint32_t cycle = 0;
    Mode mode;
    Disc ball;
    std::array<Footballer, 2 * kTeamSize> players;
    std::array<uint32_t, 2 * kTeamSize> deeds{};  ///< In the step that led here.
    std::vector<Passage> received;
    std::vector<Passage> sent;
};

inline constexpr std::array<size_t, 3> kRecordedPlayers{0, 9, kTeamSize + 9};

using Table = std::vector<std::vector<std::string>>;

/// Without its header, and empty if the file is not there.
Table read_table(const std::string& name, char separator);
/// Turns the two characters that the files have for a NUL into one.
std::string as_datagram(std::string payload);
inline std::string without_nul(const std::string& text) { return text.substr(0, text.find('\0')); }

/// Empty if the recording is not there.
const std::vector<Frame>& recorded_frames();
/// With the rules, types and team names of the recording, and nobody on it.
Ground recorded_ground();
/// Puts every body and the ball as they were. Who is there gets a client of his own number.
void pose(Ground& ground, const Frame& frame);

}  // namespace greenroom::soccer::simulator
