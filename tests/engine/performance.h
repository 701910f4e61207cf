// A generated script, run in a world that depends on nothing but the seed and the outputs.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "base/random.h"
#include "engine/improviser.h"
#include "engine/play.h"

namespace engine_test {

class Performance;

struct Manner {
    bool reference = false;
    bool uneven_steps = false;
    bool answers_at_once = false;
    bool reports_nearly_done = true;
    uint64_t budget = GR_UNLIMITED;
    uint32_t actors = 2;
    gr_job_system jobs{};
    /// If not null, the whole performance is recorded into it.
    std::string* recording = nullptr;
    /// Called before each step.
    std::function<void(Performance&)> meddle;
};

/// It checks the promises that hold of every run as it goes.
class Performance {
public:
    Performance(uint64_t seed, Manner manner);

    Play& play() { return play_; }
    const std::vector<gr_entity>& actors() const { return actors_; }

    Lines everything;
    /// Without what only concerns looking ahead.
    Lines behaviour;
    /// Now and then a script does chase its own tail. It is stopped after so much work, which two
    /// manners of running may count differently, so the performance ends there.
    bool ran_away = false;
    uint64_t hash = 0;
    gr_statistics statistics{};

private:
    using Key = std::pair<uint64_t, gr_ticket>;

    gr_cast_options options();
    gr_value reading(gr_term sensor, gr_time time) const;
    void sense(gr_entity who, gr_term sensor, gr_time time);
    void send_readings(gr_time time);
    void queue_inputs();
    void run_until(gr_time end);
    void step(gr_time elapsed);
    void take(const gr_output& output);
    void start(const gr_output& output, Key key, const std::string& line);

    uint64_t seed_;
    Manner manner_;
    Play play_;
    gr::Random steps_;
    gr_time now_ = 0;
    std::vector<gr_entity> actors_;
    std::vector<gr_entity> things_;
    std::map<Key, std::string> running_;
    std::set<Key> announced_;
    std::set<std::tuple<uint64_t, gr_name, double>> sensors_;
};

/// GREENROOM_TEST_SEEDS asks for more than `usual`, and GREENROOM_FIRST_SEED for others.
/// A failure shows the seed's `script`.
void for_each_seed(const std::function<void(uint64_t)>& check, uint64_t usual = 100,
                   std::string (*script)(uint64_t) = improvise_script);
/// Up to any endless loop.
void expect_same(const Lines& a, const Lines& b);

}  // namespace engine_test
