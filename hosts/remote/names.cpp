// The functions of broker.h that work on text alone.
#include "remote/broker.h"

namespace greenroom::remote {
namespace {

constexpr std::string_view kHexDigits = "0123456789ABCDEF";

bool stands_for_itself(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_';
}

}  // namespace

std::string escape_token(std::string_view name) {
    if (name.empty()) return "%";
    std::string token;
    for (const char c : name) {
        const auto byte = static_cast<uint8_t>(c);
        if (stands_for_itself(c)) {
            token += c;
        } else {
            token += {'%', kHexDigits[byte >> 4], kHexDigits[byte & 15]};
        }
    }
    return token;
}

std::optional<std::string> unescape_token(std::string_view token) {
    if (token == "%") return "";
    std::string name;
    for (size_t i = 0; i < token.size(); ++i) {
        if (token[i] == '%' && i + 2 < token.size()) {
            name += static_cast<char>(kHexDigits.find(token[i + 1]) << 4 |
                                      kHexDigits.find(token[i + 2]));
            i += 2;
        } else {
            name += token[i];
        }
    }
    if (escape_token(name) != token) return std::nullopt;
    return name;
}

}  // namespace greenroom::remote
