// Random meanings and random sentences, to show that speaking and understanding agree.
#include <gmock/gmock.h>

#include "base/random.h"
#include "engine/parlour.h"

namespace engine_test {
namespace {

// Writes statements about the village, as a script would.
class Gossip {
public:
    explicit Gossip(uint64_t seed) : dice_{seed} {}

    std::string statement() {
        switch (dice_.below(8)) {
            case 0: return pair("and");
            case 1: return pair("or");
            case 2: return "believes(" + person() + ", " + clause() + ")";
            case 3: return person() + " does sell(" + item() + ", " + person() + ")";
            case 4: return "not (" + person() + " does go(" + place() + "))";
            case 5: return "(" + state() + ") at " + any_of({"9:30", "23:59", "0:00"});
            default: return clause();
        }
    }
    std::string question() {
        return any_of({"owner(" + item() + ")", "price(" + item() + ")", "gold(" + person() + ")",
                       "location(" + person() + ")", "owner(?x) == " + person(),
                       "likes(?x, " + person() + ")", "likes(" + person() + ", ?x)", "hungry(?x)"});
    }

private:
    std::string any_of(const Lines& options) {
        return options[dice_.below(static_cast<uint32_t>(options.size()))];
    }
    std::string person() { return any_of({"self", "you", "jack", "greta"}); }
    std::string item() { return any_of({"pick", "hat", "old_axe"}); }
    std::string place() { return any_of({"mill", "town_square"}); }
    std::string number() { return any_of({"0", "1", "2.5", "-3", "1205"}); }
    std::string state() {
        switch (dice_.below(9)) {
            case 0: return "owner(" + item() + ") == " + person();
            case 1: return "price(" + item() + ") == " + number();
            case 2: return "gold(" + person() + ") == " + number();
            case 3: return "location(" + person() + ") == " + place();
            case 4: return "likes(" + person() + ", owner(" + item() + "))";
            case 5: return "colour(" + item() + ") == " + any_of({"red", "green"});
            case 6:
                return "gold(" + person() + ") " + any_of({"<", ">"}) + " " +
                       any_of({number(), "price(hat)", "gold(jack)"});
            case 7: return "price(" + item() + ") " + any_of({"<", ">"}) + " price(pick)";
            default: return "hungry(" + person() + ")";
        }
    }
    std::string pair(const std::string& joiner) {
        const std::string first = clause();
        const std::string second = clause();
        return first == second ? first : "(" + first + ") " + joiner + " (" + second + ")";
    }
    std::string clause() {
        return dice_.below(4) > 0
                   ? state()
                   : any_of({"not hungry(" + person() + ")", "owner(" + item() + ") != " + person(),
                             "gold(" + person() + ") <= " + number()});
    }

    gr::Random dice_;
};

TEST(GeneratedTalk, EverySentenceParsesBackToItsMeaning) {
    constexpr int kMeanings = 400;
    std::string script = R"(
role Tester extends Villager:
    to check(you: Person, act: Goal):
        let wording = put_into_words(act, self, you)
        if wording == []: complain "no words for {act}"
        else:
            let readings = understand(wording[1], self, you)
            if readings == [act]: say "ok"
            else: complain "{act} was said as '{wording[1]}', and taken as {readings}"

    to check_all(you: Person, jack: Person, greta: Person, pick: Item, hat: Item, old_axe: Item, mill: Place, town_square: Place):
)";
    Gossip gossip(1);
    for (int i = 0; i < kMeanings; ++i) {
        script += i % 5 == 0 ? "        check(you, goal hear_question(self, that " +
                                   gossip.question() + "))\n"
                             : "        check(you, goal hear_statement(self, that " +
                                   gossip.statement() + "))\n";
    }
    Parlour parlour = village(script);
    const gr_entity tester = parlour.spawn("Tester", "tester");
    std::vector<gr_value> things;
    for (const char* thing :
         {"magni", "jack", "greta", "pick", "hat", "old_axe", "mill", "town_square"})
        things.push_back(greenroom::entity(parlour[thing]));
    ASSERT_EQ(gr_add_goal(parlour.cast(), tester, parlour.term("check_all", things), 0, 0, GR_NOW),
              GR_OK)
        << parlour.error();
    int passed = 0;
    for (int step = 0; step < 2 * kMeanings; ++step) {
        for (const std::string& line : parlour.step(kMs)) {
            EXPECT_THAT(line, testing::Not(testing::HasSubstr(" error ")));
            if (!line.starts_with("tester start say")) continue;
            gr_report(parlour.cast(), tester, parlour.last_ticket, GR_DONE, nullptr, GR_NOW);
            ++passed;
        }
    }
    EXPECT_EQ(passed, kMeanings);
}

// Each walk takes any suggestion at all, and once it is long, any mark that would end it.
TEST(GeneratedTalk, NoSuggestionIsADeadEndAndEachMeaningCanBeSaidAgain) {
    constexpr int kWalks = 60;
    constexpr int kLongWalk = 6;
    constexpr int kLongestWalk = 25;
    Parlour parlour = village();
    parlour.say("smith", "magni", "Jack sold the hat to Greta.");
    gr::Random dice{2};
    int finished = 0;
    for (int walk = 0; walk < kWalks; ++walk) {
        std::string typed;
        for (int length = 0; length < kLongestWalk && (typed.empty() || typed.ends_with(' '));
             ++length) {
            const Lines texts = parlour.suggest("magni", "smith", typed).texts;
            ASSERT_FALSE(texts.empty()) << typed;
            const auto ending = std::ranges::find_if(
                texts, [](const std::string& text) { return !text.ends_with(' '); });
            typed = length >= kLongWalk && ending != texts.end()
                        ? *ending
                        : texts[dice.below(static_cast<uint32_t>(texts.size()))];
        }
        if (typed.ends_with(' ')) continue;
        const gr_understanding& found = parlour.understand("magni", "smith", typed);
        if (found.verdict == GR_VERDICT_TOO_TANGLED) continue;
        ASSERT_GT(found.reading_count, 0U) << typed;
        const std::string meaning = found.readings[0].meaning;
        const std::string sentence = found.readings[0].sentence;
        if (sentence.empty()) continue;
        ++finished;
        EXPECT_THAT(parlour.meanings("magni", "smith", sentence), testing::Contains(meaning))
            << typed << "\n"
            << sentence;
    }
    EXPECT_GT(finished, kWalks * 8 / 10);
}

}  // namespace
}  // namespace engine_test
