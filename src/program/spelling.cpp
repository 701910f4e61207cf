#include "program/spelling.h"

#include "base/utf8.h"

namespace gr::spelling {
namespace {

bool is_apostrophe(char32_t code) {
    return code == '\'' || code == '`' || code == 0xb4 || code == 0x2bc || code == 0x2018 ||
           code == 0x2019;
}

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

// Of the scripts that are written without spaces.
bool stands_alone(char32_t code) {
    return (code >= 0x3040 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff);
}

bool is_in_word(char32_t code) {
    if (code < 0x80) return is_digit(code) || (code | 0x20) - 'a' < 26;
    const bool is_punctuation =
        code < 0xc0 || (code >= 0x2000 && code <= 0x206f) || (code >= 0x3000 && code <= 0x303f) ||
        (code >= 0xfe00 && code <= 0xff0f) || (code >= 0xff1a && code <= 0xff20);
    return !is_punctuation && !is_apostrophe(code);
}

// In these runs each capital comes just before its small letter.
bool is_paired_capital(char32_t code) {
    const bool is_even = code % 2 == 0;
    return ((code >= 0x100 && code <= 0x12e) || (code >= 0x132 && code <= 0x136) ||
            (code >= 0x14a && code <= 0x176))
               ? is_even
               : ((code >= 0x139 && code <= 0x147) || (code >= 0x179 && code <= 0x17d)) && !is_even;
}

bool is_capital(char32_t code) {
    return code - 'A' < 26 || (code >= 0xc0 && code <= 0xde && code != 0xd7) ||
           (code >= 0x391 && code <= 0x3ab) || (code >= 0x410 && code <= 0x42f);
}

}  // namespace

Letter first_letter(std::string_view text) {
    const Character first = first_character(text);
    return first.length > 0 ? Letter{first.code, first.length} : Letter{kUnreadable, 1};
}

bool is_readable(std::string_view text) {
    for (; !text.empty(); text.remove_prefix(first_letter(text).size)) {
        if (text[0] == 0 || first_letter(text).code == kUnreadable) return false;
    }
    return true;
}

char32_t lower(char32_t code) {
    if (is_capital(code)) return code + 0x20;
    if (is_apostrophe(code)) return '\'';
    return code >= 0x400 && code <= 0x40f ? code + 0x50 : code + is_paired_capital(code);
}

char32_t upper(char32_t code) {
    if (is_capital(code - 0x20)) return code - 0x20;
    return code >= 0x450 && code <= 0x45f ? code - 0x50 : code - is_paired_capital(code - 1);
}

std::string_view encoded(char32_t code, std::array<char, 4>& bytes) {
    const size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; --i, code >>= 6)
        bytes[i] = static_cast<char>(0x80 | (code & 0x3f));
    bytes[0] = static_cast<char>(size == 1 ? code : (0xf00 >> size) | code);
    return {bytes.data(), size};
}

std::string_view next_word(std::string_view text, size_t& at) {
    const auto is_digit_at = [&](size_t i) { return i < text.size() && is_digit(text[i]); };
    size_t start = at;
    for (const size_t previous_end = at; at < text.size();) {
        const Letter letter = first_letter(text.substr(at));
        const bool is_within = at > start;
        if (is_in_word(letter.code) && !stands_alone(letter.code)) {
            at += letter.size;
        } else if (is_digit_at(at + 1) &&
                   (is_within ? is_digit_at(at - 1) && std::string_view(".,:").find(text[at]) < 3
                              : letter.code == '-' && (at == 0 || at > previous_end))) {
            ++at;
        } else if (is_within) {
            break;
        } else if (stands_alone(letter.code) ||
                   (is_apostrophe(letter.code) && at == previous_end)) {
            at += letter.size;
            break;
        } else {
            start = at += letter.size;
        }
    }
    return text.substr(start, at - start);
}

char final_mark(std::string_view text) {
    char mark = 0;
    for (Letter letter; !text.empty(); text.remove_prefix(letter.size)) {
        letter = first_letter(text);
        if (is_in_word(letter.code)) mark = 0;
        if (letter.code == '?' || letter.code == 0xff1f) mark = '?';
        if (mark == '?') continue;
        if (letter.code == '!' || letter.code == 0xff01) mark = '!';
        if (letter.code == '.' || letter.code == 0x3002) mark = '.';
    }
    return mark;
}

uint32_t letter_bits(std::string_view word) {
    uint32_t bits = 0;
    for (const char byte : word) bits |= 1U << (byte & 31);
    return bits;
}

bool are_spaced(std::string_view before, std::string_view after) {
    const char32_t first = first_letter(after).code;
    const bool is_wide = stands_alone(first) || (first >= 0x3000 && first <= 0x303f) ||
                         (first >= 0xff00 && first <= 0xff20);
    return !before.empty() && !before.ends_with("¿") && !before.ends_with("¡") && !is_wide &&
           !is_apostrophe(first) &&
           std::string_view(".,;:?!)").find(after[0]) == std::string_view::npos;
}

std::string normalised(std::string_view text) {
    std::string words;
    normalise(text, [&](std::string_view piece) { words += piece; });
    return words;
}

}  // namespace gr::spelling
