// What passes between a cast and its troupes. Both sides are of one release, so none of this is a
// stored format.
#pragma once

#include <cstdint>
#include <string_view>

namespace gr {

/// Each entry of a troupe's orders starts with one of these.
enum class Order : uint8_t {
    Begin,  // a handover, in place of all that it had
    Call,   // one of the game's
    Live,   // a whole step, up to a time
    Adopt,
    Release,
    HasMind,
    Post,
    Shown,
    Answer,       // to a bid
    TellSensing,  // from now on
    // The parts of a step, for when the world must have a say between them.
    Open,
    Contend,
    Share,
    Cross,
    Look,
    Skip,
};
inline constexpr uint8_t kOrders = static_cast<uint8_t>(Order::Skip) + 1;

/// And each of its reply.
enum class Word : uint8_t {
    Output,
    WaitingOutput,  // made between steps
    Post,
    Shown,
    Bids,
    Sensing,
    Contender,
    Totals,
};
inline constexpr uint8_t kWords = static_cast<uint8_t>(Word::Totals) + 1;

enum class Enquiry : uint8_t { Minds, Hash };

/// A sense, a channel, or one of those below.
struct Modality {
    std::string_view name;
    /// In real time, a flood by a sense is held back, so as not to delay the rest.
    bool is_a_sense = false;
};

inline constexpr Modality kControl{"control"};
inline constexpr Modality kMinds{"minds"};
inline constexpr Modality kCues{"cues"};
inline constexpr Modality kSensors{"sensors"};
inline constexpr Modality kReports{"reports"};
inline constexpr Modality kAppearances{"appearances"};
inline constexpr Modality kActions{"actions"};
inline constexpr Modality kTrace{"trace"};

}  // namespace gr
