// The sensors of std.soccer: the paper's predicates, read off one player's world model.
#pragma once

#include <span>
#include <vector>

#include "soccer/player/arguments.h"
#include "soccer/player/race.h"

namespace greenroom::soccer {

struct Question {
    const WorldModel& world;
    const Race& race;
    Vec point;  ///< Absolute.
    double amount = 0;
    std::vector<gr_value>& items;  ///< Holds an answer that is a list.
};

struct Sensor {
    const char* name;
    gr_value (*read)(const Question& question);
};

std::span<const Sensor> all_sensors();

}  // namespace greenroom::soccer
