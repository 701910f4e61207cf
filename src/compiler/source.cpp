#include "compiler/source.h"

#include <algorithm>

namespace gr::compiler {
namespace {

constexpr uint32_t kBlockBytes = 128;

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

}  // namespace gr::compiler
