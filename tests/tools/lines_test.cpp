// `greenroom lines`, and `run --translation`.
#include <gmock/gmock.h>

#include "tools/workshop.h"

namespace greenroom::tools {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kBakery = R"(role Baker:
    goal sell()
    to sell():
        say "Fresh bread!" @cry
        for each ?loaves in [1, 3]: say "{?loaves} left." @left
)";
constexpr const char* kHeadings = "id,line,context,cue,direction,place,was,recording,notes\r\n";
constexpr const char* kSheet = "shop/lines/sheets/Baker.csv";
constexpr const char* kFrench = "shop/lines/fr.po";

class LinesCommand : public testing::Test {
protected:
    LinesCommand() { shop.write("shop/baker.role", kBakery); }

    Outcome lines(const std::string& options = "") const {
        return shop.run("greenroom lines shop " + options);
    }

    void edit(const std::string& path, const std::string& old, const std::string& fresh) const {
        std::string text = shop.read(path);
        ASSERT_THAT(text, HasSubstr(old));
        shop.write(path, text.replace(text.find(old), old.size(), fresh));
    }

    void translate() const {
        lines("--language fr");
        edit(kFrench, "bread!\"\nmsgstr \"\"", "bread!\"\nmsgstr \"Du pain frais !\"");
        edit(kFrench, "msgstr[0] \"\"\nmsgstr[1] \"\"",
             "msgstr[0] \"Il en reste un.\"\nmsgstr[1] \"Il en reste {loaves}.\"");
    }

    std::string fingerprint() const {
        return shop.run("find shop -type f | sort | xargs cksum").out;
    }

    Workshop shop;
};

TEST_F(LinesCommand, AddsIdsWithoutTouchingAnotherByte) {
    const std::string script =
        "\xef\xbb\xbfrole Baker:\r\n    to sell():\r\n        say \"Hi \xf0\x9f\x8d\x9e\"\r\n      "
        "  say \"cafe\xcc\x81\"  # softly\r\n"
        "        say if true then \"\xe4\xbd\xa0\xe5\xa5\xbd\"else \"Hi\" @";
    shop.write("shop/baker.role", script);
    EXPECT_THAT(lines().out, HasSubstr("4 lines, 4 newly given an id"));
    EXPECT_EQ(shop.run("sed -E 's/ @[a-z]{6} else/else/; s/@[a-z]{6}$/@/; s/ @[a-z]{6}//g' "
                       "shop/baker.role")
                  .out,
              script);
    const std::string before = fingerprint();
    EXPECT_THAT(lines().out, HasSubstr("0 newly given an id; 0 files written"));
    EXPECT_EQ(fingerprint(), before);
}

TEST_F(LinesCommand, GivesATranslationThatARunShows) {
    translate();
    EXPECT_EQ(lines("--check").status, 0);
    const Outcome run = shop.run("greenroom run shop --seconds 1 --translation shop/lines/fr.po");
    EXPECT_EQ(run.err, "");
    for (const char* line : {"Du pain frais !", "Il en reste un.", "Il en reste 3."})
        EXPECT_THAT(run.out, HasSubstr(line));
}

TEST_F(LinesCommand, LetsAPlayerChooseByTheWordsThatAreShown) {
    shop.write("shop/baker.role",
               "use std.theatre\nrole Baker extends Actor plays Body\n"
               "scene sale(baker: Baker, you: Body):\n    you chooses:\n"
               "        \"Done.\"\n        \"Too dear!\": baker: \"Half price, then.\"\n");
    shop.write("shop/shop.stage", "cast ann: Baker, you: Body\ngive ann goal sale(ann, you)");
    lines("--language fr");
    edit(kFrench, "dear!\"\nmsgstr \"\"", "dear!\"\nmsgstr \"Trop cher !\"");
    for (const std::string answer : {"Trop cher", "choose cher", "\"dear\""}) {
        const Outcome run = shop.run("echo '" + answer + "' | greenroom run shop --as you " +
                                     "--seconds 9 --translation shop/lines/fr.po");
        EXPECT_THAT(run.out, HasSubstr("Half price")) << answer;
    }
}

TEST_F(LinesCommand, WritesWhatGettextAcceptsAndReadsWhatItWrites) {
    translate();
    EXPECT_EQ(shop.run("msgfmt --check-format --check-domain -o /dev/null shop/lines/fr.po").status,
              0);
    edit("shop/baker.role", "Fresh bread!", "Fresh \\\"rye\\\" bread,\\nstill warm!");
    shop.run("cp shop/lines/fr.po earlier.po");
    lines();
    EXPECT_EQ(shop.run("msgmerge -q --previous --width=20 earlier.po shop/lines/lines.pot -o "
                       "shop/lines/fr.po")
                  .status,
              0);
    EXPECT_THAT(lines().out, HasSubstr("1 translated, 0 missing, 1 outdated, 0 unusable"));
}

