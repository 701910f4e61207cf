// Getting productions ready to play soccer.
#pragma once

#include <optional>
#include <vector>

#include "commands.h"
#include "production.h"
#include "soccer/team.h"

namespace greenroom::tools {

/// Whether it has compiled, and is meant for soccer.
bool is_a_team(const Production& production);

struct TeamSheet {
    soccer::SharedProgram program;  ///< Null if there are errors. It outlasts its production.
    std::vector<Problem> problems;
};

/// It is an error if the production is no team.
TeamSheet read_team(const Production& production);
/// Complains of the problems.
soccer::SharedProgram read_team(const Production& production, Console& console);

struct Teams {
    soccer::SharedProgram home;
    soccer::SharedProgram visitors;  ///< Null if there are none.
};

/// Nothing if either is at fault, as `console` is told.
std::optional<Teams> read_teams(const Production& home, const Fixture& fixture, Console& console);

}  // namespace greenroom::tools
