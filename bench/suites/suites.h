// `greenroom-bench prove` and `plan`. Each writes its problem out as a script, which a character
// then works on as on any other. Text that is refused is thrown, with its line.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "greenroom/greenroom.hpp"

namespace bench::suites {

struct File {
    std::string path;
    std::string text;

    static File read(const std::string& path);
    [[noreturn]] void refuse(size_t offset, std::string_view why) const;
};

/// For a problem in TPTP's first-order form: "proved" or "unproved", as a line.
std::string prove(const File& problem, double seconds);

/// For a STRIPS problem in PDDL: a line for each step, or "no plan", or "gave up".
std::string plan(const File& domain, const File& problem, double seconds);

/// For a capture of a RoboCup player's datagrams: `seq x y` for each `see`, as the player then has
/// it.
std::string localise(const File& capture);

/// The start of a role called Solver, which thinks as fast as it can for about that long.
std::string solver_heading(double seconds);

/// Plays a script's Solver, whose actions all succeed at once. Returns the first thing that it
/// says, or nothing if the time is up first.
std::string solve(const std::string& source, double seconds,
                  const std::function<void(const char* action, const gr_term&)>& on_action = {});

}  // namespace bench::suites
