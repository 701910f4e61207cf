// Each mistake is reported once, at its place, with a likely fix.
#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kWorld = R"(kind Creature
kind Sheep is Creature
channel legs
action walk(to: Vector, speed = 1) uses legs
action shear(who: Sheep)
sensor distance(who: Creature) -> Number
event barked(who: Creature)
fact friend(who: Creature)
)";

/// Each as its code, its message and its help.
Lines brief(const greenroom::Compiled& compiled) {
    Lines lines;
    for (size_t i = 0; const gr_diagnostic* next = gr_diagnostic_at(compiled.diagnostics.get(), i);
         ++i) {
        lines.push_back(std::string(next->code) + " " + next->message + " | " + next->help);
    }
    return lines;
}

void expect_one(const std::string& script, const std::string& words) {
    EXPECT_THAT(brief(compile(kWorld + script + "\n")), ElementsAre(HasSubstr(words))) << script;
}

void expect_in_plan(const std::string& step, const std::string& words) {
    expect_one("role R(size = 1):\n    var n = 0\n    to g(other: Creature):\n        " + step,
               words);
}

TEST(Diagnostics, ShowThePlaceTheLineAndTheFix) {
    EXPECT_EQ(rendered(compile("fact sees(who: Entity)\nrole Bergère(wolf: Entity):\n\twhenever "
                               "\"é\" != \"\" and sees(wolff): wait\n")),
              "main.role:3:30: error: nothing is called 'wolff' [E012]\n"
              "\twhenever \"é\" != \"\" and sees(wolff): wait\n"
              "\t                            ^~~~~ did you mean 'wolf'?\n");
}

