// Eleven minds in eleven bodies. Each has only what its own datagrams tell it. A team has no
// socket and no clock, so the same one plays on a server and on the practice pitch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include "greenroom/greenroom.hpp"
#include "soccer/game/field.h"
#include "soccer/player/messages.h"
#include "soccer/player/outlook.h"

namespace greenroom::soccer {

inline constexpr gr_time kCycle = 100 * GR_MILLISECOND;

using SharedProgram = std::shared_ptr<const gr_program>;

/// Why a team cannot play, or play on. what() is a phrase for an error message.
class Foul : public std::runtime_error {
public:
    explicit Foul(const std::string& why, std::string help = "")
        : std::runtime_error(why), help_(std::move(help)) {}
    const std::string& help() const { return help_; }

private:
    std::string help_;
};

/// Whether its scripts use std.soccer.
bool is_for_soccer(const gr_program* program);
/// std.chasers, which only chases and kicks.
SharedProgram compile_chasers();

class Audience {
public:
    Audience() = default;
    Audience(const Audience&) = delete;
    Audience& operator=(const Audience&) = delete;
    virtual ~Audience() = default;

    /// Each output of the team's cast, straight after the step that made it.
    virtual void on_output(const gr_output& /*output*/) {}
    /// Each of the referee's words, such as "goal_l_1", as the keeper hears it.
    virtual void on_call(std::string_view /*word*/) {}
};

struct TeamOptions {
    std::string name = "Greenroom";
    uint64_t seed = 0;
    bool trace = false;
    int protocol = 19;
    bool rejoins = false;  ///< Takes the places of a team of that name that has played already.
};

class Player;
struct Mishaps;

/// Players are counted from 0, which is the keeper. Their minds are called player1 to player11.
class Team {
public:
    struct Snapshot;

    /// Keeps `audience`. Throws a Foul if the program is no team.
    Team(SharedProgram program, const TeamOptions& options, Audience& audience);
    /// As it was then, with the program that it had, in a new cast.
    Team(const Snapshot& snapshot, Audience& audience);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team();

    /// What that player sends to join.
    std::string greeting(size_t player) const;
    /// Anything at all may be passed. The result points into it.
    Message hear(size_t player, std::string_view datagram);
    /// Lets a cycle pass in every mind.
    void think();
    /// What that player has to send after think(), without a NUL. It may be empty.
    const std::string& commands(size_t player) const;

    /// Takes effect at the next think(), and nobody restarts. Throws a Foul if it is no team.
    void reload(SharedProgram program);
    std::shared_ptr<const Snapshot> snapshot() const;

    gr_cast* cast() const;
    gr_entity mind(size_t player) const;
    const Player& player(size_t index) const;
    Outlook outlook(size_t player) const;
    Mishaps mishaps() const;
    /// Whether anyone has been told that the match is over.
    bool has_heard_the_end() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace greenroom::soccer
