// Decides which outputs are worth a row of the transcript.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "greenroom/greenroom.h"

namespace greenroom::tools {

enum class Detail : uint8_t { Story, Actions, All };

/// As --detail spells it.
std::string_view name_of(Detail detail);
std::optional<Detail> detail_named(std::string_view name);

/// Whether it is one of the goals, events and beliefs by which scenes are run.
bool is_backstage(const gr_output& output, const gr_program* program);

class Story {
public:
    explicit Story(Detail detail) : detail_(detail) {}

    /// Show it every output, in order, because it remembers what has become a habit.
    bool includes(const gr_output& output, const gr_program* program);
    /// For when time has been turned back. It keeps only what it has learnt of each character.
    void forget_habits();
    uint32_t indent_of(const gr_output& output) const;
    /// Whether it is a goal that is told only until its character has one with an importance.
    bool is_minor(const gr_output& output) const;
    bool knows_what_matters_to(gr_entity who) const { return last_resolve_.contains(who.bits); }

private:
    struct Habit {
        gr_time last_seen = 0;
        bool was_told = false;
    };

    bool is_fresh_feeling(const gr_output& output);
    bool is_news(const gr_output& output);
    bool is_turning_point(const gr_output& output, const gr_program* program);
    bool yields_to_a_goal_that_is_told(const gr_output& output, const gr_program* program) const;

    Detail detail_;
    /// By character, whether it is being pursued or put aside, goal, and whom it concerns.
    std::map<std::tuple<uint64_t, bool, gr_name, uint64_t>, Habit> habits_;
    /// When each was last told, by character, emotion and whom it is aimed at.
    std::map<std::tuple<uint64_t, std::string, uint64_t>, gr_time> feelings_;
    /// When each character last set out on an important goal.
    std::map<uint64_t, gr_time> last_resolve_;
    /// Characters, and their important goals whose suspension has been told.
    std::set<std::pair<uint64_t, gr_name>> put_aside_;
    /// Characters, and the goals that they have pursued with no importance.
    std::set<std::pair<uint64_t, gr_name>> unimportant_;
    /// Characters who have had goals left out as machinery.
    std::set<uint64_t> in_scenes_;
};

}  // namespace greenroom::tools
