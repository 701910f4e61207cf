#include "soccer/pitch/motion.h"

#include <array>
#include <cmath>

#include "soccer/pitch/touches.h"

namespace greenroom::soccer::simulator {
namespace {

constexpr int kCollisionRounds = 10;
constexpr double kRebound = -0.1;

struct Build {
    double radius = 0;
    double decay = 0;
    double noise = 0;
    double top_speed = 0;
    double top_push = 0;
};

// Goes along its velocity, and tells whether it bounced off a post on the way.
bool travel(Disc& disc, double radius) {
    // The posts are so far apart that only the nearest can be reached.
    const Vec post{std::copysign(kHalfLength - kPostRadius, disc.position.x),
                   std::copysign(kHalfGoal + kPostRadius, disc.position.y)};
    const double reach = radius + kPostRadius;
    if (distance(disc.position, post) < reach) {
        const Vec away = disc.position == post ? Vec{-post.x, 0} : disc.position - post;
        disc.position = post + unit(away) * (reach + kHair);
    }

    const Vec offset = disc.position - post;
    const double closing = -dot(offset, disc.velocity);
    const double speed_squared = dot(disc.velocity, disc.velocity);
    const double discriminant =
        closing * closing - speed_squared * (dot(offset, offset) - reach * reach);
    const bool is_aimed = closing > 0 && discriminant > 0 && speed_squared > 0;
    const double share = is_aimed ? (closing - std::sqrt(discriminant)) / speed_squared : 1;
    if (share >= 1) {
        disc.position = disc.position + disc.velocity;
        return false;
    }
    const Vec contact = disc.position + disc.velocity * share;
    const Vec outwards = unit(contact - post);
    disc.velocity = disc.velocity - outwards * (2 * dot(disc.velocity, outwards));
    disc.position = contact + disc.velocity * (1 - share);
    return true;
}

bool advance(Ground& ground, Disc& disc, const Build& build) {
    if (disc.push != Vec{})
        disc.velocity = capped(disc.velocity + capped(disc.push, build.top_push), build.top_speed);
    disc.push = {};
    disc.velocity = disc.velocity + ground.noise(build.noise * length(disc.velocity));
    const bool has_hit_post = travel(disc, build.radius);
    disc.velocity = disc.velocity * build.decay;
    return has_hit_post;
}

// Where one disc's contacts would each put it.
struct Shoves {
    Vec sum;
    int count = 0;
    bool has_collided = false;  ///< In any round.

    void add(Vec place) {
        sum = sum + place;
        ++count;
        has_collided = true;
    }

    void settle(Disc& disc) {
        if (count > 0) disc.position = sum * (1.0 / count);
        sum = {};
        count = 0;
    }
};

class Scrum {
public:
    explicit Scrum(Ground& ground) : ground_(ground) {}

    /// False if nothing overlapped.
    bool loosen() {
        has_overlap_ = false;
        for (Footballer& player : ground_.players) {
            if (!player.is_present()) continue;
            if (ground_.holder != player.index) part_from_ball(player);
            for (Footballer& next : std::span(ground_.players).subspan(player.index + 1)) {
                if (next.is_present()) part_players(player, next);
            }
        }
        ball_.settle(ground_.ball);
        for (Footballer& player : ground_.players) players_[player.index].settle(player);
        return has_overlap_;
    }

    void rebound() {
        if (ball_.has_collided) ground_.ball.velocity = ground_.ball.velocity * kRebound;
        for (Footballer& player : ground_.players) {
            if (players_[player.index].has_collided) player.velocity = player.velocity * kRebound;
        }
    }

private:
    static bool overlap(const Disc& a, const Disc& b, double reach) {
        const Vec gap = a.position - b.position;
        return dot(gap, gap) < reach * reach;
    }

    // From `a` to where `b` would just be clear of it.
    Vec clearance(const Disc& a, const Disc& b, double reach) {
        const Vec gap = b.position - a.position;
        const Vec way = length(gap) < kHair ? polar(1, ground_.uniform(-180, 180)) : unit(gap);
        return way * (reach + 2 * kHair);
    }

    void part_from_ball(Footballer& player) {
        const Disc& ball = ground_.ball;
        const double reach = ground_.rules.ball_size + ground_.type_of(player).player_size;
        if (!overlap(ball, player, reach)) return;
        has_overlap_ = player.bumps.ball = true;
        // This may stop play and move the ball, so it comes before the ball's place is read.
        note_bump(ground_, player);
        if (!overlap(ball, player, reach)) return;

        const Vec apart = clearance(ball, player, reach);
        const Vec place = ground_.mode.play == Play::On
                              ? (ball.position + player.position - apart) * 0.5
                              : ball.position;
        ball_.add(place);
        players_[player.index].add(place + apart);
    }

    void part_players(Footballer& a, Footballer& b) {
        const double reach = ground_.type_of(a).player_size + ground_.type_of(b).player_size;
        if (!overlap(a, b, reach)) return;
        has_overlap_ = a.bumps.player = b.bumps.player = true;
        const Vec apart = clearance(a, b, reach);
        const Vec place = (a.position + b.position - apart) * 0.5;
        players_[a.index].add(place);
        players_[b.index].add(place + apart);
    }

    Ground& ground_;
    Shoves ball_;
    std::array<Shoves, 2 * kTeamSize> players_;
    bool has_overlap_ = false;
};

}  // namespace

void resolve_collisions(Ground& ground) {
    Scrum scrum(ground);
    for (int round = 0; round < kCollisionRounds; ++round) {
        if (!scrum.loosen()) break;
    }
    scrum.rebound();
}

void move_everything(Ground& ground) {
    const Rules& rules = ground.rules;
    if (ground.mode.play == Play::TimeOver) return;
    const bool is_waiting = ground.mode.play == Play::BeforeKickOff;
    for (Footballer& player : ground.players) {
        if (!player.is_present()) continue;
        player.body = player.intent.body.value_or(player.body);
        player.neck = player.intent.neck.value_or(player.neck);
        const PlayerType& type = ground.type_of(player);
        if (is_waiting) {
            player.velocity = player.push = {};
        } else if (advance(ground, player,
                           {type.player_size, type.player_decay, rules.player_rand,
                            type.player_speed_max, rules.player_accel_max})) {
            player.bumps.post = true;
        }
    }
    if (is_waiting) return;

    advance(ground, ground.ball,
            {rules.ball_size, rules.ball_decay, rules.ball_rand, rules.ball_speed_max,
             rules.ball_accel_max});
    resolve_collisions(ground);
    if (ground.holder) {
        const Footballer& keeper = ground.players[*ground.holder];
        const double reach = ground.type_of(keeper).player_size + rules.ball_size;
        ground.ball.position = keeper.position + polar(reach, keeper.body);
    }
}

}  // namespace greenroom::soccer::simulator
