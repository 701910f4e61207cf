// The plain data of whatever stands on the stage, and of what it is in the middle of doing.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <tuple>

#include "greenroom/greenroom.h"
#include "stage/footprint.h"
#include "stage/geometry.h"

namespace greenroom::stage {

/// Which member of the cast, in the order that the layout lists them.
using Index = uint32_t;
inline constexpr Index kNobody = std::numeric_limits<Index>::max();
inline constexpr gr_time kNever = std::numeric_limits<gr_time>::max();

/// How often the world moves on. A mind woken by a timer of its own is heard within this long.
inline constexpr gr_time kTick = 10 * GR_MILLISECOND;

/// Whether a time that has been read from a file is safe to add to.
constexpr bool is_sound_time(gr_time time) {
    return time == kNever || (time >= 0 && time < kNever / 4);
}

/// The laws of one stage.
struct Physics {
    double gravity = 9.8;
    double longest_jump = 4;
    double highest_jump = 3;
    double steepest_slide = 40;  ///< In degrees, up or down.
    double noticing_distance = 12;
    double hearing_distance = 15;
    double speaking_rate = 15;  ///< In characters a second.
    gr_time lead = 100 * GR_MILLISECOND;
    /// Whether every action's news falls on a tick, so that a crowd costs no more steps than one
    /// body does.
    bool keeps_to_ticks = false;

    /// When something that would happen at `time` does.
    gr_time fitted(gr_time time) const {
        return keeps_to_ticks && time != kNever ? (time + kTick - 1) / kTick * kTick : time;
    }
};

enum class Verb : uint8_t {
    None,
    Jump,
    Slide,
    Turn,
    Face,
    Squash,
    Puff,
    Colour,
    MoveEyes,
    Track,
    Walk,
    Move
};
constexpr Verb last_of(Verb /*any*/) { return Verb::Move; }

/// Each part does one act at a time. These are the channels of std/body.role.
enum class Part : uint8_t { Legs, Waist, Spine, Belly, Skin, Eyes };
inline constexpr size_t kPartCount = 6;

constexpr Part part_for(Verb verb) {
    switch (verb) {
        case Verb::Turn:
        case Verb::Face: return Part::Waist;
        case Verb::Squash: return Part::Spine;
        case Verb::Puff: return Part::Belly;
        case Verb::Colour: return Part::Skin;
        case Verb::MoveEyes:
        case Verb::Track: return Part::Eyes;
        default: return Part::Legs;
    }
}

enum class Failure : uint8_t {
    None,
    Blocked,
    TooSteep,
    TooHigh,
    AtTheEdge,
    InMidAir,
    Interrupted,
    Gone,
    OffStage,
    NoBody,
    OutOfReach,
    CannotChoose
};
constexpr Failure last_of(Failure /*any*/) { return Failure::CannotChoose; }

/// As a script reads it in `else ?reason`.
constexpr const char* reason_for(Failure failure) {
    constexpr std::array kReasons{"",
                                  "blocked",
                                  "too steep",
                                  "too high",
                                  "at the edge",
                                  "in mid-air",
                                  "interrupted",
                                  "gone",
                                  "off stage",
                                  "no body",
                                  "out of reach",
                                  "cannot choose"};
    return kReasons.at(static_cast<size_t>(failure));
}

/// What a body is asked to do.
struct Order {
    Verb verb = Verb::None;
    /// A point or a colour. An angle or an amount is in x, and how far the eyes look up is in y.
    Vec to;
    Index target = kNobody;  ///< Faced or tracked in place of `to`.
    double speed = 1;        ///< Of a jump, a slide or a turn.
    gr_time duration = 0;    ///< Of the other acts.
    gr_ticket ticket = 0;
    double gap = 0;  ///< How far short of its target a walk stops.
};

/// How a walk is getting on.
struct Way {
    double gap = 0;
    double nearest = 0;  ///< The least that has been left to go.
    gr_time last_gain = 0;
    double side = 0;  ///< 1 while it goes round something to the left, and -1 to the right.
    bool is_held_up = false;

