// Plays the survival game on the real stage: each behaviour by itself, and then the whole of it.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "examples/performance.h"

namespace greenroom::examples {
namespace {

using stage::Vec;
using testing::SizeIs;

constexpr gr_time kBeat = 100 * GR_MILLISECOND;
constexpr gr_time kLongestGame = 600 * GR_SECOND;

const Program& program() {
    static const Program kMaze = compile_example("maze");
    return kMaze;
}

std::string whole_game() { return text_of("maze/maze.stage"); }

/// The same walls, with a cast of the test's own.
std::string walls_and(const std::string& cast) {
    const std::string text = whole_game();
    return text.substr(0, text.find("cast:")) + "cast:\n" + cast;
}

/// Ash is at the west end of the three rooms to the south, and sees cob through two doors.
std::string duel(const std::string& cues) {
    return walls_and(R"(
    referee: Referee(players: [ash, cob])
    ash: Survivor(referee, temper: 0.8) at (5, 2) facing 0 radius 0.3 height 1.7
    cob: Survivor(referee, temper: 0.2) at (14, 2) facing 180 radius 0.3 height 1.7
)") + cues;
}

class Maze : public Performance {
public:
    explicit Maze(const std::string& stage_file, uint64_t seed = 0)
        : Performance(program(), stage_file, seed) {}

    template <typename Condition>
    bool comes_to_pass(gr_time limit, Condition condition) {
        const gr_time end = stage().now() + limit;
        while (!condition() && stage().now() < end && !stage().has_ended()) play(kBeat);
        return condition();
    }

    /// Whether `who` has said something that begins so, or does within the limit.
    bool says(const std::string& who, const std::string& opening, gr_time limit) {
        return comes_to_pass(limit, [&] { return !lines_of(who, opening).empty(); });
    }

    std::vector<std::string> lines_of(const std::string& who, const std::string& opening) {
        std::vector<std::string> lines = lines_[who];
        std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(opening); });
        return lines;
    }

    double apart() const { return distance(position("ash"), position("cob")); }

private:
    void on_named(const std::string& who, const std::string& what,
                  const gr_output& output) override {
        if (output.kind == GR_OUTPUT_LINE) lines_[who].push_back(what);
    }

    std::map<std::string, std::vector<std::string>> lines_;
};

TEST(InTheMaze, TheUnarmedFleeFromTheArmed) {
    Maze maze(duel("give ash rounds = 6\nat 0s: give ash not goal live()\n"));
    EXPECT_TRUE(maze.comes_to_pass(GR_SECOND, [&] { return maze.starts("cob", "flee") > 0; }));
    const stage::Layout& layout = maze.stage().layout();
    EXPECT_TRUE(maze.comes_to_pass(8 * GR_SECOND, [&] {
        return maze.apart() > 12 && !maze.stage().can_see(layout.find("ash"), layout.find("cob"));
    }));
}

TEST(InTheMaze, TwoWhoAreUnarmedLeaveEachOtherAlone) {
    Maze maze(duel(""));
    maze.play(10 * GR_SECOND);
    for (const char* who : {"ash", "cob"}) {
        EXPECT_EQ(maze.starts(who, "flee") + maze.starts(who, "hunt_down"), 0U) << who;
    }
}

TEST(InTheMaze, TheArmedCloseInAndShoot) {
    Maze maze(duel("give ash rounds = 30\nat 0s: give cob not goal live()\n"));
    ASSERT_TRUE(maze.says("ash", "Got you, cob!", 15 * GR_SECOND));
    EXPECT_EQ(maze.starts("ash", "hunt_down"), 1U);
    EXPECT_LT(maze.apart(), 7) << "they began 9 m apart";
}

