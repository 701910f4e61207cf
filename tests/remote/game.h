// A small game whose minds draw lots, read sensors, remember what they hear and compete for a
// bench, so that any round that is lost or repeated shows.
#pragma once

#include <functional>
#include <set>
#include <vector>

#include "greenroom/greenroom.hpp"

namespace greenroom::testing {

/// Each `edition` has another fingerprint.
Program compile_walkers(int edition = 1);

class Game {
public:
    explicit Game(int minds);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    gr_cast* cast() const { return cast_.get(); }
    const std::vector<gr_entity>& walkers() const { return walkers_; }

    /// Plays a frame. An action that starts twice fails the test.
    gr_status step();
    /// Of the last frame, one to a line.
    const std::string& outputs() const { return outputs_; }
    size_t actions_started() const { return started_.size(); }
    /// Everyone hears it in the next frame, and says it back.
    void shout(const std::string& words);
    void quit() { cast_.reset(); }

    /// Is called once, at the next reading of a sensor, which is in the middle of a round.
    std::function<void()> on_next_reading;

private:
    void take(const gr_output& output);
    gr_name name(const char* text) const { return gr_find_name(gr_program_of(cast()), text); }

    Cast cast_;
    std::vector<gr_entity> walkers_;
    int frame_ = 0;
    std::string outputs_;
    std::set<std::pair<uint64_t, gr_ticket>> started_;
};

}  // namespace greenroom::testing
