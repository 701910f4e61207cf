#include "suites/stories.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <initializer_list>

namespace bench::suites {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::ThrowsMessage;

using Story = std::initializer_list<std::string>;

std::string numbered(Story story) {
    std::string text;
    int number = 0;
    for (const std::string& line : story) text += std::to_string(++number) + " " + line + "\n";
    return text;
}

std::string answers_to(const char* suite, const std::string& text) {
    const Answers answers = answer_stories(suite, {"s.txt", text});
    EXPECT_THAT(answers.complaints, IsEmpty());
    return answers.text;
}

std::string babi(Story story) { return answers_to("babi", numbered(story)); }

TEST(BenchBabi, FollowsPeopleAndWhatTheyCarry) {
    EXPECT_EQ(babi({"Ulf picked up the lamp there.", "Ulf travelled to the mill.",
                    "Ulf grabbed the rope.", "What is Ulf carrying?", "Ulf went back to the forge.",
                    "Ulf put down the lamp.", "Ulf journeyed to the quay.", "Where is the lamp?",
                    "Where is the rope?", "Where was the rope before the quay?",
                    "How many objects is Ulf carrying?", "Ulf discarded the rope there.",
                    "What is Ulf carrying?"}),
              "lamp,rope\nforge\nquay\nforge\none\nnothing\n");
}

TEST(BenchBabi, AnswersFromTheLatestDeed) {
    EXPECT_EQ(
        babi({"Ulf gave the lamp to Ida.", "Ida passed the lamp to Bo.",
              "Ulf handed the rope to Ida.", "What did Ulf give to Ida?", "Who gave the lamp?",
              "Who received the lamp?", "Who did Ulf give the lamp to?"}),
        "rope\nIda\nBo\nIda\n");
}

TEST(BenchBabi, ResolvesPronouns) {
    EXPECT_EQ(babi({"Ulf and Ida went to the mill.", "After that they moved to the forge.",
                    "Bo went to the mill.", "Then he went to the quay.", "Where is Ida?",
                    "Where is Bo?"}),
              "forge\nquay\n");
}

TEST(BenchBabi, LetsAVagueStatementReplaceWhatCameBefore) {
    EXPECT_EQ(babi({"Ida is in the mill.", "Ida is either in the mill or the forge.",
                    "Is Ida in the mill?", "Is Ida in the quay?",
                    "Ida is either in the forge or the quay.", "Is Ida in the forge?",
                    "Ida went to the quay.", "Is Ida in the quay?", "Ida is no longer in the quay.",
                    "Is Ida in the quay?"}),
              "maybe\nno\nmaybe\nyes\nno\n");
}

TEST(BenchBabi, PutsTheDayInOrder) {
    EXPECT_EQ(babi({"This evening Bo went to the quay.", "Bo went to the mill yesterday.",
                    "Bo moved to the forge this morning.", "Where was Bo before the quay?",
                    "Where was Bo before the forge?"}),
              "forge\nmill\n");
}

TEST(BenchBabi, DeducesAndGeneralises) {
    EXPECT_EQ(babi({"Frogs are afraid of swans.", "Pip is a frog.", "What is pip afraid of?",
                    "Pip is yellow.", "Rex is a lion.", "Rex is white.", "Dot is a frog.",
                    "What color is Dot?"}),
              "swan\nyellow\n");
}

TEST(BenchBabi, ComparesPositionsAndSizes) {
    EXPECT_EQ(
        babi({"The tin star is above the tin moon.", "The comet is to the left of the tin moon.",
              "Is the comet below the tin star?", "Is the tin star to the left of the comet?",
              "Is the comet above the tin moon?"}),
        "yes\nno\nno\n");
    EXPECT_EQ(babi({"The bag of nails fits inside the bag.", "The cart is bigger than the bag.",
                    "Does the bag of nails fit in the cart?",
                    "Is the bag of nails bigger than the cart?"}),
              "yes\nno\n");
}

TEST(BenchBabi, FindsTheWay) {
    EXPECT_EQ(babi({"The mill is north of the forge.", "The forge is west of the quay.",
                    "The inn is south of the quay.", "What is east of the forge?",
                    "What is the forge south of?", "How do you go from the mill to the inn?"}),
              "quay\nmill\ns,e,s\n");
}

TEST(BenchBabi, KnowsWhatPeopleWant) {
    EXPECT_EQ(babi({"Ida is thirsty.", "Where will ida go?", "Ida went to the inn.",
                    "Where is Ida?", "Ida took the jug.", "Why did ida get the jug?"}),
              "kitchen\ninn\nthirsty\n");
}

TEST(BenchTomi, KeepsTrackOfWhoSawWhat) {
    const Story story{"Bo entered the boat_house.",
                      "Ulf entered the barn.",
                      "Ida entered the barn.",
                      "The key is in the old_oak_chest.",
                      "Bo hates the barn",
                      "Ida exited the barn.",
                      "Ulf moved the key to the sack.",
                      "Where was the key at the beginning?",
                      "Where is the key really?",
                      "Where will Ida look for the key?",
                      "Where does Ulf think that Ida searches for the key?",
                      "Where will Bo look for the key?",
                      "Ulf exited the barn.",
                      "Ida entered the barn.",
                      "Where will Ida look for the key?",
                      "Where does Ulf think that Ida searches for the key?"};
    EXPECT_EQ(answers_to("tomi", numbered(story)),
              "old_oak_chest\nsack\nold_oak_chest\nold_oak_chest\nunknown\nsack\nold_oak_chest\n");
}

TEST(BenchStories, SaysUnknownWhenTheStoryDoesNotTell) {
    EXPECT_EQ(babi({"Bo went to the mill.", "Where was Bo before the mill?", "What color is Bo?",
                    "Why did Bo go to the mill?", "How do you go from the mill to the inn?"}),
              "unknown\nunknown\nunknown\nunknown\n");
}

TEST(BenchStories, TakesNoNameForASlipOfAnother) {
    EXPECT_EQ(babi({"Hilda went to the mill.", "Tilda went to the hill.", "Where is Hilda?",
                    "Where is Tilda?"}),
              "mill\nhill\n");
}

TEST(BenchStories, ForgetsEachStoryAndIgnoresTheExpectedAnswer) {
    EXPECT_EQ(answers_to("babi",
                         "1 Bo went to the mill.\r\n2 Where is Bo? \tforge\t1\r\n\r\n"
                         "1 Ida went to the forge.\r\n2 Where is Bo? mill"),
              "mill\nunknown\n");
}

TEST(BenchStories, NamesEachLineThatIsNotUnderstoodAndGoesOn) {
    const Answers answers =
        answer_stories("babi", {"s.txt", numbered({"Bo went to the mill.", "Bo yawned.",
                                                   "Whither Bo?", "Bo \xff?", "Where is Bo?"})});
    EXPECT_EQ(answers.text, "unknown\nunknown\nmill\n");
    EXPECT_THAT(answers.complaints, ElementsAre("s.txt:2: 'Bo yawned.' is not understood",
                                                "s.txt:3: 'Whither Bo?' is not understood",
                                                testing::StartsWith("s.txt:4: ")));
}

TEST(BenchStories, RefusesWhatIsNoFileOfStories) {
    const auto refusal = [](const char* message) {
        return ThrowsMessage<std::runtime_error>(testing::StrEq(message));
    };
    EXPECT_THAT([] { answers_to("babi", "1 Bo went to the mill.\nWhere is Bo?"); },
                refusal("s.txt:2: a line must be a number, a space and a sentence"));
    EXPECT_THAT([] { answers_to("tomi", "2 Bo entered the barn."); },
                refusal("s.txt:1: a story must start at number 1"));
    EXPECT_THAT([] { answers_to("babi", "\n"); }, refusal("s.txt:1: there is no story here"));
    EXPECT_THAT([] { answers_to("aesop", "1 Hello."); },
                refusal("there is no suite called 'aesop'"));
}

}  // namespace
}  // namespace bench::suites
