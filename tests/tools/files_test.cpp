// Files as editors really save them, and writes that do not finish.
#include <array>
#include <utility>

#include "tools/fixtures.h"

namespace greenroom::tools {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// Each turns the file `plain` into another form of it.
constexpr std::array kForms{R"(printf '\xef\xbb\xbf'; sed 's/$/\r/' plain)",
                            R"(tr '\n' '\r' <plain)", "head -c -1 plain"};
constexpr const char* kInUtf16 = "iconv -f UTF-8 -t UTF-16 plain";
constexpr const char* kInLatin1 = "iconv -f UTF-8 -t ISO-8859-1 plain";

class Saved : public Pond {
protected:
    static std::string after(const std::string& form, const std::string& path,
                             const std::string& line) {
        return "{ " + form + "; } >" + path + "; " + line;
    }

    /// `line` reads the file at `path`. Returns what it prints.
    std::string expect_the_same(const std::string& text, const std::string& path,
                                const std::string& line) const {
        write("plain", text);
        std::string expected = output_of(after("cat plain", path, line));
        for (const char* form : kForms)
            EXPECT_EQ(output_of(after(form, path, line)), expected) << form;
        EXPECT_THAT(complaint_of(after(kInUtf16, path, line)), HasSubstr("UTF-16"));
        return expected;
    }
};

constexpr const char* kCommands = "# Déjà vu\nwait 1.5s\nlook\nfly\n";
constexpr const char* kRehearsal =
    "greenroom rehearse pond --as heron --runs 1 --seconds 2 --no-recordings --json";

TEST_F(Saved, CommandsAreTheSameInAnyForm) {
    const std::string line = "greenroom run pond --as heron --seconds 2 <c";
    EXPECT_THAT(expect_the_same(kCommands, "c", line), HasSubstr("you cannot 'fly'"));
    write("c", "wait\u00a01s\n");
    EXPECT_THAT(output_of(line), HasSubstr("no-break space"));
}

TEST_F(Saved, AStandInsCommandsAreTheSameInAnyForm) {
    const std::string line = kRehearsal + std::string(" --players c");
    EXPECT_THAT(expect_the_same(kCommands, "c", line), HasSubstr("you cannot 'fly'"));
    EXPECT_THAT(complaint_of(after(kInLatin1, "c", line)),
                StartsWith("c:1: error: this is not UTF-8"));
}

TEST_F(Saved, SentencesAreTheSameInAnyForm) {
    EXPECT_THAT(expect_the_same("Who owns the axe?\n/wait 1\nHello.\n", "c",
                                "greenroom talk " GREENROOM_EXAMPLES "/andi-land --to smith <c"),
                HasSubstr("Smith: I own the axe.\nMagni: Hello.\n"));
}

TEST_F(Saved, SettingsAreTheSameInAnyForm) {
    const std::string path = "pond/studio.json";
    expect_the_same("{\n  \"welcome\": \"Café\",\n  \"start\": 1.5\n}\n", path, kRehearsal);
    EXPECT_THAT(complaint_of(after(kInLatin1, path, kRehearsal)),
                StartsWith(path + ":2: error: this is not UTF-8"));
    write(path, "{\r\n  \"start\": 1,\r\n}");
    EXPECT_THAT(complaint_of(kRehearsal), StartsWith(path + ":3:1: error: this is not JSON"));
}

// A limit on the size of a file stands in for a full disk. Output goes by a pipe, which has none.
class FullDisk : public Pond {
protected:
    std::string contents() const {
        return output_of("find . -type f ! -name .out ! -name .err | sort | xargs cksum");
    }
};

TEST_F(FullDisk, ChangesNothingAndIsNamed) {
    const std::string rehearse = "rehearse pond --runs 1 --seconds 1 --no-recordings";
    output_of("greenroom lines pond --language fr && greenroom bind pond -o pond.hpp");
    output_of("greenroom " + rehearse + " --html page --junit junit");
    write("pond/more.role", "action  hop( )\nrole Toad:\n  to go(): say \"Again.\"\n");
    const std::string before = contents();
    for (const std::string& words : std::vector<std::string>{
             "fmt pond", "lines pond", "bind pond -o pond.hpp", rehearse + " --html page",
             rehearse + " --junit junit", "new lake", "new --soccer rovers"}) {
        const Outcome outcome = run("(ulimit -f 0; greenroom " + words + ") 2>&1 | cat");
        EXPECT_EQ(outcome.status, 1) << words;
        EXPECT_THAT(outcome.out, HasSubstr("cannot write this: File too large")) << words;
        EXPECT_EQ(contents(), before) << words;
    }
}

TEST_F(FullDisk, PartWayThroughSeveralFilesLeavesThemAll) {
    output_of("greenroom lines pond --language fr");
    write("pond/lines/fr.po", "# " + std::string(50'000, '.') + "\n" + read("pond/lines/fr.po"));
    write("pond/more.role", "role Toad:\n    to go(): say \"Again.\"\n");
    const std::string before = contents();
    EXPECT_THAT(complaint_of("ulimit -f 40; greenroom lines pond"),
                StartsWith("pond/lines/fr.po: error: cannot write this"));
    EXPECT_EQ(contents(), before);
}

TEST_F(Pond, KeepsAnEarlierRecordingUntilTheNewIsWhole) {
    output_of("greenroom run pond --seconds 2 --record r");
    const std::string first = read("r");
    EXPECT_THAT(
        complaint_of("ulimit -f 100; greenroom run pond --seconds 1e9 --record r | tail -1"),
        AllOf(HasSubstr("cannot write this"), HasSubstr("that was there is now r.earlier")));
    const std::string second = read("r");
    run(kAwait + "greenroom run pond --realtime --record r >told & await jump told; " +
        "kill -KILL $!; wait $!");
    output_of("greenroom run pond --seconds 1 --record r");
    EXPECT_EQ(output_of("ls r*"), "r\nr.earlier\nr.earlier-2\n");
    EXPECT_TRUE(read("r.earlier") == first);
    EXPECT_TRUE(read("r.earlier-2") == second);
}

TEST_F(Pond, NamesAFileThatAnEditorHasGivenAnotherEnding) {
    output_of("mv pond/pond.stage pond/pond.stage.txt");
    EXPECT_THAT(complaint_of("greenroom check pond", 0), HasSubstr("pond.stage.txt: warning"));
    output_of("mv pond/pond.role pond/pond.role.TXT");
    EXPECT_THAT(complaint_of("greenroom run pond"), HasSubstr("pond.role.TXT: warning"));
}

TEST_F(Pond, SuggestsTheOptionThatWasMeant) {
    EXPECT_THAT(complaint_of("greenroom run pond --second 2", 2), HasSubstr("'--seconds'?"));
}

TEST_F(Pond, OpensACopyOfARecordingThatHasLostItsEnd) {
    const std::string story = output_of("greenroom run pond --json --record r");
    const std::string whole = read("r");
    double reached = 0;
    for (const size_t size : {whole.size() / 2, whole.size() * 3 / 4 + 99, whole.size() - 1}) {
        write("cut", whole.substr(0, size));
        const Outcome outcome = run("greenroom replay cut --json");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(outcome.err, HasSubstr("cut short"));
        EXPECT_TRUE(story.starts_with(outcome.out.substr(0, outcome.out.rfind('{')))) << size;
        const double latest = records_in(outcome.out).end()[-2].at("t");
        EXPECT_GT(latest, std::exchange(reached, latest) + 5);
        EXPECT_TRUE(read("cut") == whole.substr(0, size));
    }
}

}  // namespace
}  // namespace greenroom::tools
