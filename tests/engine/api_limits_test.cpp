// Each stated limit of the C API's arguments and of stored files, at its edge and one beyond.
#include <gmock/gmock.h>

#include <functional>

#include "base/entities.h"
#include "base/envelope.h"
#include "caps.h"
#include "engine/play.h"

namespace engine_test {
namespace {

using greenroom::LargeLimits;
using testing::HasSubstr;

constexpr int64_t kLongestTime = (int64_t{1} << 51) - 1;
constexpr const char* kScript = R"(use std.senses
kind Pebble
fact words -> Text
fact row -> List of Number
fact delay -> Time
role R:
    to rest(): wait
)";

void expect_limit(Play& play, int64_t limit, const std::string& words,
                  const std::function<gr_status(int64_t)>& call) {
    EXPECT_EQ(call(limit), GR_OK) << words << ": " << play.error();
    EXPECT_NE(call(limit + 1), GR_OK) << words;
    EXPECT_THAT(play.error(), HasSubstr(words));
}

gr_status set_obstacles(Play& play, const std::vector<gr_obstacle>& obstacles) {
    const gr_scenery scenery{sizeof scenery,  {}, 1, 0, 0, nullptr, obstacles.data(),
                             obstacles.size()};
    return gr_set_scenery(play.cast(), &scenery);
}

TEST(ApiLimits, OfValues) {
    Play play(kScript);
    const gr_entity ann = play.spawn("R", "ann");
    const auto believe = [&](const char* fact, gr_value value) {
        return gr_believe(play.cast(), ann, play.term(fact), &value, GR_NOW);
    };
    expect_limit(play, 100'000, "at most 100000 bytes", [&](int64_t n) {
        return believe("words", greenroom::text(std::string(n, 'a').c_str()));
    });
    expect_limit(play, 100'000, "the list is too large", [&](int64_t n) {
        return believe("row", greenroom::list(std::vector(n, greenroom::number(1))));
    });
    expect_limit(play, kLongestTime, "71 years",
                 [&](int64_t n) { return believe("delay", greenroom::time(n)); });
    expect_limit(play, kLongestTime, "71 years",
                 [&](int64_t n) { return gr_forget(play.cast(), ann, play.term("row"), n); });
    expect_limit(play, 1'000'000, "within", [&](int64_t n) {
        return gr_add_goal(play.cast(), ann, play.term("rest"), static_cast<double>(n), 0, GR_NOW);
    });
    expect_limit(play, 1000, "from 1 to 1000", [&](int64_t n) {
        return gr_set_budget_share(play.cast(), ann, static_cast<uint32_t>(n));
    });
    expect_limit(play, 255, "at most 255 bytes", [&](int64_t n) {
        gr_entity made{};
        return gr_spawn(play.cast(), play.name("R"), std::string(n, 'a').c_str(), nullptr, 0,
                        &made);
    });
}

TEST(ApiLimits, OfTheClockAndOfThreads) {
    Play play("kind Pebble");
    expect_limit(play, kLongestTime, "71 years", [&](int64_t n) {
        return gr_step(play.cast(), n - gr_now(play.cast()), GR_UNLIMITED);
    });
    gr_cast_options options = gr_default_cast_options();
    options.jobs = on_threads(256);
    EXPECT_TRUE(greenroom::make_cast(gr_program_of(play.cast()), options));
    options.jobs = on_threads(257);
    EXPECT_FALSE(greenroom::make_cast(gr_program_of(play.cast()), options));
}

TEST(ApiLimits, OfScenery) {
    Play play(kScript);
    expect_limit(play, 50'000, "within 50 km", [&](int64_t n) {
        const std::vector<gr_vector> corners{{0, 0, 0}, {static_cast<double>(n), 1, 1}};
        return set_obstacles(play, {{GR_BOX, GR_SOLID, 0, 2, corners.data()}});
    });
    expect_limit(play, 1000, "from 3 to 1000 corners", [&](int64_t n) {
        std::vector<gr_vector> corners;
        for (int i = 0; i < n; ++i) corners.push_back({i * 0.01, i * i * 0.0001, 0});
        return set_obstacles(play,
                             {{GR_PRISM, GR_SOLID, 0, static_cast<uint32_t>(n), corners.data()}});
    });
}

