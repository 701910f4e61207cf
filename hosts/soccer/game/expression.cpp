#include "soccer/game/expression.h"

#include <cmath>

#include "base/decimal.h"

namespace greenroom::soccer {

void Reader::skip_spaces() {
    while (!rest_.empty() && static_cast<unsigned char>(rest_.front()) <= ' ')
        rest_.remove_prefix(1);
}

bool Reader::take(char mark) {
    skip_spaces();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
}

bool Reader::is_at_end() {
    skip_spaces();
    return rest_.empty();
}

std::string_view Reader::word() {
    skip_spaces();
    const auto is_letter = [](unsigned char each) {
        return each > ' ' && each != '(' && each != ')' && each != '"';
    };
    size_t size = 0;
    while (size < rest_.size() && is_letter(rest_[size])) ++size;
    const std::string_view found = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return found;
}

std::optional<double> Reader::number() {
    Reader ahead = *this;
    const std::string_view text = ahead.word();
    const char* end = text.data() + text.size();
    double value = 0;
    const auto parsed = gr::read_decimal(text.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value) ||
        text.ends_with('.')) {
        return std::nullopt;
    }
    *this = ahead;
    return value;
}

std::optional<std::string_view> Reader::quoted() {
    skip_spaces();
    const size_t end = rest_.starts_with('"') ? rest_.find('"', 1) : std::string_view::npos;
    if (end == std::string_view::npos) return std::nullopt;
    const std::string_view found = rest_.substr(1, end - 1);
    rest_.remove_prefix(end + 1);
    return found;
}

std::optional<std::string_view> Reader::rest_of_list() {
    size_t depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < rest_.size(); ++i) {
        if (rest_[i] == '"') is_quoted = !is_quoted;
        if (is_quoted) continue;
        if (rest_[i] == '(') ++depth;
        if (rest_[i] != ')' || depth-- > 0) continue;
        const std::string_view found = rest_.substr(0, i);
        rest_.remove_prefix(i + 1);
        return found;
    }
    return std::nullopt;
}

}  // namespace greenroom::soccer
