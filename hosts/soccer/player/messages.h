// What the server sends a player, taken apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "soccer/game/calls.h"
#include "soccer/game/parameters.h"
#include "soccer/game/physics.h"

namespace greenroom::soccer {

struct Welcome {
    Side side = Side::Left;
    int number = 0;  ///< Zero after a `reconnect`.
    std::optional<Mode> mode;
};

struct RulesDescribed {
    Rules rules;
    bool is_version_19 = false;
};

struct TypeDescribed {
    size_t id = 0;
    PlayerType type;
};

struct TypeChanged {
    int number = 0;
    std::optional<size_t> id;  ///< Withheld for an opponent.
};

/// How many of each command have been carried out, which is the only sign that one was lost.
struct Counters {
    int kick = 0;
    int dash = 0;
    int turn = 0;
    int turn_neck = 0;
    int move = 0;

    bool operator==(const Counters&) const = default;
};

struct BodySense {
    int time = 0;
    ViewWidth width = ViewWidth::Normal;
    double stamina = Rules{}.stamina_max;
    double effort = 1;
    double capacity = Rules{}.stamina_capacity;
    double speed = 0;
    double speed_direction = 0;  ///< From the face, and cut to a whole degree, as `neck` is.
    double neck = 0;
    double focus_distance = 0;
    Counters done;
    bool is_frozen = false;  ///< By a tackle or a foul.
    bool hit_ball = false;
    bool hit_anything = false;

    bool operator==(const BodySense&) const = default;
};

struct Sighting {
    enum class Of : uint8_t { Landmark, Line, Ball, Player };

    Of what = Of::Landmark;
    Vec place;  ///< A landmark's. For a line, the way to it from inside the pitch.
    double distance = 0;
    double direction = 0;
    bool has_changes = false;
    double distance_change = 0;
    double direction_change = 0;
    std::optional<double> body;
    std::string_view team;  ///< Empty if it was felt and not seen.
    int number = 0;
    bool is_keeper = false;
    bool has_kicked = false;
    bool is_tackling = false;
};

struct Sight {
    int time = 0;
    std::vector<Sighting> things;
};

struct Hearing {
    enum class From : uint8_t { Referee, Mate, Other };

    int time = 0;
    From source = From::Other;
    int number = 0;
    std::string_view text;
};

/// The server's `error` or `warning`.
struct Complaint {
    bool is_error = false;
    std::string_view word;
};

struct Score {
    int ours = 0;
    int theirs = 0;
};

struct Think {};
/// Well formed, and of no use to a player.
struct Trivia {};
/// Well formed, but of no kind that protocols 18 and 19 have.
struct Unknown {};
struct Malformed {};

using Message = std::variant<Malformed, Unknown, Trivia, Welcome, RulesDescribed, TypeDescribed,
                             TypeChanged, BodySense, Sight, Hearing, Complaint, Score, Think>;

/// The result points into `datagram`. Parts that it does not know are passed over.
Message parse_message(std::string_view datagram);

}  // namespace greenroom::soccer
