// Worlds and workers with nothing going wrong.
#include <gmock/gmock.h>

#include "remote/impostor.h"

namespace greenroom::testing {
namespace {

using ::testing::Contains;
using ::testing::MatchesRegex;

gr_job_system thread_for_each_job() {
    const auto run = [](void*, uint32_t count, void (*job)(void*, uint32_t), void* context) {
        std::vector<std::thread> threads;
        for (uint32_t i = 0; i < count; ++i) threads.emplace_back(job, context, i);
        for (std::thread& thread : threads) thread.join();
    };
    return {run, nullptr, 3};
}

TEST(Remote, WithNoWorkerMindsThinkInThisProcess) {
    const NatsServer server;
    Show show(server.url());
    show.expect_no_difference();
    EXPECT_NE(gr_troupe_of(show.game.cast(), show.game.walkers()[0]), 0U);
    EXPECT_EQ(show.workers(), std::set<std::string>{""});
    EXPECT_GT(show.statistics().rounds, 0U);
    EXPECT_EQ(show.statistics().bytes_sent, 0U);
}

TEST(Remote, OneWorkerGivesTheSameRun) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    ASSERT_EQ(gr_wait_for_workers(show.world(), gr_program_of(show.game.cast()), 1, kNever), GR_OK);
    show.play(1);
    EXPECT_EQ(show.workers(), std::set<std::string>{"ann"});
    show.play(100);
    show.expect_no_difference();

    const gr_world_statistics totals = show.statistics();
    EXPECT_EQ(totals.workers, 1U);
    EXPECT_GT(totals.bytes_sent, 0U);
    EXPECT_GT(totals.bytes_received, 0U);
    EXPECT_EQ(totals.takeovers + totals.malformed + totals.malformed_at_workers, 0U);
    show.client.await_note("ann has joined");
    ann.client.await_note("joined the world 'main'");
}

TEST(Remote, TwoWorkersGiveTheSameRunAndSave) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    const ThreadWorker bob(server.url(), "bob");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann", "bob"});
    show.play(100);
    show.expect_no_difference();

    Game loaded(1);
    ASSERT_EQ(gr_load(loaded.cast(), bytes(save(show.game.cast()))), GR_OK);
    EXPECT_EQ(gr_hash(loaded.cast()), gr_hash(show.twin.cast()));
    ASSERT_EQ(gr_stop_tour(show.game.cast()), GR_OK);
    show.expect_no_difference();
}

TEST(Remote, ManyJobsMayReadSensorsAtOnce) {
    const NatsServer server;
    std::optional<ThreadWorker> ann;
    Show show(server.url(), {.jobs = thread_for_each_job(), .minds = 200});
    show.play(5);
    ann.emplace(server.url(), "ann", gr_worker_options{.jobs = thread_for_each_job()});
    show.play_until_on({"ann"});
    show.expect_no_difference();
}

TEST(Remote, WorkersJoinAndLeaveWhileItRuns) {
    const NatsServer server;
    Show show(server.url());
    show.play(10);
    ThreadWorker ann(server.url(), "ann");
    show.play_until_on({"ann"});
    ThreadWorker bob(server.url(), "bob");
    show.play_until_on({"ann", "bob"});

    ann.client.should_stop = true;
    show.play_until("ann to leave", [&] { return ann.has_returned(); });
    EXPECT_EQ(ann.status(), GR_OK);
    EXPECT_EQ(show.workers(), std::set<std::string>{"bob"});
    bob.client.should_stop = true;
    show.play_until_on({""});
    EXPECT_EQ(bob.status(), GR_OK);
    show.expect_no_difference();
    show.client.await_note("ann has left");
}

TEST(Remote, AWorkerCanLeaveAWorldThatIsPaused) {
    const NatsServer server;
    ThreadWorker ann(server.url(), "ann");
    const ThreadWorker bob(server.url(), "bob");
    Show show(server.url());
    show.play_until_on({"ann", "bob"});
    show.play(20);

    ann.client.should_stop = true;
    EXPECT_EQ(ann.status(), GR_OK);
    show.client.await_note("bob has taken over troupe");
    EXPECT_EQ(show.workers(), std::set<std::string>{"bob"});
    show.expect_no_difference();
}

