// The form that a condition typed in from outside is compiled to.
#pragma once

#include "greenroom/inspect.h"
#include "program/program.h"

// NOLINTNEXTLINE(readability-identifier-naming): named by the C API.
struct gr_condition {
    /// An entity or, where there is none, text that the scripts do not have.
    struct Given {
        gr_entity entity{};
        std::string text;
    };

    /// The scripts as they were sealed, with the condition's code added after all of theirs. So
    /// every id that a running mind holds means the same here.
    gr::Program program;
    /// By role. kNone where it was not compiled.
    std::vector<gr::Id> routines;
    /// Their frame.
    std::vector<Given> givens;
};
