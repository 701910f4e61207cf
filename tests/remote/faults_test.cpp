// Workers and brokers that are killed, suspended or full.
#include <gmock/gmock.h>

#include <future>

#include <csignal>
#include <map>
#include <random>

#include "remote/impostor.h"
#include "remote/store.h"

namespace greenroom::testing {
namespace {

using ::testing::HasSubstr;

TEST(RemoteFaults, TwentyRandomKillsChangeNothing) {
    const NatsServer server;
    Show show(server.url(), {.timeout = kSoon, .checkpoint_every = 20 * GR_MILLISECOND});
    std::mt19937 random(11);
    std::map<std::string, ProcessWorker> workers;
    for (int kills = 0, hired = 0; kills < 20 || show.statistics().takeovers < 20; ++kills) {
        for (const size_t wanted = 1 + random() % 3; workers.size() < wanted;) {
            const std::string name = "worker" + std::to_string(++hired);
            workers.try_emplace(name, server.url(), name);
        }
        show.play(static_cast<int>(random() % 60));
        const gr_entity target = show.game.walkers()[random() % show.game.walkers().size()];
        std::string name;
        show.play_until("a worker to kill", [&] {
            name = show.worker_of(target);
            return workers.contains(name);
        });

        Process& victim = workers.at(name);
        const std::chrono::microseconds delay(random() % 3000);
        std::jthread assassin;
        switch (random() % 3) {
            case 0: victim.kill(); break;
            case 1: show.game.on_next_reading = [&] { victim.kill(); }; break;
            default:
                assassin = std::jthread([&] {
                    std::this_thread::sleep_for(delay);
                    victim.signal(SIGKILL);
                });
        }
        show.play_until("its minds to move", [&] {
            return !show.game.on_next_reading && !show.workers().contains(name);
        });
        assassin = {};
        workers.erase(name);
    }
    show.expect_no_difference();
    EXPECT_GT(show.statistics().checkpoints, 0U);
    EXPECT_THAT(show.client.notes(), HasSubstr("which has gone silent"));
}

TEST(RemoteFaults, WithNoCheckpointATakeoverReplaysEverything) {
    const NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.timeout = kSoon});
    show.play_until_on({"ann"});
    show.play(200);
    ann.kill();
    show.client.await_note("this process has taken over troupe");  // With the game paused.
    show.expect_no_difference();
    EXPECT_EQ(show.statistics().checkpoints, 0U);
}

TEST(RemoteFaults, ATakeoverMayItselfBeCutShort) {
    const NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.timeout = kSoon, .checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(1);

    // It lives only until it is asked to take over.
    Impostor heir(server.url());
    remote::Hello hello{.worker = 7, .name = "heir"};
    hello.run = heir.greet(hello).run;
    heir.greet(hello);
    ann.kill();
    await("a takeover", [&] {
        heir.greet(hello);
        return !show.workers().contains("ann");
    });
    show.expect_no_difference();
    EXPECT_EQ(show.workers(), std::set<std::string>{""});
    show.client.await_note("lost heir");
}

TEST(RemoteFaults, AWorkerThatWasCutOffDropsItsTroupeAndRejoins) {
    const NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.timeout = kSoon, .checkpoint_every = GR_MILLISECOND});
    // Twice over, if a loaded machine has already lost it.
    await("a stale message", [&] {
        show.play_until_on({"ann"});
        const uint64_t stale = show.statistics().stale;
        ann.suspend();
        show.play_until_on({""});
        show.play(20);
        ann.resume();
        show.play_until_on({"ann"});
        return show.statistics().stale > stale;
    });
    show.expect_no_difference();

    Impostor listener(server.url());
    show.play_until("it to have one troupe", [&] {
        return remote::read_hello(listener.await_message(".hello").data())->holdings.size() == 1;
    });
}

