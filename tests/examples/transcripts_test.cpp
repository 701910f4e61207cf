// Checks that the output shown in the README, under docs/ and beside each release's samples is what
// the command prints.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "tools/workshop.h"

namespace greenroom::examples {
namespace {

namespace fs = std::filesystem;

struct Block {
    std::string tag;
    std::string text;
    int line = 0;
};

std::vector<Block> fenced_blocks_in(const fs::path& page) {
    std::vector<Block> blocks;
    std::ifstream file(page);
    bool is_inside = false;
    int number = 0;
    for (std::string line; std::getline(file, line);) {
        ++number;
        if (line.starts_with("```")) {
            is_inside = !is_inside;
            if (is_inside) blocks.push_back({line.substr(3), "", number});
        } else if (is_inside) {
            blocks.back().text += line + "\n";
        }
    }
    return blocks;
}

std::vector<fs::path> pages() {
    const fs::path root = GREENROOM_ROOT;
    std::vector<fs::path> found{root / "README.md"};
    for (const auto& entry : fs::recursive_directory_iterator(root / "docs")) {
        if (entry.path().extension() == ".md") found.push_back(entry.path());
    }
    std::ranges::sort(found);
    return found;
}

// A transcript is of the nearest `role` block above it, and of a `stage` block between the two.
struct Production {
    std::string script;
    std::string stage_file;
};

// The first line is `$ COMMAND`, and the rest is all that it prints.
void expect_printed(const tools::Workshop& workshop, const std::string& transcript) {
    const size_t end_of_command = transcript.find('\n');
    EXPECT_EQ(workshop.run("(" + transcript.substr(2, end_of_command - 2) + ") 2>&1").out,
              transcript.substr(end_of_command + 1));
}

// The command is `greenroom VERB PATH ...`. The saves and recordings that it makes stay in the
// workshop, for those below it on the page.
void check(const tools::Workshop& workshop, const Production& production,
           const std::string& transcript) {
    const std::string command = transcript.substr(0, transcript.find('\n'));
    ASSERT_TRUE(command.starts_with("$ greenroom ")) << command;
    std::string ignored;
    std::string verb;
    std::string path;
    std::istringstream(command) >> ignored >> ignored >> verb >> path;

    if (path.starts_with("examples/")) {
        ASSERT_EQ(workshop.run("ln -sfn '" GREENROOM_ROOT "/examples' .").status, 0);
    } else if (path.ends_with(".role")) {
        ASSERT_EQ(production.stage_file, "") << "with a stage file, name the folder";
        workshop.write(path, production.script);
    } else if (verb != "new" && verb != "replay" && verb != "why") {
        ASSERT_EQ(workshop.run("rm -rf './" + path + "'").status, 0);
        const std::string stem = path + "/" + path;
        workshop.write(stem + ".role", production.script);
        if (!production.stage_file.empty()) workshop.write(stem + ".stage", production.stage_file);
    }
    expect_printed(workshop, transcript);
}

TEST(Transcripts, AreWhatTheCommandPrints) {
    int checked = 0;
    for (const fs::path& page : pages()) {
        const tools::Workshop workshop;
        Production production;
        for (const Block& block : fenced_blocks_in(page)) {
            if (block.tag == "role") production = {block.text, ""};
            if (block.tag == "stage") production.stage_file = block.text;
            if (block.tag != "transcript") continue;
            SCOPED_TRACE(page.string() + ":" + std::to_string(block.line));
            check(workshop, production, block.text);
            ++checked;
        }
    }
    EXPECT_GE(checked, 10) << "the tutorial alone has that many";
}

TEST(Compatibility, WhatEachReleaseStoredStillOpens) {
    int checked = 0;
    for (const auto& entry : fs::directory_iterator(GREENROOM_ROOT "/tests/compatibility")) {
        const fs::path& release = entry.path();
        const tools::Workshop workshop;
        if (!fs::is_directory(release)) continue;
        fs::copy(release, workshop.folder(), fs::copy_options::recursive);
        const std::string game = "game-" + release.filename().string();
        fs::create_symlink(fs::path(GREENROOM_COMMAND).replace_filename(game),
                           workshop.folder() + "/game");
        for (const Block& block : fenced_blocks_in(release / "README.md")) {
            if (block.tag != "transcript") continue;
            SCOPED_TRACE(release.string() + "/README.md:" + std::to_string(block.line));
            expect_printed(workshop, block.text);
            ++checked;
        }
    }
    EXPECT_GE(checked, 10) << "release 1.0 alone has that many";
}

}  // namespace
}  // namespace greenroom::examples
