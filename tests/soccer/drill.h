// A practice pitch on which a test can stand the players and the ball wherever it likes.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "soccer/pitch/cycle.h"
#include "soccer/pitch/referee.h"

namespace greenroom::soccer::simulator {

using Texts = std::vector<std::string>;

// A player's client has the same number as his place in Ground::players.
inline constexpr size_t kKeeper = 0;
inline constexpr size_t kAnn = 1;
inline constexpr size_t kBob = 2;
inline constexpr size_t kTheirKeeper = kTeamSize;
inline constexpr size_t kRival = kTeamSize + 1;
inline constexpr size_t kOtherRival = kTeamSize + 2;

class Drill : public testing::Test {
public:
    Ground ground = lay_out({}, 1);

    void send(size_t client, const std::string& text) { receive(ground, client, text + '\0'); }

    void wait(int steps = 1) {
        for (int i = 0; i < steps; ++i) step(ground);
    }

    /// Sends, and lets a cycle pass.
    void act(size_t client, const std::string& text) {
        send(client, text);
        wait();
    }

    /// Takes what has come for `client` that starts with `opening`. Each is without its NUL.
    Texts take(size_t client, std::string_view opening = "") {
        Texts found;
        std::erase_if(ground.mail, [&](const Letter& letter) {
            if (letter.client != client || !letter.datagram.starts_with(opening)) return false;
            EXPECT_EQ(letter.datagram.find('\0'), letter.datagram.size() - 1);
            found.emplace_back(letter.datagram.c_str());
            return true;
        });
        return found;
    }

    /// The immediate replies to a datagram.
    Texts ask(size_t client, const std::string& text) {
        take(client);
        send(client, text);
        return take(client);
    }

    /// The referee's words since the last time.
    Texts calls() {
        Texts words;
        for (const std::string& heard : take(kKeeper, "(hear ")) {
            const size_t start = heard.rfind(' ') + 1;
            if (heard.find(" referee ") != std::string::npos)
                words.push_back(heard.substr(start, heard.size() - start - 1));
        }
        return words;
    }

    void join_three_a_side() {
        for (const size_t role : {kKeeper, kAnn, kBob, kTheirKeeper, kRival, kOtherRival}) {
            send(role, fmt::format("(init {} (version 19){})", role < kTeamSize ? "Home" : "Away",
                                   role % kTeamSize == 0 ? " (goalie)" : ""));
        }
        ground.mail.clear();
    }

    /// Play is on, with no noise, and with everybody on the bench and of type 0.
    void start_quietly() {
        ground.rules.player_rand = ground.rules.ball_rand = ground.types[0].kick_rand = 0;
        join_three_a_side();
        play_on(ground);
        ground.mail.clear();
    }

    Footballer& stand(size_t role, Vec place, double body = 0) {
        Footballer& player = ground.players[role];
        player.position = place;
        player.velocity = {};
        player.body = body;
        return player;
    }

    void roll(Vec from, Vec velocity = {}) { ground.ball = {from, velocity, {}}; }

    /// Brings the ball to his feet, and has him tap it.
    void tap(size_t role) {
        roll(ground.players[role].position + Vec{0.5, 0});
        act(role, "(kick 1 0)");
    }
};

inline auto is_at(double x, double y) {
    return testing::AllOf(testing::Field("x", &Vec::x, testing::DoubleNear(x, 1e-4)),
                          testing::Field("y", &Vec::y, testing::DoubleNear(y, 1e-4)));
}

}  // namespace greenroom::soccer::simulator