TEST_F(LinesCommand, ReportsAnEditedLineAndKeepsTheTranslationOfACutOne) {
    translate();
    edit(kFrench, "#. Baker: to sell", "# Ask about this.\n#. Baker: to sell");
    edit("shop/baker.role", "Fresh bread!", "Stale bread!");
    const std::string before = fingerprint();
    const Outcome checked = lines("--check");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(
        checked.out,
        HasSubstr(
            "baker.role:4: outdated @cry \"Stale bread!\": it was made for \"Fresh bread!\""));
    EXPECT_EQ(fingerprint(), before);

    edit("shop/baker.role", "say \"Stale bread!\" @cry", "say \"Buns!\"");
    EXPECT_THAT(lines().out, HasSubstr("1 translated, 1 missing"));
    EXPECT_THAT(shop.read(kFrench), HasSubstr("# Ask about this.\n#~ msgctxt \"cry\"\n#~ msgid "
                                              "\"Fresh bread!\"\n#~ msgstr \"Du pain"));
    shop.write("shop/baker.role", kBakery);
    EXPECT_THAT(lines().out, HasSubstr("2 translated, 0 missing"));
}

TEST_F(LinesCommand, KeepsTranslationsAndTakesWhenNamesChange) {
    translate();
    shop.write(kSheet, "id,line,recording\nleft,{loaves} left.,b.wav\n");
    shop.run("sed -i 's/?loaves/?buns/g; s/role Baker/role Cook was Baker/' shop/baker.role");
    const std::string report = lines().out;
    EXPECT_THAT(report, HasSubstr("2 translated"));
    EXPECT_THAT(report, HasSubstr("Baker.csv: 2 lines, 1 recorded, 0 outdated"));
    EXPECT_THAT(shop.read(kFrench), HasSubstr("Il en reste {buns}."));
}

TEST_F(LinesCommand, KnowsSomeLanguagesPluralsAndSaysWhenItDoesNot) {
    EXPECT_THAT(lines("--language pt-BR,xx").err,
                testing::StartsWith("shop/lines/xx.po: warning: its header has no rule"));
    EXPECT_THAT(shop.read("shop/lines/pt-BR.po"), HasSubstr("plural=(n > 1)"));
}

TEST_F(LinesCommand, KeepsWhatLooksLikeAFormulaAsText) {
    for (const char* line : {"=1+1", "+44 it is", "-Well?", "@everyone", "007", "1/2", "TRUE"}) {
        shop.write("shop/baker.role",
                   std::string("role Baker:\n    to sell(): say \"") + line + "\" @a\n");
        lines();
        EXPECT_THAT(shop.read(kSheet), HasSubstr(std::string("\r\na,'") + line + ","));
    }
    // This spreadsheet saves what it shows.
    shop.write(kSheet, "id,line,recording\na,TRUE,a.wav\n");
    EXPECT_THAT(lines().out, HasSubstr("1 recorded, 0 outdated"));
    EXPECT_THAT(shop.read(kSheet), HasSubstr("a,'TRUE,a.wav"));
}

TEST_F(LinesCommand, ReadsASheetTheSameHoweverItIsSavedBack) {
    edit("shop/baker.role", "Fresh bread!", "Hot; \\\"fresh\\\", bread!");
    for (const char* sheet : {"Day one\n\nid, line, recording\ncry, \"Hot; \"\"fresh\"\", "
                              "bread!\", a.wav\nleft,{loaves} to go., b.wav\n",
                              "id,line,recording\ncry,\"Hot; \"\"fresh\"\", "
                              "bread!\",a.wav\nleft,{loaves} to go.,b.wav\n",
                              "\xef\xbb\xbfid;line;recording\r\ncry;\"Hot; \"\"fresh\"\", "
                              "bread!\";a.wav\r\n;;\r\nleft;{loaves} to go.;b.wav",
                              "sep=;\r\n\"Recording\";take;\" ID \";Line\r\nb.wav;2;left;{loaves} "
                              "to go.\r\na.wav;1;cry;\"Hot; \"\"fresh\"\", bread!\"\r\n",
                              "line\tid\trecording\r\"Hot; \"\"fresh\"\", "
                              "bread!\"\tcry\ta.wav\r{loaves} to go.\tleft\tb.wav\r"}) {
        shop.write(kSheet, sheet);
        for (int run = 0; run < 2; ++run) {
            EXPECT_THAT(lines().out, HasSubstr("2 lines, 1 recorded, 1 outdated\n    baker.role:5: "
                                               "outdated @left \"{loaves} left.\": "
                                               "b.wav was made for \"{loaves} to go.\""))
                << sheet;
        }
    }
}

