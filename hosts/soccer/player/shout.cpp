#include "soccer/player/shout.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace greenroom::soccer {
namespace {

constexpr std::string_view kShoutLetters =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+-";
constexpr size_t kShoutLength = 10;
constexpr int kBitsInALetter = 6;

struct Packed {
    Vec Shout::*vector;
    double Vec::*part;
    double largest;
    int bits;

    uint64_t top() const { return (uint64_t{1} << bits) - 2; }  // Even, so that zero is exact.
};

constexpr std::array kPacking{
    Packed{&Shout::ball, &Vec::x, 56, 11},        Packed{&Shout::ball, &Vec::y, 38, 11},
    Packed{&Shout::ball_velocity, &Vec::x, 3, 9}, Packed{&Shout::ball_velocity, &Vec::y, 3, 9},
    Packed{&Shout::speaker, &Vec::x, 58, 10},     Packed{&Shout::speaker, &Vec::y, 39, 9}};

}  // namespace

std::string spell(const Shout& shout) {
    uint64_t bits = shout.has_kicked ? 1 : 0;
    int used = 1;
    for (const Packed& each : kPacking) {
        const double share = std::clamp(shout.*each.vector.*each.part / each.largest, -1.0, 1.0);
        const double level = (share + 1) / 2 * static_cast<double>(each.top());
        bits |= static_cast<uint64_t>(std::lround(level)) << used;
        used += each.bits;
    }
    std::string text(kShoutLength, ' ');
    for (char& each : text) {
        each = kShoutLetters[bits % kShoutLetters.size()];
        bits >>= kBitsInALetter;
    }
    return text;
}

std::optional<Shout> read_shout(std::string_view text) {
    if (text.size() != kShoutLength) return std::nullopt;
    uint64_t bits = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        const size_t value = kShoutLetters.find(text[i]);
        if (value == std::string_view::npos) return std::nullopt;
        bits |= uint64_t{value} << (i * kBitsInALetter);
    }
    Shout shout{.has_kicked = (bits & 1) != 0};
    bits >>= 1;
    for (const Packed& each : kPacking) {
        const auto level = static_cast<double>(bits & (each.top() + 1));
        shout.*each.vector.*each.part =
            (level / static_cast<double>(each.top()) * 2 - 1) * each.largest;
        bits >>= each.bits;
    }
    return shout;
}

}  // namespace greenroom::soccer
