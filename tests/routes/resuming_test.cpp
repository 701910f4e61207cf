// Searches that are put aside, saved, and taken up again.
#include <gtest/gtest.h>

#include "base/visitor.h"
#include "routes/yard.h"

namespace gr::space {
namespace {

using Numbers = std::vector<uint64_t>;

struct Saving : Leaves {
    Numbers numbers;

    void integer(auto item) { numbers.push_back(static_cast<uint64_t>(item)); }
    void count(uint32_t size) { integer(size); }
};

struct Loading : Leaves {
    static constexpr bool kReads = true;

    std::span<const uint64_t> rest;
    bool has_failed = false;

    template <typename T>
    void integer(T& item) {
        if (rest.empty()) return fail();
        item = static_cast<T>(rest.front());
        rest = rest.subspan(1);
    }
    void count(uint32_t& size) { integer(size); }
    void fail() { has_failed = true; }
    bool failed() const { return has_failed; }
};

Numbers save(Journey& journey) {
    Visitor<Saving> saving;
    saving(journey);
    return saving.numbers;
}

/// Returns whether it is sound.
bool load(Journey& journey, const Numbers& numbers) {
    Visitor<Loading> loading;
    loading.rest = numbers;
    loading(journey);
    return !loading.failed() && journey.is_sound();
}

TEST(Searches, EndTheSameHoweverOftenTheyAreSavedAndResumed) {
    for_each_dream(60, [](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_shapes(dreamer);
        const Vec den = yard.any_point(dreamer);
        const Spots wanted([&](Vec spot) { return distance(spot, den) < 2; });
        Journey whole = yard.any_journey(dreamer);
        Numbers saved = save(whole);
        const uint64_t all_at_once = yard.router.advance(whole, UINT64_MAX, &wanted);

        yard.atlas.prepare(whole.chart.radius);
        const auto quarter = static_cast<uint32_t>(all_at_once / 4 + 1);
        for (uint64_t work = 0;;) {
            Journey part(yard.heap);
            ASSERT_TRUE(load(part, saved));
            Router router(yard.heap, yard.atlas);
            const uint32_t budget = dreamer.below(2) == 0 ? 0 : dreamer.below(quarter);
            work += router.advance(part, budget, &wanted);
            saved = save(part);
            if (part.progress == Progress::Searching) continue;
            EXPECT_EQ(work, all_at_once);
            EXPECT_EQ(part.progress, whole.progress);
            EXPECT_EQ(points_of(part), points_of(whole));
            return;
        }
    });
}

TEST(Searches, KeepCloseToTheirBudget) {
    Yard yard(200, 200);
    for (int wall = 1; wall < 50; ++wall) {
        yard.add_box({4.0 * wall, 2.0 * (wall % 2)}, {4.0 * wall + 1, 198 + 2.0 * (wall % 2), 1});
    }
    yard.atlas.index();
    yard.atlas.prepare(0);
    Journey journey = yard.journey({0.5, 0.5}, {199.5, 199.5});
    int calls = 0;
    for (; journey.progress <= Progress::Searching; ++calls) {
        EXPECT_LT(yard.router.advance(journey, 50), 250);
    }
    EXPECT_GT(calls, 10);
    EXPECT_GT(length_of(journey), 9000);
    EXPECT_EQ(journey.progress, Progress::Found);
}

TEST(Searches, ThatWereDamagedInASaveAreRefusedOrComeToAnEnd) {
    int refused = 0;
    for_each_dream(40, [&](Dreamer& dreamer) {
        Yard yard(0, 0);
        yard.scatter_shapes(dreamer);
        const Spots wanted([](Vec) { return false; });
        Journey journey = yard.any_journey(dreamer);
        yard.router.advance(journey, dreamer.below(600), &wanted);
        const Numbers saved = save(journey);
        for (int damage = 0; damage < 8; ++damage) {
            Numbers numbers = saved;
            const uint32_t reach = std::min(static_cast<uint32_t>(numbers.size()), 20U << damage);
            uint64_t& number = numbers[dreamer.below(reach)];
            number = std::array<uint64_t, 5>{0, number + 1, number ^ 0x40, 70'000,
                                             kNone}[dreamer.below(5)];
            Journey loaded(yard.heap);
            if (!load(loaded, numbers)) {
                ++refused;
                continue;
            }
            yard.router.advance(loaded, UINT64_MAX, &wanted);
            ASSERT_GT(loaded.progress, Progress::Searching);
        }
    });
    EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace gr::space
