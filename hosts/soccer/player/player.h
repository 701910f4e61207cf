// One footballer's body: what it knows, and the skills and sensors that its mind has switched on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "soccer/player/outlook.h"
#include "soccer/player/sensors.h"
#include "soccer/player/skills.h"

namespace greenroom::soccer {

/// What has gone amiss between a player and the server.
struct Mishaps {
    uint64_t errors = 0;         ///< The server's errors and warnings.
    uint64_t missed_cycles = 0;  ///< Steps not answered, and commands not carried out in time.
    uint64_t stale_messages = 0;
    uint64_t unreadable_messages = 0;

    Mishaps& operator+=(const Mishaps& more);
};

/// It is plain data, so a copy is a snapshot.
class Player {
public:
    Player(std::string team, bool is_keeper) : world_(std::move(team), is_keeper) {}

    /// Returns whether it was news.
    bool hear(const Message& message);
    const WorldModel& world() const { return world_; }
    /// Whether a step has begun that it has not yet acted in.
    bool is_due() const { return world_.step() > answered_step_; }
    /// The server's latest error or warning.
    const std::string& complaint() const { return complaint_; }
    Mishaps mishaps() const;
    Outlook outlook() const;

    /// Gives the mind all that has changed, for game time `at`.
    void inform(gr_cast* cast, gr_entity mind, gr_time at);
    /// `items` holds the answer if it is a list.
    gr_value read(const Sensor& sensor, const Arguments& given, std::vector<gr_value>& items) const;
    void switch_on(const Sensor& sensor, const gr_term& term);
    void switch_off(const gr_term& term);
    void start(const Skill& skill, const gr_term& term, gr_ticket ticket);
    void cancel(gr_ticket ticket);

    /// Works out commands(), which are empty unless it is due.
    void act();
    const std::string& commands() const { return commands_; }

private:
    struct Watch {
        const Sensor* sensor = nullptr;
        gr_name name = 0;
        std::vector<gr_value> arguments;  ///< Only those that point to nothing.
        gr_value last{};
    };

    struct Practice {
        const Skill* skill = nullptr;
        Arguments given;
        gr_ticket ticket = 0;
        int touches = 0;
    };

    void practise(Channel channel, Command& command);
    bool is_allowed(const Deed& deed) const;

    WorldModel world_;
    Race race_;
    std::vector<Watch> watches_;
    std::vector<Practice> practices_;
    std::vector<gr_ticket> finished_;
    std::vector<std::string> words_heard_;
    std::optional<Vec> aim_;
    std::string commands_;
    uint64_t answered_step_ = 0;
    Mishaps mishaps_;
    std::string complaint_;
};

}  // namespace greenroom::soccer