TEST_F(LinesCommand, KeepsWhatIsFilledInOnASheet) {
    shop.write(kSheet,
               "mic;id;line;notes\nleft one;gone;Old words;\"two\nlines\"\n;unused;Other words;\n");
    lines();
    EXPECT_THAT(shop.read(kSheet),
                HasSubstr("left one;gone;Old words;\"two\nlines\";;;;cut;;\r\n"));
    EXPECT_THAT(shop.read(kSheet), Not(HasSubstr("unused")));
}

TEST_F(LinesCommand, RefusesASheetWithTheCauseAndWritesNothing) {
    shop.write("shop/baker.role", "role Baker:\n    to sell(): say \"No id yet.\"\n");
    const std::pair<std::string, const char*> cases[] = {
        {"PK\x03\x04", "this is a workbook"},
        {"\xff\xfei", "UTF-16"},
        {"id,line\ncry,caf\xe9\n", "Baker.csv:2: error: this is not UTF-8"},
        {"key,line\n", "no column called 'id'"},
        {"id,words\n", "no column called 'line'"},
        {"id,line,Line\n", "two columns are called 'line'"},
        {"id,line\ncry,\"Fresh\n", "Baker.csv:2: error: a quote in this row is never closed"},
        {"sep=\"\nid\"line\n", "Baker.csv:1: error: 'sep=' names nothing that can part cells"},
        {"id,line\ncry,a,b\n", "more cells than there are headings"},
        {"id,line\ncry,a\ncry,b\n", "the id 'cry' is also on line 2"}};
    for (const auto& [sheet, cause] : cases) {
        shop.write(kSheet, sheet);
        const std::string before = fingerprint();
        const Outcome outcome = lines();
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_EQ(fingerprint(), before);
    }
}

TEST_F(LinesCommand, IsNotMisledAboutTheSeparatorByALaterRow) {
    shop.write(kSheet, "id;line;notes\ncry;Fresh bread!;ego, id, superego\n");
    EXPECT_EQ(lines().err, "");
    EXPECT_THAT(shop.read(kSheet), HasSubstr("ego, id, superego"));
}

TEST_F(LinesCommand, ReadsBackAHeadingThatBeginsWithAStrayMark) {
    shop.write(kSheet, "\n\xef\xbb\xbfid,line,id\n");
    EXPECT_EQ(lines().err, "");
    EXPECT_EQ(lines().err, "");
}

TEST_F(LinesCommand, DoesNotTurnATitleIntoTheLineThatNamesTheSeparator) {
    shop.write(kSheet, "\nsep=Act one\nid,line\n");
    EXPECT_EQ(lines().err, "");
    EXPECT_EQ(lines().err, "");
}

TEST_F(LinesCommand, NeverWritesAPoFileThatItCannotRead) {
    translate();
    const std::string sound = shop.read(kFrench);
    shop.write(kFrench, sound + "\nmsgid \"caf\\351\"\nmsgstr \"bar\"\n");
    EXPECT_THAT(lines().err, HasSubstr("this is not UTF-8"));

    shop.write(kFrench, sound + "\n#~ #| msgid \"a\"\n#~ #~ msgid \"b\"\n#~ msgstr \"c\"\n");
    EXPECT_EQ(lines().err, "");
    EXPECT_EQ(lines().err, "");
}

TEST_F(LinesCommand, HasNothingToDoForTheExample) {
    const Outcome outcome = shop.run("greenroom lines --check '" GREENROOM_EXAMPLES "/lumber'");
    EXPECT_EQ(outcome.status, 0) << outcome.out;
}

TEST_F(LinesCommand, GivesASheetToEachRoleThatIsPlayed) {
    shop.write("shop/heirs.role",
               "use baker\nrole Ann extends Baker:\n    to more(): say \"Mine.\" @own\nrole Bo "
               "extends Baker\n");
    lines();
    EXPECT_EQ(shop.run("ls shop/lines/sheets").out, "Ann.csv\nBo.csv\n");
    EXPECT_THAT(shop.read("shop/lines/sheets/Ann.csv"),
                HasSubstr(std::string(kHeadings) +
                          "cry,Fresh bread!,Baker: to sell,,,baker.role:4,,,\r\n"));
    EXPECT_THAT(shop.read("shop/lines/sheets/Bo.csv"), Not(HasSubstr("Mine.")));
}

}  // namespace
}  // namespace greenroom::tools
