// The form that `test` blocks are compiled to.
#pragma once

#include <string>
#include <vector>

#include "base/ids.h"
#include "greenroom/greenroom.h"

namespace gr {

enum class CommandKind : uint8_t {
    Reserve,  // make `who`, of the kind `target`, named `text`
    Start,    // routine gives each argument for its role, after the parameter's number
    Remove,
    // For these, routine gives the arguments of `target`, then a value if it takes one.
    GiveFact,  // an unknown value withdraws it; after the value may come who said so
    GiveEvent,
    GiveSensor,
    GiveVariable,
    GiveGoal,  // the values are its priority and importance
    TakeGoal,
    AssumeTakes,  // the action `target` takes `time`
    AssumeGives,  // routine gives its result
    AssumeFails,  // routine gives its reason
    AssumeLead,
    AssumeInRange,
    AssumeOutOfRange,

    // What someone with no mind does. For each, routine gives the text.
    Says,
    Does,
    Chooses,

    // The world that is sensed.
    Place,  // routine gives each Placing, which is unknown if it is to stay as it was
    Unplace,
    Publish,  // routine gives the value for the percept's field `target`
    Wall,     // routine gives two corners

    Finish,  // the running action `target`; routine, if any, gives its result
    NearlyFinish,
    Fail,
    Wait,
    Expect,  // the condition routine holds within `time`, or has `matches` matches
    ExpectThroughout,
    ExpectError,  // containing the symbol `target`
};

enum class Placing : uint8_t { Position, Heading, Size, Loudness, Solid, Opaque };
inline constexpr size_t kPlacings = 6;

struct Command {
    CommandKind kind = CommandKind::Wait;
    /// Characters are numbered as they are cast, which is also their slot in the test's frame.
    Id who = kNone;
    Id target = kNone;
    Id routine = kNone;
    Id matches = kNone;
    Time time = 0;
    /// For an expectation, its words as written.
    std::string text;
    Id place = kNone;
};

struct Test {
    Symbol name = 0;
    Id place = kNone;
    uint32_t frame_size = 0;
    std::vector<Command> commands;
    gr_test description{};
};

}  // namespace gr
