#include "remote/lobby.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <random>

namespace greenroom::remote {
namespace {

constexpr size_t kLongestName = 100;
// As many as are sure to fit in kSmallestPayload. Any others are only resent to more often.
constexpr size_t kMostHoldings = 100;
constexpr size_t kLongestGreeting = 16 << 10;

constexpr std::array<std::string_view, 5> kWords{"welcome", "refused", "farewell", "opened",
                                                 "closed"};

std::string_view take_until(char end, std::string_view& text) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::optional<uint64_t> read_number(std::string_view text, int base = 10) {
    uint64_t number = 0;
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number, base);
    if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
    return number;
}

// Each line is a key, a space and a value.
class Lines {
public:
    explicit Lines(std::string_view text) {
        if (text.size() > kLongestGreeting) return;
        while (!text.empty()) {
            std::string_view line = take_until('\n', text);
            const std::string_view key = take_until(' ', line);
            values_[key] = line;
        }
    }

    /// Empty if there is no such line.
    std::string_view operator[](std::string_view key) const {
        const auto found = values_.find(key);
        return found != values_.end() ? found->second : "";
    }

private:
    std::map<std::string_view, std::string_view> values_;
};

void add_line(std::string& out, std::string_view key, std::string_view value) {
    out.append(key).append(" ").append(value).append("\n");
}

std::optional<Holding> read_holding(std::string_view text) {
    const auto troupe = read_number(take_until(':', text));
    const auto epoch = read_number(take_until(':', text));
    if (!troupe || !epoch || std::max(*troupe, *epoch) > UINT32_MAX) return std::nullopt;
    return Holding{static_cast<gr_troupe_id>(*troupe), static_cast<uint32_t>(*epoch),
                   text == "busy"};
}

}  // namespace

uint64_t random_id() {
    std::random_device device;
    return std::uniform_int_distribution<uint64_t>(1)(device);
}

std::string to_hex(uint64_t number) {
    std::string digits(16, '0');
    for (size_t i = digits.size(); i-- > 0; number >>= 4)
        digits[i] = "0123456789abcdef"[number & 15];
    return digits;
}

std::optional<uint64_t> from_hex(std::string_view text) {
    return text.size() == 16 ? read_number(text, 16) : std::nullopt;
}

std::string printable(std::string_view text, size_t most) {
    size_t size = std::min(text.size(), most);
    while (size > 0 && size < text.size() && (text[size] & 0xc0) == 0x80) --size;
    std::string result(text.substr(0, size));
    std::ranges::replace_if(
        result, [](char c) { return static_cast<uint8_t>(c) < ' ' || c == 0x7f; }, '?');
    return result;
}

std::string write_hello(const Hello& hello) {
    std::string out;
    add_line(out, "greenroom", "hello");
    add_line(out, "protocol", std::to_string(hello.protocol));
    add_line(out, "release", hello.release);
    add_line(out, "worker", to_hex(hello.worker));
    add_line(out, "name", printable(hello.name, kLongestName));
    if (hello.fingerprint) add_line(out, "scripts", to_hex(*hello.fingerprint));
    if (hello.run != 0) add_line(out, "run", to_hex(hello.run));
    if (hello.is_leaving) add_line(out, "leaving", "yes");
    if (hello.malformed != 0) add_line(out, "malformed", std::to_string(hello.malformed));
    std::string holdings;
    for (size_t i = 0; i < std::min(hello.holdings.size(), kMostHoldings); ++i) {
        const Holding& holding = hello.holdings[i];
        holdings += (i > 0 ? " " : "") + std::to_string(holding.troupe) + ':' +
                    std::to_string(holding.epoch) + (holding.is_busy ? ":busy" : ":idle");
    }
    if (!holdings.empty()) add_line(out, "troupes", holdings);
    return out;
}

std::optional<Hello> read_hello(std::string_view text) {
    const Lines lines(text);
    const auto protocol = read_number(lines["protocol"]);
    Hello hello;
    hello.worker = from_hex(lines["worker"]).value_or(0);
    if (lines["greenroom"] != "hello" || !protocol || hello.worker == 0) return std::nullopt;
    hello.protocol = *protocol;
    hello.release = printable(lines["release"], 32);
    hello.name = printable(lines["name"], kLongestName);
    if (hello.protocol != kProtocol) return hello;

    hello.fingerprint = from_hex(lines["scripts"]);
    if (!hello.fingerprint && !lines["scripts"].empty()) return std::nullopt;
    hello.run = from_hex(lines["run"]).value_or(0);
    hello.is_leaving = lines["leaving"] == "yes";
    hello.malformed = read_number(lines["malformed"]).value_or(0);
    for (std::string_view rest = lines["troupes"]; !rest.empty();) {
        const auto holding = read_holding(take_until(' ', rest));
        if (!holding) return std::nullopt;
        hello.holdings.push_back(*holding);
    }
    return hello;
}

std::string write_verdict(const Verdict& verdict) {
    std::string out;
    add_line(out, "greenroom", kWords[static_cast<size_t>(verdict.word)]);
    add_line(out, "run", to_hex(verdict.run));
    if (verdict.beat.count() != 0) add_line(out, "beat", std::to_string(verdict.beat.count()));
    if (!verdict.reason.empty()) add_line(out, "reason", printable(verdict.reason));
    return out;
}

std::optional<Verdict> read_verdict(std::string_view text) {
    const Lines lines(text);
    const auto word = std::ranges::find(kWords, lines["greenroom"]);
    const uint64_t run = from_hex(lines["run"]).value_or(0);
    if (word == kWords.end() || run == 0) return std::nullopt;
    const uint64_t beat = std::clamp<uint64_t>(read_number(lines["beat"]).value_or(1000), 1, 1000);
    return Verdict{static_cast<Verdict::Word>(word - kWords.begin()), run,
                   std::chrono::milliseconds(beat), printable(lines["reason"])};
}

}  // namespace greenroom::remote
