// Conversations in English, as a player has them.
#include <gmock/gmock.h>

#include <sstream>

#include "engine/parlour.h"

namespace engine_test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each line is what Magni says, then " -> ", and then all that the hearer says back.
void expect_talk(Parlour& parlour, const std::string& to, const std::string& script) {
    std::istringstream lines(script);
    for (std::string line; std::getline(lines >> std::ws, line);) {
        const size_t arrow = line.find(" ->");
        std::string replies;
        for (const std::string& said : parlour.say("magni", to, line.substr(0, arrow)))
            replies += " " + (said.starts_with(to + ": ") ? said.substr(to.size() + 2) : said);
        EXPECT_EQ(replies, line.substr(arrow + 3)) << line.substr(0, arrow);
    }
}

void expect_talk(const std::string& script, const std::string& more = "") {
    Parlour parlour = village(more);
    expect_talk(parlour, "smith", script);
}

TEST(Conversation, AnswersEveryKindOfQuestion) {
    expect_talk(R"(
        Who owns the pick? -> I own the pick.
        Whose is the pick? -> I own the pick.
        Who is the owner of the pick? -> I own the pick.
        What do you own? -> I own the pick.
        What's the hat's price? -> The hat is 2 gold.
        How expensive is the hat? -> The hat is 2 gold.
        Is the pick more expensive than the hat? -> Yes, the pick is more expensive than the hat.
        Which is more expensive, the hat or the pick? -> The pick is more expensive than the hat.
        Do you own the hat or the pick? -> I own the pick.
        Is the pick mine? -> No, you don't own the pick.
        Don't you own the pick? -> Yes, I own the pick.
        Was the pick 5 gold? -> Yes, the pick was 5 gold.
        Is the hat an axe? -> No, the hat isn't an axe.
        Tell me who owns the pick. -> I own the pick.
        Where is Greta? -> I don't know.
        Who are you? -> I am Smith.
    )");
}

TEST(Conversation, LearnsListsCountsAndChoices) {
    expect_talk(R"(
        I own the old axe, the new axe and the hat. -> I see.
        What do I own? -> You own the old axe, the new axe and the hat.
        How many axes do I own? -> You own 2 axes.
        Jack and Greta are at the mill. -> I see.
        Where are they? -> Jack and Greta are at the mill.
        How many people are at the mill? -> 2 people are at the mill.
        Jack likes Greta or Greta likes Jack. -> I see.
        Jack doesn't like Greta. -> I see.
        Does Greta like Jack? -> Yes, Greta likes Jack.
        Why? -> Because Jack doesn't like Greta.
        Every axe is 7 gold. -> I see.
        How much is the old axe? -> The old axe is 7 gold.
        How much is the crown? -> I don't know.
        Jack and Greta aren't hungry. -> I see.
        Is Greta hungry? -> No, Greta isn't hungry.
        Are Jack and Greta hungry? -> No, it isn't true that both Jack is hungry and Greta is hungry.
        The hat is red. -> I see.
        Is it green? -> No, the hat isn't green.
    )");
}

TEST(Conversation, KeepsTimesAndOtherMindsApart) {
    expect_talk(R"(
        I bought the hat from Jack yesterday. -> I see.
        Did I buy the hat yesterday? -> Yes, you bought the hat sometime yesterday.
        Who will own it tomorrow? -> You will own the hat tomorrow.
        Greta was at the mill 2 hours ago. -> I see.
        Where was she three hours ago? -> I don't know.
        Jack thinks that Greta is at the town square. -> I see.
        Where does Jack think that Greta is? -> Jack thinks that Greta is at the town square.
        Where is Greta? -> Greta is at the mill.
    )");
}

