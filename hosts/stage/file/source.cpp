#include "stage/file/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

namespace greenroom::stage {
namespace {

using gr::kByteOrderMark;

constexpr const char* kSaveAsUtf8 = "save it as UTF-8";
constexpr size_t kLongestQuotedLine = 200;

bool starts_a_character(char byte) { return !gr::is_continuation_byte(byte); }

size_t count_characters(std::string_view text) {
    return std::ranges::count_if(text, starts_a_character);
}

std::optional<Mistake> refuse_outright(std::string_view bytes) {
    if (bytes.size() > kMaxStageBytes) {
        return Mistake{{},
                       fmt::format("this file is over the limit of {} MiB", kMaxStageBytes >> 20)};
    }
    if (gr::looks_like_utf16(bytes)) {
        return Mistake{{}, "this file is in UTF-16 or UTF-32, or is not text", kSaveAsUtf8};
    }
    return std::nullopt;
}

// Keeps terminal escapes out of messages, and the caret under its character.
std::string printable(std::string_view line) {
    std::string shown(line);
    std::ranges::replace_if(
        shown, [](char byte) { return static_cast<uint8_t>(byte) < ' '; }, ' ');
    return shown;
}

}  // namespace

Source::Source(std::string_view bytes) : refusal_(refuse_outright(bytes)) {
    if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    while (!bytes.empty() && !refusal_) {
        if (bytes.starts_with("\r\n")) bytes.remove_prefix(1);
        const Character next = first_character(bytes);
        if (next.length == 0) {
            refusal_ = Mistake{{text_.size(), 1}, "this is not valid UTF-8", kSaveAsUtf8};
            text_ += '?';
        }
        text_ += next.code == '\r' ? "\n" : bytes.substr(0, next.length);
        bytes.remove_prefix(next.length);
    }
    text_ += '\n';
}

Diagnostic Source::explain(std::string_view path, const Mistake& mistake,
                           std::string_view severity) const {
    const std::string_view before = text().substr(0, mistake.span.offset);
    const size_t line_start = before.rfind('\n') + 1;  // Wraps to 0 on the first line.
    const std::string_view line =
        text().substr(line_start, text_.find('\n', line_start) - line_start);
    const size_t indent = count_characters(before.substr(line_start));
    const size_t width =
        count_characters(line.substr(before.size() - line_start, mistake.span.length));

    Diagnostic result{static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
                      static_cast<uint32_t>(indent + 1), mistake.message, mistake.help};
    result.rendered = fmt::format("{}:{}:{}: {}: {}\n", path, result.line, result.column, severity,
                                  result.message);
    if (!line.empty() && line.size() <= kLongestQuotedLine) {
        result.rendered +=
            fmt::format("    {}\n    {:{}}{:~<{}}{}{}\n", printable(line), "", indent, "^", width,
                        mistake.help.empty() ? "" : " ", mistake.help);
    } else if (!mistake.help.empty()) {
        result.rendered += fmt::format("    {}\n", mistake.help);
    }
    return result;
}

}  // namespace greenroom::stage
