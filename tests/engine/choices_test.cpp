// Contests, states and blends, where a script's own tests cannot reach: the paper's formula, `why`,
// edits, and mistakes.
#include <gmock/gmock.h>

#include <array>

#include "engine/performance.h"

namespace engine_test {
namespace {

using greenroom::number;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

gr_cast_options traced() {
    gr_cast_options options = gr_default_cast_options();
    options.trace = true;
    return options;
}

void set(Play& play, gr_entity who, const char* variable, double to,
         std::vector<gr_value> key = {}) {
    const gr_value value = number(to);
    ASSERT_EQ(
        gr_set_variable(play.cast(), who, play.term(variable, std::move(key)), &value, GR_NOW),
        GR_OK);
}

// One behaviour as the paper's controller has it, with its increment and decrement by the cycle.
struct Behaviour {
    int least = 0;
    int most = 0;
    int increment = 0;
    int decrement = 0;
    double truth = 0;
    double activation = 0;

    void cycle() {
        activation = std::clamp<double>(activation + truth * increment - decrement, least, most);
    }
};

void expect_as_in_the_paper(uint64_t seed) {
    gr::Random dice{gr::scramble(seed)};
    const auto below = [&](uint32_t limit) { return static_cast<int>(dice.below(limit)); };
    std::array<Behaviour, 4> layer;
    std::string script =
        "role Player:\n    var truth(n: Number) = 0\n    goal play()\n    to act(n: Number):\n"
        "        say \"{n}\"\n        wait\n    to play():\n        compete:\n";
    for (size_t i = 0; i < layer.size(); ++i) {
        Behaviour& each = layer[i];
        each = {below(20), 40 + below(60), 21 + below(40), below(20)};
        each.activation = each.least;
        const std::string n = std::to_string(i);
        script += "            act(" + n + ") while truth(" + n + ") activation " +
                  std::to_string(each.least) + ".." + std::to_string(each.most) + " rise " +
                  std::to_string(each.increment) + "/100ms fall " + std::to_string(each.decrement) +
                  "/100ms\n";
    }
    Play play(script);
    const gr_entity ann = play.spawn("Player", "ann");
    const Behaviour* winner = nullptr;
    for (int cycle = 0; cycle < 200; ++cycle) {
        const Behaviour* before = winner;
        for (Behaviour& each : layer) {
            if (below(12) == 0) {
                each.truth = below(5) / 4.0;
                const gr_value truth = number(each.truth);
                gr_set_variable(
                    play.cast(), ann,
                    play.term("truth", {number(static_cast<double>(&each - layer.data()))}), &truth,
                    cycle * 100 * kMs);
            }
            each.cycle();
        }
        const Behaviour* best = &*std::ranges::max_element(layer, {}, &Behaviour::activation);
        if (!winner || best->activation > winner->activation) winner = best;

        const Lines lines = play.step(cycle == 0 ? 0 : 100 * kMs);
        ASSERT_EQ(lines.size(), winner == before ? 0U : 1U) << "cycle " << cycle;
        for (const std::string& line : lines)
            ASSERT_THAT(line, HasSubstr(std::to_string(winner - layer.data())));
        const std::string why = play.why(ann);
        for (const Behaviour& each : layer) {
            const size_t line = why.find("act(" + std::to_string(&each - layer.data()) +
                                         (&each == winner ? ") leads, with " : ") has "));
            ASSERT_NE(line, std::string::npos) << why;
            ASSERT_EQ(std::stod(why.substr(why.find_first_of("0123456789", line + 6))),
                      each.activation)
                << why;
        }
    }
}

TEST(Activation, IsWhatThePapersControllerComputesOnEveryCycle) {
    for_each_seed(expect_as_in_the_paper, 10, [](uint64_t /*seed*/) { return std::string(); });
}

constexpr const char* kCat = R"(action chase(n: Number)
action romp()
action nap()
action stride(way: Number)
event called
fuzzy close_to(n: Number) "close to {n}" = ramp(n, 10, 2)
const fun = 0.3
role Cat:
    var hunger = 1
    var sleepiness = 0
    var mice = [4]
    goal live()
    to live():
        states:
            awake:
                sleepiness drifts to 1 by 0.01/s
                on called: go to asleep
                compete inhibition 2:
                    feed(?m) for ?m in mice while close_to(?m) worth hunger boring after 10s
                    play() worth fun
                    nap() for ?m in mice and ?m > 50 worth 1
            asleep:
                nap()
                on hunger > 5: go to awake
    to feed(n: Number) by "pouncing" utility 0.25: chase(n)
    to feed(n) by "begging" utility 0.1: romp()
    to play():
        blend way in [0, 1]:
            1 - way
            way at least 0.5
        stride(way)
)";

class Choices : public testing::Test {
protected:
    void SetUp() override { play.step(GR_SECOND); }

