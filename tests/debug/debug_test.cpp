// Greenroom::debug, as seen from the other end of the socket.
#include "greenroom/debug.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <deque>
#include <string>
#include <vector>

#include "debug/game.h"

namespace debug_test {
namespace {

using greenroom::bytes;
using testing::EndsWith;
using testing::HasSubstr;
using testing::MatchesRegex;

constexpr const char* kScript = R"(
action pace(steps: Number)
event whistled(tune: Text)
role Guard:
    goal patrol()
    to patrol():
        repeat:
            pace(3)
)";

/// One end of a connection to a game on this machine.
class Caller {
public:
    explicit Caller(uint16_t port) : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    }
    Caller(const Caller&) = delete;
    Caller& operator=(const Caller&) = delete;
    ~Caller() { close(socket_); }

    void say(const std::string& words) const {
        send(socket_, words.data(), words.size(), MSG_NOSIGNAL);
    }

    std::string hear_line() {
        while (heard_.find('\n') == std::string::npos && hear_more()) {
        }
        return take(heard_.find('\n') + 1);
    }

    std::string hear_record(gr_record_info& info) {
        while (gr_inspect_record(bytes(heard_), &info, nullptr) != GR_OK) {
            if (info.size <= heard_.size() || !hear_more()) throw std::runtime_error("no record");
        }
        return take(info.size);
    }

    std::string hear_the_rest() {
        while (hear_more()) {
        }
        return take(heard_.size());
    }

private:
    bool hear_more() {
        std::array<char, 65536> buffer{};
        const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
        if (size > 0) heard_.append(buffer.data(), size);
        return size > 0;
    }

    std::string take(size_t size) {
        std::string taken = heard_.substr(0, size);
        heard_.erase(0, size);
        return taken;
    }

    int socket_;
    std::string heard_;
};

struct Followed {
    std::vector<gr_time> beginnings;
    uint64_t hash = 0;
};

// Replays what comes until the time `end`, beginning afresh wherever the game says to.
Followed follow(Caller& caller, gr_time end) {
    Followed followed;
    greenroom::Replay replay;
    std::string program;
    for (gr_record_info info{}; info.time < end || !replay;) {
        const bool follows_program = !program.empty() && info.kind == GR_RECORD_PROGRAM;
        const std::string record = caller.hear_record(info);
        if (info.kind == GR_RECORD_PROGRAM) {
            program = record;
            info.time = 0;
        } else if (follows_program && info.kind != GR_RECORD_CALLS) {
            gr_replay* made = nullptr;
            EXPECT_EQ(gr_create_replay(bytes(program), bytes(record), nullptr, &made, nullptr),
                      GR_OK);
            replay.reset(made);
            followed.beginnings.push_back(info.time);
        } else {
            if (follows_program) gr_feed_replay(replay.get(), bytes(program));
            gr_status status = gr_feed_replay(replay.get(), bytes(record));
            for (auto progress = GR_REPLAY_STEPPED; !status && progress != GR_REPLAY_HUNGRY;)
                status = gr_step_replay(replay.get(), INT64_MAX, &progress);
            EXPECT_EQ(status, GR_OK) << gr_last_error(gr_replay_cast(replay.get()));
        }
    }
    followed.hash = gr_hash(gr_replay_cast(replay.get()));
    return followed;
}

class DebugThreads : public testing::Test {
protected:
    DebugThreads() { game.spawn("Guard", "gus"); }
    ~DebugThreads() override { gr_stop_debugging(debugger); }

    void listen(gr_debug_options options = {}) {
        options.size = sizeof options;
        gr_error error{};
        ASSERT_EQ(gr_start_debugging(game.cast(), &options, &debugger, &error), GR_OK)
            << error.message;
        const std::string command = gr_attach_command(debugger);
        port = static_cast<uint16_t>(std::stoi(command.substr(command.rfind(':') + 1)));
        token = command.substr(command.find('/') + 1);
    }

    gr_status stop() { return gr_stop_debugging(std::exchange(debugger, nullptr)); }

