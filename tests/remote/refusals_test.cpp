// Who is turned away, and what is dropped.
#include <gmock/gmock.h>

#include <random>

#include "remote/impostor.h"

namespace greenroom::testing {
namespace {

using ::testing::HasSubstr;

TEST(RemoteRefusals, AWorkerWithOtherScripts) {
    const NatsServer server;
    const Program same = compile_walkers(1);
    const Program other = compile_walkers(2);
    const ThreadWorker ann(server.url(), "ann", {.program = same.get()});
    const ThreadWorker bob(server.url(), "bob", {.program = other.get()});
    Show show(server.url());
    EXPECT_THAT(bob.error(), HasSubstr("the world refused this worker: it has other scripts"));
    show.client.await_note("refused bob: it has other scripts");
    show.play_until_on({"ann"});
    EXPECT_EQ(show.statistics().refused, 1U);
}

TEST(RemoteRefusals, AWorkerWhoseScriptsHaveSinceBeenEdited) {
    const NatsServer server;
    const Program first = compile_walkers(1);
    const ThreadWorker ann(server.url(), "ann", {.program = first.get()});
    const ThreadWorker bob(server.url(), "bob");
    Show show(server.url());
    show.play_until_on({"ann", "bob"});
    for (const Game* game : {&show.game, &show.twin})
        ASSERT_EQ(gr_reload(game->cast(), compile_walkers(2).get()), GR_OK);
    show.play(1);
    EXPECT_EQ(show.statistics().refused, 1U);
    EXPECT_THAT(ann.error(), HasSubstr("it has other scripts"));
    show.play_until_on({"bob"});
    show.expect_no_difference();
}

TEST(RemoteRefusals, AWorkerOfAnotherReleaseOrProtocol) {
    const NatsServer server;
    const Show show(server.url());
    Impostor impostor(server.url());
    for (int i = 0; i < 2; ++i) {
        const auto verdict = impostor.greet({.release = "0.0.1", .worker = 1, .name = "old"});
        EXPECT_EQ(verdict.word, remote::Verdict::Word::Refused);
        EXPECT_THAT(verdict.reason, HasSubstr("it is release 0.0.1, and the world is release"));
    }
    EXPECT_THAT(impostor.greet({.protocol = 99, .worker = 2, .name = "new"}).reason,
                HasSubstr("it speaks protocol 99"));
    show.client.await_note("refused old: it is release 0.0.1");
    show.client.await_note("refused new: it speaks protocol 99");
    EXPECT_EQ(show.statistics().refused, 2U);
    EXPECT_EQ(show.statistics().workers, 0U);
}

TEST(RemoteRefusals, AWorkerUnderstandsALaterWorldsReason) {
    const NatsServer server;
    Impostor world(server.url());
    const ThreadWorker ann(server.url(), "ann");
    const auto hello = remote::read_hello(world.await_message(".lobby.hello").data());
    world.broker.publish(world.subjects.verdict(hello.value().worker),
                         "greenroom refused\nnovelty 3\nrun 00000000000000ff\nreason too old\n");
    EXPECT_EQ(ann.error(), "the world refused this worker: too old");
}

TEST(RemoteRefusals, ASecondWorldOfTheSameName) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url(), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(1);
    EXPECT_EQ(failure_to_open(Client(server.url())),
              "a world called 'main' is already running on this broker");
    EXPECT_GE(chunks_in_store(server), 1U);
    show.expect_no_difference();
}

TEST(RemoteRefusals, ABrokerThatWillNotDo) {
    NatsServer plain({.has_jetstream = false});
    EXPECT_THAT(failure_to_open(Client(plain.url())), HasSubstr("`nats-server -js`"));
    plain.kill();
    EXPECT_EQ(failure_to_open(Client(plain.url())), "no NATS server answers at that address");
    EXPECT_EQ(ThreadWorker(plain.url(), "ann").error(), "no NATS server answers at that address");
    const NatsServer narrow({.configuration = "max_payload: 4095"});
    EXPECT_THAT(failure_to_open(Client(narrow.url())), HasSubstr("max_payload"));
}

TEST(RemoteRefusals, OptionsThatMakeNoSense) {
    const NatsServer server;
    const std::string longest(64, 'w');
    EXPECT_EQ(failure_to_open(Client(server.url(), {.world = longest.c_str()})), "");
    for (const std::string& name : std::vector<std::string>{"", "a.b", "*", "%", longest + 'w'}) {
        EXPECT_THAT(failure_to_open(Client(server.url(), {.world = name.c_str()})),
                    HasSubstr("a world's name"));
    }
    EXPECT_EQ(failure_to_open(Client("")), "there is no NATS URL");
    const Client client(server.url());
    const gr_world_options unsized{};
    EXPECT_THAT(failure_to_open(client, &unsized), HasSubstr("`size`"));
    const gr_world_options negative{.size = sizeof negative, .timeout = -1};
    EXPECT_THAT(failure_to_open(client, &negative), HasSubstr("negative"));
    EXPECT_EQ(gr_open_world(&client.options(), nullptr, nullptr, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_run_worker(nullptr, nullptr, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_host_cast(nullptr, Game(1).cast(), GR_LOCKSTEP), GR_BAD_ARGUMENT);
}

TEST(RemoteRefusals, MalformedMessagesAreDroppedAndCounted) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    show.play_until_on({"ann"});
    Impostor impostor(server.url());
    show.play(5);
    const remote::Message orders = impostor.await_message(".orders");
    const remote::Message reply = impostor.await_message(".reply");
    const remote::WorkerId id = remote::read_hello(impostor.await_message(".hello").data())->worker;

    std::mt19937 random(3);
    const auto spoil = [&](const std::string& subject, std::string_view sound) {
        std::string cut(sound.substr(0, random() % sound.size()));
        std::string flipped(sound);
        flipped[random() % flipped.size()] ^= 0x10;
        std::string noise(random() % 200, '\0');
        for (char& byte : noise) byte = static_cast<char>(random());
        for (const std::string& data : {cut, flipped, noise})
            impostor.broker.publish(subject, data);
    };
    const remote::Subjects& subjects = impostor.subjects;
    for (int i = 0; i < 20; ++i) {
        for (const std::string& subject :
             {std::string(reply.subject()), subjects.hello, subjects.echo})
            spoil(subject, reply.data());
        for (const std::string& subject :
             {std::string(orders.subject()), subjects.verdict(id), subjects.call})
            spoil(subject, orders.data());
        show.play(1);
    }
    // Each is sound, but is going the wrong way.
    impostor.broker.publish(std::string(reply.subject()), orders.data());
    impostor.broker.publish(std::string(orders.subject()), reply.data());

    show.play_until("the counts", [&] {
        return show.statistics().malformed == 181 && show.statistics().malformed_at_workers == 181;
    });
    show.expect_no_difference();
    ann.client.await_note("dropped a malformed message");
}

TEST(RemoteRefusals, AWorkerThatCannotRunItsTroupe) {
    const NatsServer server;
    const ThreadWorker ann(server.url(), "ann");
    Show show(server.url());
    show.play_until_on({"ann"});
    Impostor impostor(server.url());
    show.play(5);

    remote::Letter failed{remote::read_frame(impostor.await_message(".reply").data())->header,
                          remote::make_body("out of\nmemory")};
    failed.header.kind = remote::Kind::Failed;
    publish_letter(impostor.broker, impostor.subjects.world, failed);
    EXPECT_THAT(ann.error(), HasSubstr(": out of?memory"));
    show.expect_no_difference();
    EXPECT_EQ(show.workers(), std::set<std::string>{""});
}

}  // namespace
}  // namespace greenroom::testing
