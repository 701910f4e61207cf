// All that is settled before the first run. Every thread reads it, and none changes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "commands.h"
#include "greenroom/profile.h"
#include "rehearsal/finding.h"
#include "settings.h"
#include "stage/layout.h"

namespace greenroom::rehearsal {

enum class Manner : uint8_t { Random, Contrary, Idle, Nobody, Scripted };

/// A stand-in player.
struct Understudy {
    Manner manner = Manner::Nobody;
    std::string name;  ///< As --players gives it.
    std::string script;
};

/// A plan, a line or a scene of the production's own.
struct Landmark {
    gr_landmark_kind kind = GR_LANDMARK_PLAN;
    Place place;
    std::string name;
    size_t index = 0;  ///< Among all that a profile gives.
};

struct Programme {
    const tools::RehearseCommand& command;
    const gr_program* program = nullptr;
    stage::Layout layout;
    tools::Settings settings;
    std::optional<std::string> part;
    std::vector<Understudy> players;
    gr_time end = 0;  ///< Of each run, unless the curtain falls first.
    /// They leave out those of the standard library, and of the roles that are `uncast`.
    std::vector<Landmark> landmarks;
    /// Roles that nobody on this stage has or inherits, such as those written for a test.
    std::set<std::string> uncast;
    /// The goals that the author has written plans for, each with the place of the first.
    std::map<gr_name, Place> goals;
    std::set<gr_name> scenes;

    // Runs are counted from 0.
    uint64_t seed_of(size_t run) const { return command.seed + run; }
    const Understudy& player_of(size_t run) const { return players[run % players.size()]; }
};

/// Keeps `command` and `program`. Throws a Mistake for wrong usage, and a Refusal if a file is at
/// fault.
Programme draw_up(const tools::RehearseCommand& command, const gr_program* program,
                  stage::Layout layout);

}  // namespace greenroom::rehearsal
