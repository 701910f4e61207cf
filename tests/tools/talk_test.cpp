#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "greenroom/talk.h"
#include "tools/fixtures.h"

namespace greenroom::tools {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using testing::StartsWith;

/// Magni's lines and the commands are typed, and all but the commands are shown.
struct Scene {
    explicit Scene(const std::string& script) {
        const std::string mine = "Magni: ";
        std::istringstream lines(script.substr(script.find_first_not_of('\n')));
        for (std::string line; std::getline(lines, line);) {
            if (line.starts_with(mine)) typed += line.substr(mine.size()) + "\n";
            (line.starts_with('/') ? typed : shown) += line + "\n";
        }
    }

    std::string typed;
    std::string shown;
};

class Talk : public Command {
protected:
    void SetUp() override { output_of("cp -r '" GREENROOM_EXAMPLES "/andi-land' land"); }

    Outcome typing(const std::string& input, const std::string& options = "--to smith") const {
        write("input", input);
        return run("greenroom talk land " + options + " < input");
    }

    void expect_scene(const std::string& script, const std::string& options = "--to smith") const {
        const Scene scene(script);
        const Outcome outcome = typing(scene.typed, options);
        EXPECT_EQ(outcome.out, scene.shown);
        EXPECT_EQ(outcome.err, "");
        EXPECT_EQ(outcome.status, 0);
    }
};

// The exchanges of Magnusson and Doherty's "Logical Agents for Language and Action", in its order.
constexpr const char* kWithSmith = R"(
Magni: Who owns the axe?
Smith: I own the axe.
Magni: How much is the axe?
Smith: The axe is 5 gold.
Magni: How much gold do I own?
Smith: I don't know.
Magni: I own 6 gold.
Smith: I see.
Magni: How much gold do I own?
Smith: You own 6 gold.
Magni: Is my gold more than the axe's price?
Smith: Yes, your gold is more than the axe's price.
)";

// The paper prints no reply to the command.
constexpr const char* kTheSale = R"(Magni: Sell the axe to me.
Smith: I sold the axe to you.
)";
constexpr const char* kNewsOfTheSale = R"(/to jack
Magni: Who owned the axe yesterday?
Jack: Smith owned the axe yesterday.
Magni: Who owns the axe today?
Jack: Smith owns the axe today.
Magni: I bought the axe from Smith.
Jack: I see.
Magni: Who owns the axe today?
Jack: You own the axe today.
Magni: Who will own the axe tomorrow?
Jack: You will own the axe tomorrow.
)";
constexpr const char* kTheErrand = R"(Magni: Go to Smith.
Jack: Where is Smith?
Magni: Smith is at the town square.
Jack: I see.
)";
constexpr const char* kTheLie = R"(Magni: I own the pick.
Jack: I see.
Magni: I own the lumber.
Jack: No!
)";
constexpr const char* kAfterTheLie = R"(Magni: Who owns the lumber?
Jack: I own the lumber.
Magni: Who owns the pick?
Jack: I don't know.
Magni: I own the pick.
Jack: Maybe.
)";

TEST_F(Talk, SmithAnswersLearnsAndReasons) { expect_scene(kWithSmith); }

TEST_F(Talk, JackThinksThatNothingHasChangedUntilHeHearsOfTheSale) {
    expect_scene(std::string("Magni: I own 6 gold.\nSmith: I see.\n") + kTheSale + kNewsOfTheSale);
}

TEST_F(Talk, WhoIsForPeopleAndWhatForThings) {
    expect_scene(R"(
Magni: Who is at the town square?
Smith: I am at the town square.
Magni: What is here?
Smith: The axe is at the town square.
)");
}

TEST_F(Talk, JackAsksTheWay) { expect_scene(kTheErrand, "--to jack"); }

TEST_F(Talk, JackStopsBelievingALiar) {
    expect_scene(std::string(kTheLie) + kAfterTheLie, "--to jack");
}

TEST_F(Talk, TheWholePaperPlaysAsOneTalk) {
    expect_scene(std::string(kWithSmith) + kTheSale + kNewsOfTheSale + kTheErrand + kTheLie +
                 kAfterTheLie);
}

