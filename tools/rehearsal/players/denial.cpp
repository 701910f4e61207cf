#include "rehearsal/players/denial.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>
#include <vector>

namespace greenroom::rehearsal {
namespace {

using Wording = std::vector<std::string>;

// As the one who was spoken to would put it.
Wording turned_round(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, const char*>, 9> kOpposites{{{"I", "you"},
                                                                                  {"me", "you"},
                                                                                  {"am", "are"},
                                                                                  {"my", "your"},
                                                                                  {"My", "your"},
                                                                                  {"You", "I"},
                                                                                  {"you", "me"},
                                                                                  {"your", "my"},
                                                                                  {"Your", "my"}}};
    Wording words;
    std::istringstream text{std::string(line.substr(0, line.find_first_of(".!")))};
    for (std::string word; text >> word;) {
        for (const auto& [theirs, mine] : kOpposites) {
            if (word != theirs) continue;
            word = mine;
            break;
        }
        words.push_back(word == "are" && words == Wording{"I"} ? "am" : word);
    }
    return words;
}

// What might stand in its place, if it is the verb.
Wording negations_of(const std::string& word) {
    if (word.ends_with("n't")) return {word.substr(0, word.size() - 3)};
    if (word == "has") return {"does not have"};
    if (!word.ends_with('s')) return {word + " not", "do not " + word};
    return {word + " not", "does not " + word.substr(0, word.size() - 1)};
}

}  // namespace

std::string denial_of(std::string_view line, const tools::Speaker& speaker, stage::Index hearer) {
    if (line.ends_with('?')) return kRefusal;
    const Wording words = turned_round(line);
    for (size_t verb = 1; verb < words.size(); ++verb) {
        for (const std::string& negation : negations_of(words[verb])) {
            Wording denial = words;
            denial[verb] = negation;
            std::string sentence = fmt::format("{}.", fmt::join(denial, " "));
            const gr_understanding* taken = speaker.understand(hearer, sentence);
            if (taken != nullptr && taken->verdict == GR_VERDICT_UNDERSTOOD &&
                *taken->corrected == 0)
                return sentence;
        }
    }
    return kRefusal;
}

}  // namespace greenroom::rehearsal
