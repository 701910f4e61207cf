#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "tools/fixtures.h"

namespace greenroom::tools {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* kGreeter = R"(action wave()
role Greeter:
    goal greet()
    to greet():
        wave()
        say "Hello."
)";

TEST_F(Command, ExplainsItself) {
    EXPECT_THAT(output_of("greenroom --version"), testing::MatchesRegex("greenroom [0-9.]+\n"));
    for (const std::string command :
         {"", "new", "check", "test", "run", "talk", "replay", "why", "compile", "pack"}) {
        EXPECT_THAT(output_of("greenroom " + command + " --help"),
                    AllOf(HasSubstr("Example"), HasSubstr("Usage: greenroom " + command)));
    }
}

TEST_F(Pond, RefusesWrongUsageWithStatusTwo) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "Usage:"},
        {"chekc pond", "did you mean 'check'?"},
        {"run", "PATH is required"},
        {"run pond --fast", "--fast"},
        {"run pond --seconds 1,5", "such as 2.5"},
        {"run pond --seconds nan", "not 'nan'"},
        {"run pond --seconds=-1", "not '-1'"},
        {"run pond --seed=-1", "whole number"},
        {"run pond --budget 0", "from 1 up"},
        {"run pond --lead 100", "such as 250ms"},
        {"run pond --detail lots", "story, actions or all"},
        {"run pond --who pipp", "did you mean 'pip'?"},
        {"run pond --threads 0", "from 1 to 256"},
        {"run pond --threads 257", "from 1 to 256"},
        {"run pond --save ''", "the name of a file"},
        {"run pond --save a --record ./a", "different files"},
        {"compile pond", "--output is required"},
        {"pack a", "--output is required"},
        {"replay a --from 2 --to 1s", "--from is after --to"},
        {"replay a --take 0", "from 1 up"},
        {"why a pip", "--at is required"},
        {"why a --at 1", "WHO is required"},
        {"why a pip --at noon", "such as 12.5 or 2m"},
    };
    for (const auto& [words, cause] : cases) {
        EXPECT_THAT(complaint_of("greenroom " + words, 2), HasSubstr(cause));
    }
}

TEST_F(Pond, PassesItsOwnCheckTestsAndRun) {
    EXPECT_EQ(output_of("greenroom check pond"), "1 script and a stage: no mistakes found\n");
    EXPECT_THAT(output_of("greenroom test pond"), EndsWith("\n2 passed, 0 failed\n"));
    EXPECT_THAT(output_of("greenroom run pond"),
                AllOf(HasSubstr("does puff(1, 0.4s)"), HasSubstr("says \"Eek!\""),
                      HasSubstr("puts enjoy_the_day aside"), EndsWith("60.000  The end.\n")));
}

TEST_F(Pond, IsNeverOverwritten) {
    write("pond/pond.role", "mine");
    EXPECT_THAT(complaint_of("greenroom new pond"), HasSubstr("not empty"));
    EXPECT_THAT(complaint_of("greenroom new pond/pond.role"), HasSubstr("cannot start"));
    EXPECT_EQ(read("pond/pond.role"), "mine");
}

TEST_F(Pond, RunsTheSameInAnyFolderAndLocale) {
    const std::string end = " --json --seconds 20 | tail -1";
    const std::string usual = output_of("greenroom run pond" + end);
    output_of("greenroom new 'mare à grenouilles'");
    EXPECT_EQ(output_of("env LC_ALL=xx_XX.bogus greenroom run 'mare à grenouilles/'" + end), usual);
    EXPECT_EQ(output_of("cd pond && LC_ALL=C greenroom run pond.role" + end), usual);
    EXPECT_NE(output_of("greenroom run pond --seed 1" + end), usual);
}

TEST_F(Pond, PrintsEveryEventAsJson) {
    std::vector<Json> records = records_in(output_of("greenroom run pond --json --seconds 30"));
    EXPECT_EQ(records.back().at("kind"), "end");
    EXPECT_EQ(records.back().at("hash").get<std::string>().size(), 16);
    records.pop_back();
    std::set<std::string> kinds;
    double time = 0;
    for (const Json& record : records) {
        EXPECT_LE(std::exchange(time, record.at("t")), record.at("t"));
        EXPECT_NE(record.at("who"), "");
        EXPECT_NE(record.at("name"), "");
        kinds.insert(record.at("kind"));
    }
    EXPECT_THAT(kinds, testing::IsSupersetOf({"goal", "action", "say", "sensor"}));
}

TEST_F(Pond, TellsAsMuchAsIsAskedFor) {
    EXPECT_THAT(output_of("greenroom run pond --detail story"),
                AllOf(HasSubstr("does slide"), HasSubstr("sets out to hide(heron)"),
                      Not(HasSubstr("does turn_to"))));
    EXPECT_THAT(output_of("greenroom run --who pip,heron pond --detail all"),
                AllOf(HasSubstr("starts sensing"), HasSubstr("gets ready to jump"),
                      HasSubstr("has done slide"), Not(HasSubstr("moss"))));
}