TEST(InTheMaze, NobodyIsHuntedThroughAWall) {
    Maze maze(walls_and(R"(
    referee: Referee(players: [ash, cob])
    ash: Survivor(referee) at (12, 6.3) facing 90 radius 0.3 height 1.7
    cob: Survivor(referee) at (12, 7.7) facing 270 radius 0.3 height 1.7
give ash rounds = 6
)"));
    maze.play(1400 * GR_MILLISECOND);
    EXPECT_LT(maze.apart(), 1.5);
    EXPECT_EQ(maze.starts("ash", "hunt_down") + maze.starts("cob", "flee"), 0U);
}

TEST(InTheMaze, TheHopelessGoBerserkOnlyIfTheyAreAngry) {
    Maze maze(duel("give ash health = 40\ngive cob health = 40\n"));
    // The line comes half a second into the blow, and cob is running all the while.
    ASSERT_TRUE(maze.comes_to_pass(10 * GR_SECOND, [&] {
        return !maze.when("ash", GR_ACTION_START, "play_animation").empty();
    }));
    EXPECT_LT(maze.apart(), 2);
    ASSERT_TRUE(maze.says("ash", "Take that, cob!", GR_SECOND));
    EXPECT_GE(maze.starts("ash", "go_berserk"), 1U);
    EXPECT_EQ(maze.starts("ash", "flee"), 0U);
    EXPECT_GE(maze.starts("cob", "flee"), 1U);
    EXPECT_EQ(maze.starts("cob", "go_berserk"), 0U);
}

TEST(InTheMaze, TheHungryGoBackToFoodThatTheyHaveSeen) {
    Maze maze(walls_and(R"(
    referee: Referee(players: [ash, cob])
    ash: Survivor(referee) at (2, 2) radius 0.3 height 1.7
    cob: Body at (23, 20)
    bread: Food at (3, 5) radius 0.25 height 0.5 not solid
give ash rounds = 6
)"));
    maze.play(39 * GR_SECOND);
    EXPECT_EQ(maze.starts("ash", "find_resource"), 0U);
    EXPECT_GT(distance(maze.position("ash"), maze.position("bread")), 8);

    EXPECT_TRUE(maze.says("ash", "I saw the bread in room 1.", 5 * GR_SECOND));
    EXPECT_TRUE(maze.says("ash", "Ah, bread!", 30 * GR_SECOND));
    EXPECT_LT(distance(maze.position("ash"), maze.position("bread")), 1.5);
}

// The true rooms are 8 m by 7, and count along each row from the south-west.
int true_room_at(Vec point) {
    return static_cast<int>(point.y / 7) * 3 + static_cast<int>(point.x / 8);
}

TEST(InTheMaze, TheMapMadeBySightHasTheTrueRoomsAndDoors) {
    const std::map<int, std::set<int>> truth{{0, {1, 3}},    {1, {0, 2}},    {2, {1, 5}},
                                             {3, {0, 4, 6}}, {4, {3, 5, 7}}, {5, {2, 4, 8}},
                                             {6, {3, 7}},    {7, {4, 6, 8}}, {8, {5, 7}}};
    for (const std::string start : {"(2, 2)", "(12, 10)", "(22, 19)"}) {
        SCOPED_TRACE(start);
        Maze maze(walls_and("    ash: Explorer at " + start + R"( radius 0.3 height 1.7
at 0s: give ash goal roam()
at 100s: give ash goal recite_map()
)"));
        ASSERT_TRUE(maze.says("ash", "9 rooms, and I have seen them all.", 100 * GR_SECOND));
        ASSERT_TRUE(maze.says("ash", "Room 9", 130 * GR_SECOND));

        std::map<int, int> true_room_of;
        std::map<int, std::vector<int>> neighbours;
        for (std::string line : maze.lines_of("ash", "Room")) {
            std::ranges::replace_if(
                line, [](char c) { return c != '.' && (c < '0' || c > '9'); }, ' ');
            std::istringstream numbers(line);
            int room = 0;
            Vec centre;
            numbers >> room >> centre.x >> centre.y >> centre.z;
            const int real = true_room_of[room] = true_room_at(centre);
            const int row = real / 3;
            EXPECT_LT(distance(centre, {real % 3 * 8 + 4.0, row * 7 + 3.5}), 0.75) << line;
            for (int next = 0; numbers >> next;) neighbours[room].push_back(next);
        }
        std::map<int, std::set<int>> map;
        for (const auto& [room, others] : neighbours) {
            for (const int other : others) map[true_room_of[room]].insert(true_room_of[other]);
        }
        EXPECT_THAT(true_room_of, SizeIs(9));
        EXPECT_EQ(map, truth);
    }
}

TEST(InTheMaze, AGameHasAllFourBehavioursAndOneWinner) {
    for (const uint64_t seed : {0, 3, 4}) {
        SCOPED_TRACE(seed);
        Maze maze(whole_game(), seed);
        maze.play(kLongestGame);
        ASSERT_TRUE(maze.stage().has_ended());
        for (const char* goal : {"flee", "hunt_down", "find_resource", "go_berserk"}) {
            const size_t starts =
                maze.starts("ash", goal) + maze.starts("briar", goal) + maze.starts("cob", goal);
            EXPECT_GT(starts, 0U) << goal;
        }
        std::vector<std::string> winners;
        for (const std::string who : {"ash", "briar", "cob"}) {
            const bool has_won = !maze.when_said("referee", who + " has the maze.").empty();
            EXPECT_THAT(maze.when_said("referee", who + " is out."), SizeIs(has_won ? 0 : 1));
            if (has_won) winners.push_back(who);
        }
        EXPECT_THAT(winners, SizeIs(1));
    }
}

TEST(InTheMaze, SavingAndLoadingChangesNothing) {
    // Out of step with the images, so that some saves fall between two of them.
    constexpr gr_time kStretch = 4330 * GR_MILLISECOND;
    Maze unbroken(whole_game());
    unbroken.play(kStretch);
    int saves = 0;
    for (std::string save = unbroken.stage().save(); !unbroken.stage().has_ended(); ++saves) {
        ASSERT_LT(unbroken.stage().now(), kLongestGame);
        Performance loaded(program(), whole_game(), save);
        save = loaded.play(kStretch).stage().save();
        ASSERT_EQ(loaded.stage().hash(), unbroken.play(kStretch).stage().hash()) << saves;
    }
    EXPECT_GT(saves, 5);
}

}  // namespace
}  // namespace greenroom::examples
