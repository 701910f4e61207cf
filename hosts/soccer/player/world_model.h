// All that one player knows of the match, in absolute coordinates. It is plain data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "soccer/player/ball_tracker.h"
#include "soccer/player/command.h"
#include "soccer/player/crowd.h"
#include "soccer/player/localiser.h"
#include "soccer/player/messages.h"
#include "soccer/player/scorecard.h"

namespace greenroom::soccer {

inline constexpr size_t kSectors = 36;
inline constexpr double kSectorWidth = 360.0 / kSectors;

class WorldModel {
public:
    WorldModel(std::string team, bool is_keeper) : team_(std::move(team)), is_keeper_(is_keeper) {}

    /// Returns false for one that was late or repeated, and so was passed over.
    bool take_in(const Message& message);
    /// What has been sent in this step. Only what the server's counters confirm is believed.
    void note(const Command& command);

    /// Counts every step of the server's, those of pauses too.
    uint64_t step() const { return step_; }
    int time() const { return body_.time; }
    /// Whether a `see` is due in this step, and has yet to come.
    bool awaits_sight() const { return steps_since_sight_ >= interval_of(body_.width); }
    /// Those that the server did not carry out in the step that they were meant for.
    uint64_t lost_commands() const { return lost_commands_; }

    const std::optional<Welcome>& welcome() const { return welcome_; }
    Side side() const { return welcome_ ? welcome_->side : Side::Left; }
    bool is_keeper() const { return is_keeper_; }
    const Rules& rules() const { return rules_; }
    const PlayerType& type() const { return types_[type_]; }
    /// Whether the legs can dash apart, which came with version 19.
    bool has_two_legs() const { return has_two_legs_; }
    const Scorecard& scorecard() const { return scorecard_; }
    Play play() const { return scorecard_.mode.play; }
    /// 1 if the goal to attack is at +x, and otherwise -1.
    double forward() const;

    const BodySense& body_sense() const { return body_; }
    /// From 0 to 1.
    double stamina() const { return body_.stamina / rules_.stamina_max; }
    const Localiser& self() const { return self_; }
    Vec position() const { return self_.position(); }
    Vec velocity() const { return velocity_; }
    double neck() const { return neck_; }
    double body() const { return wrap(self_.face() - neck_); }
    const BallTracker& ball() const { return ball_; }
    bool has_seen_ball() const { return has_seen_ball_; }
    std::span<const Track> others() const { return crowd_.tracks(); }
    /// Steps since it looked in that direction.
    int unseen_for(double angle) const;

    bool is_holding_ball() const { return is_keeper_ && scorecard_.caught_by == side(); }
    bool can_be_moved() const;
    bool may_try_a_catch() const { return steps_since_catch_ > rules_.catch_ban_cycle; }
    bool we_touched_last() const { return we_touched_last_; }
    bool took_the_restart() const { return took_the_restart_; }
    /// Someone else who was lately seen to have the ball within reach, an opponent if there is one.
    const Track* rival_on_the_ball() const;

private:
    bool take(const Welcome& welcome);
    bool take(const RulesDescribed& described);
    bool take(const TypeDescribed& described);
    bool take(const TypeChanged& changed);
    bool take(const BodySense& sense);
    bool take(const Sight& sight);
    bool take(const Hearing& hearing);
    bool take(const Score& score);
    static bool take(const auto& /*other*/) { return true; }

    bool believes_clock(int time);
    void pass_unfelt_steps(int until);
    void begin_step(const BodySense& sense);
    double neck_as_meant() const;
    void move_self(const BodySense& sense);
    void move_ball(const BodySense& sense);
    void look_for_ball(const Sight& sight);
    void follow_call();

    std::string team_;
    bool is_keeper_ = false;
    std::optional<Welcome> welcome_;
    Rules rules_;
    std::array<PlayerType, kPlayerTypes> types_;
    size_t type_ = 0;
    bool has_two_legs_ = false;
    Scorecard scorecard_;

    uint64_t step_ = 0;
    bool is_felt_ = true;  ///< False in a step that is known of only by its `see`.
    int steps_since_sight_ = 1;
    std::optional<int> doubted_time_;
    BodySense body_;
    Command sent_;
    uint64_t lost_commands_ = 0;

    Localiser self_;
    Vec velocity_;
    double neck_ = 0;
    BallTracker ball_;
    bool has_seen_ball_ = false;  ///< In this step.
    Crowd crowd_;
    std::array<int, kSectors> unseen_for_{};

    int steps_since_catch_ = kAges;
    int moves_since_call_ = 0;
    bool we_touched_last_ = false;
    bool took_the_restart_ = false;
};

}  // namespace greenroom::soccer
