// The words that can come next.
#include <gmock/gmock.h>

#include <sstream>

#include "engine/parlour.h"

namespace engine_test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

TEST(Suggestions, NameOnlyWhatFitsAndHasBeenMet) {
    Parlour parlour = village();
    EXPECT_THAT(parlour.suggest("magni", "smith", "Who owns the ").words,
                ElementsAre("axe", "hat", "new axe", "old axe", "pick"));
    EXPECT_THAT(parlour.suggest("magni", "smith", "Go to the ").words,
                ElementsAre("mill", "town square"));
    parlour.say("smith", "magni", "I own the crown.");
    EXPECT_THAT(parlour.suggest("magni", "smith", "Who owns the ").words, Contains("crown"));
}

TEST(Suggestions, FinishAWordOrANameAndEndTheSentence) {
    Parlour parlour = village();
    EXPECT_THAT(parlour.suggest("magni", "smith", "go to the town s").texts,
                ElementsAre("go to the town square "));
    EXPECT_THAT(parlour.suggest("magni", "smith", "please who don").texts,
                ElementsAre("please who don't "));
    EXPECT_THAT(parlour.suggest("magni", "smith", "Is Jack").texts, Contains("Is Jack's "));
    const Parlour::Suggested whole = parlour.suggest("magni", "smith", "Who owns the pick ");
    EXPECT_TRUE(whole.is_sentence);
    EXPECT_THAT(whole.texts, Contains("Who owns the pick?"));
    EXPECT_THAT(whole.words, Not(Contains(".")));
    for (const char* over : {"Who owns the pick?", "pick the who ", "\xff"})
        EXPECT_THAT(parlour.suggest("magni", "smith", over).words, IsEmpty()) << over;
}

TEST(Suggestions, KeepToTheLimit) {
    Parlour parlour = village();
    const Lines all = parlour.suggest("magni", "smith", "").words;
    const Parlour::Suggested few = parlour.suggest("magni", "smith", "", 3);
    EXPECT_EQ(few.words, Lines(all.begin(), all.begin() + 3));
    EXPECT_TRUE(few.has_more);
    EXPECT_FALSE(parlour.suggest("magni", "smith", "", all.size()).has_more);
    EXPECT_TRUE(parlour.suggest("magni", "smith", "", 0).has_more);
}

TEST(Suggestions, CanSpellOutEveryUsualSentence) {
    Parlour parlour = village();
    for (const char* sentence : {"Who owns the pick ?",
                                 "How much is the hat ?",
                                 "How much gold do I own ?",
                                 "I own 2 gold .",
                                 "Is my gold more than the pick 's price ?",
                                 "Sell the pick to me .",
                                 "Who owned the hat yesterday ?",
                                 "I bought the hat from Jack .",
                                 "Who will own the hat tomorrow ?",
                                 "Greta is at the mill .",
                                 "Was Jack at the mill ?",
                                 "Did you sell the hat to Jack ?",
                                 "Jack thinks that I own an axe .",
                                 "How many axes do you own ?",
                                 "Why is Greta hungry ?",
                                 "When did I buy the hat ?",
                                 "What are you doing ?",
                                 "How do you feel ?",
                                 "Nobody likes Jack or Greta .",
                                 "The hat isn't red ."}) {
        std::istringstream words(sentence);
        std::string typed;
        for (std::string word; words >> word;) {
            const Parlour::Suggested next = parlour.suggest("magni", "smith", typed);
            const size_t position = std::ranges::find(next.words, word) - next.words.begin();
            ASSERT_LT(position, next.words.size()) << "'" << word << "' after '" << typed << "'";
            typed = next.texts[position];
        }
    }
}

}  // namespace
}  // namespace engine_test