TEST_F(Command, TellsOnlyImportantGoalsOfACharacterThatHasThem) {
    write("day.role", R"(role Baker:
    goal hum() priority 9
    goal work()
    conflict work, sneeze, answer_door
    to hum(): wait 1s
    to work(): get_ready()
    to get_ready(): bake() importance 2
    to bake():
        wait 3s
        fail "burnt"
    to sneeze(): wait 100ms
    to answer_door(): wait 1s
    when now >= 1s: spawn sneeze() priority 5
    when now >= 2s: spawn answer_door() priority 5 importance 1
role Cat:
    goal doze()
    to doze(): wait
)");
    EXPECT_EQ(output_of("greenroom run day.role --detail story --seconds 5"),
              R"(   0.000  baker  sets out to bake
   0.000  cat    sets out to doze
   2.000  baker  sets out to answer_door
   2.000  baker  puts bake aside for answer_door
   3.000  baker  finishes answer_door
   3.000  baker  goes back to bake
   4.100  baker  fails to bake: burnt
   5.000  The end.
)");
}

TEST_F(Command, TellsOnlyStrongAndFreshFeelingsInAStory) {
    write("day.role", R"(use std.emotion
role Cat:
    to doze(): wait
role Baker(cat: Entity) extends Emotional(temperament: 0):
    when now >= 1s: feel(joy, 0.3, cause: "a bun")
    when now >= 2s: feel(fear, 0.8, at: cat, cause: "a hiss")
    when now >= 3s: feel(fear, 0.8, at: cat, cause: "a scratch")
    when now >= 4s: raise fared(self, -0.8, "a burn")
    when now >= 12s: feel(fear, 0.8, at: cat, cause: "a bite")
)");
    write("day.stage", "cast:\n    cat: Cat\n    baker: Baker(cat)\n");
    EXPECT_THAT(output_of("greenroom run day.role --detail story --seconds 13"),
                AllOf(HasSubstr("baker  feels fear of cat (0.78): a hiss\n"), HasSubstr("a bite"),
                      HasSubstr("feels distress"), Not(HasSubstr("a bun")),
                      Not(HasSubstr("a scratch")), Not(HasSubstr("fared"))));
    EXPECT_THAT(output_of("greenroom run day.role --detail actions --seconds 13"),
                AllOf(HasSubstr("a bun"), HasSubstr("a scratch"), HasSubstr("notes fared")));
}

TEST_F(Pond, StopsQuietlyWhenNobodyIsReading) {
    EXPECT_THAT(output_of("greenroom run pond --seconds 1e9 | head -1"), StartsWith("   0.000"));
}

TEST_F(Pond, SaysSoWhenTheDiskIsFull) {
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP();
    for (const std::string words :
         {"run pond --seconds 1e9", "check pond", "test pond", "--help"}) {
        EXPECT_THAT(complaint_of("greenroom " + words + " >/dev/full"), HasSubstr("cannot write"));
    }
}

TEST_F(Pond, KeepsPaceWithTheClockUntilInterrupted) {
    const auto start = std::chrono::steady_clock::now();
    output_of("greenroom run pond --realtime --seconds 0.3");
    EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(300));

    EXPECT_THAT(output_of("greenroom run pond --realtime >told & "
                          "until [ -s told ] || ! kill -0 $!; do sleep 0.02; done; "
                          "kill -INT $! && wait $! && cat told"),
                EndsWith("The end.\n"));
}

TEST_F(Command, RunsALoneScriptAndShowsItsActions) {
    write("greeter.role", kGreeter);
    EXPECT_EQ(output_of("greenroom run greeter.role --seconds 2"),
              "   0.000  greeter  sets out to greet\n"
              "   0.000  greeter    does wave\n"
              "   1.000  greeter    says \"Hello.\"\n"
              "   1.000  greeter  finishes greet\n"
              "   2.000  The end.\n");
}

TEST_F(Command, PassesOnTheLeadAndTheBudget) {
    write("a.role",
          "action wave()\nrole A:\n    goal g()\n    to g():\n        wave()\n        wave()\n");
    EXPECT_THAT(output_of("greenroom run a.role --lead 250ms --detail all"),
                testing::ContainsRegex("0\\.750  a +gets ready to wave"));
    write("b.role",
          "role B:\n    var n = 0\n    goal g()\n    to g():\n"
          "        repeat 100 times: n += 1\n        say \"Done.\"\n");
    EXPECT_THAT(output_of("greenroom run b.role --seconds 0.1"), HasSubstr("Done."));
    EXPECT_THAT(output_of("greenroom run b.role --seconds 0.1 --budget 2"),
                Not(HasSubstr("Done.")));
}