    bool operator==(const Way&) const = default;
    auto fields() const { return std::tie(gap, nearest, last_gain, side, is_held_up); }
};

/// An order, worked out in full when it begins, unless it is a walk.
struct Act {
    Verb verb = Verb::None;
    gr_ticket ticket = 0;  ///< Zero once nobody is waiting to hear how it ends.
    Vec from;              ///< In the form of Order::to.
    Vec to;
    Index target = kNobody;
    double speed = 0;  ///< Over the ground, in metres a second.
    gr_time begins = 0;
    gr_time nearly_done = kNever;  ///< Goes back to kNever once reported.
    gr_time ends = kNever;
    Failure failure = Failure::None;  ///< Known in advance, and reported when it ends.

    gr_time takeoff = kNever;
    gr_time touchdown = kNever;
    double arch = 0;  ///< How far the middle of a jump is above the straight line between its ends.

    Way way;

    bool is_airborne(gr_time time) const { return takeoff <= time && time < touchdown; }
    auto fields() const {
        return std::tie(verb, ticket, from, to, target, speed, begins, nearly_done, ends, failure,
                        takeoff, touchdown, arch, way);
    }
};

struct Pose {
    Vec position;  ///< Of the underside.
    double heading = 0;
    double eyes_left = 0;  ///< In degrees from straight ahead.
    double eyes_up = 0;
    double squash = 0;
    double puff = 0;
    Vec colour{0.6, 0.6, 0.6};

    auto fields() const {
        return std::tie(position, heading, eyes_left, eyes_up, squash, puff, colour);
    }
};

/// As 0xRRGGBB, from a red, green and blue that each run from 0 to 1.
inline uint32_t packed_colour(Vec colour) {
    const auto byte = [](double level) {
        return static_cast<uint32_t>(std::lround(std::clamp(level, 0.0, 1.0) * 255));
    };
    return byte(colour.x) << 16 | byte(colour.y) << 8 | byte(colour.z);
}

/// The shape of a figure, and what it is in the way of.
struct Build {
    Vec size;  ///< Along its heading, across it, and upwards.
    bool is_round = true;
    bool is_solid = false;
    bool is_opaque = false;
    bool is_body = false;

    static Build of_body() { return {.size = {1, 1, 1}, .is_solid = true, .is_body = true}; }
    /// No part of it is further than this from its centre, whichever way it faces.
    double furthest_reach() const { return distance({}, size) / 2; }
    /// How far its centre keeps from the edge of the stage.
    double margin() const { return (is_body || is_round ? std::max(size.x, size.y) : 0) / 2; }

    bool operator==(const Build&) const = default;
    auto fields() const { return std::tie(size, is_round, is_solid, is_opaque, is_body); }
};

/// A body, a thing or a place.
struct Figure {
    Pose pose;
    Build build;
    bool present = true;
    std::array<Act, kPartCount> acts{};
    gr_ticket announced_jump = 0;
    Vec announced_aim;  ///< Where that jump is to go.
    gr_time last_jump_ended = kNever;
    bool is_off = false;            ///< In the wings. A mind with no body always is.
    bool has_been_handled = false;  ///< Put somewhere, taken off or brought on.
    std::string mask;

    bool is_on_stage() const { return present && !is_off; }
    Block block_at(Vec spot) const { return {spot, build.size, pose.heading, build.is_round}; }
    Block block() const { return block_at(pose.position); }
    /// Of the circle that a body is taken for as it moves.
    double radius() const { return block().radius(); }
    /// What must be free for it to stand there.
    Block room_at(Vec spot) const {
        return {spot, build.size, pose.heading, build.is_round || build.is_body};
    }

    Act& act(Part part) { return acts.at(static_cast<size_t>(part)); }
    const Act& act(Part part) const { return acts.at(static_cast<size_t>(part)); }
    bool is_acting() const {
        return std::ranges::any_of(acts, [](const Act& each) { return each.verb != Verb::None; });
    }
    bool is_doing(Verb verb) const { return act(part_for(verb)).verb == verb; }
    Vec landing() const { return is_doing(Verb::Jump) ? act(Part::Legs).to : pose.position; }
    auto fields() const {
        return std::tie(pose, build, present, acts, announced_jump, announced_aim, last_jump_ended,
                        is_off, has_been_handled, mask);
    }
};

struct Light {
    double from = 1;
    double to = 1;
    gr_time begins = 0;
    gr_time ends = 0;
    std::string name;

    double level(gr_time now) const {
        if (now >= ends || now < begins) return to;
        return from +
               (to - from) * static_cast<double>(now - begins) / static_cast<double>(ends - begins);
    }
    auto fields() const { return std::tie(from, to, begins, ends, name); }
};

}  // namespace greenroom::stage
