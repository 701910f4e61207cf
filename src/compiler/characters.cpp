#include "compiler/characters.h"

#include <algorithm>
#include <array>

namespace gr::compiler {
namespace {

constexpr std::string_view kSaveAsUtf8 = "save it as UTF-8";

// The blocks of Unicode that hold spaces, punctuation and symbols. Taking everything else for a
// letter needs no tables, and gives the same answer whatever version of Unicode is current.
constexpr std::array<std::pair<char32_t, char32_t>, 19> kNotLetters{{
    {0x80, 0xa9},     {0xab, 0xb4},     {0xb6, 0xb9},     {0xbb, 0xbf},       {0xd7, 0xd7},
    {0xf7, 0xf7},     {0x1680, 0x1680}, {0x2000, 0x200b}, {0x200e, 0x206f},   {0x2190, 0x2bff},
    {0x2e00, 0x2e7f}, {0x3000, 0x3003}, {0x3008, 0x3020}, {0xfeff, 0xfeff},   {0xff01, 0xff20},
    {0xff3b, 0xff40}, {0xff5b, 0xff65}, {0xfff0, 0xffff}, {0x1f000, 0x1faff},
}};

bool is_odd_space(char32_t code) {
    return code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
           code == 0x205f || code == 0x3000 || code == 0xfeff;
}

}  // namespace

bool check_encoding(const Source& source, Diagnostics& diagnostics) {
    const std::string_view text = source.text();
    const auto refuse = [&](size_t offset, std::string message, std::string_view help) {
        const auto at = static_cast<uint32_t>(offset);
        diagnostics.report(Code::Encoding, {&source, at, at + 1}, std::move(message),
                           std::string(help));
        return false;
    };
    using namespace std::string_view_literals;
    if (text.starts_with("\xff\xfe\0\0"sv) || text.starts_with("\0\0\xfe\xff"sv)) {
        return refuse(0, "this file is saved as UTF-32", kSaveAsUtf8);
    }
    const bool alternates = text.size() > 3 && (text[0] == 0) != (text[1] == 0) &&
                            (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") || alternates) {
        return refuse(0, "this file is saved as UTF-16", kSaveAsUtf8);
    }
    for (size_t at = 0; at < text.size();) {
        const Character character = first_character(text.substr(at));
        if (character.length == 0) {
            return refuse(at,
                          fmt::format("the byte 0x{:02X} is not UTF-8; the file may be saved as "
                                      "Windows-1252 or Latin-1",
                                      static_cast<uint8_t>(text[at])),
                          kSaveAsUtf8);
        }
        if (character.code == 0) {
            return refuse(at, "this file has a zero byte, so it is not UTF-8 text", kSaveAsUtf8);
        }
        at += character.length;
    }
    return true;
}

bool is_name_character(char32_t code) {
    if (code < 0x80) {
        return code == '_' || (code >= '0' && code <= '9') ||
               ((code | 0x20) >= 'a' && (code | 0x20) <= 'z');
    }
    return !is_decomposed(code) && std::ranges::none_of(kNotLetters, [code](const auto& range) {
        return code >= range.first && code <= range.second;
    });
}

bool is_decomposed(char32_t code) {
    return (code >= 0x300 && code <= 0x36f) || (code >= 0x1160 && code <= 0x11ff) ||
           code == 0x3099 || code == 0x309a;
}

bool is_curly_quote(char32_t code) {
    return (code >= 0x2018 && code <= 0x201f) || code == 0xab || code == 0xbb;
}

Complaint complain_of(std::string_view rest) {
    const Character character = first_character(rest);
    const char32_t code = character.code;
    const std::string_view shown = rest.substr(0, character.length);
    const auto number = static_cast<uint32_t>(code);
    if (is_curly_quote(code)) {
        return {fmt::format("{} is a curly quote", shown),
                "text goes between straight quotes: \"...\""};
    }
    if (is_decomposed(code)) {
        return {fmt::format("this name has a separate combining accent (U+{:04X})", number),
                "retype the letter, or save the file in Unicode's composed form, NFC"};
    }
    if (is_odd_space(code)) {
        return {fmt::format("this is a {} (U+{:04X})",
                            code == 0xa0 ? "no-break space" : "special space", number),
                "replace it with an ordinary space"};
    }
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) {
        return {fmt::format("'{}' is a typographic dash (U+{:04X})", shown, number), "write '-'"};
    }
    if (code < ' ' || (code >= 0x7f && code < 0xa0) || (code >= 0x200e && code <= 0x200f) ||
        (code >= 0x2028 && code <= 0x202e) || (code >= 0x2060 && code <= 0x206f)) {
        return {fmt::format("this is an invisible control character (U+{:04X})", number),
                "delete it"};
    }

    Complaint complaint{fmt::format("'{}' means nothing here", shown), ""};
    if (code == '&') complaint.help = "write 'and'";
    if (code == '|') complaint.help = "write 'or'";
    if (code == '!') complaint.help = "write 'not'";
    if (code == ';') complaint.help = "put each step on a line of its own";
    if (code == '\'' || code == '`') complaint.help = "text goes between double quotes: \"...\"";
    if (code == '{' || code == '}') complaint.help = "a block is a ':' and indented lines";
    if (code == '/') complaint.help = "a comment starts with '#'";
    if (code == 0x2026) complaint.help = "a range is written with two dots: 1..5";
    if (code >= 0xff01 && code <= 0xff5e) {
        complaint.help =
            fmt::format("it is a full-width form; write '{}'", static_cast<char>(code - 0xfee0));
    }
    return complaint;
}

}  // namespace gr::compiler
