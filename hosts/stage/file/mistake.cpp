#include "stage/file/mistake.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace greenroom::stage {
namespace {

constexpr size_t kLongestGuess = 40;  // Comparing spellings takes the product of their lengths.

char folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// How many letters must be added, dropped, changed or swapped with a neighbour. Case is free.
size_t edits_between(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<size_t> above = row;
    for (size_t i = 1; i <= a.size(); ++i) {
        const std::vector<size_t> two_above = std::exchange(above, row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t change = folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1;
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string suggest(std::string_view word, const Words& choices, std::string otherwise) {
    std::string help = std::move(otherwise);
    size_t fewest = (word.size() + 1) / 3 + 1;
    for (const std::string_view choice : choices) {
        if (std::max(word.size(), choice.size()) > kLongestGuess) continue;
        if (const size_t edits = edits_between(word, choice); edits < fewest) {
            fewest = edits;
            help = fmt::format("did you mean '{}'?", choice);
        }
    }
    return help;
}

std::string any_one_of(const Words& choices) {
    std::string all;
    for (size_t i = 0; i < choices.size(); ++i) {
        if (i > 0) all += i + 1 < choices.size() ? ", " : " or ";
        all += fmt::format("'{}'", choices[i]);
    }
    return all;
}

}  // namespace greenroom::stage
