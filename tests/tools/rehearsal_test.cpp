// `greenroom rehearse`, on scripts with planted faults and on their sound twins.
#include <algorithm>
#include <pugixml.hpp>

#include "tools/fixtures.h"

namespace greenroom::tools {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

/// A script in which the line marked `# here` is at fault.
struct Plant {
    const char* name;
    const char* kind;
    const char* script;
    const char* stage;
    const char* words;     ///< In the finding.
    const char* evidence;  ///< In the recording's last second before it, or in its `why`.
};

/// One that comes near to a fault, and has none.
struct Decoy {
    const char* name;
    const char* script;
    const char* stage;
};

void PrintTo(const Plant& plant, std::ostream* out) { *out << plant.name; }
void PrintTo(const Decoy& decoy, std::ostream* out) { *out << decoy.name; }

constexpr const char* kWalledIn = R"(size 12 by 6
obstacles: wall along (6, 0), (6, 6)
cast: ann: Walker at (3, 3)
)";

constexpr const char* kLumberjack = R"(use std.reasoning
fact has_axe
fact has_wood
role Jack extends Reasoner:
    believe not has_axe
    believe not has_wood
    goal work()
    to chop():
        needs has_axe
        makes has_wood
        wait 1s
    to work():
        achieve has_wood  # here
)";

const Plant kPlants[]{
    {"Error", "error", R"(role Clerk:
    var guests = 0
    goal share()
    to share():
        wait 2s
        say "{6 / guests} each."  # here
)",
     "", "clerk: ", "meets an error"},
    {"Always", "violation", R"(role Spender:
    var gold = 2
    always "no debts": gold >= 0  # here
    goal shop()
    to shop():
        repeat 3 times:
            wait 1s
            gold -= 1
)",
     "", "no debts", "no debts"},
    {"EventuallyWithin", "violation", R"(fact paid
role Lender:
    eventually "repaid": paid within 3s  # here
)",
     "", "repaid", "repaid"},
    {"Eventually", "violation", R"(fact paid
role Lender:
    eventually paid  # here
    goal hope()
    to hope(): wait until paid
)",
     "", "the run ended before: eventually paid", "paid"},
    {"BrokenScene", "broken_scene", R"(use std.drama
role Friend extends Actor
role Host(guest: Friend) extends Actor:
    goal tea(self, guest)
scene tea(host: Host, guest: Friend):  # here
    host: "Will you have some tea, or would you rather have something stronger?"
    guest: "Please."
)",
     "cast:\n    ann: Host(bob)\n    bob: Friend\nat 2s: remove bob\n",
     "tea broke off, and has no 'on broken': an actor is gone", "an actor is gone"},
    {"NoPlanToBeFound", "stuck", kLumberjack, "", "jack has had no plan for has_wood", "has_axe"},
    {"NoPlanApplies", "stuck", R"(action eat()
role Eater:
    var food = 1
    goal feed() persistent  # here
    to feed() if food > 0:
        eat()
        food -= 1
)",
     "", "but fail to feed: no plan applies", "no plan applies"},
    {"ClaimsInOppositeOrders", "stuck", R"(claim fork(side: Number)
action eat()
role Diner(first: Number):
    goal dine()
    to dine():
        claim fork(first):
            claim fork(3 - first): eat()  # here
)",
     "cast:\n    ann: Diner(1)\n    bob: Diner(2)\n", "bob holds it, and is waiting for fork(1)",
     "fork(2)"},
    {"ClaimNeverLetGo", "stuck", R"(claim bench
role Sitter:
    goal sit()
    to sit():
        claim bench: wait  # here
)",
     "cast:\n    ann: Sitter\n    bob: Sitter\n", "ann holds it, and is waiting for ever", "bench"},
    {"Channel", "stuck", R"(use std.body
role Starer plays Body:
    goal stare()
    to stare():
        together:
            track_point((1, 1))
            move_eyes(30)  # here
)",
     "", "which has the channel eyes", "track_point"},
    {"SlidingIntoAWall", "stuck", R"(use std.body
role Walker plays Body:
    goal cross()
    to cross():
        repeat:
            try slide((9, 3))  # here
            squash(0.2)
)",
     kWalledIn, "has been failing to slide", "blocked"},
    {"NoRoute", "stuck", R"(use std.movement
role Walker plays Body:
    believe knows_the_map
    goal cross()
    to cross():
        repeat:
            try move_to_point((9, 3))  # here
            wait 1s
)",
     kWalledIn, "has been failing to move_to_point", "unreachable"},
    {"DitheringInAContest", "dithering", R"(channel legs
action walk(to: Text) uses legs
role Ass:
    var hunger = 1 drifts to 9 by 1/s
    var thirst = 1.2 drifts to 9 by 1/s
    goal live()
    to live():
        compete:
            eat() worth hunger  # here
            drink() worth thirst
    to eat():
        hunger drifts to 0 by 1/s
        walk("hay")
    to drink():
        thirst drifts to 0 by 1/s
        walk("water")
)",
     "assume walk takes 5s\ncast: ned: Ass\n", "between eat and drink", "aside"},
    {"DitheringBetweenStates", "dithering", R"(action creep()
action back_off()
role Cat:
    var nerve = 0.5
    goal live()
    to live():
        states:
            bold:
                nerve drifts to 0 by 0.1/s
                creep()  # here
                on nerve < 0.49: go to shy
            shy:
                nerve drifts to 1 by 0.1/s
                back_off()
                on nerve > 0.51: go to bold
)",
     "", "between creep and back_off", "breaks off"},
    {"GoalThatAlwaysFails", "failing_goal", R"(action pull()
action rest()
role Porter:
    goal work()
    to work():
        repeat:
            try go_in()
            repeat 3 times: rest()
    to go_in(): open_gate()
    to open_gate(): pull()  # here
)",
     "assume pull fails with \"rusted\"\ncast: pat: Porter\n", "open_gate has never succeeded",
     "rusted"},
};

