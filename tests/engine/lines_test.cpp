#include "greenroom/lines.h"

#include <gmock/gmock.h>

#include <random>

#include "engine/play.h"

namespace engine_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

greenroom::Program program_of(const std::string& script) {
    greenroom::Compiled compiled = compile(script);
    EXPECT_EQ(rendered(compiled), "");
    return std::move(compiled.program);
}

/// Such as "a: Hello. (Ann Bo)", with a mark for one that is inserted or joined.
Lines lines_in(const gr_program* program) {
    Lines all;
    for (size_t i = 0; const gr_line* line = gr_line_at(program, i); ++i) {
        std::string text =
            std::string(line->id) + std::array{": ", "< ", "+ "}[line->kind] + line->text + " (";
        for (const char* speaker : std::span(line->speakers, line->speaker_count))
            text += (text.ends_with('(') ? "" : " ") + std::string(speaker);
        all.push_back(text + ")");
    }
    return all;
}

TEST(Lines, AreFollowedThroughNamesListsAndCalls) {
    const auto program = program_of(R"(action animate(what: Text)
event rumour(words: Text)
const kCurses = ["Drat.", "Bother."]
to bark(words: Text): say words
role Ann(motto = "Onward."):
    whenever rumour(?words): say ?words
    to live():
        animate("wave")
        bark(pick(kCurses))
        let reply = if chance(0.5) then "Yes." @yes else "No."
        say "{reply}"
        say motto
        raise rumour("Psst.")
        say "A {if chance(0.5) then "big" else "small"} \{one\}."
        say "Half" + motto
        animate("Shown by the game" @sign)
role Bo extends Ann:
    var unsaid = "Never."
)");
    EXPECT_THAT(lines_in(program.get()),
                ElementsAre(": Drat. (Ann Bo)", ": Bother. (Ann Bo)", ": Onward. (Ann Bo)",
                            "yes: Yes. (Ann Bo)", ": No. (Ann Bo)", ": Psst. (Ann Bo)",
                            ": A {value} {{one}}. (Ann Bo)", "< big (Ann Bo)", "< small (Ann Bo)",
                            "+ Half (Ann Bo)", "sign: Shown by the game (Ann Bo)"));
}

TEST(Lines, OfASceneHaveSpeakersCuesAndDirections) {
    const auto program = program_of(R"(use std.drama
action bow()
role Host extends Actor:
    var ready = true
scene welcome(host: Host, guest: Entity):
    host: "Come in." @a with bow()  # warmly
    guest chooses:
        "Thanks." @b
        "No." @c
)");
    EXPECT_THAT(lines_in(program.get()),
                ElementsAre("a: Come in. (Host)", "b: Thanks. (guest)", "c: No. (guest)"));
    EXPECT_STREQ(gr_line_at(program.get(), 0)->direction, "with bow(); warmly");
    EXPECT_STREQ(gr_line_at(program.get(), 2)->cue, "Come in.");
}

constexpr const char* kHaggle = R"(use std.drama
role Host extends Actor
scene haggle(host: Host, guest: Entity):
    host: "Five."
    whenever did(guest, "yawn"): host: "Wake up."
    guest chooses within 5s:
        "Done.": host: "Good."
        "Too dear!": host: "Four."
        else: host: "Well?"
    host: "Next."
)";

TEST(Lines, AreCuedOnlyByWhatIsSureToComeBefore) {
    const auto program = program_of(kHaggle);
    Lines cues;
    for (size_t i = 0; const gr_line* line = gr_line_at(program.get(), i); ++i)
        cues.push_back(std::string(line->cue) + ">" + line->text);
    EXPECT_THAT(cues, ElementsAre(">Five.", ">Wake up.", "Five.>Done.", "Done.>Good.",
                                  "Five.>Too dear!", "Too dear!>Four.", "Five.>Well?", ">Next."));
}

TEST(Lines, ThatNoChoiceOffersCannotHaveBeenChosen) {
    const auto report = [](const std::string& words) {
        return rendered(
            compile(kHaggle + ("    if chose(guest, \"" + words + "\"): host: \"Hm.\"")));
    };
    EXPECT_EQ(report("Too dear!"), "");
    EXPECT_THAT(report("Too dear"), HasSubstr("did you mean 'Too dear!'?"));
}