TEST(Conversation, TakesLinesAsPeopleTypeThem) {
    Parlour parlour = village();
    for (const char* line :
         {"who owns the pick", "  WHO   OWNS the Pick ??", "Who owns the pick, please?",
          "who ownz teh pick", "Who’s the pick’s owner?", "whos the picks owner",
          "Smith, who owns 'the pick'?", "well, who owns pick"})
        EXPECT_THAT(parlour.meanings("magni", "smith", line),
                    ElementsAre("hear_question(magni, owner(pick))"))
            << line;
    for (const char* line : {"I own 1,205 gold", "i own one thousand two hundred and five gold",
                             "I own twelve hundred five gold!"})
        EXPECT_THAT(parlour.meanings("magni", "smith", line),
                    ElementsAre("hear_statement(magni, gold(magni) == 1205)"))
            << line;
    EXPECT_THAT(parlour.meanings("magni", "smith", "You own the old_axe?"),
                ElementsAre("hear_whether(magni, owner(old_axe) == smith)"));

    const gr_understanding& mended = parlour.understand("magni", "smith", "Who ownz the pikc?");
    EXPECT_STREQ(mended.corrected, "Who owns the pick?");
    EXPECT_STREQ(mended.word, "ownz");
}

TEST(Conversation, SomeoneAndNobodyReachNoFurtherThanTheirClause) {
    Parlour parlour = village();
    EXPECT_THAT(parlour.meanings("magni", "smith", "Nobody owns the hat"),
                ElementsAre("hear_statement(magni, not some ?x (owner(hat) == ?x))"));
    EXPECT_THAT(parlour.meanings("magni", "smith", "Yesterday Jack thought that nobody likes me"),
                ElementsAre(testing::HasSubstr("believes(jack, not some ?x (likes(?x, magni)))")));
}

TEST(Conversation, AFillerMayAlsoBeAName) {
    Parlour parlour = village();
    parlour.spawn("Place", "well");
    EXPECT_THAT(parlour.meanings("magni", "smith", "Well, go to the well, please"),
                ElementsAre("hear_command(magni, smith does go(well))"));
}

TEST(Conversation, AsksInsteadOfGuessing) {
    expect_talk(R"(
        I own the axe. -> Do you mean the old axe or the new axe?
        The new axe. -> I see.
        Who owns the axe? -> You own the new axe.
        Is the pick more expensive than the hat? -> Yes, the pick is more expensive than the hat.
        Who owns it? -> Do you mean the pick or the hat?
        The first. -> I own the pick.
        I bought the hat. -> Who sold the hat to you?
        From Jack. -> I see.
        Jack thinks that I am hungry and Greta is hungry. -> Do you mean "Both Jack thinks that I am hungry and Greta is hungry." or "Jack thinks that Greta and I are hungry."?
        Who owns the pickle? -> I don't know the word "pickle". Did you mean "pick"?
        Who owns the dragon? -> I don't know the word "dragon".
        Who the pick owns? -> I don't understand. You lost me at "the".
        Who owns the -> I don't understand.
    )");
}

TEST(Conversation, ObeysAsksAndAccountsForItself) {
    expect_talk(R"(
        Sell the pick. -> Who shall I sell the pick to?
        To me. -> How much gold do you own?
        Why? -> Because you asked me to sell the pick to you.
        Six. -> I see. I sold the pick to you.
        Why do I own the pick? -> Because I sold it to you.
        What are you doing? -> Nothing much.
        Could you go to the mill? ->
        What are you doing? -> Very well. I am going to the mill.
        Why? -> Because you asked me to go to the mill.
        Stop. -> I see.
        Greta owns 200 gold. -> I see.
        Why is Greta wealthy? -> Because Greta owns 200 gold.
        How do you know? -> You told me.
    )");
}

TEST(Conversation, TakesAWishToBuyAsARequest) {
    for (const std::string line : {"I'll buy the pick.", "Can I buy the pick?",
                                   "I'd like to buy the pick.", "I want to buy the pick from you."})
        expect_talk("I own 6 gold. -> I see.\n" + line + " -> I sold the pick to you.\n" +
                    "Why did you sell the pick? -> Because you asked me to sell the pick to you.");
}

TEST(Conversation, DoesTwoThingsInTurn) {
    Parlour parlour = village();
    expect_talk(parlour, "smith", R"(
        I own 6 gold. -> I see.
        Go to the mill and then sell me the pick. ->
    )");
    EXPECT_THAT(parlour.wait(30 * GR_SECOND),
                ElementsAre("smith: Very well.", "smith: I went to the mill.",
                            "smith: I sold the pick to you."));
    expect_talk(parlour, "smith", "Is there anyone at the mill? -> Yes, someone is at the mill.");
}

