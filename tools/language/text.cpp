#include "language/text.h"

#include <algorithm>

#include "base/utf8.h"
#include "text_form.h"

namespace greenroom::language {
namespace {

uint32_t units_begun_by(char byte) {
    return gr::is_continuation_byte(byte) ? 0 : static_cast<uint8_t>(byte) >= 0xf0 ? 2 : 1;
}

}  // namespace

Text::Text(std::string_view bytes) : text_(tools::plain_text(bytes)) {
    for (uint32_t i = 0; i < text_.size(); ++i) {
        if (text_[i] == '\n') line_starts_.push_back(i + 1);
    }
}

std::string_view Text::between(uint32_t begin, uint32_t end) const {
    return std::string_view(text_).substr(std::min<size_t>(begin, text_.size()), end - begin);
}

std::string_view Text::line(uint32_t number) const {
    if (number >= line_starts_.size()) return between(UINT32_MAX, UINT32_MAX);
    const std::string_view rest = std::string_view(text_).substr(line_starts_[number]);
    return rest.substr(0, rest.find('\n'));
}

uint32_t Text::line_of(uint32_t offset) const {
    return static_cast<uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                                 line_starts_.begin() - 1);
}

Position Text::position_of(uint32_t offset) const {
    Position position{line_of(offset)};
    for (const char byte : between(line_starts_[position.line], offset))
        position.character += units_begun_by(byte);
    return position;
}

uint32_t Text::advance(uint32_t number, uint32_t count, bool counts_pairs) const {
    const std::string_view own = line(number);
    size_t at = 0;
    for (uint32_t passed = 0; at < own.size(); ++at) {
        const uint32_t units = std::min(units_begun_by(own[at]), counts_pairs ? 2U : 1U);
        passed += units;
        if (units > 0 && passed > count) break;
    }
    return static_cast<uint32_t>(own.data() + at - text_.data());
}

uint32_t Text::offset_of(Position position) const {
    return advance(position.line, position.character, true);
}

uint32_t Text::offset_at(uint32_t line_from_one, uint32_t column) const {
    return advance(std::max(line_from_one, 1U) - 1, std::max(column, 1U) - 1, false);
}

uint32_t Text::end_of_word(uint32_t offset) const {
    if (offset >= text_.size() || text_[offset] == '\n') return offset;
    const bool is_name = is_name_byte(text_[offset]) || text_[offset] == '?';
    for (++offset; is_name && offset < text_.size() && is_name_byte(text_[offset]);) ++offset;
    return offset;
}

std::string Text::with(std::vector<Edit> edits) const {
    std::ranges::sort(edits, {}, &Edit::begin);
    std::string result;
    uint32_t kept = 0;
    for (const Edit& edit : edits) {
        (result += between(kept, edit.begin)) += edit.text;
        kept = edit.end;
    }
    return result += between(kept, UINT32_MAX);
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace greenroom::language