const Decoy kDecoys[]{
    {"WaitingForAnEvent", R"(event knock
role Butler:
    goal serve() persistent
    to serve():
        wait for knock
        say "Yes?"
)",
     ""},
    {"SleepingInAClaimedBed", R"(claim bed
role Lodger:
    goal sleep()
    goal work()
    conflict sleep, work
    to sleep():
        claim bed: wait 8h
    to work(): wait 1h
)",
     "cast:\n    ann: Lodger\n    bob: Lodger\n"},
    {"SleepingAtAHigherPriority", R"(fact morning
action dig()
role Digger:
    goal sleep() priority 5
    goal work()
    conflict sleep, work
    to sleep(): wait until morning
    to work(): dig()
)",
     ""},
    {"OnALongWalk", R"(use std.movement
role Walker plays Body:
    goal travel()
    goal dance()
    to travel(): move_to_point((39, 2), speed: 0.5)
    to dance():
        wait 1s
        move((1, 1))
)",
     "size 40 by 4\ncast: ann: Walker at (1, 2)\n"},
    {"WithoutAPlanForAWhile", kLumberjack, "cast: jack: Jack\nat 8s: give jack has_axe\n"},
    {"LookingBothWays", R"(use std.body
role Sentry plays Body:
    goal watch()
    to watch():
        repeat:
            track_point((1, 1)) for 300ms
            track_point((9, 9)) for 300ms
)",
     ""},
    {"OftenInterrupted", R"(channel hands
action knit() uses hands
action swat() uses hands
role Knitter:
    goal work()
    goal fret() priority 5
    to work(): knit()
    to fret():
        repeat:
            wait 300ms
            swat()
)",
     "assume knit takes 1m\nassume swat takes 200ms\ncast: ann: Knitter\n"},
    {"FailingMostOfTheTime", R"(role Angler:
    var casts = 0
    goal fish()
    to fish():
        repeat:
            try land_one()
            wait 1s
    to land_one():
        casts += 1
        if casts < 10: fail "no bite"
)",
     ""},
};