    Caller& attach() {
        Caller& caller = callers.emplace_back(port);
        caller.say("greenroom attach 1 " + token + "\n");
        EXPECT_EQ(caller.hear_line(), "ok\n");
        return caller;
    }

    std::string answer_to(const std::string& words) const {
        Caller caller(port);
        caller.say(words);
        return caller.hear_the_rest();
    }

    // Gives the times that it began from.
    std::vector<gr_time> expect_to_catch_up(Caller& caller) const {
        const Followed followed = follow(caller, gr_now(game.cast()));
        EXPECT_EQ(followed.hash, gr_hash(game.cast()));
        return followed.beginnings;
    }

    std::string refusal_of(gr_debug_options options) const {
        const Game other(kScript);
        gr_debugger* made = debugger;
        gr_error error{};
        EXPECT_EQ(gr_start_debugging(other.cast(), &options, &made, &error), GR_BAD_ARGUMENT);
        EXPECT_EQ(made, nullptr);
        return error.message;
    }

    Game game{kScript};
    gr_debugger* debugger = nullptr;
    uint16_t port = 0;
    std::string token;
    std::deque<Caller> callers;
};

TEST_F(DebugThreads, ItListensOnLoopbackWithANewTokenEachTime) {
    listen();
    EXPECT_THAT(gr_attach_command(debugger),
                MatchesRegex("greenroom studio --attach 127\\.0\\.0\\.1:[0-9]+/[0-9a-f]{32}"));
    const std::string first = token;
    EXPECT_EQ(stop(), GR_OK);
    listen();
    EXPECT_NE(token, first);
}

TEST_F(DebugThreads, WhatIsSentReplaysToTheGamesOwnHashAndThenEnds) {
    listen();
    Caller& caller = attach();
    game.play(3 * GR_SECOND);
    EXPECT_EQ(expect_to_catch_up(caller), std::vector<gr_time>{0});
    EXPECT_EQ(stop(), GR_OK);
    EXPECT_EQ(caller.hear_the_rest(), "end\n");
}

TEST_F(DebugThreads, ALateStudioBeginsFromASnapshotUnderTheProgramOfTheTime) {
    listen({.history = 15 * GR_SECOND});
    game.play(5 * GR_SECOND);
    game.reload(std::string(kScript) + "            pace(4)\n");
    game.play(44 * GR_SECOND);
    EXPECT_EQ(expect_to_catch_up(attach()), std::vector{30 * GR_SECOND});
    callers.clear();
    game.play(10 * GR_SECOND);
    EXPECT_EQ(expect_to_catch_up(attach()), std::vector{40 * GR_SECOND});
}

