// Logging on as a mind.
#include "logon/venue.h"

namespace greenroom::testing {
namespace {

// Nothing here depends on when a client logs on.
constexpr const char* kYard = R"(
use std.movement
action say(line: Text) uses voice
event tick
role Goat plays Body:
    goal fidget() persistent
    to fidget():
        play_animation("fidgeting", 100ms)
    to doze(length: Time): wait length
    to sulk(): fail "in no mood"
role Crier plays Body:
    goal cry() persistent
    to cry():
        say "Oyez!"
        send tick to every_goat()
    function every_goat = nearest([?it where seen(?it) and ?it is Goat])
)";
constexpr const char* kYardStage = R"(
obstacles: wall along (0, 12), (20, 12)
cast:
    billy: Goat at (5, 5) knows gold
    trough: Thing at (9, 5) radius 0.3 adjectives ["full"]
    gold: Thing at (2, 18)
    secret: Thing at (9, 15)
    crier: Crier at (7, 14) knows billy
)";

Json action(const Json& id, const char* name, const Json& args) {
    return {{"kind", "action"}, {"id", id}, {"name", name}, {"args", args}};
}

Json goal(const Json& id, const char* name, const Json& args = Json::array()) {
    return {{"kind", "goal"}, {"id", id}, {"name", name}, {"args", args}};
}

class LogonMind : public ::testing::Test {
protected:
    LogonMind() {
        venue.write(kYard, kYardStage);
        venue.open();
    }

    size_t fidgets() const {
        return venue.events({{"name", "play_animation"}, {"state", "started"}}).size();
    }
    void await_fidgeting() {
        const size_t before = fidgets();
        venue.await("its own mind", [&] { return fidgets() > before + 1; });
    }

    Venue venue;
    Visitor mind{venue};
};

TEST_F(LogonMind, IsToldWhoThereIsAndWhatItCanDo) {
    const Json welcome = mind.log_on("billy", "mind", {{"client", "kid"}, {"of_the_future", 1}});
    EXPECT_EQ(welcome["pose"]["position"], Json({5, 5, 0}));
    const Json move = those_like(welcome["actions"], {{"name", "move"}}).at(0);
    EXPECT_EQ(move["modality"], "legs");
    EXPECT_EQ(move["parameters"][1],
              Json({{"name", "speed"}, {"type", "Number"}, {"optional", true}}));
    EXPECT_EQ(those_like(welcome["goals"], {{"name", "doze"}}).at(0)["parameters"][0]["type"],
              "Time");

    const Json characters = mind.request("list")["characters"];
    EXPECT_THAT(characters, SizeIs(2));
    EXPECT_EQ(characters[0], Json({{"name", "billy"},
                                   {"role", "Goat"},
                                   {"has_mind", true},
                                   {"subject", "greenroom.main.character.billy"},
                                   {"taken", {"mind"}}}));
    venue.await_note("note: kid is now the mind of billy");
}

TEST_F(LogonMind, IsRefusedWithTheReason) {
    EXPECT_EQ(mind.log_on("billy", "mind", {{"version", 2}})["text"],
              "this world speaks version 1 of the messages, not 2");
    EXPECT_EQ(mind.log_on("bily", "mind")["help"], "did you mean 'billy'?");
    EXPECT_THAT(mind.log_on("trough", "mind")["text"], HasSubstr("has no body"));
    EXPECT_EQ(mind.log_on("billy", "soul")["text"], "there is no part 'soul'");
    EXPECT_THAT(mind.log_on("billy", "mind", {{"timeout", 0}})["text"], HasSubstr("0.1 to 3600"));

    EXPECT_EQ(mind.log_on("billy", "mind", {{"client", "kid"}})["ok"], true);
    Visitor second(venue);
    const Json refusal = second.log_on("billy", "mind");
    EXPECT_EQ(refusal["ok"], false);
    EXPECT_EQ(refusal["text"], "kid is already logged on as the mind of billy");
    EXPECT_EQ(second.log_on("billy", "body")["ok"], true);
}