constexpr const char* kInterview = R"(use std.drama
use std.theatre
action fidget()
role Guide(visitor: Body) extends Actor plays Body:
    goal host()
    to host():
        play vigil(self, visitor)
        curtain()
    whenever did(visitor, fidget): believe acting(visitor, "restless")
    to bow(): say "<b>Farewell</b> & \"adieu\""
scene vigil(guide: Guide, visitor: Body):
    guide: "Shall we stay?"
    visitor chooses within 4s:
        "Yes.": guide: "Good."
        "Never.": guide: "Oh."
        else: guide: "Well?"
role Double extends Guide:
    to bow(): say "Only for a test."
scene encore(guide: Guide):
    guide: "Again."
)";

class Rehearsal : public Command {
protected:
    void put_on(const char* script, const std::string& stage) const {
        write("play/play.role", script);
        if (!stage.empty()) write("play/play.stage", stage);
    }

    void put_on_an_interview() const {
        put_on(kInterview, "cast:\n    pat: Guide(you) at (9, 9)\n    you: Body at (11, 9)\n");
    }

    std::vector<Json> rehearse(const std::string& options, int status) const {
        const Outcome outcome = run("greenroom rehearse play --json " + options);
        EXPECT_EQ(outcome.status, status) << outcome.out;
        EXPECT_EQ(outcome.err, "");
        return records_in(outcome.out);
    }

    static std::vector<Json> all(std::vector<Json> records, const char* field, const char* value) {
        std::erase_if(records, [&](const Json& it) { return it.value(field, "") != value; });
        return records;
    }

    static std::vector<std::string> fields_of(const std::vector<Json>& records, const char* field) {
        std::vector<std::string> values;
        values.reserve(records.size());
        for (const Json& each : records) values.push_back(each.at(field));
        return values;
    }

    /// What the lines that the guide may answer with come to, for one stand-in.
    std::vector<std::string> answers_to(const std::string& players) const {
        std::vector<std::string> lines =
            fields_of(all(all(rehearse("--runs 8 --players " + players, 0), "kind", "line"),
                          "state", "reached"),
                      "name");
        std::erase(lines, "\"Shall we stay?\"");
        return lines;
    }
};

constexpr const char* kBriefly = "--runs 2 --seconds 16 --stuck-after 5";

class Planted : public Rehearsal, public testing::WithParamInterface<Plant> {};

TEST_P(Planted, IsFoundAndRecorded) {
    const Plant& plant = GetParam();
    put_on(plant.script, plant.stage);
    std::vector<Json> findings = all(rehearse(kBriefly, 1), "kind", "finding");
    // With no route at all, the goal is rightly reported both ways.
    if (plant.name == std::string_view("NoRoute")) findings = all(findings, "name", plant.kind);
    ASSERT_EQ(findings.size(), 1U) << Json(findings);
    const Json& finding = findings[0];
    const std::string_view script = plant.script;
    EXPECT_EQ(finding["line"],
              1 + std::ranges::count(script.substr(0, script.find("# here")), '\n'));
    EXPECT_THAT(finding["text"], HasSubstr(plant.words));
    EXPECT_EQ(finding["name"], plant.kind);
    EXPECT_EQ(finding["runs"], 2);
    EXPECT_EQ(finding["seed"], 0);

    const std::string recording = finding["recording"];
    const double time = finding["t"];
    EXPECT_THAT(finding["commands"][0],
                StartsWith("greenroom studio " + recording + " --scripts play --at "));
    const Outcome replay =
        run("greenroom replay " + recording + " --detail all --from " +
            std::to_string(std::max(time - 1, 0.0)) + " --to " + std::to_string(time));
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_THAT(replay.out + output_of(finding["commands"][1]), HasSubstr(plant.evidence));
}

INSTANTIATE_TEST_SUITE_P(Fault, Planted, testing::ValuesIn(kPlants),
                         testing::PrintToStringParamName());

