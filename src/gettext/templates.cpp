#include "gettext/templates.h"

namespace gr::gettext {

Template::Template(std::string_view written) {
    for (size_t at = 0; at < written.size(); ++at) {
        const char next = written[at];
        const bool is_brace = next == '{' || next == '}';
        if (!is_brace || (at + 1 < written.size() && written[at + 1] == next)) {
            pieces.back() += next;
            at += is_brace;
            continue;
        }
        const size_t end = written.find_first_of("{}", at + 1);
        if (next == '}' || end == std::string_view::npos || written[end] == '{') {
            is_sound = false;
            return;
        }
        names.emplace_back(written.substr(at + 1, end - at - 1));
        pieces.emplace_back();
        at = end;
    }
}

std::string Template::fill(const Fillings& fillings) const {
    std::string text = pieces[0];
    for (size_t i = 0; i < names.size(); ++i) {
        if (const auto found = fillings.find(names[i]); found != fillings.end())
            text += found->second;
        text += pieces[i + 1];
    }
    return text;
}

std::string as_piece(std::string_view text) {
    std::string piece;
    for (const char next : text) piece.append(next == '{' || next == '}' ? 2 : 1, next);
    return piece;
}

}  // namespace gr::gettext
