// Logging on as a body.
#include "logon/venue.h"

namespace greenroom::testing {
namespace {

// The robot waits, in the middle of an action, for a body to come.
constexpr const char* kWorks = R"(
use std.body
use std.drama
action boot() -> Number
sensor warmth(of: Thing) -> Number
event alarm
fact charge -> Number
role Robot(oven: Thing) plays Body:
    goal work()
    to work():
        let code = boot()
        say "Code {code}."
        try slide((18, 2), 20) until alarm
        else ?reason: say "{?reason}"
        slide((10, 10), 20)
        say "Home."
    whenever warmth(oven) > 100: say "Hot."
    whenever charge < 0.1: say "Low."
role Foreman(robot: Body) plays Body:
    whenever heard(robot, "Code 7."): say "I hear it."
    whenever distance_to(robot) < 3: say "I see it."
)";
constexpr const char* kWorksStage = R"(
speaking rate 1000
cast robot: Robot(oven) at (2, 2), foreman: Foreman(robot) at (8, 6), oven: Thing at (1, 9)
assume boot takes forever
)";

Json started(const char* name) {
    return {{"kind", "action"}, {"name", name}, {"state", "started"}};
}

Json done(const Json& start) {
    return {{"kind", "report"}, {"ticket", start["ticket"]}, {"state", "done"}};
}

class LogonBody : public ::testing::Test {
protected:
    LogonBody() { venue.write(kWorks, kWorksStage); }

    /// Gives the start of the first slide.
    Json play_to_the_slide() {
        venue.await_event(started("boot"));
        Json booted = done(body.log_on("robot", "body")["under_way"].at(0));
        booted["value"] = 7;
        body.send("reports", booted);
        body.send("speech", done(body.await(started("say"))));
        return body.await(started("slide"));
    }

    Venue venue;
    Visitor body{venue};
};

TEST_F(LogonBody, CarriesOutActionsWhileOthersSeeAndHearIt) {
    venue.open();
    const Json slide = play_to_the_slide();
    EXPECT_TRUE(fits(slide, {{"by", "legs"}, {"args", {{18, 2, 0}, 20}}})) << slide;
    venue.await_line("I hear it.");
    EXPECT_EQ(body.heartbeat()["pose"]["position"], Json({2, 2, 0}));

    body.send("pose", {{"kind", "pose"}, {"position", {8, 4}}, {"heading", 90}});
    venue.await_line("I see it.");
    body.send("legs", {{"kind", "report"}, {"ticket", slide["ticket"]}, {"state", "nearly_done"}});
    const Json next = body.await({{"state", "announced"}});
    EXPECT_EQ(next["after"], slide["ticket"]);

    body.send("events", {{"kind", "event"}, {"name", "alarm"}});
    body.await({{"state", "cancelled"}, {"ticket", slide["ticket"]}});
    body.send("reports", done(slide));
    Json home = started("slide");
    home["args"] = {{10, 10, 0}, 20};
    Json failure = done(body.await(home));
    failure.update({{"state", "failed"}, {"text", "flat tyre"}, {"position", {3, 3}}});
    body.send("reports", failure);
    const Json ending = venue.await_event({{"name", "slide"}, {"state", "failed"}});
    EXPECT_TRUE(fits(ending, {{"text", "flat tyre"}, {"position", {3, 3, 0}}})) << ending;
    EXPECT_THAT(venue.events({{"name", "slide"}, {"state", "done"}}), IsEmpty());
    EXPECT_THAT(body.received({{"kind", "error"}}), IsEmpty());
}