class Sound : public Rehearsal, public testing::WithParamInterface<Decoy> {};

TEST_P(Sound, HasNoFindingsAndLeavesNoFiles) {
    put_on(GetParam().script, GetParam().stage);
    EXPECT_THAT(all(rehearse(kBriefly, 0), "kind", "finding"), IsEmpty());
    EXPECT_EQ(output_of("ls"), "play\n");
}

INSTANTIATE_TEST_SUITE_P(Production, Sound, testing::ValuesIn(kDecoys),
                         testing::PrintToStringParamName());

TEST_F(Rehearsal, ThresholdsAreOptions) {
    const auto plant = [this](std::string_view name) {
        const Plant& it = *std::ranges::find(kPlants, name, &Plant::name);
        put_on(it.script, it.stage);
    };
    plant("NoPlanToBeFound");
    rehearse("--runs 1 --seconds 16 --stuck-after 20", 0);
    plant("DitheringInAContest");
    rehearse("--runs 1 --seconds 16 --dither-switches 500", 0);
    rehearse("--runs 1 --seconds 16 --dither-window 300ms", 0);
    plant("GoalThatAlwaysFails");
    rehearse("--runs 1 --seconds 16 --failures 5", 0);
    rehearse("--runs 2 --seconds 16 --failures 5", 1);
}

TEST_F(Rehearsal, AnAuthorCanExpectAFinding) {
    std::string script = kLumberjack;
    script.replace(script.find("# here"), 6, "# rehearse: expected");
    put_on(script.c_str(), "");
    EXPECT_THAT(fields_of(all(rehearse(kBriefly, 0), "kind", "finding"), "state"),
                ElementsAre("expected"));
}

TEST_F(Rehearsal, ASceneThatMendsItselfIsOnlyANote) {
    const Plant& plant = *std::ranges::find(kPlants, std::string_view("BrokenScene"), &Plant::name);
    put_on((std::string(plant.script) + "    on broken: host: \"Oh.\"\n").c_str(), plant.stage);
    EXPECT_THAT(fields_of(all(rehearse(kBriefly, 0), "kind", "finding"), "state"),
                ElementsAre("note"));
}

TEST_F(Rehearsal, SoIsOneThatTheSceneAroundItMends) {
    put_on(R"(use std.drama
role Host extends Actor:
    goal evening(self)
scene evening(host: Host):
    play toast(host)
    on broken: host: "Never mind."
scene toast(host: Host):
    host: "To us."
    fail "spilt"
)",
           "");
    const std::vector<Json> findings = all(rehearse(kBriefly, 0), "kind", "finding");
    EXPECT_THAT(fields_of(findings, "text"),
                ElementsAre("evening broke off, and its 'on broken' ran: spilt",
                            "toast broke off, and so did the scene around it: spilt"));
}

TEST_F(Rehearsal, ListsWhatIsNeverReachedAndFailsOnlyIfAsked) {
    put_on_an_interview();
    const std::vector<Json> records = rehearse("--runs 16", 0);
    EXPECT_THAT(fields_of(all(records, "state", "unreached"), "name"),
                ElementsAre("bow", HasSubstr("Farewell"), "encore", "\"Again.\""));
    EXPECT_EQ(records.back(), Json::parse(R"({"kind":"end","runs":16,"faults":0,"unreached":4})"));
    EXPECT_THAT(output_of("greenroom rehearse play --runs 16"),
                AllOf(HasSubstr("Not counted, since nobody is cast so: Double.\n"),
                      EndsWith("\nNo faults. Never reached: 1 plan, 2 lines and 1 scene.\n")));
    rehearse("--runs 1 --reach-all", 1);
}