TEST_F(LogonMind, PerceivesWhatTheCharacterDoesAndNoMore) {
    mind.log_on("billy", "mind");
    const Json seen = mind.await_percepts("vision");
    ASSERT_THAT(seen, SizeIs(1));
    EXPECT_TRUE(fits(seen[0], {{"name", "trough"}, {"position", {9, 5, 0}}})) << seen;
    EXPECT_EQ(seen[0]["fields"]["adjectives"], Json({"full"}));
    const Json remembered = mind.await_percepts("memory");
    EXPECT_THAT(those_like(remembered, {{"name", "gold"}, {"position", {2, 18, 0}}}), SizeIs(1));

    mind.await({{"kind", "say"}, {"by", "speech"}, {"who", "crier"}, {"text", "Oyez!"}});
    mind.await({{"kind", "event"}, {"by", "events"}, {"name", "tick"}});
    const Json heard = mind.await_percepts("hearing")[0];
    EXPECT_EQ(heard["name"], "crier");
    EXPECT_FALSE(heard.contains("position"));
    EXPECT_THAT(Json(mind.received(Json::object())).dump(), Not(HasSubstr("secret")));
}

TEST_F(LogonMind, HasOneReportForEachRequest) {
    mind.log_on("billy", "mind");
    EXPECT_EQ(mind.ask("goals", goal(1, "move_to", {"trough", 0.5, 20}))["state"], "done");
    EXPECT_NEAR(mind.received({{"kind", "pose"}}).back()["position"][0], 7.7, 0.5);
    EXPECT_EQ(mind.ask("legs", action("1", "move", {{7, 19}, 20}))["text"], "blocked");
    EXPECT_EQ(mind.ask("goals", goal(2, "sulk"))["text"], "in no mood");
    EXPECT_EQ(mind.ask("goals", goal(3, "dose"))["help"], "did you mean 'doze'?");
    EXPECT_EQ(mind.ask("speech", {{"kind", "say"}, {"id", 4}, {"text", "Meh."}})["state"], "done");

    for (const int id : {5, 6, 6}) mind.send("goals", goal(id, "doze", {9000}));
    EXPECT_EQ(mind.await({{"id", 5}})["state"], "cancelled");
    mind.send("pose", action(7, "play_animation", {"staring", 9000}));
    EXPECT_THAT(mind.heartbeat()["under_way"], ::testing::UnorderedElementsAre(6, 7));
    EXPECT_EQ(mind.ask("legs", action(8, "turn", {1}))["state"], "done");
    EXPECT_EQ(mind.await({{"id", 6}})["state"], "cancelled");
    EXPECT_EQ(mind.ask("pose", {{"kind", "cancel"}, {"id", 7}})["state"], "cancelled");
    mind.send("pose", {{"kind", "cancel"}, {"id", 7}});

    mind.send("goals", goal(9, "doze", {9000}));
    mind.send("goals", {{"kind", "cancel"}, {"id", 9}});
    EXPECT_EQ(mind.ask("goals", goal(10, "doze", {0.01}))["state"], "done");
    mind.send("goals", goal(11, "doze", {9000}));
    EXPECT_EQ(mind.log_off()["ok"], true);
    EXPECT_EQ(mind.await({{"id", 11}})["text"], "it logged off");
    EXPECT_THAT(mind.received({{"again", true}}), SizeIs(1));  // For the second cancel.
    EXPECT_THAT(mind.received({{"kind", "report"}}), SizeIs(12 + 1));
    await_fidgeting();
}

TEST_F(LogonMind, DoesNothingTwiceIfItAsksAgain) {
    mind.log_on("billy", "mind");
    mind.ask("waist", action(1, "turn", {10}));
    mind.send("waist", action(1, "turn", {10}));
    EXPECT_EQ(mind.await({{"id", 1}, {"again", true}})["state"], "done");

    mind.ask("goals", {{"kind", "cancel"}, {"id", 2}});
    mind.send("waist", action(2, "turn", {10}));
    EXPECT_EQ(mind.await({{"id", 2}, {"again", true}})["state"], "cancelled");
    EXPECT_NEAR(mind.heartbeat()["pose"]["heading"], 10, 1e-6);
}

