// Watches Bouncy's story and his flock on the real stage, and plays his master from the keyboard.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "examples/performance.h"
#include "tools/workshop.h"

namespace greenroom::examples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kFolder = "'" GREENROOM_ROOT "/examples/bouncy'";
constexpr std::array kPups{"pip", "dot", "tig", "fen", "moss"};
/// Every obstacle in flock.stage lies to the west of this, and the flock starts west of them all.
constexpr double kFarSide = 25;

std::string output_of(const std::string& command) {
    const auto result = tools::Workshop().run(command + " 2>&1");
    EXPECT_EQ(result.status, 0) << result.out;
    EXPECT_THAT(result.out, Not(HasSubstr("warning")));
    return result.out;
}

std::vector<std::string> states_in(const std::string& transcript) {
    constexpr std::string_view kEnters = "enters the state ";
    std::vector<std::string> states;
    std::istringstream lines(transcript);
    for (std::string line; std::getline(lines, line);) {
        const size_t at = line.find(kEnters);
        if (at != std::string::npos) states.push_back(line.substr(at + kEnters.size()));
    }
    return states;
}

/// Bouncy crosses the garden and falls asleep, with pups of that role after him.
class Crossing : public Performance {
public:
    Crossing(const std::string& role, uint64_t seed) : Performance(program(), garden(role), seed) {
        play(19 * GR_SECOND);
    }

    size_t count_moves(gr_output_kind kind) const {
        size_t count = 0;
        for (const char* pup : kPups) count += when(pup, kind, "move").size();
        return count;
    }

    double furthest_from_leader() const {
        double furthest = 0;
        for (const char* pup : kPups) {
            furthest = std::max(furthest, distance(position(pup), position("bouncy")));
        }
        return furthest;
    }

private:
    static const Program& program() {
        static const Program kBouncy = compile_example("bouncy");
        return kBouncy;
    }

    static std::string garden(const std::string& role) {
        constexpr std::string_view kUsual = "Pup";
        std::string text = text_of("bouncy/flock.stage") + "at 15s: give bouncy sleepiness = 1\n";
        for (size_t at = text.find(kUsual); at != std::string::npos;
             at = text.find(kUsual, at + role.size())) {
            text.replace(at, kUsual.size(), role);
        }
        return text;
    }
};

TEST(Bouncy, PassesHisOwnTests) { output_of("greenroom test " + kFolder); }

TEST(Bouncy, TheCuesTellTheWholeStory) {
    EXPECT_THAT(states_in(output_of("greenroom run " + kFolder)),
                ElementsAre("playing", "interacting", "teasing",  // Called, and ignored.
                            "playing", "interacting", "teasing", "pleasing",  // Called twice.
                            "blues", "pleasing", "blues", "pleasing", "blues", "pleasing",
                            "playing", "sleeping", "playing"));
}

TEST(Bouncy, APlayerCanBeTheMaster) {
    const std::string typed = R"(wait 3s\ncall\nwait 2s\ncall\nwait 9s\nscold\nwait 3s\npet\n)";
    const std::string told = output_of("printf '" + typed + "' | greenroom run " + kFolder +
                                       " --as master --seconds 21");
    size_t at = 0;
    for (const char* next : {"> call", "bouncy: bowing", "bouncy: wagging", "> scold",
                             "bouncy: drooping", "> pet", "bouncy: wagging"}) {
        at = told.find(next, at);
        ASSERT_NE(at, std::string::npos) << next << " is missing from:\n" << told;
    }
    EXPECT_GT(told.find("shouting"), told.find("> call")) << "the cues leave a player alone";
}

TEST(Bouncy, TheFlockFollowsHimRoundObstacles) {
    for (const uint64_t seed : {0U, 1U, 2U}) {
        SCOPED_TRACE(seed);
        const Crossing flock("Pup", seed);
        EXPECT_GT(flock.position("bouncy").x, kFarSide);
        EXPECT_LT(flock.furthest_from_leader(), 4);
        // They jostle each other now and then.
        EXPECT_LT(flock.count_moves(GR_ACTION_FAILED) * 20, flock.count_moves(GR_ACTION_START));
    }
}

TEST(Bouncy, AFlockThatAvoidsNothingSticks) {
    const Crossing flock("Heedless", 0);
    EXPECT_GT(flock.position("bouncy").x, kFarSide);
    EXPECT_GT(flock.furthest_from_leader(), 10);
    EXPECT_GT(flock.count_moves(GR_ACTION_FAILED) * 2, flock.count_moves(GR_ACTION_START));
}

}  // namespace
}  // namespace greenroom::examples
