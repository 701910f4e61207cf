// What the characters may say, for translators and voices. It says nothing of what a program does,
// so it is outside the fingerprint.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/ids.h"
#include "greenroom/lines.h"

namespace gr {

struct Program;

struct Placeholder {
    std::string name;
    std::string written;
    bool is_number = false;
};

/// As gr_line describes it.
struct Line {
    enum class Kind : uint8_t { Spoken, Inserted, Joined };

    Kind kind = Kind::Spoken;
    std::string id;
    std::string text;
    std::vector<Placeholder> placeholders;
    Id place = kNone;
    uint32_t end_column = 0;
    /// The places of the steps that can say it.
    std::vector<Id> said_at;
    std::vector<std::string> speakers;
    std::string context;
    std::string cue;
    std::string direction;
};

struct LineBook {
    std::vector<Line> lines;

    // Made by seal().
    std::vector<gr_line> descriptions;
    std::deque<std::vector<gr_placeholder>> described_placeholders;
    std::deque<std::vector<const char*>> described_speakers;
    /// Each line, with a place where it is said, by that place's line and column.
    std::multimap<std::pair<uint32_t, uint32_t>, std::pair<Id, const char*>> by_step;
    /// Those with no placeholders, by what they come out as.
    std::unordered_map<std::string, Id> plain;
    /// The rest.
    std::vector<Id> varied;

    void seal(const Program& program);
};

}  // namespace gr
