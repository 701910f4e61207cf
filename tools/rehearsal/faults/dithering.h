// Finding characters who keep turning from one thing to another and back, and finish neither.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "commands.h"
#include "rehearsal/faults/log.h"

namespace greenroom::rehearsal {

class DitherWatch {
public:
    /// Keeps both.
    DitherWatch(const tools::Thresholds& thresholds, Log& log);

    void hear(stage::Index who, const gr_output& output);

private:
    /// A goal or an action: its name, the line that calls on it, and whom it concerns.
    using Key = std::tuple<gr_name, uint32_t, uint64_t>;

    struct Pursuit {
        gr_place place{};
        uint32_t depth = 0;
        gr_time taken_up = 0;
        std::optional<gr_time> left;  ///< When it was broken off, unless it is under way again.
        std::optional<gr_time> left_before;
    };

    struct Rivalry {
        Key last_left;
        std::deque<gr_time> switches;
    };

    struct Character {
        std::map<Key, Pursuit> pursuits;
        std::map<std::pair<Key, Key>, Rivalry> rivalries;
        gr_time last_tidied = 0;
        std::optional<gr_time> last_dithered;
    };

    void take_up(Character& character, const Key& key, const gr_output& output);
    void break_off(stage::Index who, const Key& key, gr_time time);
    static void finish(Character& character, const Key& key, const gr_output& output);
    void tidy(Character& character, gr_time time) const;
    bool is_on_a_schedule(stage::Index who, const std::pair<Key, Key>& rivals) const;
    void report(stage::Index who, const std::pair<Key, Key>& rivals, gr_time since, gr_time time);
    std::string words_for(const Key& key);

    const tools::Thresholds& thresholds_;
    Log& log_;
    std::vector<Character> characters_;
};

}  // namespace greenroom::rehearsal