// A header is enough, since the size is judged before anything else is read.
TEST(ApiLimits, OfAStoredFile) {
    Play play("kind Pebble");
    const auto header = [](char letter, uint64_t whole_size) {
        gr::Heap heap;
        gr::ByteWriter out(heap);
        out.raw(std::string("\x89GRM\r\n") + letter + '\1');
        out.word(whole_size - 32);
        out.word(gr::checksum(out.view()));
        return std::string(out.view());
    };
    constexpr uint64_t kTooLarge = uint64_t{1} << 31;
    for (const uint64_t size : {kTooLarge - 1, kTooLarge}) {
        const auto reason = HasSubstr(size < kTooLarge ? "cut short" : "must be under 2 GiB");
        EXPECT_NE(gr_load(play.cast(), greenroom::bytes(header('S', size))), GR_OK);
        EXPECT_THAT(play.error(), reason);
        gr_error error{};
        EXPECT_FALSE(greenroom::load_program(header('P', size), &error));
        EXPECT_THAT(error.message, reason);
        gr_record_info info{};
        EXPECT_NE(gr_inspect_record(greenroom::bytes(header('R', size)), &info, &error), GR_OK);
        EXPECT_THAT(error.message, reason);
    }
}

std::string problem_with_po(const std::string& more) {
    gr_error error{};
    greenroom::load_translation("msgid \"\"\nmsgstr \"\"\n" + more, &error);
    return error.message;
}

TEST(ApiLimits, OfATranslation) {
    std::string comments;
    for (int i = 1; i < 500'000; ++i) comments += "#\n";
    EXPECT_EQ(problem_with_po(comments), "");
    EXPECT_THAT(problem_with_po(comments + "#, fuzzy"), HasSubstr("more than 500000"));
}

TEST_F(LargeLimits, OfATranslationsBytes) {
    constexpr size_t kRoom = (size_t{64} << 20) - 19;
    EXPECT_EQ(problem_with_po(std::string(kRoom, '#')), "");
    EXPECT_THAT(problem_with_po(std::string(kRoom + 1, '#')), HasSubstr("limit of 64 MiB"));
}

// The table alone, since a whole cast of so many would not fit under the cap.
TEST_F(LargeLimits, OfEntities) {
    gr::Heap heap;
    gr::Entities entities(heap);
    gr::Value last;
    while (!entities.full()) last = entities.add(0, "");
    EXPECT_EQ(entities.index_limit(), 16'777'216U);
    EXPECT_TRUE(entities.exists(last));
    EXPECT_EQ(gr_entity_index({last.handle()}), 16'777'215U);
}

TEST_F(LargeLimits, OfTheWorldInASave) {
    Play play("kind Pebble\n");
    const std::string world((256 << 20) + 1, 'w');
    const gr_sink nowhere{[](void* /*user*/, gr_bytes /*save*/) { return true; }, nullptr};
    expect_limit(play, 256 << 20, "at most 256 MiB", [&](int64_t n) {
        return gr_save(play.cast(), {world.data(), static_cast<size_t>(n)}, nowhere);
    });
}

TEST_F(LargeLimits, OfObstacles) {
    Play play(kScript);
    const std::vector<gr_vector> corners{{0, 0, 0}, {1, 1, 1}};
    expect_limit(play, 4'000'000, "at most 4000000 obstacles", [&](int64_t n) {
        return set_obstacles(play, std::vector(n, gr_obstacle{GR_BOX, 0, 0, 2, corners.data()}));
    });
}

}  // namespace
}  // namespace engine_test
