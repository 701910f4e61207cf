// The programs of bindings/node, on the farm.
#include <cmath>
#include <csignal>

#include "logon/venue.h"

namespace greenroom::testing {
namespace {

class LogonNode : public ::testing::Test {
protected:
    LogonNode() { venue.open({"--who", "dolly"}, GREENROOM_ROOT "/examples/farm"); }

    Process& start(const std::string& program, const std::string& character = "dolly") {
        return client.emplace(std::vector<std::string>{"/usr/bin/env", "node",
                                                       GREENROOM_ROOT "/bindings/node/" + program,
                                                       "--nats", venue.server.url(), "--timeout",
                                                       "300", "--character", character},
                              venue.folder / "account");
    }
    std::string account() const { return contents_of(venue.folder / "account"); }

    Venue venue;
    std::optional<Process> client;
};

TEST_F(LogonNode, DrivesTheSheepToTheWell) {
    ASSERT_EQ(start("sheep.js").exit_code(), 0) << account();
    EXPECT_THAT(account(), HasSubstr("She sees "));
    EXPECT_THAT(account(), HasSubstr("Logged off: it logged off."));

    // Left to herself, she never goes there.
    const Json drink = venue.await_event({{"args", {"drinking", 1}}, {"state", "done"}});
    const std::vector<double> place = drink["position"];
    EXPECT_LT(std::hypot(place[0] - 19, place[1] - 24), 2) << account();
    venue.await_note("sheep.js is no longer the mind of dolly: it logged off");
}

TEST_F(LogonNode, MakesGoodWhatIsLostWhileTheBrokerIsAway) {
    start("sheep.js");
    venue.await("the walk", [&] { return account().find("go to the well") != std::string::npos; });
    venue.server.restart();
    const Json drink{{"args", {"drinking", 1}}, {"state", "started"}};
    venue.await_event(drink);
    EXPECT_THAT(
        venue.events(
            {{"name", "move_to"}, {"args", {"well", 0.5, 4, Json::array()}}, {"state", "started"}}),
        SizeIs(1));
}

TEST_F(LogonNode, IsTheBodyOfAMindThatHasLoggedOn) {
    Visitor mind(venue);
    mind.log_on("dolly", "mind");
    venue.await_event({{"name", "do_the_day"}, {"state", "suspended"}});
    Process& body = start("body.js");
    venue.await_note("body.js is now the body of dolly");

    // The stage's own body would be stopped by the farmhouse.
    mind.send("legs", {{"kind", "action"}, {"id", 1}, {"name", "move"}, {"args", {{12, 29}, 30}}});
    EXPECT_EQ(mind.await({{"id", 1}})["state"], "done");
    EXPECT_EQ(mind.heartbeat()["pose"]["position"], Json({12, 29, 0}));
    body.signal(SIGINT);
    EXPECT_EQ(body.exit_code(), 0);
    EXPECT_THAT(account(), HasSubstr("move([12,29,0],30)"));
    venue.await_note("body.js is no longer the body of dolly: it logged off");
}

TEST_F(LogonNode, SaysWhyItIsRefused) {
    EXPECT_EQ(start("sheep.js", "doly").exit_code(), 1);
    EXPECT_THAT(account(), HasSubstr("sheep.js: nobody is called 'doly'; did you mean 'dolly'?"));
}

}  // namespace
}  // namespace greenroom::testing