TEST_F(Talk, TheSameSentencesDoForOtherPeopleAndThings) {
    expect_scene(R"(
Magni: Who owns the lumber?
Jack: I own the lumber.
Magni: How much is the lumber?
Jack: The lumber is 2 gold.
Magni: How much gold does Smith own?
Jack: I don't know.
Magni: Smith owns 20 gold.
Jack: I see.
Magni: How much gold does Smith own?
Jack: Smith owns 20 gold.
Magni: Is your gold more than the lumber's price?
Jack: Yes, my gold is more than the lumber's price.
Magni: Is the lumber's price more than Smith's gold?
Jack: No, the lumber's price isn't more than Smith's gold.
Magni: I own 6 gold.
Jack: I see.
Magni: Sell the lumber to me.
Jack: I sold the lumber to you.
/to smith
Magni: Jack owned the lumber yesterday.
Smith: I see.
Magni: Who owns the lumber today?
Smith: Jack owns the lumber today.
Magni: I bought the lumber from Jack.
Smith: I see.
Magni: Who will own the lumber tomorrow?
Smith: You will own the lumber tomorrow.
Magni: Go to Jack.
Smith: Where is Jack?
Magni: Jack is at the forest.
Smith: I see.
)",
                 "--to jack");
    expect_scene(R"(
Magni: I own the lumber.
Smith: I see.
Magni: I own the axe.
Smith: No!
Magni: Who owns the lumber?
Smith: I don't know.
Magni: I own the lumber.
Smith: Maybe.
)");
}

TEST_F(Talk, WaitingLetsACharacterSpeakFirst) {
    const Scene told(std::string("Magni: I own 6 gold.\nSmith: I see.\n") + kTheSale +
                     kNewsOfTheSale);
    EXPECT_EQ(typing(told.typed + "/wait 10s\n").out, told.shown);
    EXPECT_THAT(typing(told.typed + "/wait 10m\n").out, StartsWith(told.shown + "Jack: "));
}

TEST_F(Talk, TakesWhatIsTypedAsPeopleTypeIt) {
    const Outcome outcome = typing("\xef\xbb\xbfwho owns the axe\r\n  WHO owns\tthe pick ?");
    EXPECT_EQ(outcome.out,
              "Magni: who owns the axe\nSmith: I own the axe.\n"
              "Magni:   WHO owns the pick ?\nSmith: I don't know.\n");
}

TEST_F(Talk, ShowsASlipAsItWasTaken) {
    const Outcome outcome = typing("Who onws the axe?");
    EXPECT_EQ(outcome.out, "Magni: Who owns the axe?\nSmith: I own the axe.\n");
    EXPECT_EQ(outcome.err, "(taken as \"Who owns the axe?\")\n");
}

TEST_F(Talk, GetsAReplyToAnyLineAndChangesNoBelief) {
    const std::string bad_byte = "\xef\xbf\xbd";
    std::string megabyte;
    while (megabyte.size() < 1'000'000) megabyte += "I own the axe and ";
    const std::vector<std::pair<std::string, std::string>> typed_and_shown{
        {"", ""},
        {"I own the \xff axe\xc3", "I own the " + bad_byte + " axe" + bad_byte},
        {std::string("I own the axe\0\x1b[2J", 18), "I own the axe" + bad_byte + bad_byte + "[2J"},
        {megabyte, megabyte.substr(0, 60) + "..."},
        {"I own the zeppelin.", "I own the zeppelin."},
        {"axe the own I", "axe the own I"}};
    for (const auto& [typed, shown] : typed_and_shown) {
        const Outcome outcome = typing(typed + "\nWho owns the axe?\n");
        const std::string echo = "Magni: " + shown + "\n";
        ASSERT_THAT(outcome.out, StartsWith(echo));
        EXPECT_THAT(
            outcome.out.substr(echo.size()),
            MatchesRegex("Smith: [^\n]+\nMagni: Who owns the axe.\nSmith: I own the axe.\n"));
        EXPECT_THAT(outcome.out, Not(HasSubstr("I see.")));
        EXPECT_EQ(outcome.err, "");
        EXPECT_EQ(outcome.status, 0);
    }
}

TEST_F(Talk, TakesALineOfTheLongestLengthAndNoLonger) {
    std::string longest = "Who owns the axe?";
    longest.resize(GR_MAX_SENTENCE_BYTES, ' ');
    EXPECT_THAT(typing(longest + "\r\n").out, EndsWith("\nSmith: I own the axe.\n"));
    EXPECT_THAT(typing(longest + " \n").out, HasSubstr("...\nSmith: That is too much"));
}

TEST_F(Talk, ListsTheWordsThatCanFollow) {
    const Outcome outcome = typing("/words Who owns the \n");
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("  axe"), Not(HasSubstr("owns"))));
    EXPECT_THAT(typing("/words Who owns the ax").err, StartsWith("  axe"));
    EXPECT_EQ(typing("/words Who owns the axe?").err, "(that is a whole sentence)\n");
    EXPECT_EQ(typing("/words owns owns ").err, "(no word can follow that)\n");
}

TEST_F(Talk, ListingWordsChangesNothing) {
    typing("Who owns the axe?\n", "--save plain");
    typing("/words I \nWho owns the axe?\n/words Is it \n", "--save listed");
    ASSERT_FALSE(read("plain").empty());
    EXPECT_TRUE(read("plain") == read("listed"));
}

