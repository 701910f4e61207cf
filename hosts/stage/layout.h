// Everything that is settled before the curtain rises. A stage file is read into one of these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/figure.h"
#include "stage/maps/map.h"
#include "stage/scenery.h"
#include "stage/terrain.h"
#include "stage/value.h"

namespace greenroom::stage {

/// A stretch of the stage file, in bytes.
struct Span {
    size_t offset = 0;
    size_t length = 0;
};

/// For a parameter of a role, or a field of a percept.
struct Argument {
    gr_name parameter = 0;
    Value value;

    bool operator==(const Argument&) const = default;
    auto fields() const { return std::tie(parameter, value); }
};

/// The extent of a region, about its position.
struct Area {
    bool is_round = false;
    Vec reach;  ///< From the centre to the rim, along x and along y.
};

/// A character, a body with no mind, a thing or a place.
struct Member {
    std::string name;
    gr_name kind = 0;
    std::vector<Argument> arguments;
    bool has_mind = false;
    bool has_body = false;
    bool is_placed = false;
    bool is_written_out =
        false;  ///< An edit has taken it off the stage, and it is only remembered.
    Pose pose;
    Build build;
    bool is_thing = false;
    std::vector<Argument> percept_fields;  ///< What the stage publishes for it to begin with.
    Span span;
    bool starts_off = false;
    std::optional<Area> area;

    /// Whether it is a mind with no body, such as a director.
    bool is_bodiless() const { return has_mind && !has_body; }
    /// Whether it is a body with no mind, such as the player's.
    bool is_puppet() const { return has_body && !has_mind; }
    /// Whether it can be put somewhere else, taken off and brought on.
    bool can_be_handled() const { return !is_bodiless() && !area; }
    /// Whether it is something that characters who use std.senses can sense.
    bool is_sensible() const { return is_thing && can_be_handled(); }
    /// Whether it is a region with this point in it.
    bool contains(Vec point) const;
    /// Sets the kind, and whatever follows from it.
    void cast_as(const gr_program* program, const gr_declaration& declared);
    Figure figure() const;

    /// What a save needs in order to tell whether this is still the same member.
    auto fields() const {
        return std::tie(name, kind, arguments, has_mind, has_body, is_written_out);
    }
};

struct Cue {
    enum class Kind : uint8_t {
        Act,
        Notify,
        Believe,
        Forget,
        Sense,
        SetVariable,
        AddGoal,
        DropGoal,
        Remove,
        Choose,  ///< Its value is the number of an option, or its words.
        Know,    ///< Its value is a member to be remembered.
        Put,     ///< Its value is a point or a member.
        TakeOff,
        BringOn,
        Open,  ///< Its value is the name of a gate, and it is for nobody.
        Close,
        Enter  ///< Never written in a file: an edit has added this member.
    };

    Kind kind = Kind::Act;
    gr_time at = 0;
    Index who = kNobody;
    Term term;
    Value value;
    double priority = 0;
    double importance = 0;
    std::string wording;  ///< For the transcript. Empty if it is just how things start.
    Span span;
    Index speaker = kNobody;  ///< On whose word a fact is believed.

    bool is_only_for_a_mind() const {
        return kind >= Kind::Notify && kind <= Kind::DropGoal && kind != Kind::Sense;
    }
    /// Whether it is only for when nobody is playing that body.
    bool stands_in_for_a_player() const {
        return kind == Kind::Act || kind == Kind::Choose || kind == Kind::TakeOff;
    }
    bool moves_something() const { return kind >= Kind::Put && kind <= Kind::Close; }
};

/// How an action goes when no body performs it.
struct Assumption {
    gr_name action = 0;
    gr_time takes = GR_SECOND;
    Value result;
    std::optional<std::string> failure;
};

/// What a body with no mind picks whenever it is among the options.
struct Preference {
    Index who = kNobody;
    Value option;  ///< A number, or words.
};

struct Layout {
    Terrain terrain;
    Scenery scenery;
    double planning_cell = 0.5;
    bool has_map = false;
    std::vector<Map::Mark> marks;
    Physics physics;
    std::vector<Member> members;
    std::vector<Cue> cues;  ///< In order of time.
    std::vector<Assumption> assumptions;
    std::vector<Preference> preferences;

    /// kNobody if there is no such member.
    Index find(std::string_view name) const;
    const Assumption* assumption_for(gr_name action) const;
    /// How many planning cells it takes to cover that length.
    uint32_t cells_along(double metres) const;
    /// Covers the terrain and the scenery.
    uint64_t hash_of_the_floor() const;
    bool is_in_an_obstacle(const Member& member) const;
    /// Whom `member` would stand inside, of those already placed, or kNobody.
    Index overlap(const Member& member) const;
    /// Puts each member that has no position near the middle. Returns the first for whom there is
    /// no room, or kNobody.
    Index place_the_rest();
};

/// Whether the scripts leave sensing to the engine, by using std.senses.
bool uses_senses(const gr_program* program);

/// For a production with no stage file: flat ground, and one character of each role that needs no
/// arguments and that no other role extends. There may be none.
Layout bare_layout(const gr_program* program);

}  // namespace greenroom::stage
