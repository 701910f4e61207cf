#include <gtest/gtest.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/random.h"
#include "stage/world.h"

namespace greenroom::stage {
namespace {

constexpr gr_time kMs = GR_MILLISECOND;
constexpr Index kAnn = 0;
constexpr Index kBob = 1;

Landform pedestal(Vec centre, double height) {
    return {Landform::Shape::Pedestal, centre, {1, 1}, height};
}
Landform hill(Vec centre, double height) { return {Landform::Shape::Hill, centre, {3, 3}, height}; }

// A world of 20 by 20, with a note of when each piece of news broke.
class Scene {
public:
    explicit Scene(const std::vector<Vec>& spots, std::vector<Landform> ground = {},
                   Physics physics = {})
        : world({{20, 20}, std::move(ground)}, physics, bodies_at(spots)) {}

    gr_ticket begin(Index who, Order order) {
        order.ticket = ++last_ticket_;
        world.begin(who, order, world.now());
        gather();
        return order.ticket;
    }

    void step() {
        world.advance_to(std::min(world.now() + 10 * kMs, world.next_due()));
        gather();
    }

    void wait(gr_time length) {
        for (const gr_time end = world.now() + length; world.now() < end;) step();
    }

    Failure finish(gr_ticket ticket) {
        while (when(ticket, News::Kind::Done) == kNever) {
            if (const Heard* failed = find(ticket, News::Kind::Failed))
                return failed->news.act.failure;
            step();
        }
        return Failure::None;
    }

    Failure perform(Index who, const Order& order) { return finish(begin(who, order)); }

    gr_time when(gr_ticket ticket, News::Kind kind) const {
        const Heard* heard = find(ticket, kind);
        return heard == nullptr ? kNever : heard->time;
    }

    const Pose& pose(Index who) const { return world[who].pose; }

    World world;

private:
    struct Heard {
        gr_time time;
        News news;
    };

    static std::vector<Figure> bodies_at(const std::vector<Vec>& spots) {
        std::vector<Figure> figures(spots.size(), {.build = Build::of_body()});
        for (size_t i = 0; i < spots.size(); ++i) figures[i].pose.position = spots[i];
        return figures;
    }

    void gather() {
        for (const News& news : world.take_news()) heard_.push_back({world.now(), news});
    }

    const Heard* find(gr_ticket ticket, News::Kind kind) const {
        const auto found = std::ranges::find_if(heard_, [=](const Heard& heard) {
            return heard.news.act.ticket == ticket && heard.news.kind == kind;
        });
        return found == heard_.end() ? nullptr : &*found;
    }

