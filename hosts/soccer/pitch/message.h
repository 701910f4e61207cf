// Writes text and numbers as the server does. A match needs ten million numbers, so it is quick.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace greenroom::soccer::simulator {

/// To the nearest multiple of `step`, with ties to even.
inline double quantised(double value, double step) { return std::rint(value / step) * step; }

class Message {
public:
    Message& operator<<(std::string_view text) {
        size_ += text.copy(text_.data() + size_, std::min(text.size(), text_.size() - size_));
        return *this;
    }
    Message& operator<<(char each) {
        if (size_ < text_.size()) text_[size_++] = each;
        return *this;
    }
    Message& operator<<(int64_t number);
    Message& operator<<(int number) { return *this << int64_t{number}; }
    Message& operator<<(uint32_t number) { return *this << int64_t{number}; }
    /// With up to six significant digits.
    Message& operator<<(double number);

    /// With room for a NUL to be added.
    std::string text() const;

private:
    // The longest is a `see` of every landmark and player, which cannot reach 4,500 bytes.
    std::array<char, 8192> text_;
    size_t size_ = 0;
};

}  // namespace greenroom::soccer::simulator
