#include "gettext/plurals.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace gr::gettext {
namespace {

// Arabic has six, which is the most.
constexpr size_t kMostForms = 16;
constexpr int kDeepestFormula = 64;

struct Operator {
    std::string_view sign;
    int precedence;
    uint64_t (*apply)(uint64_t, uint64_t);
};

// A sign comes before any that it starts with.
constexpr auto kOperators = std::to_array<Operator>({
    {"||", 1, [](uint64_t a, uint64_t b) -> uint64_t { return a != 0 || b != 0; }},
    {"&&", 2, [](uint64_t a, uint64_t b) -> uint64_t { return a != 0 && b != 0; }},
    {"==", 3, [](uint64_t a, uint64_t b) -> uint64_t { return a == b; }},
    {"!=", 3, [](uint64_t a, uint64_t b) -> uint64_t { return a != b; }},
    {"<=", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a <= b; }},
    {">=", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a >= b; }},
    {"<", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a < b; }},
    {">", 4, [](uint64_t a, uint64_t b) -> uint64_t { return a > b; }},
    {"+", 5, [](uint64_t a, uint64_t b) { return a + b; }},
    {"-", 5, [](uint64_t a, uint64_t b) { return a - b; }},
    {"*", 6, [](uint64_t a, uint64_t b) { return a * b; }},
    {"/", 6, [](uint64_t a, uint64_t b) { return b == 0 ? 0 : a / b; }},
    {"%", 6, [](uint64_t a, uint64_t b) { return b == 0 ? 0 : a % b; }},
});

/// Works out a C expression in `n` as it reads it. They are too short to be worth compiling.
class Formula {
public:
    Formula(std::string_view text, uint64_t n) : rest_(text), n_(n) {}

    std::optional<uint64_t> value() {
        const uint64_t result = choice(0);
        return has_failed_ || !rest_.empty() ? std::nullopt : std::optional(result);
    }

private:
    bool accept(std::string_view sign) {
        if (has_failed_ || !rest_.starts_with(sign)) return false;
        rest_.remove_prefix(sign.size());
        return true;
    }

    void expect(std::string_view sign) { has_failed_ = !accept(sign); }

    uint64_t choice(int depth) {
        const uint64_t test = operation(1, depth);
        if (!accept("?")) return test;
        const uint64_t yes = choice(depth + 1);
        expect(":");
        const uint64_t no = choice(depth + 1);
        return test != 0 ? yes : no;
    }

    uint64_t operation(int least_precedence, int depth) {
        for (uint64_t left = operand(depth);;) {
            const auto next = std::ranges::find_if(
                kOperators, [this](const Operator& each) { return rest_.starts_with(each.sign); });
            if (next == kOperators.end() || next->precedence < least_precedence ||
                !accept(next->sign))
                return left;
            left = next->apply(left, operation(next->precedence + 1, depth));
        }
    }

    uint64_t operand(int depth) {
        has_failed_ |= depth > kDeepestFormula;
        if (accept("n")) return n_;
        if (accept("!")) return operand(depth + 1) == 0;
        uint64_t result = 0;
        if (accept("(")) {
            result = choice(depth + 1);
            expect(")");
            return result;
        }
        const auto parsed = std::from_chars(rest_.data(), rest_.data() + rest_.size(), result);
        has_failed_ |= parsed.ec != std::errc();
        rest_.remove_prefix(parsed.ptr - rest_.data());
        return result;
    }

    std::string_view rest_;
    uint64_t n_;
    bool has_failed_ = false;
};

std::string_view setting_in(std::string_view header, std::string_view name) {
    const size_t at = header.find(name);
    if (at == std::string_view::npos) return "";
    header.remove_prefix(at + name.size());
    return header.substr(0, header.find(';'));
}

}  // namespace

std::optional<PluralRule> PluralRule::read(std::string_view header) {
    std::string tight(header);
    std::erase_if(tight, [](char c) { return c == ' ' || c == '\t'; });
    const uint64_t count = Formula(setting_in(tight, "nplurals="), 0).value().value_or(0);
    PluralRule rule;
    rule.form_count_ = static_cast<size_t>(count);
    rule.formula_ = setting_in(tight, "plural=");
    if (count == 0 || count > kMostForms || !Formula(rule.formula_, 0).value()) return std::nullopt;
    return rule;
}

size_t PluralRule::form_for(uint64_t n) const {
    const uint64_t form = Formula(formula_, n).value().value_or(0);
    return form < form_count_ ? static_cast<size_t>(form) : 0;
}

}  // namespace gr::gettext
