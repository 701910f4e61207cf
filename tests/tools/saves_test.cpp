// run --threads, --save, --load and --watch, and compile.
#include <string>
#include <vector>

#include "greenroom/greenroom.hpp"
#include "tools/fixtures.h"

namespace greenroom::tools {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string counter_saying(const std::string& line) {
    return "role Counter:\n    var n = 0\n    goal count() persistent\n    to count():\n"
           "        n += 1\n        say \"" +
           line + " {n}\"\n        wait 150ms\n";
}

std::string crowd_of(const std::string& role, int size) {
    std::string stage = "size 40 by 40\n";
    for (int i = 1; i <= size; ++i) stage += "cast c" + std::to_string(i) + ": " + role + "\n";
    return stage;
}

TEST_F(Pond, RunsACrowdTheSameOnAnyNumberOfThreads) {
    write("pond/pond.stage", crowd_of("Frog(home: reeds)", 40) +
                                 "places: reeds at (2, 2)\ncast heron: Body\nat 2s: heron puff()");
    const std::string run = "greenroom run pond --json --seconds 5 --threads ";
    const std::string alone = output_of(run + "1");
    EXPECT_THAT(alone, HasSubstr("Eek!"));
    EXPECT_TRUE(output_of(run + "2") == alone);
    EXPECT_TRUE(output_of(run + "8") == alone);
}

TEST_F(Pond, RunsTheSameInTwoHalves) {
    struct Case {
        std::string first, second, options;
    };
    for (const Case& each : std::vector<Case>{{"30", "30", ""},
                                              {"0", "60", ""},
                                              {"12", "48", "--seed 3"},
                                              {"0.754321", "59.245679", "--seed 4 --lead 300ms"},
                                              {"10.505", "49.495", "--budget 2"}}) {
        const std::string run = "greenroom run pond --json --seconds ";
        const std::string whole = output_of(run + "60 " + each.options);
        const std::string first =
            output_of(run + each.first + " --save s " + each.options + " | sed '$d'");
        const std::string second = run + each.second + " --load s ";
        EXPECT_TRUE(first + output_of(second + each.options) == whole) << each.first;
        EXPECT_TRUE(first + output_of(second) == whole) << "it remembers " << each.options;
    }
}

TEST_F(Pond, TakesNewOptionsOverThoseOfASaveButNotANewSeed) {
    output_of("greenroom run pond --seconds 1 --seed 3 --budget 1 --save s");
    const std::string resume = "greenroom run pond --json --load s --seconds 9 ";
    const std::string usual = output_of(resume);
    EXPECT_NE(output_of(resume + "--budget none"), usual);
    EXPECT_NE(output_of(resume + "--lead 1s"), usual);
    const Outcome outcome = run(resume + "--seed 4");
    EXPECT_EQ(outcome.out, usual);
    EXPECT_EQ(outcome.err, "s: warning: --seed has no effect: the save goes on with its own, 3\n");
}

TEST_F(Pond, SavesOverTheFileThatItLoadedAndThroughALink) {
    output_of("greenroom run pond --seconds 1 --save s && chmod 600 s && ln -s s link");
    output_of("greenroom run pond --seconds 1 --load s --save link");
    EXPECT_THAT(output_of("greenroom run pond --seconds 1 --load s"),
                EndsWith("3.000  The end.\n"));
    EXPECT_EQ(output_of("test -L link && find . -name s -perm 600"), "./s\n");
}

TEST_F(Command, ReportsWhatAnEditCostsASave) {
    write("a/a.role", counter_saying("Old"));
    write("a/a.stage", crowd_of("Counter", 30));
    output_of("greenroom run a --seconds 0.5 --save s");
    write("a/a.role", counter_saying("New"));

    const std::string told = output_of("greenroom run a --load s --seconds 0.1");
    EXPECT_THAT(told, StartsWith("   0.500  Loaded under other scripts, with 30 changes.\n"
                                 "            c1, c2 and 28 others: restarted 'count'"));
    EXPECT_THAT(told, ContainsRegex("\\(a/a.role:[0-9]+:[0-9]+\\)\n   0.500  c1 "));
    EXPECT_THAT(told, HasSubstr("says \"New 4\"")) << "the variable is kept";

    const Json change = records_in(output_of("greenroom run a --load s --json --who c7")).at(0);
    EXPECT_EQ(change.at("kind"), "change");
    EXPECT_EQ(change.at("t"), 0.5);
    EXPECT_EQ(change.at("who"), "c7");
    EXPECT_EQ(change.at("name"), "count");
    EXPECT_EQ(change.at("state"), "restarted");
    EXPECT_EQ(change.at("file"), "a/a.role");
}

TEST_F(Pond, TellsWhoAnEditedStageFileBringsAndTakes) {
    output_of("greenroom run pond --seconds 5 --save s");
    output_of("sed -i 's/moss: /fern: /' pond/pond.stage");
    EXPECT_THAT(output_of("greenroom run pond --load s --seconds 1"),
                AllOf(ContainsRegex("5.000  moss +leaves the stage"),
                      ContainsRegex("5.000  fern +comes on stage"),
                      ContainsRegex("fern +sets out to enjoy_the_day")));
}

TEST_F(Pond, KeepsAMemberWhoseRoleIsRenamed) {
    write("a/a.role", counter_saying("At"));
    output_of(
        "greenroom run a --seconds 1 --save s; echo 'cast counter: Teller' >a/a.stage; "
        "sed -i 's/role Counter/role Teller was Counter/' a/a.role");
    EXPECT_THAT(output_of("greenroom run a --load s --seconds 0.3"),
                AllOf(HasSubstr("At 7"), Not(HasSubstr("leaves"))));
}

TEST_F(Pond, SavesWhenInterrupted) {
    const std::string end =
        output_of(kAwait +
                  "greenroom run pond --realtime --json --save s >told & "
                  "await turn_to told; kill -INT $! && wait $! && tail -1 told");
    EXPECT_EQ(output_of("greenroom run pond --json --load s --seconds 0"), end);
}

TEST_F(Pond, SavesAllThatWasAskedForThoughNobodyIsReading) {
    output_of("greenroom run pond --json --seconds 600 --save s | head -1");
    EXPECT_EQ(output_of("greenroom run pond --load s --seconds 0"), " 600.000  The end.\n");
}

TEST_F(Pond, RefusesABadPathBeforeItRuns) {
    const std::string script = read("pond/pond.role");
    output_of("mkfifo pipe");
    for (const std::string words : {"run pond --save", "run pond --record", "compile pond -o"}) {
        for (const auto& [path, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"absent/file", "No such file"},
                 {"absent/", "No such file"},
                 {"pond", "it is a folder"},
                 {"pipe", "not an ordinary file"},
                 {"pond/pond.role", "will not be replaced"}}) {
            const Outcome outcome = run("greenroom " + words + " " + path);
            EXPECT_EQ(outcome.status, 1);
            EXPECT_EQ(outcome.out, "");
            EXPECT_THAT(outcome.err, AllOf(StartsWith(path + ": error: "), HasSubstr(cause)));
        }
    }
    EXPECT_EQ(read("pond/pond.role"), script);
}