TEST_F(DebugThreads, OnlySoMuchIsKept) {
    listen({.memory = 40'000});
    game.play(99 * GR_SECOND);
    const std::vector<gr_time> beginnings = expect_to_catch_up(attach());
    ASSERT_EQ(beginnings.size(), 1U);
    EXPECT_GE(beginnings[0], 70 * GR_SECOND);
}

TEST_F(DebugThreads, AStudioThatStopsReadingSkipsAheadAndTheGameNeverWaits) {
    listen({.memory = size_t{2} << 20, .snapshot_every = GR_SECOND});
    Caller& caller = attach();
    // Far more than the sockets can hold between them.
    const std::string tune(60'000, 'a');
    const gr_value argument = greenroom::text(tune.c_str());
    for (int i = 0; i < 1005; ++i) {
        game.check(gr_notify(game.cast(), gr_find_entity(game.cast(), "gus"),
                             {game.name("whistled"), 1, &argument}, GR_NOW));
        game.play(100 * GR_MILLISECOND);
    }
    EXPECT_GT(expect_to_catch_up(caller).back(), 60 * GR_SECOND);
}

TEST_F(DebugThreads, BadInputGetsAnErrorAndNothingElse) {
    listen();
    game.play(GR_SECOND);
    EXPECT_EQ(answer_to("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"),
              "error: this port is for 'greenroom studio --attach'\n");
    EXPECT_EQ(answer_to("greenroom attach 1 " + std::string(32, 'x') + "\n"),
              "error: the token is wrong\n");
    EXPECT_EQ(answer_to("greenroom attach 1 \n"), "error: the token is wrong\n");
    EXPECT_THAT(answer_to("greenroom attach 2 " + token + "\n"), HasSubstr("another release"));
    EXPECT_THAT(answer_to(std::string(255, '\xff') + "\n"), HasSubstr("this port is for"));
    EXPECT_EQ(answer_to(std::string(256, '\xff') + "\n"), "error: the greeting is too long\n");
    EXPECT_EQ(answer_to(std::string(100'000, '\0')), "error: the greeting is too long\n");

    Caller& chatterer = attach();
    chatterer.say("and another thing");
    EXPECT_THAT(chatterer.hear_the_rest(), EndsWith("error: nothing may follow the greeting\n"));
    game.play(GR_SECOND);
    expect_to_catch_up(attach());
}

TEST_F(DebugThreads, TheSilentAndTheDeadKeepNobodyOut) {
    listen();
    Caller& first = attach();
    for (int i = 0; i < 40; ++i) callers.emplace_back(port);
    for (int i = 0; i < 7; ++i) attach();
    game.play(GR_SECOND);
    expect_to_catch_up(first);
    expect_to_catch_up(attach());
    EXPECT_EQ(first.hear_the_rest(), "error: too many other Studios have attached\n");
}

TEST_F(DebugThreads, ACopyIsTheRecordingThatTheGameWouldHaveMade) {
    std::string copy;
    listen({.flush_every = GR_SECOND, .copy = greenroom::sink(copy)});
    game.play(12'340 * GR_MILLISECOND);
    EXPECT_EQ(stop(), GR_OK);

    std::string usual;
    const Game twin(kScript);
    twin.spawn("Guard", "gus");
    const gr_recording_options options{sizeof options, greenroom::sink(usual), GR_SECOND};
    twin.check(gr_start_recording(twin.cast(), &options));
    twin.play(12'340 * GR_MILLISECOND);
    twin.check(gr_stop_recording(twin.cast()));
    EXPECT_EQ(copy, usual);
}

TEST_F(DebugThreads, TheStreamOutlastsACopyThatFails) {
    listen({.copy = {[](void*, gr_bytes) { return false; }}});
    game.play(GR_SECOND);
    expect_to_catch_up(attach());
    EXPECT_EQ(stop(), GR_WRITE_FAILED);
}

TEST_F(DebugThreads, ItCannotBeStoppedFromInsideAStep) {
    static gr_status status;
    const auto try_to_stop = [](void* made, gr_bytes) {
        status = gr_stop_debugging(*static_cast<gr_debugger**>(made));
        return true;
    };
    listen({.copy = {try_to_stop, &debugger}});
    game.play(GR_SECOND);
    EXPECT_EQ(status, GR_WRONG_STATE);
    expect_to_catch_up(attach());
}

TEST_F(DebugThreads, WhatCannotBeDoneIsRefusedWithTheReason) {
    constexpr size_t kSize = sizeof(gr_debug_options);
    listen();
    EXPECT_THAT(refusal_of({}), HasSubstr("sizeof"));
    EXPECT_EQ(refusal_of({.size = kSize, .host = "here"}), "'here' is not an IP address");
    EXPECT_THAT(refusal_of({.size = kSize, .port = port}), HasSubstr("already in use"));
    EXPECT_THAT(refusal_of({.size = kSize, .history = -1}), HasSubstr("negative"));

    gr_debugger* second = nullptr;
    gr_error error{};
    EXPECT_EQ(gr_start_debugging(game.cast(), nullptr, &second, &error), GR_WRONG_STATE);
    EXPECT_THAT(error.message, HasSubstr("being recorded already"));
    EXPECT_EQ(gr_start_debugging(nullptr, nullptr, &second, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_start_debugging(game.cast(), nullptr, nullptr, nullptr), GR_BAD_ARGUMENT);
    EXPECT_EQ(gr_stop_debugging(nullptr), GR_OK);
}

}  // namespace
}  // namespace debug_test