TEST_F(LogonMind, LosesTheCharacterByFallingSilent) {
    mind.log_on("billy", "mind", {{"timeout", 0.1}});
    EXPECT_EQ(mind.await({{"kind", "logoff"}})["text"], "it fell silent");
    EXPECT_EQ(mind.heartbeat()["help"], "log on again");
    venue.await_note("no longer the mind of billy: it fell silent");
    await_fidgeting();

    Visitor next(venue);
    next.log_on("billy", "mind");
    mind.send("waist", action(1, "turn", {10}));
    EXPECT_THAT(mind.await({{"kind", "error"}, {"token", mind.token}})["text"], HasSubstr("token"));
    EXPECT_EQ(next.ask("waist", action(1, "turn", {20}))["state"], "done");
    EXPECT_NEAR(next.heartbeat()["pose"]["heading"], 20, 1e-6);
}

TEST(LogonWorkers, AMindThatThinksElsewhereCanBeTakenOver) {
    Venue venue;
    venue.write(kYard, kYardStage);
    const Process worker({GREENROOM_COMMAND, "worker", "--nats", venue.server.url()},
                         venue.folder / "worker");
    venue.open({"--workers", "1"});
    Visitor mind(venue);
    mind.log_on("billy", "mind");
    EXPECT_EQ(mind.await_percepts("vision")[0]["name"], "trough");
    mind.send("goals", goal(1, "doze", {9000}));
    EXPECT_EQ(mind.ask("goals", goal(2, "move_to", {"trough", 0.5, 20}))["state"], "done");
    EXPECT_EQ(mind.await({{"id", 1}})["state"], "cancelled");
    EXPECT_GT(mind.heartbeat()["pose"]["position"][0], 7);
}

TEST(LogonPlayer, HearsSeesAndChoosesInABodyWithNoMind) {
    Venue venue;
    venue.write(R"(
use std.body
use std.drama
role Host(guest: Body) plays Body:
    whenever heard(guest, "Hi."):
        animate("bow")
        let answer = offer(guest, ["Tea", "Coffee"])
        say "Number {answer}."
)",
                "size 60 by 20\ncast ann: Host(you) at (2, 2), you: Body at (4, 2), "
                "far: Body at (58, 2)\nassume you chooses 1\nassume animate takes 50ms");
    venue.open();
    Visitor you(venue);
    you.log_on("you", "mind");
    const Json seen = you.await({{"kind", "percepts"}})["things"];
    ASSERT_THAT(seen, SizeIs(1));
    EXPECT_EQ(seen[0]["name"], "ann");
    EXPECT_EQ(you.ask("speech", {{"kind", "choice"}, {"id", 1}, {"value", 1}})["text"],
              "there is nothing to choose just now");

    you.send("speech", {{"kind", "say"}, {"id", 2}, {"text", "Hi."}});
    you.await({{"kind", "act"}, {"by", "vision"}, {"who", "ann"}, {"name", "bow"}});
    EXPECT_EQ(you.await({{"kind", "offer"}})["options"], Json::array({"Tea", "Coffee"}));
    EXPECT_THAT(you.heartbeat()["offers"], SizeIs(1));
    EXPECT_EQ(you.ask("speech", {{"kind", "choice"}, {"id", 3}, {"value", "coffee"}})["state"],
              "done");
    you.await({{"kind", "say"}, {"who", "ann"}, {"text", "Number 2."}});

    you.send("eyes", action(4, "track", {"ann"}));
    you.heartbeat();
    EXPECT_EQ(venue.close(), 0);
    EXPECT_EQ(you.await({{"kind", "logoff"}})["text"], "the play is over");
    EXPECT_EQ(you.await({{"id", 4}})["state"], "cancelled");
}

}  // namespace
}  // namespace greenroom::testing
