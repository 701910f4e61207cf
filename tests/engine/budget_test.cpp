#include <gmock/gmock.h>

#include "engine/play.h"

namespace engine_test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kScript = R"(
event alarm
role Thinker:
    var n = 0
    goal ponder() priority 1
    goal daydream()
    to ponder():
        repeat 100 times: n += 1
        say "pondered"
    to daydream(): say "dreamt"
    whenever alarm priority 9: say "alarm"

role Spinner:
    var n = 0
    goal spin()
    to spin(): repeat: n += 1

role Ticker:
    when true:
        repeat:
            wait 100ms
            say "tick"
)";

double counted(Play& play, gr_entity who) {
    gr_value value{};
    gr_get_variable(play.cast(), who, play.term("n"), &value);
    return value.as.number;
}

TEST(Budget, GoesToTheMostCriticalThreadAndTheRestFollowLater) {
    Play play(kScript);
    play.spawn("Thinker", "ann");
    EXPECT_THAT(play.step(kMs, 100), IsEmpty());
    EXPECT_NEAR(static_cast<double>(gr_get_statistics(play.cast())->work), 100, 5);
    Lines said;
    for (int frame = 0; frame < 20; ++frame) {
        for (const std::string& line : play.step(kMs, 100)) said.push_back(line);
    }
    EXPECT_THAT(said, ElementsAre("ann say pondered", "ann say dreamt"));
}

TEST(Budget, LeftoverWorkDoesNotDelayAnUrgentReaction) {
    Play play(kScript);
    const gr_entity ann = play.spawn("Thinker", "ann");
    play.step(kMs, 20);
    gr_notify(play.cast(), ann, play.term("alarm"), GR_NOW);
    EXPECT_THAT(play.step(kMs, 20), ElementsAre("ann say alarm"));
}

TEST(Budget, IsSharedByPriority) {
    Play play(kScript);
    const gr_entity star = play.spawn("Spinner", "star");
    const gr_entity extra = play.spawn("Spinner", "extra");
    gr_set_budget_share(play.cast(), star, 3);
    play.step(kMs, 40'000);
    EXPECT_NEAR(counted(play, star) / counted(play, extra), 3, 0.05);
}

TEST(Budget, ReachesEveryoneEvenWhenItIsSmallerThanTheCast) {
    Play play(kScript);
    std::vector<gr_entity> crowd(50);
    for (gr_entity& who : crowd) who = play.spawn("Spinner", "");
    for (int frame = 0; frame < 200; ++frame) play.step(kMs, 5);
    for (const gr_entity who : crowd) EXPECT_GT(counted(play, who), 0);
}

TEST(Budget, ContainsAnEndlessLoopUntilItIsNamed) {
    Play play(kScript);
    play.spawn("Spinner", "ann");
    play.spawn("Ticker", "bob");
    Lines lines;
    for (int frame = 0; frame < 30; ++frame) {
        const Lines next = play.step(100 * kMs, 100'000);
        ASSERT_THAT(next, Contains("bob say tick"));
        lines.insert(lines.end(), next.begin(), next.end());
    }
    EXPECT_THAT(lines, Contains(HasSubstr("so 'spin' has failed")));
    EXPECT_EQ(lines.size(), 31U);
}

}  // namespace
}  // namespace engine_test