TEST(Lines, CannotShareAnIdUnlessTheyReadTheSame) {
    EXPECT_EQ(
        rendered(compile("role A:\n    to f():\n        say \"x\" @a\n        say \"x\" @a\n")),
        "");
    EXPECT_THAT(
        rendered(compile("role A:\n    to f():\n        say \"x\" @a\n        say \"y\" @a\n")),
        HasSubstr("the id 'a' is that of another line, at main.role:3"));
}

TEST(Lines, GivingThemIdsDisturbsNoRunningCharacter) {
    Play play("role A:\n    goal f()\n    to f():\n        wait 1s\n        say \"x\"\n");
    play.spawn("A", "ann");
    play.step();
    const uint64_t before = gr_hash(play.cast());
    play.reload("role A:\n    goal f()\n    to f():\n        wait 1s\n        say \"x\" @a\n");
    play.step();
    EXPECT_THAT(play.changes(), testing::IsEmpty());
    EXPECT_EQ(gr_hash(play.cast()), before);
}

constexpr const char* kShop = R"(kind Thing
role Shop(ware: Thing, stock = 0):
    to one(): say "Right." @agree
    to two(): say "Right." @turn
    to three(): say "I have {stock} of {ware}." @stock
)";

constexpr const char* kPolish = R"(msgid ""
msgstr "Language: pl\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

msgctxt "agree"
msgid "Right."
msgstr "Racja."

msgctxt "turn"
msgid "Right."
msgstr "W prawo."

msgctxt "stock"
msgid "I have {stock} of {ware}."
msgid_plural "I have {stock} of {ware}."
msgstr[0] "{ware}: jedna sztuka."
msgstr[1] "{ware}: {stock} sztuki."
msgstr[2] "{ware}: {stock} sztuk."

msgid "bread"
msgstr "chleb"
)";

class Translations : public testing::Test {
protected:
    // A game that ships has only the compiled program.
    Translations() {
        std::string bytes;
        gr_save_program(program_of(kShop).get(), greenroom::sink(bytes));
        program = greenroom::load_program(bytes);
    }

    std::string translated(const char* text, gr_place place = {},
                           const std::string& po = kPolish) const {
        return greenroom::translate(program.get(), greenroom::load_translation(po).get(), text,
                                    place);
    }

    /// The state of the line about stock, and its note, once the file has had one change.
    std::pair<gr_translation_state, std::string> after(const std::string& old,
                                                       const std::string& fresh) const {
        std::string po = kPolish;
        gr_error note{};
        const auto translation =
            greenroom::load_translation(po.replace(po.find(old), old.size(), fresh));
        return {gr_check_translation(translation.get(), gr_line_at(program.get(), 2), &note),
                note.message};
    }

    greenroom::Program program;
};

TEST_F(Translations, TellApartLinesThatReadAlikeByTheirPlace) {
    EXPECT_EQ(translated("Right.", {"main.role", 3, 15}), "Racja.");
    EXPECT_EQ(translated("Right.", {"main.role", 4, 15}), "W prawo.");
    EXPECT_STREQ(gr_find_line(program.get(), "Right.", {"main.role", 4, 15})->id, "turn");
    EXPECT_EQ(translated("Something else."), "Something else.");
}

TEST_F(Translations, ChoosePluralsAndMoveAndTranslatePlaceholders) {
    EXPECT_EQ(translated("I have 1 of bread."), "chleb: jedna sztuka.");
    EXPECT_EQ(translated("I have 22 of bread."), "chleb: 22 sztuki.");
    EXPECT_EQ(translated("I have 12 of cups of {tea}."), "cups of {tea}: 12 sztuk.");
    EXPECT_EQ(translated("I have 1.5 of bread."), "chleb: 1.5 sztuki.");
    EXPECT_EQ(translated("I have lots of bread."), "I have lots of bread.");
}

