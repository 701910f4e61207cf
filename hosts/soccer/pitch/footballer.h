// A player as the practice pitch knows him: a body, and the socket that commands it.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "soccer/game/field.h"
#include "soccer/game/physics.h"

namespace greenroom::soccer::simulator {

inline constexpr int kPointingBan = 5;
inline constexpr int kPointingTime = 20;

/// What the ball and a player have in common.
struct Disc {
    Vec position;
    Vec velocity;
    Vec push;  ///< The acceleration that the next step will apply.
};

struct Stride {
    double power = 0;
    double angle = 0;
};

/// What has been asked for since the last step.
struct Intent {
    bool has_acted = false;      ///< The cycle's one body command is used up.
    bool are_legs_busy = false;  ///< By a turn, a move or a tackle.
    std::optional<Stride> left_leg;
    std::optional<Stride> right_leg;
    std::optional<double> body;
    std::optional<double> neck;
    bool has_swung = false;  ///< At the ball, whether or not it was in reach.
    bool has_kicked = false;

    bool has_dashed() const { return left_leg || right_leg; }
};

/// How many commands of each kind have been carried out.
struct Counts {
    int64_t kick = 0;
    int64_t dash = 0;
    int64_t turn = 0;
    int64_t say = 0;
    int64_t turn_neck = 0;
    int64_t catches = 0;
    int64_t move = 0;
    int64_t change_view = 0;
    int64_t change_focus = 0;
    int64_t pointto = 0;
    int64_t attentionto = 0;
    int64_t tackle = 0;
};

/// What he has run into since his last `sense_body`.
struct Bumps {
    bool ball = false;
    bool player = false;
    bool post = false;
};

/// How he listens to one team.
struct Ear {
    bool complete = true;  ///< To the words of one speaker a cycle.
    bool partial = false;  ///< To the fact that the others spoke.
};

enum class Card : uint8_t { None, Yellow, Red };

struct Footballer : Disc {
    size_t index = 0;              ///< In Ground::players.
    bool is_enrolled = false;      ///< His number stays taken after he has left.
    std::optional<size_t> client;  ///< While he is on the pitch.
    bool is_keeper = false;
    size_t type = 0;
    Card card = Card::None;

    double body = 0;
    double neck = 0;
    double stamina = 0;
    double effort = 1;
    double recovery = 1;
    double capacity = 0;

    Intent intent;
    Intent last_intent;  ///< Of the cycle before.
    Counts counts;
    Bumps bumps;
    int tackling = 0;  ///< This and the next two are cycles still to go.
    int fouled = 0;
    int catch_ban = 0;
    int moves_since_catch = 0;

    ViewWidth view = ViewWidth::Normal;
    int steps_since_see = 0;
    bool sees_gaussian = false;
    double focus_distance = 0;
    double focus_angle = 0;
    Vec pointed_at;
    int arm_age = kPointingTime;

    std::string said;                    ///< In this cycle.
    std::bitset<2 * kTeamSize> earshot;  ///< Who was near enough when he said it.
    std::optional<size_t> listens_to;
    std::array<Ear, 2> ears;  ///< By side.

    bool is_present() const { return client.has_value(); }
    Side side() const { return index < kTeamSize ? Side::Left : Side::Right; }
    int64_t number() const { return static_cast<int64_t>(index % kTeamSize) + 1; }
    double face() const { return body + neck; }
    bool is_pointing() const { return arm_age < kPointingTime; }
    bool can_act() const { return !intent.has_acted && tackling == 0 && fouled == 0; }
};

}  // namespace greenroom::soccer::simulator
