// Working back from what was said to the line that it came from. A mind keeps only the text, so
// this serves alike for what is said, heard, offered, saved or replayed.
#pragma once

#include "gettext/templates.h"
#include "program/line_book.h"

namespace gr::lines {

struct Finding {
    const gr_line* line = nullptr;
    gettext::Fillings fillings;
};

Finding find_line(const LineBook& book, std::string_view text, gr_place place);

}  // namespace gr::lines