TEST(Diagnostics, ComeSeveralToARunAndDoNotCascade) {
    EXPECT_THAT(brief(compile(kWorld + R"(
action bleat(loud Boolean)
role R:
    var n = 1 +
    to g()
        bleat(true)
        n += 1
        wlak((1, 2))
        wait 2
)")),
                ElementsAre(HasSubstr("expected ')'"), HasSubstr("expected a value"),
                            HasSubstr("expected ':'"), HasSubstr("did you mean 'walk'?"),
                            HasSubstr("as in 2s")));
}

TEST(Diagnostics, AboutInheritedCodeAreGivenOnce) {
    expect_one("role A:\n    to g(): nonesuch()\nrole B extends A\nrole C extends B",
               "no goal or action is called 'nonesuch'");
}

TEST(Diagnostics, Aggregates) {
    expect_in_plan("let x = (?a where friend(?a))", "'where' cannot stand here");
    expect_in_plan("let x = [1, ?a where friend(?a)]", "write [e where c]");
    expect_in_plan("n = sum(?a where friend(?a))", "expected numbers or times");
    expect_in_plan("n = max([other])", "expected numbers or times");
    expect_in_plan("n = sum(1, 2)", "'sum' takes a list, or a value and 'where'");
    expect_in_plan("n = min(1)", "give it two values");
    expect_in_plan("if all(friend(other)): wait", "two conditions, with 'where' between them");
    expect_in_plan("if any(n where friend(?a)): wait", "expected a Boolean");
    expect_in_plan("n = count(?b where friend(?a))", "'?b' has no value here");
    expect_in_plan("if count(?a where friend(?a)) > 0: say \"{?a}\"", "'?a' has no value here");
    expect_in_plan("if any(friend(?a) where ?a in [other]): say \"{?a}\"",
                   "'?a' has no value here");
    expect_in_plan("n = sum(distance(?a) where n > 0)", "'?a' has no value here");
    expect_in_plan("wait until sum(random(0, 1) where friend(?)) > 1", "is random");
    expect_in_plan("n = summ([1])", "did you mean 'sum'?");
}

TEST(Diagnostics, Syntax) {
    expect_in_plan("if n = 1: wait", "write '=='");
    expect_in_plan("if n > 1 && n < 3: wait", "write 'and'");
    expect_in_plan("if 1 < n < 3: wait", "cannot be chained");
    expect_in_plan("wait 2 s", "as in 2s");
    expect_in_plan("wait 2sec", "'sec' is not a unit");
    expect_in_plan("walk((1, 2)", "never closed");
    expect_in_plan("say \"hello", "never closed");
    expect_in_plan("say \"a {n b\"", "'{' is never closed");
    expect_in_plan("say 'hello'", "double quotes");
    expect_in_plan("sya \"hello\"", "did you mean 'say'?");
    expect_in_plan("var m = 1", "with 'let'");
    expect_in_plan("while n < 3: n += 1", "repeat while");
    expect_in_plan("walk((1, 2)) untill n > 1", "did you mean 'until'?");
    expect_in_plan("walk(to = (1, 2))", "write 'to: ...'");
    expect_in_plan("else: wait", "follows nothing");
    expect_in_plan("together:", "this block is empty");
    expect_in_plan("wait\n            wait", "opens no block");
    expect_one("var x = 1", "belongs inside a role");
    expect_one("role R:\n    action a()", "belongs outside the role");
    expect_one("rolle R:\n    var x = 1", "did you mean 'role'?");
    expect_one("role R is Sheep:\n    var x = 1", "'plays'");
}

TEST(Diagnostics, Names) {
    expect_in_plan("if friend(?x): shear(x)", "did you mean '?x'?");
    expect_in_plan("if distance(?x) < 2: say \"{?x}\"", "'?x' has no value here");
    expect_in_plan("if friend(?x) or n > 1: say \"{?x}\"", "'?x' has no value here");
    expect_in_plan("if frend(?x): say \"{?x}\"", "did you mean 'friend'?");
    expect_in_plan("forget friend(?typo)", "'?typo' has no value");
    expect_in_plan("let other = 1", "already declared");
    expect_in_plan("m = 1", "no variable is called 'm'");
    expect_in_plan("friend(other)", "write 'believe friend(...)'");
    expect_in_plan("if walk((1, 2)): wait", "'doing walk(...)'");
    expect_one("fact friend(who: Sheep)", "already declared, at main.role:8");
    expect_one("action run() uses leggs", "did you mean 'legs'?");
    expect_one("fact owns(what: Nubmer)", "did you mean 'Number'?");
    expect_one("role R extends Sheep", "write 'plays Sheep'");
    expect_one("role A extends B\nrole B extends A", "descends from itself");
    expect_one("role R:\n    var a = b\n    var b = a", "depends on itself");
    expect_one("role R:\n    to walk(): wait", "is an action");
    expect_one("role R:\n    conflict walk, slep\n    to sleep(): wait", "did you mean 'sleep'?");
    expect_one("role A:\n    to g(): say \"{x}\"\nrole B extends A:\n    var x = 1",
               "nothing is called 'x'");
}

TEST(Diagnostics, TypesAndArguments) {
    expect_in_plan("walk(other)", "expected a Vector, but this is a Creature");
    expect_in_plan("walk()", "needs an argument for 'to' | it is walk(to: Vector, speed: Number)");
    expect_in_plan("walk((1, 2), 3, 4)", "takes 2 arguments, but is given 3");
    expect_in_plan("walk((1, 2), sped: 3)", "did you mean 'speed'?");
    expect_in_plan("shear(other)", "if other is Sheep");
    expect_in_plan("say n", "put it in text");
    expect_in_plan("if n: wait", "expected a Boolean");
    expect_in_plan("if n == unknown: wait", "known x");
    expect_in_plan("let x = []", "needs a type");
    expect_in_plan("for each x in [unknown]: let y = x", "needs a type");
    expect_in_plan("let x = shear(other)", "has no result");
    expect_in_plan("size = 2", "cannot be changed");
    expect_in_plan("other = other", "cannot be changed");
    expect_in_plan("wait 4s..2s", "wrong way round");
    expect_one("function f(n: Number) = f(n)", "states its result");
    expect_one("function f(n: Number):\n    if n > 1: return 1", "can end without giving a value");
    expect_one("role R:\n    var x = 0 in 1..0", "wrong way round");
    expect_one("role R:\n    var x = 0 drifts to 1 by -1/s", "cannot be negative");
    expect_one("role R:\n    to g(a: Number): wait\n    to g(): wait", "has 1 parameter");
}

TEST(Diagnostics, ThingsInTheWrongPlace) {
    expect_in_plan("if barked(?x): wait", "seen only by what is watching");
    expect_in_plan("if n > 1 for 2s: wait", "only while it is watched");
    expect_in_plan("wait while n > 1 for 2s", "put 'for' before 'while'");
    expect_in_plan("repeat for 2s while n > 1: wait", "straight after 'repeat'");
    expect_one("role R:\n    to g(a: Number, b: Number): wait\n    to g(b, a): wait",
               "another position");
    expect_in_plan("wait until chance(0.5)", "is random");
    expect_in_plan("wait priority distance(other)", "reads a sensor");
    expect_in_plan("walk((1, 2)) if n > 1", "write 'if c:' before");
    expect_in_plan("n += 1 within 2s", "takes no time");
    expect_in_plan("wait within 1s within 2s", "given twice");
    expect_in_plan("if started walk: wait", "only a test");
    expect_in_plan("whenever barked(?x): n += 1", "W050 this lasts only as long as its block");
    expect_one("function f():\n    say \"x\"\n    return 1", "only works out a value");
    expect_one("const c = random(0, 1)", "is random");
    expect_one("test \"t\":\n    cast s: Sheep\n    expect s true", "has no mind");
    expect_one("role R\ntest \"t\":\n    cast r: R", "expects nothing");
}

TEST(Diagnostics, NamesThatAreKeptForTheLibrary) {
    expect_one("fact std_mood", "W051 names that begin 'std_' are kept");
    expect_one("sense std_smell", "W051");
    EXPECT_THAT(rendered(compile("use std.senses\npercept std_hat -> Text")), HasSubstr("W051"));
    expect_one("role R:\n    var std_n = 0\nrole Heir extends R", "W051");
}

TEST(Diagnostics, HabitsFromOtherLanguages) {
    expect_in_plan("parallel: wait", "write 'together:'");
    expect_in_plan("n++", "write 'n += 1'");
    expect_in_plan("break", "repeat until");
    expect_in_plan("return", "write 'succeed'");
    expect_in_plan("say \"{self.n}\"", "write 'n'");
    expect_in_plan("wait for barked(dog)", "write '?dog'");
}

TEST(Diagnostics, WarnOfWhatDoesNotMeanWhatItSeemsTo) {
    expect_one("role R:\n    to g(): try g() persistent on failure", "never starts again");
    expect_in_plan("walk((1, 2)) persistent for 2s", "never ends");
    expect_in_plan("if n > 1: finally: n = 0", "ends at once");
    expect_in_plan("if chance(50): wait", "from 0 to 1");
    expect_one("role R:\n    var hunger = 0\n    goal eat() priority hunger\n    to eat(): wait",
               "only once");
    expect_one("role R:\n    var rate = 1\n    var x = 0 drifts to 1 by rate/s", "only once");
}

TEST(Modules, SeeWhatTheyUseAndTheNearestFunctionWins) {
    const greenroom::Compiled compiled = compile(std::vector<Script>{
        {"town.base", "use main\nconst size = 1\nconst depth = 5\nfunction doubled = size * 2\n"},
        {"middle", "use town.base\nconst size = 10\n"},
        {"main",
         "use middle, std.body\nrole R plays Body\ntest \"t\":\n    cast r: R\n    expect r size "
         "== 10 and depth == 5 and doubled == 2\n"}});
    ASSERT_EQ(rendered(compiled), "");
    EXPECT_EQ(failures(compiled.program.get()), "");
}

void expect_with_senses(const std::string& script, const std::string& words) {
    EXPECT_THAT(brief(compile("use std.senses\nfact near(what: Thing)\n" + script + "\n")),
                ElementsAre(HasSubstr(words)))
        << script;
}

void expect_in_sensing_plan(const std::string& step, const std::string& words) {
    expect_with_senses("role R plays Body:\n    to g(it: Thing):\n        " + step, words);
}

TEST(Diagnostics, OnlyAnOpenEnumerationTakesMoreMembers) {
    expect_one("enum Tool: axe\nenum Tool: saw", "already");
    expect_one("open enum Tool: axe\nopen enum Tool: saw", "already");
    expect_one("open enum Tool: axe\nenum Tool: saw, axe", "already");
}

TEST(Diagnostics, AFunctionCannotNarrowTheOneThatItReplaces) {
    const std::string parent =
        "role A:\n    function likes(who: Entity) = true\n"
        "    to g(): say \"{likes(self)}\"\nrole B extends A:\n";
    expect_one(parent + "    function likes(who: Creature) = false",
               "the 'likes' that this replaces may be given an Entity");
    EXPECT_THAT(brief(compile(kWorld + parent + "    function likes(who) = who is Creature\n")),
                ElementsAre());
}

TEST(Diagnostics, ADeedMakesOrExpects) {
    EXPECT_THAT(brief(compile("use std.logic\nfact wet\nfact cold\naction dive():\n"
                              "    makes wet\n    expects cold\n")),
                ElementsAre(HasSubstr("'makes' or 'expects', and not both")));
}

TEST(Diagnostics, APartThatCannotActIsReportedOnce) {
    EXPECT_THAT(brief(compile("use std.drama\nrole Mute\nscene chat(a: Actor, b: Mute):\n"
                              "    b: \"One.\"\n    a: \"Two.\"\n    b: \"Three.\"\n")),
                ElementsAre(HasSubstr("cannot act in a scene")));
}

TEST(Diagnostics, Senses) {
    expect_one("sense smell range -1", "number of metres from 0 to 50000");
    expect_one("sense smell range 50001", "number of metres from 0 to 50000");
    expect_one("sense smell range random(1, 2)", "name a plain 'const'");
    expect_one("sense smell angle 361", "degrees from 0 to 360");
    expect_one("sense smell every 2", "a time has a unit");
    expect_one("sense smell every -2s", "not negative");
    expect_one("sense sight rendered 257 by 1", "from 1 to 256");
    expect_one("sense sight rendered 8 by 0.5", "whole numbers");
    expect_one("sense sight rendered 8", "rendered 64 by 16");
    expect_one("sense sight in line", "expected 'of'");
    expect_one("sense smell rnage 2", "did you mean 'range'?");
    expect_one("sense smell range 1 range 2", "'range' is already given for 'smell'");
    expect_one("sense smell range 1\nsense smell angle 2", "'smell' is already declared");
    EXPECT_EQ(rendered(compile("sense a range 50000 angle 360 rendered 256 by 256\n")), "");

    std::string senses;
    for (int i = 0; i < 32; ++i) senses += "sense s" + std::to_string(i) + "\n";
    EXPECT_EQ(rendered(compile(senses)), "");
    expect_one(senses + "sense taste", "at most 32 senses");
}

TEST(Diagnostics, ModulesThatDisagreeOverASense) {
    const auto with = [](const std::string& main) {
        return brief(compile(std::vector<Script>{
            {"a", "sense smell range 1\n"}, {"b", "sense smell range 2\n"}, {"main", main}}));
    };
    EXPECT_THAT(with("use a, b\n"), ElementsAre(HasSubstr("already given for 'smell', at a.role")));
    EXPECT_THAT(with("use a\nsense smell range 3\n"), ElementsAre(HasSubstr("only if it uses it")));
    EXPECT_THAT(with("use a, b\nsense smell range 3\n"), ElementsAre());
}

TEST(Diagnostics, Percepts) {
    expect_one("percept mood -> Text", "a percept needs std.senses");
    expect_with_senses("percept aim -> List of Goal", "cannot carry a List of Goal");
    expect_with_senses("percept mood by visoin", "did you mean 'vision'?");
    expect_with_senses("percept mood(x: Number)", "has no parameters");
    expect_with_senses("percept age -> Time", "already declared, at std/senses.role");
    expect_with_senses("percept " + std::string(251, 'a'), "at most 250 bytes");
    expect_with_senses("rule seen(?x) if near(?x)", "'seen(?x)' comes from the senses");
    expect_with_senses("rule vanished(?x) if near(?x)", "a rule cannot conclude it");
    expect_with_senses("rule seen(?x).activity = \"near\" if near(?x)", "a field of 'seen(self)'");
    expect_with_senses("role R:\n    publish activity = \"idle\"", "'R' is not one");
    expect_in_plan("publish mood = 1", "'mood' needs std.senses");
    expect_in_sensing_plan("publish activity = 1", "expected Text");
    expect_in_sensing_plan("publish activity", "'activity' is Text, so it needs a value");
    expect_in_sensing_plan("publish position = (1, 2)", "only the engine sets");
    expect_in_sensing_plan("seen(it).activity = \"\"", "write 'believe seen(it).activity = ...'");
}

TEST(Diagnostics, FieldsOfSeen) {
    expect_in_plan("say \"{seen(other).age}\"", "add 'use std.senses'");
    expect_in_sensing_plan("say seen(it).actvity", "did you mean 'activity'?");
    expect_in_sensing_plan("say seen(it).smell", "no field 'smell'; it has types, adjectives,");
    expect_in_sensing_plan("believe seen(it).age = 1s", "'seen(it).age' is a sensor, not a fact");
    expect_in_sensing_plan("let far = seen(?x).distance", "'?x' has no value here");
    expect_with_senses("rule near(?x) if seen(?x).distance < 2",
                       "'seen(?x).distance' depends on an innate sensor");
    EXPECT_THAT(brief(compile(std::vector<Script>{
                    {"moods", "use std.senses\npercept mood\n"},
                    {"main", "use std.senses\nfunction f(x: Thing) = seen(x).mood\n"}})),
                ElementsAre(HasSubstr("add 'use moods'")));
}

TEST(Diagnostics, NamesOfSenses) {
    expect_in_sensing_plan("believe range_of(visoin) = 1", "no sense is called 'visoin'");
    expect_in_sensing_plan("believe angle_of(\"visoin\") = 1", "did you mean 'vision'?");
    expect_in_sensing_plan("forget range_of(\"\")", "no sense is called ''");
    expect_in_sensing_plan("wait until sensing(it, by: \"smell\")", "no sense is called 'smell'");
}

TEST(Diagnostics, InnateWords) {
    expect_one("innate fact luck", "nothing innate called 'luck'");
    expect_one("innate var seen", "expected 'fact', 'sensor', 'event' or 'action'");
    expect_one("innate event seen", "it is the fact seen(Thing)");
    expect_one("innate fact seen(what: Creature)", "it is the fact seen(Thing)");
    expect_one("innate sensor knows_the_map", "it is the fact knows_the_map()");
    expect_one("innate action route_to_unexplored(limit = 1) -> Vector", "-> List of Vector");
    expect_one("innate fact knows_the_map", "come all together, and 'seen' is missing");
}

void expect_in_sensing_test(const std::string& line, const std::string& words) {
    expect_with_senses(
        "kind Idea\nrole R plays Body\ntest \"t\":\n    cast ann: R, idea: Idea\n    " + line +
            "\n    expect ann true",
        words);
}

TEST(Diagnostics, TestsOfSenses) {
    expect_in_sensing_test("give ann seen(ann).age = 1s", "'seen(ann).age' is innate");
    expect_in_sensing_test("assume route_to takes 1s", "a test cannot stand in for it");
    expect_in_sensing_test("finish ann remember", "a test cannot stand in for it");
    expect_in_sensing_test("place idea at (1, 2)", "'idea' is not one");
    expect_in_sensing_test("place ann", "expected 'at', 'facing'");
    expect_in_sensing_test("place ann at 3", "expected a Vector");
    expect_in_sensing_test("place ann solid not solid", "'solid' is given twice");
    expect_in_sensing_test("wall from (1, 2)", "expected 'to'");
    expect_in_sensing_test("publish ann activity = 2", "expected Text");
    expect_in_sensing_test("publish ann age = 2s", "'age' is a sensor, not a percept's field");
    expect_one("test \"t\":\n    wall from (0, 0) to (1, 1)", "'wall' needs std.senses");
}

TEST(Modules, MistakesAreExplained) {
    using Scripts = std::vector<Script>;
    EXPECT_THAT(brief(compile(Scripts{{"world", "fact dark\n"}, {"main", "function f = dark\n"}})),
                ElementsAre(HasSubstr("add 'use world'")));
    EXPECT_THAT(brief(compile("to g(): slide((1, 2))\n")),
                ElementsAre(HasSubstr("add 'use std.body'")));
    EXPECT_THAT(brief(compile("use std.bodyy\n")),
                ElementsAre(HasSubstr("did you mean 'std.body'?")));
    EXPECT_THAT(
        brief(compile(Scripts{
            {"a", "const n = 1\n"}, {"b", "const n = 2\n"}, {"main", "use a, b\nconst m = n\n"}})),
        ElementsAre(HasSubstr("could be the one at a.role:1 or the one at b.role:1")));
    EXPECT_THAT(rendered(compile("use std.body\nchannel legs\n")),
                HasSubstr("main.role:2:9: error: 'legs' is already declared, at std/things.role"));
}

}  // namespace
}  // namespace engine_test
