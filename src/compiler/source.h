#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/utf8.h"

namespace gr::compiler {

/// One script's text, with any byte-order mark removed and every line ending in '\n'.
class Source {
public:
    Source(std::string module, std::string path, std::string_view bytes);

    const std::string& module() const { return module_; }
    const std::string& path() const { return path_; }
    std::string_view text() const { return text_; }
    bool is_standard() const { return module_.starts_with("std."); }

    /// These count from 1.
    uint32_t line_of(uint32_t offset) const;
    uint32_t column_of(uint32_t offset) const;
    std::string_view line(uint32_t number) const;

private:
    uint32_t characters_before(uint32_t offset) const;

    std::string module_;
    std::string path_;
    std::string text_;
    std::vector<uint32_t> line_starts_;
    /// How many characters come before each block of bytes, so that a huge line is not slow.
    std::vector<uint32_t> block_characters_;
};

struct Span {
    const Source* source = nullptr;
    uint32_t begin = 0;
    uint32_t end = 0;

    std::string_view text() const {
        return source ? source->text().substr(begin, end - begin) : "";
    }
    Span to(const Span& last) const { return {source, begin, last.end < end ? end : last.end}; }
};

}  // namespace gr::compiler
