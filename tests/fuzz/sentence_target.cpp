// Any bytes, as a few lines that the player types to a character.
#include <algorithm>
#include <sstream>

#include "engine/parlour.h"
#include "fuzz/targets.h"

namespace fuzz {
namespace {

constexpr int kMostLines = 4;

void type(engine_test::Parlour& village, const std::string& line, bool& was_understood) {
    const uint64_t hash = gr_hash(village.cast());
    const gr_verdict verdict = village.understand("magni", "smith", line).verdict;
    const engine_test::Lines texts = village.suggest("magni", "smith", line, 2).texts;
    for (const std::string& text : texts) {
        const auto further = village.suggest("magni", "smith", text, 1);
        insist(further.is_sentence || !further.words.empty() ||
                   text.size() > GR_MAX_SENTENCE_BYTES / 2,
               "a suggestion leads on", text);
    }
    insist(gr_hash(village.cast()) == hash, "looking at a line changes nothing");
    was_understood = verdict == GR_VERDICT_UNDERSTOOD;
    if (verdict == GR_VERDICT_UNREADABLE || verdict == GR_VERDICT_TOO_LONG) return;
    const engine_test::Lines said = village.say("magni", "smith", line);
    for (const std::string& each : said)
        insist(each.find(" error ") == std::string::npos || each.find(": ") < 6,
               "no script goes wrong", each);
    insist(was_understood || !said.empty(), "whatever is not understood gets a reply", line);
}

}  // namespace

bool run_sentences(std::string_view input) {
    static engine_test::Parlour village = engine_test::village();
    static const std::string kStart = greenroom::save(village.cast());
    insist(gr_load(village.cast(), greenroom::bytes(kStart)) == GR_OK, "a save loads");
    std::istringstream lines{std::string(input)};
    bool was_understood = false;
    std::string line;
    for (int i = 0; i < kMostLines && std::getline(lines, line); ++i)
        type(village, line, was_understood);
    return was_understood;
}

std::vector<std::string> sentence_seeds() {
    return {"Who owns the pick?\nWhy?\nHow do you know?",
            "I own two hundred and six gold\nIs my gold more than the pick's price?",
            "Sell the axe to me, please\nThe old axe\nWhat are you doing?",
            "Jack thinks that Greta isn't at the mill\nWhere does Jack think that Greta is",
            "I bought the hat from Jack yesterday at 9:30\nWhen did I buy it?",
            "Who owned the hat 2 days ago\nIs there anyone at the mill",
            "Jack and Greta are hungry or nobody likes me\nHow many people are hungry?",
            "Tell Jack that every axe is red\nVisit Greta\nAt the town square\nHow do you feel?",
            "whos teh owner of the old axe’s hat\nDon't you own no axe?\nHello, Smith!"};
}

// A word from any seed takes the place of another, or goes beside it.
void mutate_sentences(std::string& input, gr::Random& dice) {
    const std::vector<std::string> seeds = sentence_seeds();
    const auto word_in = [&](const std::string& text) {
        const size_t start =
            text.find_last_of(" \n", dice.below(static_cast<uint32_t>(text.size() + 1))) + 1;
        return std::pair(start, std::min(text.find_first_of(" \n", start), text.size()) - start);
    };
    const std::string& source = seeds[dice.below(static_cast<uint32_t>(seeds.size()))];
    const auto [from, length] = word_in(source);
    const auto [at, replaced] = word_in(input);
    dice.below(2) == 0 ? input.replace(at, replaced, source, from, length)
                       : input.insert(at, source.substr(from, length) + " ");
}

}  // namespace fuzz
