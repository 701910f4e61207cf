// Declaring words, and languages that are not English.
#include <gmock/gmock.h>

#include "engine/parlour.h"

namespace engine_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Two made-up tongues. One has cases and puts its verbs last, and the other has no spaces.
constexpr const char* kOtherTongues = R"(
use std.talk
kind Person
kind Item
fact owner(what: Item) -> Person
fact price(what: Item) -> Number

role Local extends Talker plays Person:
    believe language = "северный"
role Stranger extends Player plays Person:
    believe language = "северный"
role Easterner extends Talker plays Person:
    believe language = "東"

words северный:
    form вещь прямой
    form вещь косвенный: "*а" as "*у"
    form глагол основа
    form глагол не: "*" as "не*"
    вещь пила means "saw"
    вещь кирка means "pick"
    глагол имет: "{кто} {что} имет" means owner(что) == кто
    filler "ну"

    phrase лицо(self): "я"
    phrase лицо(hearer): "ты"
    phrase часть(?p, ?form, ?who): "{вещь(?it, ?, косвенный, ?, ?)} {глагол(?p, ?, ?form, [slot(?who), slot(?it)], [])}"
    phrase речь(not ?p): "{лицо(?who)} {часть(?p, не, ?who)}"
    phrase речь(?p): "{лицо(?who)} {часть(?p, основа, ?who)}"
    sentence "{речь(?p)}." means hear_statement(self, ?p)
    sentence "кто {часть(?p, основа, ?who)}?" means hear_question(self, any(?p, ?who))
    sentence "{вещь(?it, ?, прямой, ?, ?)} {digits(?n, ",", ".")}." means hear_statement(self, price(?it) == ?n)
    sentence "{вещь(?it, ?, прямой, ?, ?)} почём?" means hear_question(self, any(price(?it) == ?n, ?n))
    sentence "ладно." means hear_assent(self)
    line shrug: "Бог весть." means hear_ignorance(self)

words 東:
    form 物 形
    物 鋸 means "saw"
    sentence "{物(?it, ?, ?, ?, ?)}は誰の？" means hear_question(self, any(owner(?it) == ?who, ?who))
    sentence "{物(?it, ?, ?, ?, ?)}は私の。" means hear_statement(self, owner(?it) == self)
    line shrug: "さあ。"
)";

Parlour abroad(const char* role) {
    Parlour parlour(kOtherTongues);
    parlour.spawn("Stranger", "magni");
    parlour.spawn(role, "ulf");
    for (const char* thing : {"saw", "pick"}) {
        parlour.spawn("Item", thing);
        parlour.give("magni", "met", {thing});
    }
    parlour.wait(GR_SECOND);
    return parlour;
}

TEST(Grammar, AnotherLanguageIsUnderstoodSpokenAndSuggested) {
    Parlour parlour = abroad("Local");
    EXPECT_THAT(parlour.say("magni", "ulf", "Кто пилу имет?"), ElementsAre("ulf: Бог весть."));
    EXPECT_THAT(parlour.say("magni", "ulf", "ну, Я ПИЛУ имте"), ElementsAre("ulf: Ладно."));
    EXPECT_THAT(parlour.say("magni", "ulf", "кто пилу имет"), ElementsAre("ulf: Ты пилу имет."));
    EXPECT_THAT(parlour.say("magni", "ulf", "Кирка 1.200,5"), ElementsAre("ulf: Ладно."));
    EXPECT_THAT(parlour.say("magni", "ulf", "Кирка почём?"), ElementsAre("ulf: Кирка 1200,5."));
    EXPECT_THAT(parlour.suggest("magni", "ulf", "Я ").words, ElementsAre("кирку", "пилу"));
    EXPECT_THAT(parlour.suggest("magni", "ulf", "Я кирку ").words, ElementsAre("имет", "неимет"));
    EXPECT_EQ(parlour.understand("magni", "ulf", "Who owns the saw?").verdict,
              GR_VERDICT_UNKNOWN_WORD);
}

TEST(Grammar, ALineIsTranslatedByItsIdAndNeedsNoSpaces) {
    Parlour parlour = abroad("Easterner");
    EXPECT_THAT(parlour.say("magni", "ulf", "鋸は誰の？"), ElementsAre("ulf: さあ。"));
    EXPECT_THAT(parlour.line_ids, ElementsAre("shrug"));
    parlour.give("ulf", "owner", {"saw"}, "ulf");
    EXPECT_THAT(parlour.say("magni", "ulf", "鋸は誰の"), ElementsAre("ulf: 鋸は私の。"));
}