TEST_F(Command, FindsModulesInFoldersAndBesideAScript) {
    write("town/main.role", "use folk.greeter\n");
    write("town/folk/greeter.role",
          std::string(kGreeter) + "test \"t\":\n    cast g: Greeter\n    expect g doing wave\n");
    write("town/.old/broken.role", "?");
    write("town/other.stage", "cast ann: Greeter\n");
    EXPECT_EQ(output_of("greenroom check town"), "2 scripts and a stage: no mistakes found\n");
    EXPECT_THAT(output_of("greenroom run town"), HasSubstr("ann "));
    EXPECT_THAT(output_of("greenroom run town/main.role"), HasSubstr("greeter "));
    EXPECT_EQ(output_of("greenroom test town/main.role"), "0 passed, 0 failed\n");
}

TEST_F(Command, NamesWhatIsWrongWithAPath) {
    write("empty/notes.txt", "");
    write("two/a.role", kGreeter);
    write("two/a.stage", "");
    write("two/b.stage", "");
    write("needy.role", "role Needy(n: Number):\n    to rest(): wait\n");
    EXPECT_THAT(complaint_of("greenroom check absent"), StartsWith("absent: error: cannot open"));
    EXPECT_THAT(complaint_of("greenroom test empty"), HasSubstr("no .role scripts"));
    EXPECT_THAT(complaint_of("greenroom run empty/notes.txt"), HasSubstr("not a .role script"));
    EXPECT_THAT(complaint_of("greenroom run two"), HasSubstr("--stage, choose 'a' or 'b'"));
    EXPECT_THAT(complaint_of("greenroom run needy.role"), HasSubstr("nobody to cast"));
    EXPECT_THAT(complaint_of("mkfifo pipe.role; greenroom check pipe.role"),
                HasSubstr("not an ordinary file"));
    EXPECT_THAT(complaint_of("truncate -s 64M huge.role; greenroom check huge.role"),
                StartsWith("huge.role:"));
}

TEST_F(Command, ReportsMistakesInScriptsAndStages) {
    write("a/a.role", "role A:\n    to go(): wavv()\n");
    write("b/b.role", kGreeter);
    write("b/b.stage", "cast ann: Greter\n");
    for (const std::string command : {"check", "test", "run"}) {
        EXPECT_THAT(complaint_of("greenroom " + command + " a"),
                    StartsWith("a/a.role:2:14: error:"));
    }
    EXPECT_THAT(complaint_of("greenroom run b"), StartsWith("b/b.stage:1:11: error:"));

    const std::vector<Json> records = records_in(run("greenroom check b --json").out);
    ASSERT_EQ(records.size(), 2);
    EXPECT_EQ(records[0].at("file"), "b/b.stage");
    EXPECT_EQ(records[0].at("help"), "did you mean 'Greeter'?");
    EXPECT_EQ(records[1], (Json{{"kind", "end"}, {"errors", 1}, {"warnings", 0}}));
}

TEST_F(Command, ShowsWhatLedUpToAFailedTest) {
    write("a.role", std::string(kGreeter) + R"(test "waves":
    cast ann: Greeter
    expect ann doing wave
test "speaks first":
    cast ann: Greeter
    expect ann said "Hello."
)");
    const Outcome outcome = run("greenroom test a.role");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, AllOf(testing::ContainsRegex("\na.role:12:[0-9]+: error: "),
                                   HasSubstr("does wave"), EndsWith("\n1 passed, 1 failed\n")));
    EXPECT_THAT(output_of("greenroom test a.role --filter wav"),
                EndsWith("\n1 passed, 0 failed\n"));
    EXPECT_THAT(complaint_of("greenroom test a.role --filter wvaes"), HasSubstr("no test has"));

    const std::vector<Json> records = records_in(run("greenroom test a.role --json").out);
    ASSERT_EQ(records.size(), 3);
    EXPECT_EQ(records[1].at("failures").at(0).at("line"), 12);
    EXPECT_EQ(records[2], (Json{{"kind", "end"}, {"passed", 1}, {"failed", 1}}));
}

TEST_F(Command, ReportsARepeatedErrorOnceAndCarriesOn) {
    write("a.role", std::string(kGreeter) + R"(role Divider:
    var n = 0
    goal divide() persistent
    to divide(): n = 1 / n
)");
    const Outcome outcome = run("greenroom run a.role --seconds 5");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("Hello."));
    EXPECT_THAT(outcome.err, testing::MatchesRegex("a.role:10:[0-9]+: error: [^\n]*zero[^\n]*\n"
                                                   "    for divider, at 0s\n"
                                                   "[^\n]* [0-9]+ times in all\n"));
}

}  // namespace
}  // namespace greenroom::tools