TEST_F(Rehearsal, StandInsTakeTurnsAndEachHasItsOwnWay) {
    put_on_an_interview();
    EXPECT_THAT(fields_of(all(rehearse("--runs 5", 0), "kind", "run"), "player"),
                ElementsAre("random", "contrary", "idle", "nobody", "random"));
    EXPECT_THAT(answers_to("idle"), ElementsAre("\"Well?\""));
    EXPECT_THAT(answers_to("random"), ElementsAre("\"Good.\"", "\"Oh.\""));
    EXPECT_THAT(answers_to("contrary"), ElementsAre("\"Oh.\"", "\"Well?\""));

    write("keen.txt", "\xef\xbb\xbf# As Notepad saves it.\r\nfidget\r\nchoose yes\r\n");
    EXPECT_THAT(answers_to("keen.txt"), ElementsAre("\"Good.\""));
    write("play/play.stage", read("play/play.stage") + "assume you chooses 1\n");
    EXPECT_THAT(answers_to("nobody"), ElementsAre("\"Good.\""));
    EXPECT_THAT(answers_to("idle"), ElementsAre("\"Well?\""));
}

TEST_F(Rehearsal, TellsOfACommandThatIsRefused) {
    put_on_an_interview();
    write("slip.txt", "figdet\n");
    EXPECT_THAT(output_of("greenroom rehearse play --runs 1 --players slip.txt"),
                HasSubstr("slip.txt: a command was refused: 'figdet': you cannot 'figdet'"));
}

TEST_F(Rehearsal, StandInsMakeTheProductionsMovesOnceItHasStarted) {
    put_on(R"(use std.theatre
role Doorman extends Actor plays Body:
    whenever did(?, "the secret sign") and now < 3s: say "Early."
    whenever did(?, "the secret sign") and now >= 3s: say "Come in."
)",
           "size 6 by 6\ncast:\n    dan: Doorman\n    you: Body\n    other: Body\n");
    write(
        "play/studio.json",
        R"x({"start": 3, "part": "you", "moves": {"Sign": ["go {beside 2}", 0.1, "animate(\"the secret sign\")"]}})x");
    const std::vector<Json> records = rehearse("--runs 4 --seconds 30 --players random", 0);
    EXPECT_THAT(fields_of(all(records, "state", "unreached"), "name"), ElementsAre("\"Early.\""));
    EXPECT_EQ(records[0]["seconds"], 33);
}

TEST_F(Rehearsal, StandInsMakeUpSentencesAndDenyWhatTheyHear) {
    put_on(R"(use std.english
kind Person
kind Axe
fact owner(what: Axe) -> Person
words english:
    verb own: "{who} own {what}" means owner(what) == who
role Visitor extends Player plays Person
role Smith(axe: Axe, visitor: Person) extends Talker plays Person:
    believe owner(axe) = self
    goal boast()
    to boast():
        repeat:
            wait 6s
            speak(visitor, goal hear_statement(self, that owner(axe) == self))
    whenever understood(visitor, ?, ?): spawn take_note()
    whenever heard(visitor, "you do not own the axe."): spawn bristle()
    to take_note(): wait 1s
    to bristle(): wait 1s
)",
           "size 5 by 5\ncast:\n    you: Visitor\n    smith: Smith(axe, you)\n    axe: Axe\n");
    const auto reached_by = [this](const std::string& player) {
        return fields_of(
            all(rehearse("--runs 3 --seconds 40 --players " + player, 0), "state", "reached"),
            "name");
    };
    EXPECT_THAT(reached_by("random"), ElementsAre("boast", "take_note"));
    EXPECT_THAT(reached_by("contrary"), ElementsAre("boast", "take_note", "bristle"));
    write("play/studio.json", R"({"sentences": ["you do not own the axe."]})");
    EXPECT_THAT(reached_by("random"), ElementsAre("boast", "take_note", "bristle"));
}