TEST(RemoteFaults, AWorkerKeepsUpItsHeartbeatThroughALongRound) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    show.play_until_on({"ann"});
    show.game.on_next_reading = [&] {
        Impostor listener(server.url());
        int beats = 0;
        EXPECT_TRUE(eventually([&] {
            const auto hello = remote::read_hello(listener.await_message(".hello").data());
            if (hello->holdings.size() == 1 && hello->holdings[0].is_busy) ++beats;
            return beats == 3;
        }));
    };
    show.play_until("a long round", [&] { return !show.game.on_next_reading; });
    show.expect_no_difference();
}

TEST(RemoteFaults, MessagesThatComeAgainAreIgnored) {
    const NatsServer server;
    ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    show.play_until_on({"ann"});
    Impostor echo(server.url());
    remote::Subscription all = echo.broker.subscribe("greenroom.main.>");
    ASSERT_TRUE(echo.broker.flush(kLongestWait));
    show.play(10);
    ASSERT_TRUE(echo.broker.flush(kLongestWait));
    std::vector<remote::Message> letters;
    while (auto message = all.next()) {
        if (remote::read_frame(message->data())) letters.push_back(std::move(*message));
    }
    const auto repeat_all = [&] {
        const uint64_t stale = show.statistics().stale;
        for (const remote::Message& letter : letters)
            echo.broker.publish(std::string(letter.subject()), letter.data());
        show.play_until("stale messages", [&] { return show.statistics().stale >= stale + 10; });
        show.expect_no_difference();
    };
    repeat_all();

    ann.client.should_stop = true;
    show.client.await_note("this process has taken over");
    repeat_all();
}

TEST(RemoteFaults, TheRunSurvivesRestartsOfTheBroker) {
    NatsServer server;
    ThreadWorker ann(server.url(), "ann");
    const ThreadWorker bob(server.url(), "bob");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann", "bob"});
    show.play_until_checkpoints(2);
    server.restart();
    show.play(10);
    show.game.on_next_reading = [&] { server.restart(); };
    show.play_until("a restart within a round", [&] { return !show.game.on_next_reading; });
    show.expect_no_difference();
    EXPECT_GE(show.statistics().reconnects, 2U);
    EXPECT_EQ(show.statistics().takeovers, 0U);
    show.client.await_note("lost the broker");
    show.client.await_note("the broker is back");

    ann.client.should_stop = true;
    show.client.await_note("bob has taken over");
    show.expect_no_difference();
}

TEST(RemoteFaults, ACheckpointOutlastsTheBrokerAndItsWorkerTogether) {
    NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.timeout = kSoon, .checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(5);
    server.kill();
    ann.kill();
    server.restart();
    show.expect_no_difference();
    EXPECT_EQ(show.workers(), std::set<std::string>{""});
}

TEST(RemoteFaults, ABrokerThatHasLostItsStoreIsGivenFreshCheckpoints) {
    NatsServer server;
    ThreadWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(5);
    server.kill();
    server.erase_store();
    server.restart();
    await("a fresh checkpoint", [&] { return chunks_in_store(server) >= 1U; });

    ann.client.should_stop = true;
    show.client.await_note("this process has taken over");
    show.expect_no_difference();
}

TEST(RemoteFaults, LosingAWorkerAndItsCheckpointEndsTheRunWithTheReason) {
    NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(1);
    server.kill();
    ann.kill();
    server.erase_store();
    server.restart();
    await("the stream", [&] { return chunks_in_store(server).has_value(); });

    show.client.should_stop = true;  // It brings the troupe here.
    await("a step to fail", [&] { return show.game.step() == GR_UNREACHABLE; });
    EXPECT_THAT(gr_world_error(show.world()), HasSubstr("the broker has lost its checkpoint"));
}

TEST(RemoteFaults, ABrokerThatStaysAwayEndsTheRunWithTheReason) {
    NatsServer server;
    const ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.patience = kSoon});
    show.play_until_on({"ann"});
    server.kill();
    await("a step to fail", [&] { return show.game.step() == GR_UNREACHABLE; });
    EXPECT_THAT(gr_world_error(show.world()), HasSubstr("the broker has gone"));
    EXPECT_EQ(gr_tour_status(show.game.cast()), GR_UNREACHABLE);
}

