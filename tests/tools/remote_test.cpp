// `greenroom run --nats` and `greenroom worker`, as separate processes round a real broker.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <list>

#include "base/random.h"
#include "remote/server.h"
#include "tools/workshop.h"

namespace greenroom::tools {
namespace {

using ::testing::AllOf;
using testing::eventually;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::Process;

const std::string kExamples = GREENROOM_EXAMPLES;

size_t count_of(const std::string& part, const std::string& whole) {
    size_t count = 0;
    for (size_t at = whole.find(part); at != std::string::npos; at = whole.find(part, at + 1))
        ++count;
    return count;
}

class Remote : public ::testing::Test {
protected:
    Process& hire(const std::string& name) {
        return workers.emplace_back(std::vector<std::string>{GREENROOM_COMMAND, "worker", "--nats",
                                                             broker.url(), "--name", name},
                                    shop.folder() + "/workers.err");
    }
    std::string with_nats(const std::string& line) const {
        return line + " --nats " + broker.url();
    }
    /// Its output goes to `name`.out, and its notes to `name`.err.
    Process start(const std::string& name, const std::string& line) const {
        return Process(
            {"/bin/bash", "-c",
             "cd \"$0\" && exec .bin/" + with_nats(line) + " >" + name + ".out 2>" + name + ".err",
             shop.folder()});
    }
    bool comes_to_hold(const std::string& file, const std::string& part, size_t times = 1) const {
        return eventually([&] { return count_of(part, shop.read(file)) >= times; });
    }