TEST_F(Talk, TabFinishesAWordAtATerminalOrListsSeveral) {
    const std::string screen =
        output_of(kAwait +
                  "mkfifo keys; python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "
                  "greenroom talk land < keys > screen & exec 3> keys; await '> ' screen; "
                  "printf 'Who owns the \\t' >&3; await lumber screen; printf 'ax\\t?\\n' >&3; "
                  "await 'Smith: ' screen; printf '/quit\\n' >&3; wait $!; cat screen");
    EXPECT_THAT(screen, AllOf(HasSubstr("You are Magni, speaking to Smith."),
                              HasSubstr("  axe  lumber  pick"), HasSubstr("Smith: I own the axe."),
                              Not(HasSubstr("taken as")), Not(HasSubstr("Magni: "))));
}

TEST_F(Talk, GoesOnAfterAMistakenCommandAndStopsAtQuit) {
    const Outcome outcome = typing(
        "/wiat 1s\n/wait soon\n/to\n/to jakc\n/to axe\n/to magni\n/help\nWho owns the axe?\n/quit\n"
        "How much is the axe?\n");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "Magni: Who owns the axe?\nSmith: I own the axe.\n");
    for (const char* complaint :
         {"no command '/wiat'; did you mean '/wait'?", "'soon' is not a time", "to whom?",
          "nobody is called 'jakc'; did you mean 'jack'?", "'axe' does not talk", "you are 'magni'",
          "/words TEXT"}) {
        EXPECT_THAT(outcome.err, HasSubstr(complaint));
    }
}

TEST_F(Talk, PlaysAnyoneAndSpeaksToTheNearestUnlessTold) {
    expect_scene("Magni: Who owns the axe?\nSmith: I own the axe.", "");
    expect_scene("Magni: Who owns the pick?\nJack: I don't know.", "--to JACK");
    EXPECT_EQ(typing("Who owns the axe?", "--as smith --to jack").out,
              "Smith: Who owns the axe?\nJack: You own the axe.\n");
}

TEST_F(Talk, RefusesWhatCannotBeTalkedTo) {
    const auto complaint = [this](const std::string& words, int status) {
        return complaint_of("greenroom talk " + words + " < /dev/null", status);
    };
    EXPECT_THAT(complaint("land --to smyth", 2), HasSubstr("did you mean 'smith'?"));
    EXPECT_THAT(complaint("land --as nemo", 2), HasSubstr("nobody is called 'nemo'"));
    EXPECT_THAT(complaint("land --save a --record a", 2), HasSubstr("different files"));
    EXPECT_THAT(complaint("land --load nothing", 1), HasSubstr("nothing"));
    output_of("greenroom new pond");
    EXPECT_THAT(complaint("pond", 1), HasSubstr("add 'use std.talk'"));
}

TEST_F(Talk, CarriesOnFromASave) {
    expect_scene("Magni: I own 6 gold.\nSmith: I see.", "--to smith --save day");
    expect_scene("Magni: How much gold do I own?\nSmith: You own 6 gold.", "--to smith --load day");
}

TEST_F(Talk, SavesWhenItIsInterruptedWhileWaitingForALine) {
    output_of(kAwait +
              "mkfifo in; greenroom talk land --to smith --save day < in > out & "
              "exec 3> in; echo 'I own 6 gold.' >&3; await 'I see' out; kill $!; wait $!");
    expect_scene("Magni: How much gold do I own?\nSmith: You own 6 gold.", "--to smith --load day");
}

TEST_F(Talk, AnswersAQuestionAboutWhoToldWhom) {
    expect_scene("Magni: Did something tell someone that Magni wasn't an axe?\nJack: I don't know.",
                 "--to jack");
}

TEST_F(Talk, KeepsARecordingThatReplays) {
    EXPECT_EQ(typing(Scene(kWithSmith).typed, "--to smith --seed 7 --record day").status, 0);
    const Outcome replay = run("greenroom replay day");
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_THAT(replay.out, AllOf(HasSubstr("I own 6 gold."), HasSubstr("You own 6 gold."),
                                  Not(HasSubstr("address")), Not(HasSubstr("listen("))));
}

TEST_F(Talk, InARunSayGoesToTheNearestOrToWhoeverIsNamed) {
    write("input", "say Who owns the axe?\nwait 8s\nsay to jack Who owns the pick?\nquit\n");
    const std::string told = output_of("greenroom run land --as magni < input");
    EXPECT_THAT(told, HasSubstr("I own the axe."));
    EXPECT_THAT(told, HasSubstr("jack is too far away to hear; try 'go jack'"));
}

}  // namespace
}  // namespace greenroom::tools