TEST(Remote, AWorkerStaysForTheNextWorldUnlessItIsForOnce) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    const ThreadWorker bob(server.url(), "bob", {.once = true});
    Show(server.url()).play_until_on({"ann", "bob"});
    EXPECT_EQ(bob.status(), GR_OK);
    ann.client.await_note("the world has closed");

    Show next(server.url());
    next.play_until_on({"ann"});
    next.expect_no_difference();
}

TEST(Remote, WorldsOfOtherNamesShareABroker) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    const ThreadWorker bob(server.url(), "bob", {}, {.world = "other"});
    Show usual(server.url());
    Show other(server.url(), {.nats = {.world = "other"}});
    usual.play_until_on({"ann"});
    other.play_until_on({"bob"});
    usual.expect_no_difference();
    other.expect_no_difference();
}

TEST(Remote, OneWorldHostsTwoCasts) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    show.play_until_on({"ann"});
    Game second(5);
    Game its_twin(5);
    ASSERT_EQ(gr_host_cast(show.world(), second.cast(), GR_LOCKSTEP), GR_OK);
    for (int i = 0; i < 20; ++i) {
        show.play(1);
        ASSERT_EQ(second.step(), its_twin.step());
        ASSERT_EQ(second.outputs(), its_twin.outputs());
    }
    const gr_troupe_id troupe = gr_troupe_of(second.cast(), second.walkers()[0]);
    EXPECT_STREQ(gr_worker_of(show.world(), troupe), "ann");
    EXPECT_NE(troupe, gr_troupe_of(show.game.cast(), show.game.walkers()[0]));
    show.expect_no_difference();
}

TEST(Remote, WaitingForWorkersEndsInTimeOrWhenAsked) {
    const NatsServer server;
    Show show(server.url());
    const gr_program* program = gr_program_of(show.game.cast());
    EXPECT_EQ(gr_wait_for_workers(show.world(), program, 0, 0), GR_OK);
    EXPECT_EQ(gr_wait_for_workers(show.world(), program, 1, GR_MILLISECOND), GR_PENDING);
    show.client.should_stop = true;
    EXPECT_EQ(gr_wait_for_workers(show.world(), program, 1, INT64_MAX), GR_PENDING);
}

TEST(Remote, EachModalityHasItsOwnSubject) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    show.play_until_on({"ann"});
    Impostor listener(server.url());
    show.play(20);

    const std::set<std::string> seen = listener.subjects_seen();
    const std::string to_worker = R"(greenroom\.main\.worker\.[0-9a-f]{16}\.[0-9]+\.orders\.)";
    const std::string to_world = R"(greenroom\.main\.world\.[0-9]+\.reply\.)";
    for (const std::string& subject :
         {to_worker + "ear", to_world + "legs", to_worker + "reports", to_world + GR_ANSWERS})
        EXPECT_THAT(seen, Contains(MatchesRegex(subject)));
}

TEST(Remote, WhatIsAboveTheLargestPayloadGoesInChunks) {
    const NatsServer server({.configuration = "max_payload: 4096"});
    ThreadWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND, .minds = 60});
    show.play_until_on({"ann"});
    const gr_world_statistics before = show.statistics();
    show.game.shout(std::string(1000, 'o'));
    show.twin.shout(std::string(1000, 'o'));
    show.play(1);
    EXPECT_GT(show.statistics().bytes_received - before.bytes_received, 10 * 4096U);
    show.play_until_checkpoints(2);
    EXPECT_GT(show.statistics().checkpoint_bytes / show.statistics().checkpoints, 4096U);

    ann.client.should_stop = true;
    show.client.await_note("this process has taken over");
    show.expect_no_difference();
}

TEST(Remote, OnlyTheLatestCheckpointIsKeptAndNoneAfterClosing) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(10);
    EXPECT_TRUE(eventually([&] { return chunks_in_store(server) == 1U; }));
    show.close();
    EXPECT_EQ(chunks_in_store(server), std::nullopt);
}

TEST(Remote, OrdersThatFillTheirMemoryBringACheckpointForward) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url(), {.memory = 2000});
    show.play_until_on({"ann"});
    show.play(100);
    EXPECT_GE(show.statistics().checkpoints, 2U);
    show.expect_no_difference();
}

}  // namespace
}  // namespace greenroom::testing
