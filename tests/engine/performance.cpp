#include "engine/performance.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "engine/improviser.h"
#include "engine/reference.h"
#include "engine/stuck.h"

namespace engine_test {
namespace {

using greenroom::number;

constexpr gr_time kLongestStep = 100 * kMs;
constexpr gr_time kLength = 8 * GR_SECOND;
constexpr gr_time kSensorPeriod = 500 * kMs;

bool is_runaway(const std::string& line) { return line.find("without end") != std::string::npos; }

uint64_t setting(const char* name, uint64_t usual) {
    const char* asked = std::getenv(name);
    return asked ? std::strtoull(asked, nullptr, 10) : usual;
}

}  // namespace

Performance::Performance(uint64_t seed, Manner manner)
    : seed_(seed), manner_(std::move(manner)), play_(improvise_script(seed), options()) {
    if (manner_.recording) {
        const gr_recording_options recording{sizeof recording, greenroom::sink(*manner_.recording),
                                             0, GR_SECOND};
        EXPECT_EQ(gr_start_recording(play_.cast(), &recording), GR_OK);
    }
    actors_ = {play_.spawn("Actor", "ann"), play_.spawn("Actor", "bob")};
    things_ = {play_.spawn("Thing", "axe"), play_.spawn("Thing", "box")};
    while (actors_.size() < manner_.actors) actors_.push_back(play_.spawn("Actor", ""));
    queue_inputs();
    run_until(kLength / 2);
    gr_despawn(play_.cast(), things_[0]);
    run_until(kLength);
    hash = gr_hash(play_.cast());
    statistics = *gr_get_statistics(play_.cast());

    manner_.meddle = nullptr;
    for (const gr_entity actor : actors_) gr_despawn(play_.cast(), actor);
    step(0);
    if (manner_.recording) gr_stop_recording(play_.cast());
    EXPECT_TRUE(running_.empty()) << "an action never ended";
    EXPECT_TRUE(announced_.empty()) << "an announcement was neither kept nor withdrawn";
    EXPECT_TRUE(sensors_.empty()) << "a sensor was left on";
}

gr_cast_options Performance::options() {
    gr_cast_options result = gr_default_cast_options();
    result.seed = seed_;
    result.trace = true;
    result.user = this;
    result.jobs = manner_.jobs;
    result.read_sensor_is_thread_safe = true;
    if (!manner_.answers_at_once) return result;
    result.read_sensor = [](void* user, gr_entity /*who*/, gr_term sensor, gr_value* value) {
        const Performance& run = *static_cast<Performance*>(user);
        *value = run.reading(sensor, run.now_);
        return true;
    };
    return result;
}

gr_value Performance::reading(gr_term sensor, gr_time time) const {
    const gr_value& of = sensor.arguments[0];
    const uint64_t which =
        of.type == GR_NUMBER ? static_cast<uint64_t>(of.as.number) : of.as.entity.bits;
    return number(
        static_cast<double>(gr::combine(gr::combine(seed_, which), time / kSensorPeriod) % 4));
}

void Performance::sense(gr_entity who, gr_term sensor, gr_time time) {
    const gr_value value = reading(sensor, time);
    gr_set_sensor(play_.cast(), who, sensor, &value, time);
}

void Performance::send_readings(gr_time time) {
    for (const gr_entity who : actors_) {
        for (int n = 0; n < 8; ++n) sense(who, play_.term("level", {number(n)}), time);
        for (const gr_entity thing : things_)
            sense(who, play_.term("range", {greenroom::entity(thing)}), time);
    }
}

void Performance::queue_inputs() {
    gr::Random dice{seed_};
    gr_cast* cast = play_.cast();
    for (uint32_t i = 0; i < manner_.actors; ++i) {
        gr_believe(cast, actors_[i],
                   play_.term("peer", {greenroom::entity(actors_[(i + 1) % manner_.actors])}),
                   nullptr, GR_NOW);
    }
    for (uint32_t i = 0; i < 40 * manner_.actors; ++i) {
        const gr_entity who = actors_[dice.below(manner_.actors)];
        const gr_time at = gr_time{dice.below(kLength / (50 * kMs))} * 50 * kMs;
        const gr_value n = number(dice.below(4));
        switch (dice.below(8)) {
            case 0: gr_believe(cast, who, play_.term("flag", {n}), nullptr, at); break;
            case 1: gr_forget(cast, who, play_.term("flag", {n}), at); break;
            case 2: gr_set_variable(cast, who, play_.term("x"), &n, at); break;
            case 3:
                gr_believe(cast, who, play_.term("seen", {greenroom::entity(things_[i % 2])}),
                           nullptr, at);
                break;
            case 4: gr_add_goal(cast, who, play_.term("g1", {n}), n.as.number, 0, at); break;
            case 5: gr_drop_goal(cast, who, play_.term("g1", {n}), at); break;
            default: gr_notify(cast, who, play_.term("ping", {n}), at);
        }
        if (i % 40 == 0 && seed_ % 2 == 0) {
            gr_take_over(cast, who, at);
            gr_hand_back(cast, who, at + gr_time{dice.below(40)} * 50 * kMs);
        }
    }
}

void Performance::run_until(gr_time end) {
    while (now_ < end && !ran_away) {
        if (now_ % kSensorPeriod == 0) send_readings(now_ + kSensorPeriod);
        const gr_time to_boundary = kLongestStep - now_ % kLongestStep;
        step(manner_.uneven_steps ? 1 + steps_.below(static_cast<uint32_t>(to_boundary))
                                  : to_boundary);
    }
}

void Performance::step(gr_time elapsed) {
    if (manner_.meddle) manner_.meddle(*this);
    if (manner_.reference) {
        step_evaluating_everything(*play_.cast(), elapsed);
    } else {
        ASSERT_EQ(gr_step(play_.cast(), elapsed, manner_.budget), GR_OK) << play_.error();
    }
    now_ += elapsed;
    EXPECT_EQ(find_stuck_step(*play_.cast()), "") << "at " << now_;
    while (const gr_output* output = gr_next_output(play_.cast())) take(*output);
}

void Performance::take(const gr_output& output) {
    const std::string line = std::to_string(output.time) + " " + play_.describe(output);
    if (!ran_away) {
        everything.push_back(line + " #" + std::to_string(output.ticket));
        if (output.kind < GR_ACTION_ANNOUNCE || output.kind > GR_SENSOR_OFF)
            behaviour.push_back(line);
    }
    ran_away |= is_runaway(line);
    const Key key{output.who.bits, output.ticket};
    const gr_value& first = output.term.count > 0 ? output.term.arguments[0] : output.value;
    const std::tuple sensor{
        output.who.bits, output.term.name,
        first.type == GR_ENTITY ? static_cast<double>(first.as.entity.bits) : first.as.number};
    switch (output.kind) {
        case GR_ACTION_START: return start(output, key, line);
        case GR_ACTION_CANCEL:
        case GR_ACTION_DONE:
        case GR_ACTION_FAILED: EXPECT_EQ(running_.erase(key), 1U) << line; break;
        case GR_ACTION_ANNOUNCE: announced_.insert(key); break;
        case GR_ACTION_WITHDRAW: EXPECT_EQ(announced_.erase(key), 1U) << line; break;
        case GR_SENSOR_OFF: EXPECT_EQ(sensors_.erase(sensor), 1U) << line; break;
        case GR_SENSOR_ON:
            EXPECT_TRUE(sensors_.insert(sensor).second) << line;
            if (!manner_.answers_at_once)
                sense(output.who, output.term, output.time + kLongestStep + 7 * kMs);
            break;
        default: break;
    }
}

void Performance::start(const gr_output& output, Key key, const std::string& line) {
    const size_t name = line.find(" start ") + 7;
    const std::string channels = line.substr(name, line.find('_', name) - name);
    for (const auto& [other, held] : running_) {
        EXPECT_TRUE(other.first != key.first || held.find_first_of(channels) == std::string::npos)
            << line;
    }
    EXPECT_TRUE(running_.emplace(key, channels).second) << line;
    announced_.erase(key);

    gr::Random dice{gr::combine(seed_, gr::hash_text(line))};
    const gr_time end = output.time + (250 + 50 * gr_time{dice.below(12)}) * kMs;
    if (manner_.reports_nearly_done)
        gr_report(play_.cast(), output.who, output.ticket, GR_NEARLY_DONE, nullptr,
                  end - 100 * kMs);
    const bool fails = dice.below(6) == 0;
    const gr_value value = fails ? greenroom::text("slipped") : number(dice.below(4));
    const bool has_value = fails || output.term.name == play_.name("b_ask");
    EXPECT_EQ(gr_report(play_.cast(), output.who, output.ticket, fails ? GR_FAILED : GR_DONE,
                        has_value ? &value : nullptr, end),
              GR_OK);
}

void for_each_seed(const std::function<void(uint64_t)>& check, uint64_t usual,
                   std::string (*script)(uint64_t)) {
    const uint64_t first = setting("GREENROOM_FIRST_SEED", 0);
    const uint64_t end = first + setting("GREENROOM_TEST_SEEDS", usual);
    for (uint64_t seed = first; seed < end && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed) + "\n" + script(seed));
        check(seed);
    }
}

void expect_same(const Lines& a, const Lines& b) {
    const auto [in_a, in_b] = std::ranges::mismatch(a, b);
    if (in_a == a.end() && in_b == b.end()) return;
    if ((in_a != a.end() && is_runaway(*in_a)) || (in_b != b.end() && is_runaway(*in_b))) return;
    std::string before;
    for (auto line = in_a - std::min<ptrdiff_t>(in_a - a.begin(), 15); line != in_a; ++line)
        before += *line + "\n";
    ADD_FAILURE() << "after\n"
                  << before << "one has\n"
                  << (in_a == a.end() ? "nothing" : *in_a) << "\nand the other\n"
                  << (in_b == b.end() ? "nothing" : *in_b);
}

}  // namespace engine_test
