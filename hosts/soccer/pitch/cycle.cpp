#include "soccer/pitch/cycle.h"

#include <algorithm>
#include <utility>

#include "soccer/pitch/commands.h"
#include "soccer/pitch/joining.h"
#include "soccer/pitch/motion.h"
#include "soccer/pitch/player_types.h"
#include "soccer/pitch/referee.h"
#include "soccer/pitch/senses.h"
#include "soccer/pitch/stamina.h"

namespace greenroom::soccer::simulator {
namespace {

// The size of the server's buffer. The rest of a longer datagram is lost.
constexpr size_t kLongestDatagram = 8192;

void begin_next_cycle(Footballer& player) {
    player.last_intent = std::exchange(player.intent, {});
    for (int* cycles : {&player.tackling, &player.fouled, &player.catch_ban})
        *cycles = std::max(*cycles - 1, 0);
    if (player.is_pointing()) ++player.arm_age;
}

void send_senses(Ground& ground) {
    for (Footballer& player : ground.players) {
        if (!player.is_present()) continue;
        ground.tell(player, sense_body(ground, player));
        player.bumps = {};
    }
    carry_speech(ground);
    for (Footballer& player : ground.players) {
        if (!player.is_present()) continue;
        if (++player.steps_since_see >= interval_of(player.view)) {
            player.steps_since_see = 0;
            ground.tell(player, see(ground, player));
        }
        if (ground.rules.synch_mode != 0) ground.tell(player, "(think)");
    }
}

}  // namespace

Ground lay_out(const Rules& rules, uint64_t seed) {
    Ground ground;
    ground.rules = rules;
    ground.random = {seed};
    for (size_t i = 0; i < ground.players.size(); ++i) ground.players[i].index = i;
    draw_types(ground);
    return ground;
}

void receive(Ground& ground, size_t client, std::string_view datagram) {
    if (datagram.empty()) return;
    datagram = datagram.substr(0, kLongestDatagram);
    for (Footballer& player : ground.players) {
        if (player.client == client) return obey(ground, player, datagram);
    }
    greet(ground, client, datagram);
}

void step(Ground& ground) {
    const Vec ball_was = ground.ball.position;
    const bool is_clock_running = !is_clock_stopped(ground.mode.play);
    for (Footballer& player : ground.players) {
        if (player.intent.has_dashed()) run(ground, player);
    }
    move_everything(ground);
    for (Footballer& player : ground.players) begin_next_cycle(player);
    ++ground.steps;
    if (is_clock_running) ++ground.cycle;
    judge(ground, ball_was);
    for (Footballer& player : ground.players) {
        if (player.is_present()) recover(ground, player);
    }
    kick_off_if_due(ground);
    send_senses(ground);
}

Truth truth_of(const Ground& ground) {
    Truth truth;
    truth.cycle = ground.cycle;
    truth.mode = ground.mode;
    truth.score = ground.score;
    truth.ball = ground.ball.position;
    truth.ball_velocity = ground.ball.velocity;
    for (const Footballer& player : ground.players) {
        truth.players[player.index] = {.is_present = player.is_present(),
                                       .is_keeper = player.is_keeper,
                                       .has_kicked = player.last_intent.has_kicked,
                                       .position = player.position,
                                       .velocity = player.velocity,
                                       .body = player.body,
                                       .neck = player.neck,
                                       .cone = cone_of(player.view),
                                       .stamina = player.stamina};
    }
    return truth;
}

}  // namespace greenroom::soccer::simulator
