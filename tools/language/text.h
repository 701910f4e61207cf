#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace greenroom::language {

/// As editors count: from zero, and along a line in UTF-16's units.
struct Position {
    uint32_t line = 0;
    uint32_t character = 0;
};

struct Edit {
    uint32_t begin = 0;
    uint32_t end = 0;
    std::string text;
};

/// A file's plain text, and the three ways in which its places are counted. A place past the end
/// of a line, or of the text, is taken for that end.
class Text {
public:
    explicit Text(std::string_view bytes = "");

    const std::string& str() const { return text_; }
    std::string_view between(uint32_t begin, uint32_t end) const;
    /// Without its ending.
    std::string_view line(uint32_t number) const;
    uint32_t line_of(uint32_t offset) const;

    Position position_of(uint32_t offset) const;
    uint32_t offset_of(Position position) const;
    /// From the line and column of a gr_place.
    uint32_t offset_at(uint32_t line_from_one, uint32_t column) const;
    /// The end of the name, or else of the one character, that starts here.
    uint32_t end_of_word(uint32_t offset) const;

    /// They must not overlap.
    std::string with(std::vector<Edit> edits) const;

private:
    uint32_t advance(uint32_t number, uint32_t count, bool counts_pairs) const;

    std::string text_;
    std::vector<uint32_t> line_starts_{0};
};

inline bool is_name_byte(char byte) {
    const int lower = byte | 0x20;
    return static_cast<uint8_t>(byte) >= 0x80 || byte == '_' || (byte >= '0' && byte <= '9') ||
           (lower >= 'a' && lower <= 'z');
}

std::string_view trimmed(std::string_view text);

}  // namespace greenroom::language