TEST_F(Rehearsal, PutsTheCostliestLinesFirst) {
    put_on(R"(fact near(a: Number, b: Number)
fact linked(a: Number, b: Number)
role Thinker:
    var ticks = 0
    rule linked(?a, ?c) if near(?a, ?b) and near(?b, ?c)
    whenever count(?n where ?n in 1..900 and ?n == ticks) > 1: say "Never."
    goal tick()
    to tick():
        repeat 9 times:
            wait 1s
            ticks += 1
            believe near(ticks, ticks + 1)
)",
           "");
    const std::vector<Json> costs = all(rehearse(kBriefly, 0), "kind", "cost");
    ASSERT_FALSE(costs.empty());
    EXPECT_EQ(costs[0]["line"], 6);
    EXPECT_EQ(costs[0]["name"], "condition");
    EXPECT_EQ(all(costs, "name", "rule").at(0)["line"], 5);
}

TEST_F(Rehearsal, ThreadsChangeNothingAndASeedPlaysAloneAsItDidInCompany) {
    put_on(R"(use std.theatre
action poke()
role Grump extends Actor plays Body:
    shown var temper = 0 drifts to 0 by 0.01/s
    whenever did(?, poke): temper += random(0.1, 1)
    always "<calm> & \"civil\"": temper < 0.5
)",
           "size 6 by 6\ncast:\n    ann: Grump\n    you: Body\n");
    const auto reports_on = [this](const std::string& threads) {
        const Outcome outcome =
            run("greenroom rehearse play --runs 12 --seconds 20 --players idle,random,contrary "
                "--json --junit a.xml --html a.html --threads " +
                threads);
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        return std::vector{outcome.out, read("a.xml"), read("a.html")};
    };
    const std::vector<std::string> reports = reports_on("1");
    EXPECT_EQ(reports_on("5"), reports);

    const Json finding = all(records_in(reports[0]), "kind", "finding").at(0);
    EXPECT_GT(finding["seed"], 0);
    EXPECT_LT(finding["runs"], 12);
    const Json unrecorded =
        all(rehearse("--runs 12 --seconds 20 --players idle,random,contrary --no-recordings", 1),
            "kind", "finding")
            .at(0);
    const std::string again = unrecorded["commands"][0];
    EXPECT_EQ(all(records_in(run(again + " --json").out), "kind", "finding").at(0)["t"],
              finding["t"]);
    EXPECT_THAT(reports[2], HasSubstr("<figcaption>temper</figcaption>"));
    EXPECT_THAT(reports[2], HasSubstr("&lt;calm&gt; &amp; "));
}

TEST_F(Rehearsal, ReportsAreWellFormedWhateverIsInThem) {
    put_on_an_interview();
    write("play/play.role", std::string(kInterview) +
                                "role Crier:\n    goal cry()\n"
                                "    to cry(): complain \"</failure>]]> & \\t<script>\"\n");
    write("play/play.stage", read("play/play.stage") + "cast: tom: Crier\n");
    const std::string folder = "$'it\\'s <\\xff\\x01>'";
    EXPECT_EQ(run("mv play " + folder + " && greenroom rehearse " + folder +
                  " --runs 1 --junit a.xml --html a.html")
                  .status,
              1);

    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(read("a.xml").c_str()));
    const pugi::xml_node suite = xml.child("testsuites").child("testsuite");
    EXPECT_STREQ(suite.attribute("name").value(), "rehearse it's <\uFFFD\uFFFD>");
    EXPECT_EQ(suite.attribute("tests").as_uint(), suite.select_nodes("testcase").size());
    EXPECT_EQ(suite.attribute("skipped").as_uint(), suite.select_nodes("*/skipped").size());
    EXPECT_EQ(suite.attribute("failures").as_int(), 1);
    const pugi::xml_node failure = suite.select_node("*/failure").node();
    EXPECT_THAT(failure.attribute("message").value(), HasSubstr("</failure>]]> & "));
    EXPECT_THAT(failure.text().get(), HasSubstr("greenroom why 'rehearsals/it'\\''s <"));

    const std::string page = read("a.html");
    EXPECT_THAT(page, HasSubstr("&lt;b&gt;Farewell&lt;/b&gt; &amp; "));
    EXPECT_THAT(page, Not(ContainsRegex("<script|<b>Farewell|https?:|src=|href=|[^a-z]nan[^a-z]")));
}