    Workshop shop;
    testing::NatsServer broker;
    std::list<Process> workers;
};

TEST_F(Remote, TheTrialPlaysTheSameWithEachActorInItsOwnProcess) {
    constexpr int kActors = 10;
    for (int i = 0; i < kActors; ++i) hire("w" + std::to_string(i));
    const std::string line = "greenroom run " + kExamples + "/trial --json";
    const Outcome away =
        shop.run(with_nats(line) + " --worker-timeout 1m --workers " + std::to_string(kActors));
    EXPECT_EQ(away.status, 0) << away.err;
    EXPECT_EQ(away.out, shop.run(line).out);
    EXPECT_THAT(away.out, HasSubstr(R"("name":"curtain")"));
    EXPECT_THAT(away.err, HasSubstr("10 minds are thinking in 10 workers"));
}

TEST_F(Remote, SensesSavesAndRecordingsAreThoseOfOneProcess) {
    hire("one");
    hire("two");
    const std::string farm = "greenroom run " + kExamples + "/farm --json --seconds 6";
    const Outcome home = shop.run(farm + " --save home.save");
    const Outcome away =
        shop.run(with_nats(farm) + " --workers 2 --save away.save --record away.recording");
    EXPECT_EQ(away.out, home.out) << away.err;
    EXPECT_EQ(shop.run("greenroom replay away.recording --json").out, home.out);
    const Outcome later =
        shop.run(with_nats(farm) + " --workers 2 --worker-timeout 1m --load away.save");
    EXPECT_EQ(later.out, shop.run(farm + " --load home.save").out);
    EXPECT_THAT(later.err, HasSubstr("minds are thinking in 2 workers"));
}

TEST_F(Remote, InRealTimeTheStoryOpensAsItDoesInOneProcess) {
    const std::string line = "greenroom run " + kExamples + "/woggles --realtime --seconds 0";
    const Outcome away = shop.run(with_nats(line));
    EXPECT_THAT(away.out, HasSubstr("wolf"));
    EXPECT_EQ(away.out, shop.run(line).out);
}

// The run is held back by its pipe, so that every kill falls inside it however fast the machine is.
TEST_F(Remote, TwentyRandomKillsLeaveTheHashUnchanged) {
    const std::string line = "greenroom run " + kExamples + "/trial --json";
    const std::string expected = shop.run(line).out;
    ASSERT_EQ(shop.run("mkfifo world.out").status, 0);
    for (const char* name : {"a", "b"}) hire(name);
    Process world = start("world", line + " --workers 2 --worker-timeout 200ms");
    std::ifstream pipe(shop.folder() + "/world.out", std::ios::binary);
    std::string story;
    gr::Random dice{11};
    for (int kills = 0; kills < 20; ++kills) {
        std::string piece(expected.size() / 40 + dice.below(2000), '\0');
        ASSERT_TRUE(pipe.read(piece.data(), std::ssize(piece))) << shop.read("world.err");
        story += piece;
        workers.erase(std::next(workers.begin(), dice.below(2)));
        const std::string name = "spare" + std::to_string(kills);
        hire(name);
        ASSERT_TRUE(comes_to_hold("world.err", name + " has joined"));
    }
    story.append(std::istreambuf_iterator(pipe), {});
    EXPECT_EQ(world.exit_code(), 0);
    EXPECT_EQ(story, expected);
    EXPECT_THAT(shop.read("world.err"), HasSubstr("takeovers"));
}

TEST_F(Remote, InRealTimeTheWorldGoesOnPastAStoppedWorkerAndStillReplays) {
    shop.write("pair/pair.role", R"(use std.body
role Chatter(pace: Time) plays Body:
    goal chat() persistent
    to chat():
        say "I am {self}, {distance_to(self)} m from myself."
        wait pace
)");
    shop.write("pair/pair.stage",
               "cast ann: Chatter(50ms), bob: Chatter(70ms)\nspeaking rate 1000\n");
    Process& slow = hire("slow");
    hire("quick");
    Process world = start("world",
                          "greenroom run pair --json --realtime --workers 2 --worker-timeout 1h "
                          "--record pair.recording");
    ASSERT_TRUE(comes_to_hold("world.out", "I am ann") && comes_to_hold("world.out", "I am bob"))
        << shop.read("world.err");

    slow.suspend();
    const auto lines = [&](const std::string& who) {
        return count_of("I am " + who, shop.read("world.out"));
    };
    ASSERT_TRUE(comes_to_hold("world.out", "I am", lines("") + 30));
    const std::string held = lines("ann") < lines("bob") ? "ann" : "bob";
    slow.resume();
    ASSERT_TRUE(comes_to_hold("world.out", "I am " + held, lines(held) + 6));

    world.signal(SIGINT);
    EXPECT_EQ(world.exit_code(), 0) << shop.read("world.err");
    const Outcome replay = shop.run("greenroom replay pair.recording --json");
    EXPECT_EQ(replay.status, 0) << replay.err;
    EXPECT_EQ(replay.out, shop.read("world.out"));
    EXPECT_THAT(shop.run("greenroom why pair.recording " + held + " --at 0.3").out,
                HasSubstr("chat()"));
}

TEST_F(Remote, AWorkerForOtherScriptsIsRefusedWithTheReason) {
    Process world = start("world", "greenroom run " + kExamples + "/woggles --realtime");
    const Outcome worker =
        shop.run(with_nats("greenroom worker " + kExamples + "/trial --name stray"));
    EXPECT_EQ(worker.status, 1);
    EXPECT_THAT(worker.err, HasSubstr("other scripts"));
    EXPECT_TRUE(comes_to_hold("world.err", "stray"));
}

TEST_F(Remote, MistakesAreNamedAndPasswordsAreNot) {
    const std::string url = "nats://me:hunter2@127.0.0.1:" + std::to_string(broker.port());
    broker.kill();
    for (const std::string& command : {"run " + kExamples + "/trial", std::string("worker")}) {
        const Outcome outcome = shop.run("greenroom " + command + " --nats " + url);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("no NATS server answers"));
        EXPECT_THAT(outcome.err, Not(HasSubstr("hunter2")));
    }
    for (const char* mistake : {"run . ", "run . --nat ", "talk . --nats ", "worker --nats x "}) {
        const Outcome outcome = shop.run("greenroom " + (mistake + url));
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("goes after --nats"), Not(HasSubstr("hunter2"))));
    }
    EXPECT_THAT(
        shop.run("greenroom worker --nats http://127.0.0.1:" + std::to_string(broker.port())).err,
        HasSubstr("nats:// or tls://"));
    EXPECT_EQ(shop.run(with_nats("greenroom worker --world a.b")).status, 2);
    EXPECT_THAT(shop.run("greenroom worker").err, HasSubstr("--nats is required"));
    EXPECT_THAT(shop.run("greenroom run . --workers 2").err,
                HasSubstr("--workers requires --nats"));
}

}  // namespace
}  // namespace greenroom::tools