TEST_F(LogonBody, AnswersSensorsAndGivesBeliefs) {
    venue.open();
    venue.await_event({{"kind", "sensor"}, {"name", "warmth"}});
    const Json welcome = body.log_on("robot", "body");
    EXPECT_THAT(those_like(welcome["sensors_on"], {{"name", "warmth"}, {"args", {"oven"}}}),
                SizeIs(1));
    EXPECT_EQ(those_like(welcome["sensors"], {{"name", "warmth"}}).at(0)["result"], "Number");
    EXPECT_THAT(those_like(welcome["actions"], {{"name", "offer"}}), IsEmpty());

    body.send("sensors",
              {{"kind", "sensor"}, {"name", "warmth"}, {"args", {"oven"}}, {"value", 180}});
    body.send("speech", done(body.await({{"by", "speech"}, {"args", {"Hot."}}})));
    body.send("facts", {{"kind", "fact"}, {"name", "charge"}, {"value", 0.05}});
    body.await({{"by", "speech"}, {"args", {"Low."}}});
    body.send("facts", {{"kind", "fact"}, {"name", "charge"}, {"state", "forgotten"}});
    venue.await_event({{"kind", "fact"}, {"name", "charge"}, {"state", "forgotten"}});

    body.send("pose", {{"kind", "pose"}, {"position", {-5, 2}}});
    EXPECT_EQ(body.await({{"kind", "pose"}})["position"], Json({0.5, 2, 0}));
}

TEST_F(LogonBody, IsTakenBackByTheStageWhichFinishesItsActions) {
    venue.open();
    const Json slide = play_to_the_slide();
    body.log_off();
    body.await({{"state", "cancelled"}, {"ticket", slide["ticket"]}});

    Visitor vanishing(venue);
    vanishing.log_on("robot", "body", {{"timeout", 0.1}});
    venue.await_line("Home.");
    EXPECT_THAT(venue.events(started("slide")), SizeIs(2));
    EXPECT_THAT(venue.events({{"name", "slide"}, {"state", "done"}}), SizeIs(2));
    venue.await_note("no longer the body of robot: it fell silent");
}

TEST_F(LogonBody, LeavesASaveThatPlaysOnAndARecordingThatReplays) {
    venue.open({"--save", venue.folder / "save", "--record", venue.folder / "recording"});
    play_to_the_slide();
    body.send("pose", {{"kind", "pose"}, {"position", {8, 4}}});
    body.send("facts", {{"kind", "fact"}, {"name", "charge"}, {"value", 0.5}});
    venue.await_line("I see it.");
    body.heartbeat();
    ASSERT_EQ(venue.close(), 0) << venue.output();

    const std::string replay = venue.run({"replay", venue.folder / "recording", "--detail", "all"});
    EXPECT_THAT(replay, HasSubstr("Code 7."));
    EXPECT_THAT(replay, HasSubstr("I see it."));
    EXPECT_THAT(replay, HasSubstr("is given charge = 0.5"));
    EXPECT_THAT(venue.run({"run", venue.folder / "play", "--load", venue.folder / "save"}),
                HasSubstr("Home."));
}

TEST_F(LogonBody, CarriesOutWhatAMindThatHasLoggedOnAsks) {
    venue.open();
    body.log_on("robot", "body");
    Visitor mind(venue);
    mind.log_on("robot", "mind");
    mind.send("legs", {{"kind", "action"}, {"id", 1}, {"name", "slide"}, {"args", {{5, 5}}}});
    const Json first = body.await(started("slide"));
    mind.send("legs", {{"kind", "action"}, {"id", 2}, {"name", "jump"}, {"args", {{6, 6}}}});
    EXPECT_EQ(mind.await({{"id", 1}})["text"], "interrupted");
    body.await({{"state", "cancelled"}, {"ticket", first["ticket"]}});
    body.send("legs", done(body.await(started("jump"))));
    EXPECT_EQ(mind.await({{"id", 2}})["state"], "done");

    mind.await({{"kind", "event"},
                {"by", "vision"},
                {"name", "stopped"},
                {"args", Json::array({"robot", "jump"})}});
    body.send("events", {{"kind", "event"}, {"name", "alarm"}});
    mind.await({{"kind", "event"}, {"by", "events"}, {"name", "alarm"}});
}

}  // namespace
}  // namespace greenroom::testing