TEST(Conversation, GetsBoundsTheRightWayRound) {
    expect_talk(R"(
        Is the pick at least 5 gold? -> Yes, the pick is at least 5 gold.
        Is the pick at least 6 gold? -> No, the pick is less than 6 gold.
        Is the pick at most 4 gold? -> No, the pick is more than 4 gold.
        Is the pick 4 gold or 5 gold? -> The pick is 5 gold.
        Isn't the pick less than 6 gold? -> Yes, the pick is less than 6 gold.
    )");
}

TEST(Conversation, KnowsItsOwnDeedsAndAffairs) {
    Parlour parlour = village();
    parlour.give("smith", "location", {"smith"}, "mill");
    expect_talk(parlour, "smith", R"(
        Did you sell the pick? -> No, I didn't sell the pick.
        Are you going to the mill? -> No, I am not going to the mill.
        Will you own the pick? -> Yes, I will own the pick.
        You are at the town square. -> No!
        Jack is here. -> I see.
        Who is at the mill? -> Jack and I are at the mill.
        Nobody owns the crown. -> Maybe.
        I will sell the crown to Jack. -> I see.
        Is my pick 5 gold? -> I don't understand. You lost me at "5".
        I owe the pick. -> Do you mean "I own the pick."?
        No. -> I see.
        I bought the hat from you. -> No!
        I own the crown. -> Maybe.
    )");
}

TEST(Conversation, GivesABareValueThatItHasNoSentenceFor) {
    expect_talk("How keen is the pick? -> 7.", R"(    adjective keen means edge(?what)
fact edge(what: Item) -> Number
rule edge(?what) = 7 if price(?what) > 3
)");
}

TEST(Conversation, SaysWhyItWillNot) {
    expect_talk(R"(
        I own 1 gold. -> I see.
        Sell me the pick. -> I can't.
        Why not? -> Because your gold is less than its price.
        I own the pick. -> No!
        Why? -> Because I own it.
        Go to the mill. -> I won't.
        Why? -> Because I don't trust you.
    )");
}

TEST(Conversation, SaysHowItFeels) {
    expect_talk(R"(
        How do you feel? -> I feel fine.
        You are an oaf. -> How dare you!
        How do you feel? -> I feel angry with you.
        Why? -> Because of "an insult".
    )",
                R"(
    sentence "you are an oaf." means hear_insult(self)

to hear_insult(by: Entity):
    raise treated(by, self, -0.8, "an insult")
    say "How dare you!"
)");
}

TEST(Conversation, UsesPronounsOnlyWhereTheyAreClear) {
    Parlour parlour = village();
    parlour.give("smith", "uses_pronouns", {});
    parlour.give("smith", "goes_by_she", {"greta"});
    parlour.give("smith", "hungry", {"greta"});
    parlour.give("smith", "hungry", {"jack"});
    expect_talk(parlour, "smith", R"(
        Who owns the pick? -> I own it.
        Is the pick more expensive than the hat? -> Yes, the pick is more expensive than the hat.
        Is Greta hungry? -> Yes, she is hungry.
        Is Jack hungry? -> Yes, Jack is hungry.
        Is he hungry? -> Yes, Jack is hungry.
    )");
}

TEST(Conversation, IsOverheardAndGoesOnBetweenCharacters) {
    Parlour parlour = village();
    EXPECT_THAT(parlour.say("magni", "", "Greta is hungry."), IsEmpty());
    expect_talk(parlour, "smith", "Who owns the pick? -> I own the pick.");
    expect_talk(parlour, "jack", R"(
        Is Greta hungry? -> Yes, Greta is hungry.
        Who owns the pick? -> Smith owns the pick.
        How do you know? -> Smith told me.
    )");
    EXPECT_THAT(parlour.say("magni", "smith", "Tell Jack that the hat is 2 gold."),
                testing::UnorderedElementsAre("smith: The hat is 2 gold.", "jack: I see.",
                                              "smith: I told Jack that the hat is 2 gold."));
}

