// The actions and events of the standard library, and how the stage recognises them in a program.
//
// A program need not use those modules. The stage answers to any declaration that has the same name
// and types as one of its own, and optional parameters may be left off the end.
#pragma once

#include <cstddef>
#include <cstdint>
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

/// What the stage does about an action.
enum class Business : uint8_t {
    Move,   ///< The world performs its verb.
    Other,  ///< It only takes time.
    Say,
    Animate,
    Emote,
    PlaySound,
    PlayAnimation,
    Shove,
    Offer,  ///< From here on, they are done to a play rather than in it.
    Put,
    TakeOff,
    BringOn,
    SetLight,
    Curtain,
    Address  ///< Only the line that follows it is seen to happen.
};
constexpr Business last_of(Business /*any*/) { return Business::Address; }
constexpr bool is_direction(Business business) { return business >= Business::Offer; }
/// Whether it moves nothing but the body that does it.
constexpr bool is_bodys_own(Business business) { return business < Business::Shove; }

struct BodyAction {
    std::string_view name;
    Verb verb = Verb::None;
    std::vector<gr_type> required;
    std::vector<Value> defaults;  ///< For the parameters after those.
    Business business = Business::Move;

    Signature signature() const;
    /// Whether the arguments are of the right types, on a stage with this many members.
    bool accepts(const std::vector<Value>& arguments, size_t members) const;
    /// Supplies the default for each argument that is missing or unknown.
    std::vector<Value> complete(std::vector<Value> arguments) const;
    Order order(const std::vector<Value>& arguments, gr_ticket ticket) const;
};

/// By name alone. Null if bodies have no such action.
const BodyAction* body_action_named(std::string_view name);
/// Null unless the program's declaration fits as well, and is not innate.
const BodyAction* body_action_for(const gr_program* program, gr_name name);

inline constexpr std::string_view kMovementModule = "std/movement.role";
bool uses_movement(const gr_program* program);

/// The event of that name, if the program declares it with these types. Otherwise its name is zero.
Term event_named(const gr_program* program, const char* name, std::vector<Value> arguments);
/// The event that onlookers get for `news`. Its name is zero if there is none, or if the program
/// does not declare it.
Term event_for(const gr_program* program, const News& news);

}  // namespace greenroom::stage
