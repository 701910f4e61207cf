// The actions and events of std/body.role, and how the stage recognises them in a program.
//
// A program need not use that module. The stage answers to any declaration that has the same name
// and types as one of its own, and optional parameters may be left off the end.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/figure.h"
#include "stage/value.h"
#include "stage/world.h"

namespace greenroom::stage {

struct Signature {
    std::vector<gr_type> parameters;
    size_t optional = 0;  ///< How many of the last parameters may be left off.
    gr_type result = GR_UNKNOWN;

    bool fits(const gr_declaration& declaration) const;
};

struct BodyAction {
    std::string_view name;
    Verb verb = Verb::None;
    std::vector<gr_type> required;
    std::vector<Value> defaults;  ///< For the parameters after those.

    Signature signature() const;
    /// Whether the arguments are of the right types, on a stage with this many members.
    bool accepts(const std::vector<Value>& arguments, size_t members) const;
    /// Supplies the default for each argument that is missing or unknown.
    std::vector<Value> complete(std::vector<Value> arguments) const;
    Order order(const std::vector<Value>& arguments, gr_ticket ticket) const;
};

/// By name alone. Null if bodies have no such action.
const BodyAction* body_action_named(std::string_view name);
/// Null unless the program's declaration fits as well.
const BodyAction* body_action_for(const gr_program* program, gr_name name);

/// The event that onlookers get for `news`. Its name is zero if there is none, or if the program
/// does not declare it.
Term event_for(const gr_program* program, const News& news);

}  // namespace greenroom::stage