TEST(Conversation, BadLinesGetAPlainReplyAndTeachNothing) {
    Parlour parlour = village();
    const auto count = [&](const char* fact) {
        size_t rows = 0;
        EXPECT_EQ(gr_count_facts(parlour.cast(), parlour["smith"], parlour.name(fact), &rows),
                  GR_OK);
        return rows;
    };
    std::string tangle = "Jack is hungry";
    for (int i = 0; i < 11; ++i) tangle = "Jack thinks " + tangle + " and Greta is hungry";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "I didn't catch that."},
        {" ?! ", "I didn't catch that."},
        {"I own \xef\xbf\xbd gold", "I can't make that out."},
        {std::string(GR_MAX_SENTENCE_BYTES + 1, 'a'), "That is too much to take in at once."},
        {tangle, "That could mean too many things."}};
    for (const auto& [line, reply] : cases)
        EXPECT_THAT(parlour.say("magni", "smith", line), ElementsAre("smith: " + reply)) << line;
    EXPECT_EQ(count("hungry") + count("gold") + count("reported") + count("conversation"), 2U)
        << "only his replies are noted";

    EXPECT_EQ(parlour.understand("magni", "smith", "I own \xff gold").verdict,
              GR_VERDICT_UNREADABLE);
    EXPECT_EQ(parlour.understand("magni", "smith", std::string("a\0b", 3)).verdict,
              GR_VERDICT_UNREADABLE);
    EXPECT_EQ(parlour.understand("magni", "smith", std::string(1 << 20, 'a')).verdict,
              GR_VERDICT_TOO_LONG);
    const std::string longest = "Who owns the pick" + std::string(GR_MAX_SENTENCE_BYTES - 17, ' ');
    EXPECT_EQ(parlour.understand("magni", "smith", longest).verdict, GR_VERDICT_UNDERSTOOD);
    EXPECT_EQ(parlour.understand("magni", "smith", longest + " ").verdict, GR_VERDICT_TOO_LONG);
}

TEST(Conversation, CarriesOnAfterASaveAndAnEdit) {
    Parlour parlour = village();
    expect_talk(parlour, "smith", "I own the axe. -> Do you mean the old axe or the new axe?");
    const std::string save = greenroom::save(parlour.cast());
    Parlour later = village();
    ASSERT_EQ(gr_load(later.cast(), greenroom::bytes(save)), GR_OK) << later.error();
    later.reload(
        kVillage +
        std::string(R"(    also verb possess: "{who} possess {what}" means owner(what) == who)"));
    later.wait(GR_SECOND);
    expect_talk(later, "smith", R"(
        The old axe. -> I see.
        Who possesses it? -> You own the old axe.
    )");
}

TEST(Conversation, TheCallsRefuseWhatTheyCannotUse) {
    Parlour parlour = village();
    const gr_understanding* found = nullptr;
    const gr_suggestions* offered = nullptr;
    gr_dialogue dialogue{sizeof dialogue, parlour["greta"], parlour["smith"]};
    const auto status = [&] {
        return gr_understand(parlour.cast(), &dialogue, greenroom::bytes("I own it"), &found);
    };
    EXPECT_EQ(status(), GR_BAD_ARGUMENT) << "she has no mind";
    dialogue.mind = parlour["smith"];
    EXPECT_EQ(status(), GR_OK);
    EXPECT_EQ(gr_understand(parlour.cast(), nullptr, {}, &found), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_suggest(parlour.cast(), &dialogue, {nullptr, 1}, 1, &offered), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_suggest(parlour.cast(), &dialogue, {}, 1, nullptr), GR_BAD_ARGUMENT);
    dialogue.hearer.bits += 1ULL << 30;
    EXPECT_EQ(status(), GR_STALE_ID);
    dialogue.size = 0;
    EXPECT_EQ(status(), GR_BAD_ARGUMENT);

    Play mute("role Mute:\n    var n = 0\n");
    dialogue = {sizeof dialogue, mute.spawn("Mute", "ann")};
    EXPECT_EQ(gr_understand(mute.cast(), &dialogue, {}, &found), GR_UNKNOWN_NAME);
    EXPECT_THAT(mute.error(), testing::HasSubstr("use std.english"));
}

}  // namespace
}  // namespace engine_test
