#include "talking/sayable.h"

#include <algorithm>

#include "greenroom/talk.h"
#include "stage/file/source.h"

namespace greenroom::tools {
namespace {

constexpr std::string_view kReplacementCharacter = "\xef\xbf\xbd";
constexpr size_t kBytesInAnAbridgement = 60;

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7F && code < 0xA0); }

}  // namespace

std::string sayable(std::string_view bytes) {
    std::string text;
    while (!bytes.empty() && text.size() <= GR_MAX_SENTENCE_BYTES) {
        const stage::Character next = stage::first_character(bytes);
        if (next.code == '\t') {
            text += ' ';
        } else if (next.length == 0 || is_control(next.code)) {
            text += kReplacementCharacter;
        } else {
            text += bytes.substr(0, next.length);
        }
        bytes.remove_prefix(std::max<size_t>(next.length, 1));
    }
    return text;
}

std::string abridged(std::string_view text) {
    if (text.size() <= GR_MAX_SENTENCE_BYTES) return std::string(text);
    size_t end = kBytesInAnAbridgement;
    while ((text[end] & 0xC0) == 0x80) --end;
    return std::string(text.substr(0, end)) + "...";
}

}  // namespace greenroom::tools
