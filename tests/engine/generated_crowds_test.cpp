// Seeded crowds that sense and find their way, among walls that come and go. Nothing that is done
// to the cast meanwhile may change what they do. The tsan preset runs the test of threads.
#include <gmock/gmock.h>

#include "engine/field.h"
#include "engine/performance.h"
#include "engine/playback.h"

namespace engine_test {
namespace {

constexpr const char* kCrowd = R"(use std.movement
role Roamer plays Body:
    goal roam() persistent
    rule wary_of(?it) = 3 if seen(?it).activity == "hunting"
    to roam():
        if random(0, 1) < 0.5: believe knows_the_map
        if random(0, 1) < 0.3: believe memory_span = 1s
        let other = nearest([?it where seen(?it)])
        let whim = random(0, 5)
        publish activity = if whim < 1 then "hunting" else "idling"
        try meet(other, whim) within 3s
        wait 200ms
    to meet(other: Thing, whim: Number):
        if not known other or whim > 4: wander(10, 3, 0s)
        if whim < 1: hunt(other)
        if whim < 2: hide_from(other)
        if whim < 3: flee_from(other)
        follow(other)
    whenever vanished(?it): say "no {?it}"
)";

struct Outcome {
    Lines lines;
    std::vector<double> walks;
    uint64_t hash = 0;

    bool operator==(const Outcome&) const = default;
};

struct Crowd {
    Crowd(uint64_t seed, size_t count, gr_job_system jobs = {})
        : field(kCrowd, options_with(seed, jobs)), random{seed} {
        if (seed % 2 == 0) field.enclose(24, 24);
        for (size_t i = 0; i < kWalls; ++i) {
            const gr_vector corner = somewhere();
            field.add_wall(corner, {corner.x + (i % 2 ? 0.3 : 5), corner.y + (i % 2 ? 5 : 0.3)});
        }
        while (members.size() < count) {
            const std::string name = "r" + std::to_string(members.size());
            members.push_back(field.add("Roamer", name.c_str(), somewhere(), random.below(360)));
        }
    }

    Outcome run(int seconds) {
        for (; seconds > 0; --seconds) {
            field.run(GR_SECOND);
            field.set_wall(random.below(kWalls), random.below(4));
            field.body(members[random.below(static_cast<uint32_t>(members.size()))]).position =
                somewhere();
        }
        Outcome outcome{field.lines, {}, gr_hash(field.cast)};
        for (const gr_entity member : members) outcome.walks.push_back(field.walked(member));
        return outcome;
    }

    static gr_cast_options options_with(uint64_t seed, gr_job_system jobs) {
        gr_cast_options options = gr_default_cast_options();
        options.seed = seed;
        options.jobs = jobs;
        return options;
    }
    gr_vector somewhere() { return {1 + random.below(220) / 10.0, 1 + random.below(220) / 10.0}; }

    static constexpr uint32_t kWalls = 8;
    Field field;
    gr::Random random;
    std::vector<gr_entity> members;
};

std::string no_script(uint64_t /*seed*/) { return ""; }

TEST(Crowds, AreUnchangedBySavingAtEveryFrame) {
    for_each_seed(
        [](uint64_t seed) {
            const uint64_t budget = seed % 3 == 1 ? 400 : GR_UNLIMITED;
            Crowd left_alone(seed, 5);
            Crowd saved(seed, 5);
            left_alone.field.budget = saved.field.budget = budget;
            saved.field.each_frame = [cast = saved.field.cast] {
                const std::string save = greenroom::save(cast);
                ASSERT_EQ(gr_load(cast, greenroom::bytes(save)), GR_OK) << gr_last_error(cast);
            };
            const Outcome outcome = left_alone.run(5);
            EXPECT_EQ(saved.run(5), outcome);
            EXPECT_THAT(outcome.lines,
                        testing::Not(testing::Contains(testing::HasSubstr("error"))));
            EXPECT_THAT(left_alone.field.actions, testing::Contains("move"));
        },
        4, no_script);
}

TEST(Crowds, Replay) {
    for_each_seed(
        [](uint64_t seed) {
            std::string recording;
            Crowd crowd(seed, 6);
            const gr_recording_options options{sizeof options, greenroom::sink(recording)};
            ASSERT_EQ(gr_start_recording(crowd.field.cast, &options), GR_OK);
            gr_cast* cast = crowd.field.cast;
            const gr_value activity = greenroom::text("hunting");
            const gr_name field = crowd.field.play.name("activity");
            gr_publish(cast, crowd.field.add("Thing", "trap", {9, 9}), field, &activity);
            const gr_percept rumour{crowd.field.body(crowd.members[1])};
            gr_remember(cast, crowd.members[0], &rumour, 1);
            crowd.field.add_wall({3, 3}, {4, 4});
            gr_take_over(cast, crowd.members[2], GR_SECOND);
            gr_hand_back(cast, crowd.members[2], 2 * GR_SECOND);
            crowd.run(2);
            gr_remove_appearance(cast, crowd.members[3]);
            const uint64_t hash = crowd.run(3).hash;
            ASSERT_EQ(gr_stop_recording(cast), GR_OK);

            Playback playback(split_records(recording), Crowd::options_with(seed, {}));
            ASSERT_EQ(playback.play(), GR_OK) << gr_last_error(playback.cast());
            EXPECT_EQ(gr_hash(playback.cast()), hash);
        },
        3, no_script);
}

TEST(Threads, MakeNoDifferenceToACrowd) {
    for_each_seed(
        [](uint64_t seed) {
            EXPECT_EQ(Crowd(seed, 20, on_threads(3)).run(3), Crowd(seed, 20).run(3));
        },
        2, no_script);
}

}  // namespace
}  // namespace engine_test
