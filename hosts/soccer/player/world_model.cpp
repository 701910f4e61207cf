#include "soccer/player/world_model.h"

#include <utility>

#include "soccer/player/shout.h"

namespace greenroom::soccer {
namespace {

// In cycles: how late a message can be, and the longest gap that is worth filling in.
constexpr int kLatest = 20;
constexpr double kUnknownTurn = 60 * 60;

// The server cuts angles towards zero.
double uncut(double degrees) { return degrees == 0 ? 0 : degrees + std::copysign(0.5, degrees); }

}  // namespace

bool WorldModel::take_in(const Message& message) {
    return std::visit([&](const auto& each) { return this->take(each); }, message);
}

void WorldModel::note(const Command& command) {
    sent_ = command;
    if (command.deed.kind == Deed::Kind::Catch) steps_since_catch_ = 0;
    if (command.deed.kind == Deed::Kind::Move) ++moves_since_call_;
    if (command.deed.kind == Deed::Kind::Kick && is_restart(play())) took_the_restart_ = true;
}

double WorldModel::forward() const {
    if (!is_shoot_out(play()) || !scorecard_.shoot_out_goal) return sign(side());
    const double goal = -sign(*scorecard_.shoot_out_goal);
    return scorecard_.mode.side == side() ? goal : -goal;
}

int WorldModel::unseen_for(double angle) const {
    return unseen_for_[static_cast<size_t>(std::lround(wrap(angle) / kSectorWidth) + kSectors) %
                       kSectors];
}

bool WorldModel::can_be_moved() const {
    if (is_holding_ball()) return moves_since_call_ < rules_.goalie_max_moves;
    return play() == Play::BeforeKickOff || play() == Play::Goal;
}

const Track* WorldModel::rival_on_the_ball() const {
    const Track* found = nullptr;
    const double reach = 1.1 + 0.02 * distance(position(), ball_.position());
    for (const Track& each : others()) {
        if (each.age > 2 || distance(each.position, ball_.position()) > reach) continue;
        if (found == nullptr || !each.is_ours) found = &each;
    }
    return found;
}

bool WorldModel::take(const Welcome& welcome) {
    if (welcome_) return false;
    welcome_ = welcome;
    if (welcome.mode) scorecard_.set(*welcome.mode, time());
    return true;
}

bool WorldModel::take(const RulesDescribed& described) {
    rules_ = described.rules;
    has_two_legs_ = described.is_version_19;
    return true;
}

bool WorldModel::take(const TypeDescribed& described) {
    types_[described.id] = described.type;
    return true;
}

bool WorldModel::take(const TypeChanged& changed) {
    if (changed.id && welcome_ && changed.number == welcome_->number) type_ = *changed.id;
    return true;
}

bool WorldModel::take(const Score& score) {
    scorecard_.goals = {score.ours, score.theirs};
    if (side() == Side::Right) std::swap(scorecard_.goals[0], scorecard_.goals[1]);
    return true;
}

// A little behind is a late message. A leap either way is garbled, unless the next one agrees.
bool WorldModel::believes_clock(int time) {
    const std::optional<int> doubted = std::exchange(doubted_time_, std::nullopt);
    if (step_ == 0 || std::abs(time - body_.time) < kLatest) return time >= body_.time;
    if (doubted && time >= *doubted && time < *doubted + kLatest) return true;
    doubted_time_ = time;
    return false;
}

bool WorldModel::take(const BodySense& sense) {
    if (!believes_clock(sense.time)) return false;
    if (sense.time == time() && !is_felt_) {  // Its `see` overtook it.
        body_ = sense;
        neck_ = sense.neck;
        is_felt_ = true;
        return true;
    }
    if (sense == body_ && scorecard_.is_clock_running()) return false;
    // One who joins at half time is not told how long the mode has lasted.
    if (step_ == 0) scorecard_.time_of_call = body_.time = sense.time;
    pass_unfelt_steps(sense.time - 1);
    begin_step(sense);
    is_felt_ = true;
    return true;
}

// Takes it that the last command was carried out, and that nothing else has happened.
void WorldModel::pass_unfelt_steps(int until) {
    for (int next = std::max(time() + 1, until - kLatest); next <= until; ++next) {
        const Deed& deed = sent_.deed;
        const bool is_a_dash = deed.kind == Deed::Kind::Dash || deed.kind == Deed::Kind::Steer;
        const Vec velocity = (is_a_dash ? velocity_ + deed.push : velocity_) * type().player_decay;
        BodySense guess = body_;
        guess.time = next;
        guess.hit_anything = guess.hit_ball = false;
        guess.neck = neck_as_meant();
        guess.done.turn_neck += sent_.neck_turn ? 1 : 0;
        guess.speed = length(velocity);
        guess.speed_direction = wrap(direction(velocity) - (body() + deed.turn + guess.neck));
        guess.done.dash += is_a_dash ? 1 : 0;
        guess.done.turn += deed.kind == Deed::Kind::Turn ? 1 : 0;
        guess.done.kick += deed.kind == Deed::Kind::Kick ? 1 : 0;
        is_felt_ = false;
        begin_step(guess);
    }
}

void WorldModel::begin_step(const BodySense& sense) {
    ++step_;
    ++scorecard_.steps_since_call;
    steps_since_sight_ = std::min(steps_since_sight_ + 1, kAges);
    steps_since_catch_ = std::min(steps_since_catch_ + 1, kAges);
    for (int& each : unseen_for_) each = std::min(each + 1, kAges);
    if (scorecard_.is_outdated(sense.time, rules_.drop_ball_time))
        scorecard_.set({Play::On}, sense.time);
    scorecard_.time_of_call = std::min(scorecard_.time_of_call, sense.time + 1);

    move_self(sense);
    move_ball(sense);
    crowd_.drift();
    body_ = sense;
    sent_ = {};
    has_seen_ball_ = false;
}

double WorldModel::neck_as_meant() const {
    return std::clamp(neck_ + sent_.neck_turn.value_or(0), -rules_.maxneckang, rules_.maxneckang);
}

void WorldModel::move_self(const BodySense& sense) {
    const Deed& deed = sent_.deed;
    const bool has_turned = sense.done.turn != body_.done.turn;
    const bool has_dashed = sense.done.dash != body_.done.dash;
    const bool was_a_dash = deed.kind == Deed::Kind::Dash || deed.kind == Deed::Kind::Steer;
    const bool has_turned_neck = sense.done.turn_neck != body_.done.turn_neck;
    if (sent_.neck_turn && !has_turned_neck) ++lost_commands_;

    Stride stride{.turn = {0, 1e-4}, .variance = 1e-4};
    if (has_turned && deed.kind != Deed::Kind::Turn) {
        stride.turn.variance = kUnknownTurn;
    } else if (has_turned || (has_dashed && was_a_dash)) {
        stride.turn = {deed.turn, squared(deed.turn * (rules_.player_rand + 0.03)) / 3 + 1e-4};
    }
    if (sense.neck != body_.neck || has_turned_neck) {
        const double meant = neck_as_meant();
        const bool is_as_meant = sent_.neck_turn && std::abs(meant - sense.neck) < 1.01;
        const double neck = is_as_meant ? meant : sense.neck;
        stride.turn.mean += neck - neck_;
        stride.turn.variance += is_as_meant ? 0.01 : 0.3;
        neck_ = neck;
    }

    stride.length = sense.speed / type().player_decay;
    stride.direction = uncut(sense.speed_direction);
    stride.variance += squared(stride.length * 0.006);
    if (sense.hit_anything) {  // That turned its velocity round, and left a tenth of it.
        stride.length *= -7;
        stride.variance = 0.08;
    }
    if (!is_felt_) stride.variance += 0.01;
    self_.move(stride);
    if (sense.done.move != body_.done.move && deed.kind == Deed::Kind::Move)
        self_.jump_to(deed.place * sign(side()));
    velocity_ = polar(sense.speed, self_.face() + uncut(sense.speed_direction));
}

void WorldModel::move_ball(const BodySense& sense) {
    const bool has_kicked = sense.done.kick != body_.done.kick;
    const Track* rival = rival_on_the_ball();
    if (rival != nullptr && play() == Play::On) {
        we_touched_last_ = rival->is_ours;
        if (distance(position(), ball_.position()) > 3) took_the_restart_ = false;
    }
    if (has_kicked) we_touched_last_ = true;

    const Vec push = has_kicked && sent_.deed.kind == Deed::Kind::Kick ? sent_.deed.push : Vec{};
    const double own_doubt = squared(length(push) * 0.04);
    const bool is_contested = rival != nullptr || sent_.deed.kind == Deed::Kind::Tackle;
    ball_.roll(rules_, push, own_doubt + (is_contested ? 0.5 : 0));

    const double touching = type().player_size + rules_.ball_size;
    if (is_holding_ball()) {
        ball_.put(position() + polar(touching, body()), {}, 1e-3);
    } else if (play() != Play::On && play() != Play::PenaltyTaken && !has_kicked) {
        ball_.put(ball_.position(), {}, 1);
    } else if (sense.hit_ball) {
        ball_.put(position() + unit(ball_.position() - position()) * touching,
                  ball_.velocity() * -0.1, 0.1);
    }
}

bool WorldModel::take(const Sight& sight) {
    if (step_ == 0 || !believes_clock(sight.time)) return false;
    if (sight.time == time() && steps_since_sight_ == 0) return false;
    pass_unfelt_steps(sight.time);
    steps_since_sight_ = 0;

    const Vec before = position();
    const double face_before = self_.face();
    self_.see(sight, rules_.quantize_step_l, body_.focus_distance);
    if (!self_.is_placed()) return true;
    velocity_ = rotated(velocity_, self_.face() - face_before);
    if (distance(before, position()) < 1) ball_.shift(position() - before);

    const double cone = cone_of(body_.width);
    for (size_t i = 0; i < kSectors; ++i) {
        if (std::abs(wrap(static_cast<double>(i) * kSectorWidth - self_.face())) < cone / 2)
            unseen_for_[i] = 0;
    }
    look_for_ball(sight);
    crowd_.see(sight, self_, velocity_, cone, team_, rules_);
    return true;
}

void WorldModel::look_for_ball(const Sight& sight) {
    const auto seen = std::ranges::find(sight.things, Sighting::Of::Ball, &Sighting::what);
    if (seen == sight.things.end()) {
        const Vec expected = ball_.position() - position();
        const double edge = cone_of(body_.width) / 2 - 8;
        if (length(expected) < rules_.visible_distance - 0.5 ||
            std::abs(wrap(direction(expected) - self_.face())) < edge) {
            ball_.miss();
        }
        return;
    }
    ball_.see(*seen, self_, velocity_, rules_);
    has_seen_ball_ = true;
    // The call of `play_on` has been lost.
    if (is_restart(play()) && play() != Play::GoalKick && seen->has_changes &&
        length(ball_.velocity()) > 1 && !scorecard_.caught_by) {
        scorecard_.set({Play::On}, time());
    }
    for (const Sighting& each : sight.things) {
        if (each.has_kicked && !each.team.empty()) we_touched_last_ = each.team == team_;
    }
}

bool WorldModel::take(const Hearing& hearing) {
    if (hearing.source == Hearing::From::Referee) {
        const Mode before = scorecard_.mode;
        if (!scorecard_.hear(hearing.time, hearing.text)) return false;
        if (scorecard_.mode != before) follow_call();
        return true;
    }
    if (hearing.source != Hearing::From::Mate) return true;
    if (hearing.time != time()) return false;
    const std::optional<Shout> shout = read_shout(hearing.text);
    if (!shout) return true;
    ball_.hear(shout->ball, shout->ball_velocity,
               0.15 + 0.04 * distance(shout->speaker, shout->ball));
    crowd_.hear(hearing.number, shout->speaker);
    if (shout->has_kicked) {
        we_touched_last_ = true;
        took_the_restart_ = false;
    }
    return true;
}

void WorldModel::follow_call() {
    moves_since_call_ = 0;
    if (play() == Play::On) return;
    took_the_restart_ = false;
    if (play() == Play::Goal || play() == Play::BeforeKickOff) crowd_.forget();
    if (play() == Play::KickOff || play() == Play::BeforeKickOff) ball_.hear({}, {}, 0.05);
}

}  // namespace greenroom::soccer