    std::vector<Heard> heard_;
    gr_ticket last_ticket_ = 0;
};

Order jump(Vec to, double pace = 1) { return {.verb = Verb::Jump, .to = to, .speed = pace}; }
Order slide(Vec to, double speed = 2) { return {.verb = Verb::Slide, .to = to, .speed = speed}; }

TEST(Terrain, LandformsAddUp) {
    const Landform plateau{Landform::Shape::Plateau, {5, 5}, {2, 1}, 0.5};
    const Terrain terrain{{20, 20}, {hill({5, 5}, 2), plateau, hill({15, 15}, -1)}};
    EXPECT_EQ(terrain.height_at({5, 5}), 2.5);
    EXPECT_EQ(terrain.height_at({5, 8}), 0);
    EXPECT_EQ(terrain.height_at({15, 15}), -1);
}

TEST(Jump, LandsExactlyOnANearTarget) {
    Scene scene({{5, 5}}, {pedestal({8, 5}, 1.5)});
    EXPECT_EQ(scene.perform(kAnn, jump({8, 5})), Failure::None);
    EXPECT_EQ(scene.pose(kAnn).position, (Vec{8, 5, 1.5}));
}

TEST(Jump, GoesAsFarAsItCanTowardsAFarTarget) {
    Scene scene({{5, 5}});
    EXPECT_EQ(scene.perform(kAnn, jump({11, 13})), Failure::None);
    EXPECT_NEAR(distance(scene.pose(kAnn).position, {7.4, 8.2}), 0, 1e-9);
}

TEST(Jump, FallsUnderGravity) {
    Scene scene({{5, 5}}, {}, {.gravity = 5});
    scene.begin(kAnn, jump({8, 5}));
    std::vector<double> heights;
    for (scene.wait(300 * kMs); heights.size() < 3; scene.wait(100 * kMs)) {
        heights.push_back(scene.pose(kAnn).position.z);
    }
    EXPECT_NEAR((heights[0] - 2 * heights[1] + heights[2]) / (0.1 * 0.1), -5, 1e-3);
}

TEST(Jump, IsNearlyDoneOneLeadBeforeItsEnd) {
    Scene scene({{5, 5}}, {}, {.lead = 123 * kMs});
    const gr_ticket ticket = scene.begin(kAnn, jump({8, 5}));
    scene.finish(ticket);
    EXPECT_EQ(scene.when(ticket, News::Kind::Began), 0);
    EXPECT_EQ(scene.when(ticket, News::Kind::Done) - scene.when(ticket, News::Kind::NearlyDone),
              123 * kMs);
}

TEST(Jump, NeedsNoCrouchIfItWasAnnounced) {
    const auto two_jumps = [](bool announced, bool withdrawn) {
        Scene scene({{5, 5}});
        const gr_ticket first = scene.begin(kAnn, jump({8, 5}));
        if (announced) scene.world.announce_jump(kAnn, first + 1, {11, 5});
        if (withdrawn) scene.world.cancel(kAnn, first + 1);
        scene.finish(first);
        scene.perform(kAnn, jump({11, 5}));
        return scene.world.now();
    };
    EXPECT_EQ(two_jumps(false, false) - two_jumps(true, false), 200 * kMs);
    EXPECT_EQ(two_jumps(false, false), two_jumps(true, true));
}

TEST(Jump, StopsShortOfAWallThatIsTooHighAndThenFails) {
    Scene scene({{5, 5}}, {pedestal({8, 5}, 3.1)});
    EXPECT_EQ(scene.perform(kAnn, jump({8, 5})), Failure::None);
    EXPECT_EQ(scene.pose(kAnn).position.z, 0);
    EXPECT_EQ(scene.perform(kAnn, jump({8, 5})), Failure::TooHigh);
}

TEST(Jump, StaysOnTheStage) {
    Scene scene({{2, 5}});
    EXPECT_EQ(scene.perform(kAnn, jump({-50, 5})), Failure::None);
    EXPECT_EQ(scene.pose(kAnn).position, (Vec{0.5, 5}));
    EXPECT_EQ(scene.perform(kAnn, jump({-50, 5})), Failure::AtTheEdge);
}

TEST(Jump, LandsBesideWhoeverClaimedTheSpotFirst) {
    Scene scene({{5, 5}, {11, 5}});
    scene.begin(kAnn, jump({8, 5}));
    EXPECT_EQ(scene.perform(kBob, jump({8, 5})), Failure::None);
    EXPECT_NEAR(scene.pose(kBob).position.x, 9, 0.051);
    EXPECT_EQ(scene.perform(kBob, jump({8, 5})), Failure::Blocked);
}

TEST(Jump, ComesDownEvenIfCancelled) {
    Scene scene({{5, 5}});
    const gr_ticket ticket = scene.begin(kAnn, jump({8, 5}));
    scene.wait(400 * kMs);
    scene.world.cancel(kAnn, ticket);
    EXPECT_EQ(scene.perform(kAnn, slide({1, 1})), Failure::InMidAir);
    scene.wait(2 * GR_SECOND);
    EXPECT_EQ(scene.pose(kAnn).position, (Vec{8, 5}));
    EXPECT_EQ(scene.when(ticket, News::Kind::Done), kNever);
}

TEST(Slide, FollowsTheGroundAtItsSpeed) {
    Scene scene({{2, 5}}, {hill({6, 5}, 1)});
    const gr_ticket ticket = scene.begin(kAnn, slide({10, 5}, 4));
    scene.wait(GR_SECOND);
    EXPECT_EQ(scene.pose(kAnn).position, (Vec{6, 5, 1}));
    EXPECT_EQ(scene.finish(ticket), Failure::None);
    EXPECT_EQ(scene.world.now(), 2 * GR_SECOND);
}

TEST(Slide, StopsWhereItFails) {
    Scene scene({{5, 5}, {5, 10}}, {pedestal({9, 5}, 1)});
    EXPECT_EQ(scene.perform(kAnn, slide({12, 5})), Failure::TooSteep);
    EXPECT_NEAR(scene.pose(kAnn).position.x, 8, 0.06);
    EXPECT_EQ(scene.perform(kAnn, slide({-3, 5})), Failure::AtTheEdge);
    EXPECT_NEAR(scene.pose(kAnn).position.x, 0.5, 0.06);
    EXPECT_EQ(scene.perform(kAnn, slide({5, 10}, 20)), Failure::Blocked);
    EXPECT_NEAR(distance(scene.pose(kAnn).position, {5, 10}), 1.1, 0.1);
}

TEST(Slide, StopsWhereItIsCancelled) {
    Scene scene({{5, 5}});
    const gr_ticket ticket = scene.begin(kAnn, slide({9, 5}));
    scene.wait(GR_SECOND);
    scene.world.cancel(kAnn, ticket);
    scene.wait(GR_SECOND);
    EXPECT_EQ(scene.pose(kAnn).position, (Vec{7, 5}));
    EXPECT_EQ(scene.world.next_due(), kNever);
}

TEST(Body, UsesItsPartsAtTheSameTime) {
    Scene scene({{5, 5}});
    scene.begin(kAnn, {.verb = Verb::Turn, .to = {270}, .speed = 270});
    scene.begin(kAnn, {.verb = Verb::Squash, .to = {0.8}, .duration = 2 * GR_SECOND});
    scene.begin(kAnn, {.verb = Verb::Puff, .to = {7}, .duration = GR_SECOND});
    scene.begin(kAnn, {.verb = Verb::Colour, .to = {1, 0, 0}, .duration = GR_SECOND});
    scene.begin(kAnn, {.verb = Verb::MoveEyes, .to = {30, -10}, .duration = GR_SECOND});
    scene.wait(GR_SECOND);
    const Pose expected{{5, 5}, -90, 30, -10, 0.4, 1, {1, 0, 0}};
    EXPECT_EQ(scene.pose(kAnn).fields(), expected.fields());
}

TEST(Body, GivesUpAnActForANewerOneOnTheSamePart) {
    Scene scene({{5, 5}});
    const gr_ticket first = scene.begin(kAnn, slide({9, 5}));
    scene.begin(kAnn, jump({5, 8}));
    EXPECT_EQ(scene.finish(first), Failure::Interrupted);
}

TEST(Body, FacesTheShortWayRound) {
    Scene scene({{5, 5}, {5, 1}});
    scene.perform(kAnn, {.verb = Verb::Face, .target = kBob, .speed = 90});
    EXPECT_NEAR(scene.pose(kAnn).heading, -90, 1e-9);
    EXPECT_EQ(scene.world.now(), GR_SECOND);
}

TEST(Body, TracksSomeoneUntilTheyAreGone) {
    Scene scene({{5, 5}, {8, 5}});
    const gr_ticket ticket = scene.begin(kAnn, {.verb = Verb::Track, .target = kBob});
    scene.perform(kBob, slide({8, 8}));
    scene.step();
    EXPECT_NEAR(scene.pose(kAnn).eyes_left, 45, 1e-9);
    scene.world.remove(kBob);
    EXPECT_EQ(scene.finish(ticket), Failure::Gone);
}

TEST(Crowd, NeverLeavesTheStageSinksOrOverlaps) {
    constexpr Index kCount = 8;
    std::vector<Vec> spots;
    for (Index who = 0; who < kCount; ++who) spots.push_back({1.0 + who, 1});
    Scene scene(spots, {hill({4, 4}, 1), pedestal({2, 4}, 1)});
    const World& world = scene.world;
    gr::Random random{7};
    for (int tick = 0; tick < 5000; ++tick, scene.step()) {
        const Vec to{random.fraction() * 8 - 2, random.fraction() * 8 - 2};
        if (tick % 5 == 0) {
            scene.begin(random.below(kCount), random.below(2) == 0 ? jump(to) : slide(to, 10));
        }
        for (Index who = 0; who < kCount; ++who) {
            const Vec at = scene.pose(who).position;
            ASSERT_TRUE(world.terrain().contains(at, 0.499));
            ASSERT_GE(at.z, world.terrain().height_at(at));
            for (Index other = 0; other < who; ++other) {
                ASSERT_TRUE(distance(at, scene.pose(other).position) >= 1 ||
                            world[who].act(Part::Legs).is_airborne(world.now()) ||
                            world[other].act(Part::Legs).is_airborne(world.now()));
            }
        }
    }
}

}  // namespace
}  // namespace greenroom::stage
