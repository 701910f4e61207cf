#include "lines/finding.h"

#include <algorithm>
#include <cstring>

#include "base/decimal.h"

namespace gr::lines {
namespace {

// Many placeholders could otherwise be tried in too many ways.
constexpr size_t kMostTries = 10000;

/// Where there is a choice, each placeholder takes as little as it can, and a number all it can.
class Matcher {
public:
    explicit Matcher(const gr_line& line) : line_(line), pattern_(line.text) {}

    bool matches(std::string_view text) { return match_from(0, text); }
    gettext::Fillings& fillings() { return fillings_; }

    size_t fixed_bytes() const {
        size_t bytes = 0;
        for (const std::string& piece : pattern_.pieces) bytes += piece.size();
        return bytes;
    }

    bool has_words() const {
        const auto is_letter = [](char c) {
            return static_cast<uint8_t>(c) >= 0x80 || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
        };
        return std::ranges::any_of(pattern_.pieces, [&](const std::string& piece) {
            return std::ranges::any_of(piece, is_letter);
        });
    }

private:
    bool is_number(std::string_view name) const {
        return std::any_of(
            line_.placeholders, line_.placeholders + line_.placeholder_count,
            [name](const gr_placeholder& each) { return each.is_number && each.name == name; });
    }

    static bool reads_as_number(std::string_view text) {
        double number = 0;
        const char* end = text.data() + text.size();
        const auto parsed = read_decimal(text.data(), end, number);
        return (parsed.ec == std::errc() && parsed.ptr == end) || text == "unknown";
    }

    bool match_from(size_t piece, std::string_view text) {
        if (!text.starts_with(pattern_.pieces[piece])) return false;
        text.remove_prefix(pattern_.pieces[piece].size());
        if (piece == pattern_.names.size()) return text.empty();
        const std::string& name = pattern_.names[piece];
        if (const auto earlier = fillings_.find(name); earlier != fillings_.end()) {
            return text.starts_with(earlier->second) &&
                   match_from(piece + 1, text.substr(earlier->second.size()));
        }
        const bool wants_number = is_number(name);
        for (size_t i = 0; i <= text.size(); ++i) {
            const size_t length = wants_number ? text.size() - i : i;
            if (!text.substr(length).starts_with(pattern_.pieces[piece + 1])) continue;
            if (++tries_ > kMostTries) break;
            if (wants_number && !reads_as_number(text.substr(0, length))) continue;
            fillings_[name] = text.substr(0, length);
            if (match_from(piece + 1, text.substr(length))) return true;
        }
        fillings_.erase(name);
        return false;
    }

    const gr_line& line_;
    gettext::Template pattern_;
    gettext::Fillings fillings_;
    size_t tries_ = 0;
};

/// Keeps the line that accounts for most of the text.
class Shortlist {
public:
    explicit Shortlist(std::string_view text) : text_(text) {}

    void consider(const gr_line& line, bool needs_words) {
        Matcher matcher(line);
        const size_t fixed = matcher.fixed_bytes();
        if ((best_.line && fixed <= most_fixed_) || (needs_words && !matcher.has_words()) ||
            !matcher.matches(text_))
            return;
        best_ = {&line, std::move(matcher.fillings())};
        most_fixed_ = fixed;
    }

    Finding& best() { return best_; }

private:
    std::string_view text_;
    Finding best_;
    size_t most_fixed_ = 0;
};

// Spares most lines the cost of being taken apart.
bool could_match(std::string_view pattern, std::string_view text) {
    return text.starts_with(pattern.substr(0, pattern.find_first_of("{}"))) &&
           text.ends_with(pattern.substr(pattern.find_last_of("{}") + 1));
}

}  // namespace

Finding find_line(const LineBook& book, std::string_view text, gr_place place) {
    Shortlist shortlist(text);
    const auto [first, last] = book.by_step.equal_range({place.line, place.column});
    for (auto each = first; each != last && place.path; ++each) {
        const auto [line, path] = each->second;
        if (std::strcmp(path, place.path) == 0) shortlist.consider(book.descriptions[line], false);
    }
    if (shortlist.best().line) return std::move(shortlist.best());

    if (const auto found = book.plain.find(std::string(text)); found != book.plain.end())
        return {&book.descriptions[found->second]};
    // Such as "{a} {b}" would match nearly anything.
    for (const Id line : book.varied) {
        if (could_match(book.lines[line].text, text))
            shortlist.consider(book.descriptions[line], true);
    }
    return std::move(shortlist.best());
}

}  // namespace gr::lines