    void edit(const std::string& old, const std::string& with) {
        script.replace(script.find(old), old.size(), with);
        play.reload(script);
    }
    double value_of(const char* variable) {
        gr_value value{};
        gr_get_variable(play.cast(), tom, play.term(variable), &value);
        return value.as.number;
    }

    std::string script = kCat;
    Play play{kCat, traced()};
    gr_entity tom = play.spawn("Cat", "tom");
};

TEST_F(Choices, WhyGivesTheScoresAndWhatTheyAreMadeOf) {
    EXPECT_THAT(
        play.why(tom),
        AllOf(HasSubstr("feed(4) leads, with 0.9: 'hunger' is 1; 'close to 4' is 0.75 true; "
                        "its plan adds 0.25; its interest is 0.9."),
              HasSubstr("play() has 0.3, and needs more than 1.8 at inhibition 2: 'fun' is 0.3."),
              HasSubstr("nap() is not in it: '?m > 50' is false"),
              HasSubstr("The plan chosen had a utility of 0.25."),
              HasSubstr("passed over the plan \"begging\", whose utility was 0.1."),
              HasSubstr("That is part of the state 'awake', entered at 0s.")));
}

TEST_F(Choices, WhySaysWhyALoserLost) {
    EXPECT_THAT(play.why(tom, "play"), AllOf(HasSubstr("tom is not pursuing play."),
                                             HasSubstr("play() has 0.3, and needs more than 1.8")));
    set(play, tom, "hunger", -1);
    play.step(GR_SECOND);
    EXPECT_THAT(play.why(tom, "feed"),
                AllOf(HasSubstr("feed(4) is suspended until it leads its contest again."),
                      HasSubstr("play() leads, with 0.3: ")));
    EXPECT_THAT(play.why(tom),
                AllOf(HasSubstr("A blend chose 1 at 1s: '1 - way' scored 0; 'way' scored 1."),
                      HasSubstr("It passed over 0, the first objective's choice: '1 - way' scored "
                                "1; 'way' scored 0, short of 0.5.")));
}

TEST_F(Choices, WhyFollowsAMoveBetweenStates) {
    gr_notify(play.cast(), tom, play.term("called"), GR_NOW);
    play.step(GR_SECOND);
    EXPECT_THAT(play.why(tom), AllOf(HasSubstr("the state 'asleep', entered at 1s."),
                                     HasSubstr("It went there from 'awake' at 1s."),
                                     HasSubstr("The game sent the event called at 1s.")));
    EXPECT_THAT(play.why(tom, "feed"), HasSubstr("It left the state 'awake' at 1s."));
    EXPECT_THAT(play.why(tom, "play"),
                AllOf(HasSubstr("It is in the state 'awake', which tom is not."),
                      HasSubstr("'hunger > 5' is false, as hunger is 1.")));
}

TEST_F(Choices, TuningAConstantKeepsTheStateTheDriftAndTheBoredom) {
    edit("fun = 0.3", "fun = 0.4");
    EXPECT_EQ(play.step(GR_SECOND), Lines());
    EXPECT_THAT(play.why(tom),
                AllOf(HasSubstr("its interest is 0.8."), HasSubstr("play() has 0.4")));
    EXPECT_DOUBLE_EQ(value_of("sleepiness"), 0.02);
    edit("fun = 0.4", "fun = 4");
    EXPECT_THAT(play.step(),
                AllOf(Contains("tom cancel chase(4)"), Contains("tom start stride(1)")));
}

TEST_F(Choices, EditingThePlanStartsItAfreshAndLetsGoOfItsDrift) {
    edit("sleepiness drifts to 1 by 0.01/s", "hunger drifts to 0 by 0.1/s");
    EXPECT_THAT(play.step(GR_SECOND),
                AllOf(Contains("tom cancel chase(4)"), Contains("tom start chase(4)")));
    EXPECT_DOUBLE_EQ(value_of("sleepiness"), 0.01);
    EXPECT_DOUBLE_EQ(value_of("hunger"), 0.9);
}

TEST(Episodes, AndHalfLivesFollowAnEdit) {
    Play play(
        "event hit\nrole R:\n    var ache(n: Number) = 0 drifts to 0 halving every 1s * n\n"
        "    whenever recalls hit 2 times: say \"ow\"\n");
    const gr_entity ann = play.spawn("R", "ann");
    gr_notify(play.cast(), ann, play.term("hit"), GR_NOW);
    set(play, ann, "ache", 8, {number(1)});
    play.step(GR_SECOND);
    play.reload(
        "event struck was hit\nrole R:\n    var ache(n: Number) = 0 drifts to 0 halving every 2s * "
        "n\n"
        "    whenever recalls struck 2 times: say \"ow\"\n");
    EXPECT_EQ(play.step(2 * GR_SECOND), Lines());
    gr_value ache{};
    gr_get_variable(play.cast(), ann, play.term("ache", {number(1)}), &ache);
    EXPECT_DOUBLE_EQ(ache.as.number, 2);
    gr_notify(play.cast(), ann, play.term("struck"), GR_NOW);
    EXPECT_THAT(play.step(), Contains(HasSubstr("ow")));
}

TEST(Contests, ThatTradePlacesForEverAreStopped) {
    Play play(R"(role R:
    goal live()
    to act(n: Number): wait
    to live():
        compete:
            act(1) worth if pursuing act(1) and not suspended act(1) then 1 else 3
            act(2) worth 2
)");
    play.spawn("R", "ann");
    EXPECT_THAT(play.step(GR_SECOND), Contains(HasSubstr("runs without end")));
}

TEST(Contests, TakeFiveHundredAndNoMore) {
    Play play(
        "role R:\n    var many = 500\n    goal live()\n    to act(n: Number): wait\n"
        "    to live():\n        compete: act(?n) for ?n in 1..many worth ?n\n");
    const gr_entity ann = play.spawn("R", "ann");
    EXPECT_EQ(play.step(), Lines());
    set(play, ann, "many", 501);
    EXPECT_THAT(play.step(), Contains(HasSubstr("more than 500 would be competing")));
}

TEST(Diagnostics, NameMistakesInChoices) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"compete: a() activation 9..1 rise 2/s fall 1/s",
         "error: this range is the wrong way round"},
        {"compete: a() activation 0..9 rise -2/s fall 1/s", "error: a rate cannot be negative"},
        {"compete: a() activation 0..9 rise 2/s fall -1/s", "error: a rate cannot be negative"},
        {"compete: a() activation 0..9 rise 2 fall 1/s", "error: a rate is a number over a time"},
        {"compete: a() activation 0..9 rise 1/s fall 2/s",
         "warning: this activation can never rise"},
        {"compete: a() activation 0..9", "error: expected 'rise'"},
        {"compete: a()", "error: this competitor has no score"},
        {"compete: a() worth random(0, 1)", "error: 'random(0, 1)' is random"},
        {"compete: a() worth 1 persistent", "error: a competitor starts again"},
        {"compete: a() worth 1 boring after 0s", "error: this time must be more than zero"},
        {"compete: a() for f(?x) worth 1 boring after 1s", "warning: with no inhibition"},
        {"compete: wait for 1s worth 1 activation 0..1 rise 2/s fall 1/s",
         "error: an activation is a whole score"},
        {"compete: together for f(?x) worth 1: a()",
         "error: a competitor with a 'for' is one goal"},
        {"compete inhibition 0.5: a() worth 1", "error: an inhibition is at least 1"},
        {"a() worth 1", "'worth' goes on a line of a 'compete'"},
        {"states:\n            one: a()\n            two: go to one",
         "warning: the state 'two' can never be reached"},
        {"states:\n            one: go to too\n            two: a()",
         "error: no state here is called 'too'"},
        {"states:\n            one: a()\n            one: a()", "error: 'one' is already declared"},
        {"states:\n            one:\n                a()\n                finally: go to one",
         "error: a 'finally' cannot go"},
        {"go to bed", "error: 'go to' belongs inside a state"},
        {"wait until in state bed", "error: no state is called 'bed'"},
        {"n drifts to 1 by -1/s\n        wait", "error: a rate cannot be negative"},
        {"n drifts to 1 by 1/s", "warning: this lasts only as long as its block"},
        {"blend way: 1", "error: a blend needs values to choose among"},
        {"blend way in 1..3: way weight -1", "error: a weight cannot be negative"},
        {"blend way in 1..3: way at least 2", "error: an objective scores from 0 to 1"},
        {"achieve n < 3", "make the comparison a function"},
        {"achieve f(1)", "write a plan, 'to achieve f():'"},
        {"g() by \"stealth\"", "error: no plan for 'g' is called \"stealth\""},
        {"wait until recalls e 17 times", "add 'remembered 17' to the event"},
        {"wait until recalls e 3 times in a row", "warning: nothing could come between these"},
        {"wait until recalls f(1)", "only events are recalled"},
        {"wait until recalls e three times", "error: a count is written in digits"},
    };
    for (const auto& [step, words] : cases) {
        const greenroom::Compiled compiled = compile(
            "action a()\nevent e\nfact f(n: Number)\nrole R:\n    var n = 0\n    to g():\n       "
            " " +
            step + "\n");
        EXPECT_THAT(rendered(compiled), HasSubstr(words)) << step;
        EXPECT_EQ(gr_diagnostic_at(compiled.diagnostics.get(), 1), nullptr) << rendered(compiled);
    }
}

TEST(Feelings, MistakesPointToTheCure) {
    EXPECT_THAT(rendered(compile("use std.emotion\nrole R:\n    to g(): feel(joy, 1)\n")),
                HasSubstr("it belongs to a role that 'extends Emotional'"));
    EXPECT_THAT(rendered(compile(
                    "use std.emotion\nrole R extends Emotional:\n    to g(): feel(sadness, 1)\n")),
                HasSubstr("it is one of joy, distress, hope"));
}

TEST(Maintaining, InAContestIsExplainedAsAchieving) {
    Play play(R"(action pour()
action hammer()
fact fed
role Farmer:
    goal work()
    to work():
        compete:
            maintain fed worth 1
            hammer() worth 2
    to achieve fed: pour()
)",
              traced());
    const gr_entity joe = play.spawn("Farmer", "joe");
    play.step(GR_SECOND);
    for (const char* goal : {"maintain fed", "achieve fed"}) {
        EXPECT_THAT(play.why(joe, goal),
                    AllOf(HasSubstr("has 1, and needs more than 2"), Not(HasSubstr("No step"))));
    }
}

}  // namespace
}  // namespace engine_test