TEST(Grammar, OneLineGivesAllTheFormsOfAWord) {
    Parlour parlour = village(R"(
    verb envy: "{who} envy {whom}" means likes(who, whom)
    verb hug: "{who} hug {whom}" means likes(who, whom)
    verb watch: "{who} watch over {whom}" means likes(who, whom)
    verb shrive, shrove, shriven: "{who} shrive {whom}" means likes(who, whom)
    adjective big means gold(?who)
    adjective heavy means gold(?who)
    adjective large means gold(?who)
    noun "fire hatchet" means Axe
    noun knife means Axe
)");
    for (const char* line :
         {"Jack envies me", "Jack envied me", "Jack is envying me", "Jack hugged me",
          "Jack is hugging me", "Jack watches over me", "Jack shrove me", "I was shriven by Jack",
          "Jack is shriving me", "Jack is bigger than me", "Jack is heavier than me",
          "Jack is larger than me", "How many fire hatchets do I own",
          "How many knives do I own"}) {
        const gr_understanding& found = parlour.understand("magni", "smith", line);
        EXPECT_EQ(found.verdict, GR_VERDICT_UNDERSTOOD) << line;
        EXPECT_STREQ(found.corrected, "") << line;
    }
}

TEST(Grammar, ASavedProgramKeepsItsWords) {
    const greenroom::Compiled compiled = compile(kVillage);
    std::string file;
    ASSERT_EQ(gr_save_program(compiled.program.get(), greenroom::sink(file)), GR_OK);
    const greenroom::Program loaded = greenroom::load_program(file);
    ASSERT_TRUE(loaded);
    Parlour parlour = village("    noun extra means Axe\n");
    ASSERT_EQ(gr_reload(parlour.cast(), loaded.get()), GR_OK);
    parlour.wait(GR_SECOND);
    EXPECT_THAT(parlour.say("magni", "smith", "Who owns the pick?"),
                ElementsAre("smith: I own the pick."));
    EXPECT_EQ(parlour.understand("magni", "smith", "I own an extra").verdict,
              GR_VERDICT_UNKNOWN_WORD);
}

TEST(Grammar, EachMistakeIsNamed) {
    const std::string world =
        "use std.english\nkind Item\nfact heavy(what: Item)\nconst few = 3\nrole R extends "
        "Talker:\n    var n = 0\nwords english:\n    ";
    const std::vector<std::pair<const char*, const char*>> cases{
        {"vreb weigh means heavy(?it)", "did you mean 'verb'?"},
        {R"(verb weigh: "{it} weighs" means heavy(it))", "'weigh' is not among these words"},
        {R"(verb weigh: "{it} weigh")", "this word has no meaning"},
        {R"(verb weigh: "{it} weigh {that}" means heavy(it))",
         "nothing says what 'that' stands for"},
        {R"(verb weigh: "{it} weigh {it}" means heavy(it))", "a slot is a name of its own"},
        {R"(verb weigh: "{it} weigh" means haevy(it))", "did you mean 'heavy'?"},
        {R"(verb weigh: "{it} weigh" means heavy(it) if heavy(it))", "can only give the types"},
        {R"(verb weigh: "{it} weigh" means heavy(?it))", "leave out the '?'"},
        {R"(verb tell: "{who} tell {whom}" means inform(whom, whom))", "write 'who does inform"},
        {R"(verb weigh "{it} weigh" means heavy(it))", "':' before the frame"},
        {"noun rusty blade", "several words go in quotes"},
        {"adjective light", "this word has no meaning"},
        {"noun ox\nwords englsh:\n    noun cow", "did you mean 'english'?"},
        {"noun ox, oxen, oxes", "has only 2 forms"},
        {R"(noun "?")", "there is no word here"},
        {R"x(phrase p: "{statment(?x, none)}")x", "did you mean 'statement'?"},
        {R"x(phrase p: "{statement(?x)}")x", "'statement' takes 2 arguments"},
        {R"(phrase thing: "x")", "'thing' has"},
        {R"x(phrase p: "{some(?x)}")x", "'some' belongs after 'if'"},
        {R"(phrase p(?n): "x" if ?n > 1)", "inside 'believed(...)'"},
        {R"(phrase p(few): "x")", "write its value out"},
        {R"(sentence "x." means hear_statment(self, ?p))", "did you mean 'hear_statement'?"},
        {R"(sentence "x." means hear_assent())", "takes 1 argument"},
        {R"(line a: "x.")", "nothing says what the line 'a' means"},
        {R"(line a: "x." means hear_statement(self, heavy(anvil)))", "a thing is a pattern here"},
        {R"(form verb odd: "*{vowl}" as "*")", "no letters are called 'vowl'"},
        {"form verb odd like even", "not a form that comes earlier"}};
    for (const auto& [line, message] : cases)
        EXPECT_THAT(rendered(compile(world + line + "\n")), HasSubstr(message)) << line;
    EXPECT_THAT(rendered(compile("words english:\n    noun axe\n")),
                HasSubstr("add 'use std.english'"));
}

}  // namespace
}  // namespace engine_test
