// Reading the value of an option. Each function gives nothing if the text will not do.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "greenroom/greenroom.h"
#include "stage/file/lexer.h"

namespace greenroom::tools {

inline constexpr double kLongestRun = 1e9;

// CLI11's own conversions follow the locale, read 010 as 8 and turn -1 into a huge number.
template <typename Number>
std::optional<Number> parse_number(const std::string& text) {
    Number number{};
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end) return std::nullopt;
    return number;
}

inline std::optional<uint64_t> parse_budget(const std::string& text) {
    if (text == "none") return GR_UNLIMITED;
    const auto budget = parse_number<uint64_t>(text);
    return budget == GR_UNLIMITED ? std::nullopt : budget;
}

inline std::optional<gr_time> parse_seconds(const std::string& text) {
    const double seconds = parse_number<double>(text).value_or(-1);
    if (seconds >= 0 && seconds <= kLongestRun) return std::llround(seconds * GR_SECOND);
    return std::nullopt;
}

inline std::optional<gr_time> parse_lead(const std::string& text) {
    const std::optional<gr_time> lead = stage::parse_time(text);
    return lead >= 0 ? lead : std::nullopt;
}

// In seconds as a transcript gives it, or with a unit as a script does.
inline std::optional<gr_time> parse_moment(const std::string& text) {
    return parse_number<double>(text) ? parse_seconds(text) : parse_lead(text);
}

inline std::optional<gr_time> parse_length(const std::string& text) {
    const std::optional<gr_time> length = parse_moment(text);
    return length > 0 ? length : std::nullopt;
}

inline std::optional<std::string> parse_name(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

inline auto parse_plain_name(size_t longest) {
    return [=](const std::string& text) {
        const bool is_plain = std::ranges::all_of(text, [](unsigned char each) {
            return each < 0x80 && (std::isalnum(each) != 0 || each == '_' || each == '-');
        });
        return is_plain && text.size() <= longest ? parse_name(text) : std::nullopt;
    };
}

template <typename Number>
auto parse_between(Number least, Number most) {
    return [=](const std::string& text) {
        const auto number = parse_number<Number>(text);
        return number >= least && number <= most ? number : std::nullopt;
    };
}

inline std::optional<bool> parse_is_right(const std::string& text) {
    return text == "left" || text == "right" ? std::optional(text == "right") : std::nullopt;
}

inline std::optional<gr_time> parse_patience(const std::string& text) {
    const std::optional<gr_time> patience = parse_moment(text);
    return patience >= GR_MILLISECOND && patience <= 3600 * GR_SECOND ? patience : std::nullopt;
}

}  // namespace greenroom::tools
