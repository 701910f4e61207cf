#include "compiler/source.h"

#include <algorithm>
#include <array>

namespace gr::compiler {
namespace {

constexpr uint32_t kBlockBytes = 128;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

}  // namespace

Source::Source(std::string module, std::string path, std::string_view bytes)
    : module_(std::move(module)), path_(std::move(path)), line_starts_{0} {
    while (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    text_.reserve(bytes.size() + 1);
    for (size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] == '\r' && i + 1 < bytes.size() && bytes[i + 1] == '\n') continue;
        text_ += bytes[i] == '\r' ? '\n' : bytes[i];
    }
    if (!text_.ends_with('\n')) text_ += '\n';

    uint32_t characters = 0;
    for (uint32_t i = 0; i < text_.size(); ++i) {
        if (i % kBlockBytes == 0) block_characters_.push_back(characters);
        if (!is_continuation_byte(text_[i])) ++characters;
        if (text_[i] == '\n' && i + 1 < text_.size()) line_starts_.push_back(i + 1);
    }
}

uint32_t Source::line_of(uint32_t offset) const {
    return static_cast<uint32_t>(std::ranges::upper_bound(line_starts_, offset) -
                                 line_starts_.begin());
}

uint32_t Source::column_of(uint32_t offset) const {
    return characters_before(offset) - characters_before(line_starts_[line_of(offset) - 1]) + 1;
}

uint32_t Source::characters_before(uint32_t offset) const {
    offset = std::min(offset, static_cast<uint32_t>(text_.size() - 1));
    uint32_t count = block_characters_[offset / kBlockBytes];
    for (uint32_t i = offset - offset % kBlockBytes; i < offset; ++i) {
        if (!is_continuation_byte(text_[i])) ++count;
    }
    return count;
}

std::string_view Source::line(uint32_t number) const {
    const std::string_view rest = text().substr(line_starts_[number - 1]);
    return rest.substr(0, rest.find('\n'));
}

Character first_character(std::string_view text) {
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) return {lead, 1};
    const uint32_t length = lead < 0xc2   ? 0
                            : lead < 0xe0 ? 2
                            : lead < 0xf0 ? 3
                            : lead < 0xf5 ? 4
                                          : 0;
    if (length == 0 || length > text.size()) return {};
    char32_t code = lead & (0x7f >> length);
    for (uint32_t i = 1; i < length; ++i) {
        if (!is_continuation_byte(text[i])) return {};
        code = code << 6 | (text[i] & 0x3f);
    }
    constexpr std::array<char32_t, 5> kSmallest{0, 0, 0x80, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    if (code < kSmallest[length] || code > 0x10ffff || is_surrogate) return {};
    return {code, length};
}

}  // namespace gr::compiler