TEST_F(Pond, LeavesTheOldFileIfItCannotWriteTheNew) {
    for (const std::string words : {"run pond --save", "run pond --record", "compile pond -o"}) {
        output_of("rm -f file && greenroom " + words + " file");
        const std::string old = read("file");
        EXPECT_THAT(complaint_of("ulimit -f 1; greenroom " + words + " file | tail -1"),
                    StartsWith("file: error: cannot write this"));
        EXPECT_TRUE(read("file") == old);
        EXPECT_EQ(output_of("find . -name '*.tmp*' -o -name '*journal'"), "");
    }
}

TEST_F(Pond, RefusesABadSaveWithTheReason) {
    output_of(
        "greenroom run pond --save s --record recording && greenroom compile pond -o program");
    std::string save = read("s");
    write("empty", "");
    write("short", save.substr(0, save.size() - 1));
    write("long", save + "\n");
    save[save.size() / 2] ^= 1;
    write("damaged", save);
    const Program program = load_program(read("program"));
    write("foreign", greenroom::save(make_cast(program.get()).get(), "level 3"));
    write("newer", greenroom::save(make_cast(program.get()).get(), "stage\x09"));

    for (const auto& [path, cause] : std::vector<std::pair<std::string, std::string>>{
             {"absent", "No such file"},
             {"pond", "it is a folder"},
             {"pond/pond.role", "not a Greenroom save"},
             {"program", "a compiled program, not a save"},
             {"recording", "a recording, not a save"},
             {"empty", "is empty"},
             {"short", "cut short"},
             {"long", "damaged"},
             {"damaged", "checksum"},
             {"foreign", "no stage in it"},
             {"newer", "later release"}}) {
        EXPECT_THAT(complaint_of("greenroom run pond --save s --load " + path),
                    AllOf(StartsWith(path + ": error: "), HasSubstr(cause)));
    }
    EXPECT_EQ(output_of("greenroom run pond --load s --seconds 0"), "  60.000  The end.\n");
}

TEST_F(Pond, DoesNotSaveOverAnotherProductionsSave) {
    output_of("greenroom run pond --seconds 1 --save s");
    const std::string save = read("s");
    write("other.role", "role Clerk");
    EXPECT_THAT(complaint_of("greenroom run other.role --load s --save ./s"),
                HasSubstr("saving over this would lose"));
    EXPECT_EQ(read("s"), save);
    EXPECT_EQ(run("greenroom run other.role --load s --save t --seconds 1").status, 0);
}