TEST_F(Translations, SayWhatIsAmiss) {
    using testing::Pair;
    EXPECT_THAT(after("bread", "bread"), Pair(GR_TRANSLATED, ""));
    EXPECT_THAT(after("\"stock\"", "\"other\""), Pair(GR_TRANSLATION_MISSING, ""));
    EXPECT_THAT(after("I have", "We have"),
                Pair(GR_TRANSLATION_OUTDATED, HasSubstr("made for \"We have")));
    EXPECT_THAT(after("msgctxt \"stock\"", "#, fuzzy\nmsgctxt \"stock\""),
                Pair(GR_TRANSLATION_OUTDATED, "it is marked fuzzy"));
    EXPECT_THAT(after("{ware}: j", "{towar}: j"),
                Pair(GR_TRANSLATION_UNUSABLE, "the line has no {towar}"));
    EXPECT_THAT(after("{ware}: j", "{ware: j"), Pair(GR_TRANSLATION_UNUSABLE, HasSubstr("brace")));
    EXPECT_THAT(after("nplurals=3", "nplurals=2"),
                Pair(GR_TRANSLATION_UNUSABLE, HasSubstr("asks for 2 forms")));
    EXPECT_THAT(after("n==1", "n=="), Pair(GR_TRANSLATION_UNUSABLE, HasSubstr("Plural-Forms")));
}

TEST_F(Translations, CannotMultiplyALineWithoutEnd) {
    std::string repeats;
    for (int i = 0; i < 12; ++i) repeats += "{ware}";
    EXPECT_THAT(after("{ware}: j", repeats + ": j"),
                testing::Pair(GR_TRANSLATION_UNUSABLE, HasSubstr("far more placeholders")));
}

TEST_F(Translations, AreCutBetweenCharacters) {
    const auto translation = greenroom::load_translation("msgid \"a\"\nmsgstr \"żż\"\n");
    std::array<char, 4> buffer{};
    EXPECT_EQ(gr_translate(program.get(), translation.get(), "a", {}, buffer.data(), buffer.size()),
              4U);
    EXPECT_STREQ(buffer.data(), "ż");
}

TEST_F(Translations, ReadTheSameWithAMarkAndOtherLineEndings) {
    std::string po = "\xef\xbb\xbf";
    for (const char next : std::string_view(kPolish))
        po += next == '\n' ? "\r\n" : std::string(1, next);
    EXPECT_EQ(translated("I have 5 of bread.", {}, po), "chleb: 5 sztuk.");
}

TEST_F(Translations, AreRefusedWithTheCause) {
    const std::pair<std::string, const char*> cases[] = {
        {"", "no messages"},
        {"msgid \"a\"\nmsgstr \"b\n", "line 2: this text is never closed"},
        {"msgid \"a\"\nmsgstr \"say \"b\"\"\n", "line 2: expected text in straight quotes"},
        {"msgid \"a\"\nmsgstr \"\xe9\"\n", "line 2: this is not UTF-8"},
        {"msgid \"a\"\nmsgid \"b\"\nmsgstr \"\"\n",
         "line 2: the message before this has no 'msgstr'"},
        {"msgid \"a\"\nmsgstr \"\"\nmsgid \"a\"\nmsgstr \"\"\n",
         "line 3: this message is also at line 1"},
        {"\xff\xfem", "UTF-16"},
        {"\xde\x12\x04\x95", ".mo file"}};
    for (const auto& [po, cause] : cases) {
        gr_error error{};
        EXPECT_FALSE(greenroom::load_translation(po, &error)) << po;
        EXPECT_THAT(error.message, HasSubstr(cause));
    }
}

TEST_F(Translations, ThatAreDamagedAreRefusedOrStillGiveSomething) {
    std::mt19937 random(1);
    const std::string_view scraps = "\"\\{}[]#~|?:()n0\n";
    size_t loaded = 0;
    for (int i = 0; i < 2000; ++i) {
        std::string po = kPolish;
        for (int slips = 0; slips < 2; ++slips)
            po[random() % po.size()] = scraps[random() % scraps.size()];
        gr_error error{};
        const auto translation = greenroom::load_translation(po, &error);
        loaded += translation != nullptr;
        EXPECT_NE(translation ? translated("I have 3 of bread.", {}, po) : error.message, "") << po;
    }
    EXPECT_GT(loaded, 100U);
}

}  // namespace
}  // namespace engine_test
