#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace gr {

inline constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

struct Character {
    char32_t code = 0;
    uint32_t length = 0;  ///< In bytes. Zero for what is not valid UTF-8.
};

inline bool is_continuation_byte(char byte) { return (static_cast<uint8_t>(byte) & 0xc0) == 0x80; }

/// The text must not be empty.
inline Character first_character(std::string_view text) {
    constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) return {lead, 1};
    const auto length = static_cast<uint32_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return {};
    char32_t code = lead & (0x7f >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if (!is_continuation_byte(byte)) return {};
        code = code << 6 | (byte & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < kSmallest[length] || code > 0x10ffff || is_surrogate) return {};
    return {code, length};
}

/// How many bytes at the start are valid UTF-8 with no NUL.
inline size_t readable_length(std::string_view text) {
    size_t at = 0;
    while (at < text.size()) {
        const Character next = first_character(text.substr(at));
        if (next.code == 0) break;
        at += next.length;
    }
    return at;
}

/// By its mark, or else by the zeros among its first letters. It may as well be UTF-32.
inline bool looks_like_utf16(std::string_view bytes) {
    return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
           bytes.substr(0, 4).find('\0') != std::string_view::npos;
}

}  // namespace gr