TEST_F(Pond, DoesNotReplaceWhatALaterReleaseHasWritten) {
    output_of("greenroom run pond --seconds 1 --save save --record record");
    for (const auto& [name, version_at] :
         {std::pair<std::string, int>{"save", 7}, {"record", 63}}) {
        std::string later = read(name);
        ++later[version_at];
        write(name, later);
        EXPECT_THAT(complaint_of("greenroom run pond --" + name + " " + name),
                    HasSubstr("from a later release, so it will not be replaced"));
        EXPECT_EQ(read(name), later);
    }
}

TEST_F(Pond, CompilesAProgramThatAGameCanLoad) {
    EXPECT_THAT(output_of("greenroom compile pond --output p"), StartsWith("1 script compiled"));
    const std::string compiled = read("p");
    const Program program = load_program(compiled);
    ASSERT_NE(program, nullptr);
    EXPECT_NE(gr_find_name(program.get(), "BoldFrog"), 0);

    write("pond/broken.role", "role A:\n    to go(): wavv()\n");
    EXPECT_THAT(complaint_of("greenroom compile pond -o p"), StartsWith("pond/broken.role:2:14:"));
    EXPECT_TRUE(read("p") == compiled);
}

class Watch : public Command {
protected:
    /// Runs `edits` once the production has spoken, with the story in `told` and errors in `err`.
    std::string told_while(const std::string& words, const std::string& edits) const {
        return output_of(kAwait + "greenroom run " + words +
                         " --watch --seconds 60 >told 2>err & await Old told; " + edits +
                         "; kill -INT $! && wait $! && cat told");
    }
};

TEST_F(Watch, ReloadsHoweverAScriptIsSaved) {
    write("a/a.role", counter_saying("Old"));
    for (const std::string line : {"Renamed", "Slow", "Moved"}) write(line, counter_saying(line));
    const std::string told =
        told_while("a",
                   "mv Renamed a/a.role; await Renamed told; "
                   "{ sleep 0.3; cat Slow; } >a/a.role; await Slow told; "
                   "mv a/a.role a/a.role~; sleep 0.3; cp Moved a/a.role; await Moved told");
    EXPECT_THAT(told, AllOf(HasSubstr("Reloaded, with 1 change.\n            counter: restarted"),
                            Not(HasSubstr("Moved 1\"")), EndsWith("The end.\n")));
}

TEST_F(Watch, PlaysOnThroughAScriptThatDoesNotCompile) {
    write("a.role", counter_saying("Old"));
    write("mended", counter_saying("Mended"));
    const std::string told = told_while("a.role",
                                        "echo '        wavv()' >>a.role; await 'not reloaded' err; "
                                        "n=$(grep -c Old told); await \"Old $((n + 2))\" told; "
                                        "cp mended a.role; await Mended told");
    EXPECT_THAT(read("err"), StartsWith("a.role:8:9: error:"));
    EXPECT_THAT(told, Not(HasSubstr("Mended 1\"")));
}

TEST_F(Watch, SeesNewAndDeletedScriptsAndTheStageFile) {
    write("a/a.role", counter_saying("Old"));
    write("cat", "role Cat:\n    goal purr()\n    to purr(): say \"Purr.\"\n");
    const std::string told = told_while(
        "a",
        "mkdir a/pets; cp cat a/pets/cat.role; await Purr told; "
        "rm a/pets/cat.role; await leaves told; "
        "echo 'cast counter: Countr' >a/a.stage; await 'not reloaded' err; "
        "echo 'cast counter: Counter, twin: Counter' >a/a.stage; await 'twin.*Old' told");
    EXPECT_THAT(told, AllOf(ContainsRegex("cat +comes on stage"), ContainsRegex("cat +leaves"),
                            Not(ContainsRegex("counter +leaves"))));
    EXPECT_THAT(read("err"), HasSubstr("did you mean 'Counter'?"));
}

TEST_F(Watch, FollowsTheModulesThatAScriptUsesAndIsRecorded) {
    write("main.role", "use folk.counter\n");
    write("folk/counter.role", counter_saying("Old"));
    write("new", counter_saying("New"));
    const std::string told =
        told_while("main.role --json --record r",
                   "cp new folk/counter.role; await New told; "
                   "echo 'use late' >>main.role; await 'not reloaded' err; "
                   "printf 'role Late:\\n    to rest(): wait\\n' >late.role; await enter told");
    EXPECT_THAT(told, AllOf(HasSubstr(R"("kind":"reload")"), HasSubstr(R"("kind":"change")")));
    EXPECT_EQ(run("greenroom replay r --json").out, told);
}

}  // namespace
}  // namespace greenroom::tools