TEST(RemoteFaults, AStoreThatIsFullEndsTheRunWithTheReason) {
    const NatsServer server({.configuration = "jetstream { max_file_store: 100 }"});
    const ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.patience = kSoon, .memory = 2000});
    await("a step to fail", [&] { return show.game.step() == GR_UNREACHABLE; });
    EXPECT_THAT(gr_world_error(show.world()), HasSubstr("have filled their memory"));
}

TEST(RemoteFaults, BeingAskedToStopFinishesTheStepInThisProcess) {
    const NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(1);
    ann.suspend();
    show.client.should_stop = true;
    show.expect_no_difference();
    EXPECT_NE(save(show.game.cast()), "");
    show.client.await_note("stopped waiting for ann");
}

TEST(RemoteFaults, BeingAskedToStopWaitsForTheBrokerThatHasTheCheckpoints) {
    NatsServer server;
    const ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(1);
    server.kill();
    show.client.await_note("lost the broker");
    show.client.should_stop = true;
    std::future<std::string> saved =
        std::async(std::launch::async, [&] { return save(show.game.cast()); });
    show.client.await_note("waiting for the broker before stopping");
    server.restart();
    EXPECT_NE(saved.get(), "") << gr_world_error(show.world());
}

TEST(RemoteFaults, ACrashedWorldsCheckpointsGoWhenTheNextOpens) {
    const NatsServer server;
    {
        const Client client(server.url());
        remote::Broker broker(client.options(), "crashed");
        remote::Store store(broker);
        ASSERT_EQ(store.claim(5), 5U);
        store.put({.run = 5, .troupe = 1}, "minds", false);
    }
    ASSERT_EQ(chunks_in_store(server), 1U);
    const Show show(server.url());
    EXPECT_EQ(chunks_in_store(server), 0U);
}

// Neither the worker nor the broker is ever given up on, so a step that waited would never end.
TEST(RemoteFaults, InRealTimeTheWorldNeverWaits) {
    NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.pace = GR_REAL_TIME});
    const auto play_until_actions_start = [&] {
        const size_t started = show.game.actions_started();
        show.play_until("actions", [&] { return show.game.actions_started() > started + 50; });
    };
    const auto play_with_no_replies = [&] {
        show.play(5);
        const gr_time before = gr_now(show.game.cast());
        show.play(200);
        EXPECT_GT(gr_now(show.game.cast()), before);
        EXPECT_EQ(show.workers(), std::set<std::string>{"ann"});
    };
    show.play_until_on({"ann"});
    play_until_actions_start();

    ann.suspend();
    play_with_no_replies();
    ann.resume();
    play_until_actions_start();

    server.kill();
    play_with_no_replies();
    server.restart();
    play_until_actions_start();
    EXPECT_EQ(show.statistics().takeovers, 0U);
}

TEST(RemoteFaults, InRealTimeLookingIntoALateMindDoesNotWaitForIt) {
    const NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(), {.pace = GR_REAL_TIME});
    ASSERT_EQ(gr_wait_for_workers(show.world(), gr_program_of(show.game.cast()), 1, kNever), GR_OK);
    show.play_until("actions", [&] { return show.game.actions_started() > 50; });
    const auto look = [&] {
        const gr_term laps = term(gr_find_name(gr_program_of(show.game.cast()), "laps"));
        gr_value value{};
        return gr_get_variable(show.game.cast(), show.game.walkers()[0], laps, &value);
    };

    ann.suspend();
    show.play(5);
    EXPECT_EQ(look(), GR_PENDING);
    ann.resume();
    await("an answer", [&] { return look() == GR_OK; });
}

TEST(RemoteFaults, InRealTimeMindsCarryOnAfterAKill) {
    const NatsServer server;
    ProcessWorker ann(server.url(), "ann");
    Show show(server.url(),
              {.timeout = kSoon, .checkpoint_every = GR_MILLISECOND, .pace = GR_REAL_TIME});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(2);
    ann.kill();
    show.play_until_on({""});
    const size_t started = show.game.actions_started();
    show.play_until("actions", [&] { return show.game.actions_started() > started + 50; });
    EXPECT_GE(show.statistics().takeovers, 1U);
}

}  // namespace
}  // namespace greenroom::testing