TEST_F(Rehearsal, ReplacesOnlyItsOwnReports) {
    put_on_an_interview();
    output_of("greenroom rehearse play --runs 1 --html a.html --junit a.xml");
    output_of("greenroom rehearse play --runs 1 --html a.html --junit a.xml");
    EXPECT_THAT(complaint_of("greenroom rehearse play --html play/play.role"),
                HasSubstr("this is not a Greenroom rehearsal page, so it will not be replaced"));
    EXPECT_THAT(complaint_of("greenroom rehearse play --junit a.html"),
                HasSubstr("this is a rehearsal page, not a JUnit report"));
    EXPECT_EQ(read("play/play.role"), kInterview);
}

TEST_F(Rehearsal, StillReportsIfItCannotKeepRecordings) {
    put_on(kLumberjack, "");
    write("taken", "");
    const Outcome outcome =
        run(std::string("greenroom rehearse play --recordings taken ") + kBriefly);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, StartsWith("taken: error: cannot keep recordings here"));
    EXPECT_THAT(outcome.out, HasSubstr("greenroom rehearse play --runs 1 --seed 0 --players nobody "
                                       "--seconds 16 --stuck-after 5\n"));
}

TEST_F(Rehearsal, ShowsProgressAtATerminalAndReportsAfterCtrlC) {
    put_on(kLumberjack, "");
    write("job",
          "exec greenroom rehearse play --runs 1000000 --threads 2 "
          "--seconds 8 --stuck-after 5 --json >report");
    output_of(kAwait +
              "mkfifo keys; python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "
              "bash job <keys >screen & exec 3>keys; "
              "await ' [1-9][0-9]* of 1000000' screen; printf '\\3' >&3; wait $!");
    const std::vector<Json> records = records_in(read("report"));
    const size_t runs = records.back()["runs"];
    EXPECT_GT(runs, 0U);
    EXPECT_LT(runs, 1000000U);
    EXPECT_EQ(all(records, "kind", "run").size(), runs);
    EXPECT_EQ(all(records, "kind", "finding").at(0)["runs"], runs);
}

TEST_F(Rehearsal, TheTrialHoldsUpWhoeverTakesPart) {
    EXPECT_THAT(output_of("greenroom rehearse " GREENROOM_EXAMPLES "/trial --runs 6 --players "
                          "random contrary " GREENROOM_EXAMPLES "/trial/participants/*.txt"),
                AllOf(ContainsRegex("scenes .* 7 of 7\n"), Not(HasSubstr("Notes"))));
}

TEST_F(Rehearsal, NamesWhatIsWrongWithItsInput) {
    put_on_an_interview();
    const auto refusal = [this](const std::string& rest, int status) {
        return complaint_of("greenroom rehearse " + rest, status);
    };
    EXPECT_THAT(refusal("play --runs 0", 2), HasSubstr("--runs needs a whole number from 1"));
    EXPECT_THAT(refusal("play --stuck-after 0", 2), HasSubstr("a time above zero"));
    EXPECT_THAT(refusal("play --players contray", 2), HasSubstr("did you mean 'contrary'?"));
    EXPECT_THAT(refusal("play --players play", 1), HasSubstr("it is a folder"));
    EXPECT_THAT(refusal("play --as yuo", 2), HasSubstr("did you mean 'you'?"));
    EXPECT_THAT(refusal("play --html a --junit ./a", 2), HasSubstr("need different files"));
    EXPECT_THAT(refusal(GREENROOM_EXAMPLES "/soccer", 1), HasSubstr("'greenroom soccer"));
    write("lone.role", kLumberjack);
    EXPECT_THAT(refusal("lone.role --players random", 2), HasSubstr("name one with --as"));
    write("play/studio.json", R"({"moves": {"Hop": [true]}})");
    EXPECT_THAT(refusal("play", 1), HasSubstr("'moves.Hop[0]' must be a number from 0 to 60"));
}

}  // namespace
}  // namespace greenroom::tools
