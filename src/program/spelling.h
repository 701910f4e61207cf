// Text as a grammar matches it: words in lower case, each followed by one space, with no
// punctuation. An apostrophe is a word by itself, and so is each ideograph.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace gr::spelling {

struct Letter {
    char32_t code = 0;
    uint32_t size = 0;
};

/// What stands for bytes that are not UTF-8.
inline constexpr char32_t kUnreadable = 0xfffd;

/// The text must not be empty.
Letter first_letter(std::string_view text);
bool is_readable(std::string_view text);
/// These know the Latin, Greek and Cyrillic alphabets.
char32_t lower(char32_t code);
char32_t upper(char32_t code);
std::string_view encoded(char32_t code, std::array<char, 4>& bytes);

/// The next word as it is written, or nothing after the last. It moves `at` past it.
std::string_view next_word(std::string_view text, size_t& at);
/// '.', '?', '!' or zero.
char final_mark(std::string_view text);
uint32_t letter_bits(std::string_view word);

/// `put` is given each piece of the result.
void fold(std::string_view word, auto put) {
    std::array<char, 4> bytes{};
    while (!word.empty()) {
        const Letter letter = first_letter(word);
        put(encoded(lower(letter.code), bytes));
        word.remove_prefix(letter.size);
    }
}

void normalise(std::string_view text, auto put) {
    size_t at = 0;
    for (std::string_view word; !(word = next_word(text, at)).empty(); put(" ")) fold(word, put);
}

/// With a capital for its first word.
void capitalise(std::string_view text, auto put) {
    size_t end = 0;
    const std::string_view word = next_word(text, end);
    if (word.empty()) return put(text);
    const Letter letter = first_letter(word);
    std::array<char, 4> bytes{};
    put(text.substr(0, end - word.size()));
    put(encoded(upper(letter.code), bytes));
    put(text.substr(end - word.size() + letter.size));
}

/// Whether a space goes between two pieces of a sentence. The second must not be empty.
bool are_spaced(std::string_view before, std::string_view after);

std::string normalised(std::string_view text);

}  // namespace gr::spelling
