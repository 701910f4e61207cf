// Passwords, permissions and TLS.
#include <gmock/gmock.h>

#include <fstream>

#include "remote/impostor.h"

namespace greenroom::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string url_of(const NatsServer& server, const std::string& start) {
    return start + "127.0.0.1:" + std::to_string(server.port());
}

// It signs itself, so it is also the certificate to trust.
struct Identity {
    Identity(const TemporaryFolder& folder, const std::string& name)
        : certificate(folder / (name + ".pem")), key(folder / (name + ".key")) {
        Process openssl(
            {"/usr/bin/env", "openssl", "req", "-x509", "-nodes", "-days", "2", "-newkey", "ec",
             "-pkeyopt", "ec_paramgen_curve:prime256v1", "-subj", "/CN=" + name, "-addext",
             "subjectAltName=IP:127.0.0.1,DNS:127.0.0.1", "-keyout", key, "-out", certificate},
            folder / "log");
        if (openssl.exit_code() != 0) throw std::runtime_error("openssl made no certificate");
    }

    std::string certificate;
    std::string key;
};

// These are the permissions that docs/remote-wire.md gives.
constexpr const char* kUsers = R"(
authorization { timeout: 60, users: [
    { user: world, password: hushhush1, permissions: {
        publish: ["greenroom.main.>", "_INBOX.>", "$JS.API.STREAM.*.GREENROOM_main",
                  "$JS.API.STREAM.MSG.GET.GREENROOM_main"],
        subscribe: ["greenroom.main.>", "_INBOX.>"] } },
    { user: worker, password: hushhush2, permissions: {
        publish: ["greenroom.main.lobby.hello", "greenroom.main.world.>",
                  "greenroom.main.checkpoint.>", "$JS.API.STREAM.MSG.GET.GREENROOM_main"],
        subscribe: ["greenroom.main.worker.>", "greenroom.main.call", "_INBOX.>"] } }
] })";

TEST(RemoteSecurity, PasswordsPassThroughAndAreNeverRepeated) {
    NatsServer server({.configuration = kUsers});
    ThreadWorker ann(url_of(server, "nats://worker:hushhush2@"), "ann");
    const ThreadWorker bob(url_of(server, "nats://worker:hushhush2@"), "bob");
    Show show(url_of(server, "nats://world:hushhush1@"), {.checkpoint_every = GR_MILLISECOND});
    show.play_until_on({"ann", "bob"});
    server.restart();
    show.play_until_checkpoints(4);
    ann.client.should_stop = true;
    show.client.await_note("bob has taken over");
    show.expect_no_difference();
    EXPECT_EQ(show.workers(), std::set<std::string>{"bob"});
    show.close();
    EXPECT_THAT(show.client.notes() + ann.client.notes() + bob.client.notes(),
                AllOf(HasSubstr("the broker is back"), Not(HasSubstr("hush")),
                      Not(HasSubstr("does not permit"))));
}

TEST(RemoteSecurity, NoErrorRepeatsASecret) {
    const NatsServer server({.configuration = kUsers});
    EXPECT_EQ(failure_to_open(Client(url_of(server, "nats://world:hushwrong@"))),
              "the NATS server did not accept the credentials");

    const TemporaryFolder folder;
    const std::string file = folder / "hush.creds";
    const std::string missing = folder / "hush.missing";
    std::ofstream(file) << "hush, hush\n";
    const auto expect_discreet = [](const Client& client) {
        EXPECT_THAT(failure_to_open(client) + client.notes(),
                    AllOf(Not(""), Not(HasSubstr("hush"))));
    };
    expect_discreet(Client(url_of(server, "nats://hushtoken@")));
    expect_discreet(Client(url_of(server, "nats://world:hush@") + "hush"));
    for (const char* path : {file.c_str(), missing.c_str()}) {
        expect_discreet(Client(server.url(), {.credentials = path}));
        expect_discreet(Client(server.url(), {.ca = path}));
        expect_discreet(Client(server.url(), {.certificate = path, .key = path}));
        expect_discreet(Client(server.url(), {.key = path}));
    }
}

TEST(RemoteSecurity, TlsChecksBothSides) {
    const TemporaryFolder folder;
    const Identity broker(folder, "broker");
    const Identity player(folder, "player");
    const NatsServer server({.configuration = "tls { verify: true, timeout: 60, cert_file: '" +
                                              broker.certificate + "', key_file: '" + broker.key +
                                              "', ca_file: '" + player.certificate + "' }"});
    const std::string url = url_of(server, "tls://");
    const gr_nats_options nats{.ca = broker.certificate.c_str(),
                               .certificate = player.certificate.c_str(),
                               .key = player.key.c_str()};
    EXPECT_NE(failure_to_open(Client(url, {.ca = nats.ca})), "");
    gr_nats_options mistrustful = nats;
    mistrustful.ca = player.certificate.c_str();
    EXPECT_THAT(failure_to_open(Client(url, mistrustful)), HasSubstr("TLS with the NATS server"));

    const ThreadWorker ann(url, "ann", {}, nats);
    Show show(url, {.checkpoint_every = GR_MILLISECOND, .nats = nats});
    show.play_until_on({"ann"});
    show.play_until_checkpoints(1);
    show.expect_no_difference();
}

TEST(RemoteSecurity, ATlsUrlIsNeverUsedInTheClear) {
    const NatsServer server;
    EXPECT_EQ(failure_to_open(Client(url_of(server, "tls://ann:hush@"))),
              "the NATS server does not offer TLS");
}

}  // namespace
}  // namespace greenroom::testing
