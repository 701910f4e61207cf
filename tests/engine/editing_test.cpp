// What editors are given: which names mean the same, and the standard layout.
#include <gmock/gmock.h>

#include <map>
#include <random>
#include <set>

#include "engine/play.h"
#include "engine/samples.h"
#include "greenroom/syntax.h"

namespace engine_test {
namespace {

struct Seen {
    std::string module;
    uint32_t begin;
    uint32_t end;
    uint32_t subject;
    std::string kind;
    std::string word;
};

std::vector<Seen> mentions_in(const std::vector<Script>& scripts) {
    std::vector<gr_source> sources;
    for (const Script& each : scripts)
        sources.push_back(
            {each.module.c_str(), each.module.c_str(), each.text.data(), each.text.size()});
    const gr_compile_options options{sizeof options, sources.data(), sources.size()};
    std::vector<Seen> all;
    gr_for_each_mention(
        &options,
        [](void* user, const gr_mention* it) {
            static_cast<std::vector<Seen>*>(user)->push_back(
                {it->module,
                 it->begin,
                 it->end,
                 it->subject,
                 it->kind,
                 {it->script + it->begin, it->script + it->end}});
            return true;
        },
        &all);
    return all;
}

/// The script with each mention of whatever is named at `^` in brackets.
std::string marked(std::string text) {
    const size_t cursor = text.find('^');
    text.erase(cursor, 1);
    const std::vector<Seen> all = mentions_in({{"main", text}});
    const auto chosen = std::ranges::find_if(
        all, [&](const Seen& it) { return it.begin == cursor && it.kind != "script"; });
    for (auto each = all.rbegin(); chosen != all.end() && each != all.rend(); ++each) {
        if (each->subject == chosen->subject && each->module == "main")
            text.insert(each->end, "]").insert(each->begin, "[");
    }
    return text;
}

TEST(Mentions, TellNamesakesApart) {
    EXPECT_EQ(marked("action hop(far: Number)\nrole A:\n    var far = 1\n    to go(^far: Number): "
                     "hop(far: far)\n    to stay(): hop(far)\n"),
              "action hop(far: Number)\nrole A:\n    var far = 1\n    to go([far]: Number): "
              "hop(far: [far])\n    to stay(): hop(far)\n");
    EXPECT_EQ(marked("enum Mood: calm\nfact calm(x: Number)\nrole A:\n    var mood: Mood = ^calm\n "
                     "   believe calm(1)\n"),
              "enum Mood: [calm]\nfact calm(x: Number)\nrole A:\n    var mood: Mood = [calm]\n    "
              "believe calm(1)\n");
}

TEST(Mentions, JoinWhatAnHeirReplacesAndNotWhatAStrangerHas) {
    EXPECT_EQ(marked("role A:\n    var ^pace = 1\nrole B extends A:\n    var pace = 2\nrole C:\n   "
                     " var pace = 3\n"),
              "role A:\n    var [pace] = 1\nrole B extends A:\n    var [pace] = 2\nrole C:\n    "
              "var pace = 3\n");
}

TEST(Mentions, AreFoundAroundAnError) {
    EXPECT_EQ(marked("action ^hop()\nrole A:\n    to go():\n        let x = = 1\n        hop()\n"),
              "action [hop]()\nrole A:\n    to go():\n        let x = = 1\n        [hop]()\n");
}

std::vector<std::vector<Script>> sample_productions() {
    std::vector<std::vector<Script>> all;
    for (const std::vector<Sample>& samples :
         {scripts_under("tests/engine/scripts"), manual_examples()}) {
        for (const Sample& each : samples) all.push_back({{each.name, each.text}});
    }
    for (const char* example : {"andi-land", "bouncy", "farm", "lumber", "maze", "soccer", "trial",
                                "village", "woggles"}) {
        all.emplace_back();
        for (const Sample& each : scripts_under((std::string("examples/") + example).c_str()))
            all.back().push_back({each.name, each.text});
    }
    return all;
}

TEST(Mentions, OfOneThingAreAllSpeltAlike) {
    for (const std::vector<Script>& scripts : sample_productions()) {
        std::map<uint32_t, std::string> words;
        for (const Seen& each : mentions_in(scripts)) {
            if (each.kind == "script") continue;
            // But for a capital, by which `noun axe` means the kind Axe.
            const std::string& first = words.try_emplace(each.subject, each.word).first->second;
            ASSERT_STRCASEEQ(first.c_str(), each.word.c_str()) << each.module;
        }
    }
}

// A use that was missed would be left with a name that nothing has.
TEST(Mentions, AreCompleteEnoughToRenameEverythingAtOnce) {
    size_t renamed = 0;
    for (std::vector<Script> scripts : sample_productions()) {
        const std::vector<Seen> all = mentions_in(scripts);
        std::set<uint32_t> fixed;
        std::set<uint32_t> declared;
        for (const Seen& each : all) {
            if (each.module.starts_with("std.") ||
                std::set<std::string>{"script", "test", "words", "line"}.contains(each.kind))
                fixed.insert(each.subject);
            if (!each.kind.empty()) declared.insert(each.subject);
        }
        for (size_t i = all.size(); i-- > 0;) {
            const Seen* each = &all[i];
            if (fixed.contains(each->subject) || !declared.contains(each->subject)) continue;
            std::ranges::find(scripts, each->module, &Script::module)
                ->text.insert(each->end, "_" + std::to_string(each->subject));
            ++renamed;
        }
        const greenroom::Compiled compiled = compile(scripts);
        EXPECT_TRUE(compiled.program) << rendered(compiled);
    }
    EXPECT_GT(renamed, 10000U);
}

std::string laid_out(const std::string& text) {
    const gr_source source{"", "main.role", text.data(), text.size()};
    std::string result;
    return gr_format_script(&source, greenroom::sink(result), nullptr) == GR_OK ? result
                                                                                : "refused";
}

TEST(Layout, SetsIndentsAndSpacesAndKeepsComments) {
    EXPECT_EQ(laid_out("\n\n# Top  \naction hop( far:Number ,high=1 ) #beside\nrole A :\n\t# "
                       "In\n\tto go():\n\t\tlet x=-1+2*3\n\n\n"
                       "\t\thop(x-1,high :2)\n\t\t\twithin 2s\n\t\t# Last\n#say \"x\"\n\t# "
                       "Next\n\tto stay(): say  \"a  {1+ 2}\"@id\n\n"),
              "# Top\naction hop(far: Number, high = 1)  #beside\nrole A:\n    # In\n    to "
              "go():\n        let x = -1 + 2 * 3\n\n"
              "        hop(x - 1, high: 2)\n            within 2s\n        # Last\n#say \"x\"\n    "
              "# Next\n    to stay(): say \"a  {1+ 2}\" @id\n");
}

TEST(Layout, KeepsColumnsAndSpacesThatMeanSomething) {
    for (const char* text :
         {"const a   = 1    # one\nconst bcd = 22   # two\n", "const a = f(1,5)\n",
          "const a = known (b)\n", "use my-town.smith\n", ""})
        EXPECT_EQ(laid_out(text), text);
}

TEST(Layout, RefusesWhatCannotBeParsed) {
    EXPECT_EQ(laid_out("role A:\n    to go(: x\n"), "refused");
    EXPECT_EQ(laid_out("const a = \"\xff\"\n"), "refused");
}

/// With other indents, wider spaces, and spaces at the ends of lines.
std::string roughened(std::string_view text, std::mt19937& random) {
    std::string result;
    bool is_indent = true;
    bool is_verbatim = false;
    for (const char next : text) {
        is_indent = next == '\n' || (is_indent && next == ' ');
        is_verbatim = next != '\n' && (is_verbatim || next == '"' || next == '#');
        if (next == '\n') result.append(random() % 2, ' ');
        result.append(next != ' ' || is_verbatim ? 1 : is_indent ? 2 : 1 + random() % 3, next);
    }
    return result;
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

TEST(Layout, IsStableAndLosesNothing) {
    std::mt19937 random(1);
    for (const Sample& sample : scripts_under("tests/engine/scripts")) {
        const std::string once = laid_out(roughened(sample.text, random));
        EXPECT_EQ(laid_out(once), once) << sample.name;
        EXPECT_EQ(without_spaces(once), without_spaces(sample.text)) << sample.name;
        const greenroom::Compiled compiled = compile(once);
        ASSERT_EQ(rendered(compiled), "") << sample.name;
    }
}

}  // namespace
}  // namespace engine_test
