// The real command on a real broker, and clients that log on to it.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "remote/broker.h"
#include "remote/process.h"
#include "remote/server.h"

namespace greenroom::testing {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

/// Whether `whole` has every field that `part` has, with the same value.
bool fits(const Json& whole, const Json& part);
std::vector<Json> those_like(std::vector<Json> all, const Json& part);
std::string contents_of(const std::string& path);

/// Whatever does not come about in time is thrown, with all that the run has printed.
class Venue {
public:
    explicit Venue(const std::string& configuration = "")
        : server({.configuration = configuration}) {}

    /// Writes the production `play`.
    void write(const std::string& script, const std::string& stage_file) const;
    /// Runs it, or another, in real time. Returns once it answers.
    void open(std::vector<std::string> options = {}, const std::string& production = "");
    /// As Ctrl-C does. Returns the exit status.
    int close();
    /// Runs the command to its end, and gives what it printed. It must succeed.
    std::string run(std::vector<std::string> words) const;

    std::string output() const { return contents_of(folder / "output"); }
    /// Those that the run has printed.
    std::vector<Json> events(const Json& like) const;
    Json await_event(const Json& like) const;
    void await_line(const std::string& text) const {
        await_event({{"kind", "say"}, {"text", text}});
    }
    void await_note(const std::string& words) const;
    void await(const std::string& what, const std::function<bool()>& condition) const;

    TemporaryFolder folder;
    NatsServer server;
    std::optional<Process> world;
};

class Visitor {
public:
    /// Keeps `venue`.
    explicit Visitor(const Venue& venue);

    /// Only `list` is asked again until it is answered, and so waits for a world to be there.
    Json request(const std::string& verb, const Json& fields = Json::object());
    Json request_with_bytes(const std::string& verb, const std::string& bytes);
    /// It is not expected to send heartbeats, unless `more` has a timeout. Gives the reply.
    Json log_on(const std::string& character, const std::string& part,
                const Json& more = Json::object());
    /// By the time that this is answered, whatever the world had to say has been received.
    Json heartbeat() { return request("heartbeat", {{"token", token}}); }
    Json log_off() { return request("off", {{"token", token}}); }

    void send(const std::string& modality, const Json& message);
    void send_bytes(const std::string& modality, const std::string& bytes);
    /// Sends a mind's request, and waits for its report.
    Json ask(const std::string& modality, const Json& message);

    /// Each has its subject's last token added as `by`, and its batch's `token`.
    std::vector<Json> received(const Json& like);
    Json await(const Json& like);
    /// The first things that it is told of by that sense.
    Json await_percepts(const std::string& sense);

    std::string token;
    remote::Broker broker;

private:
    const Venue& venue_;
    remote::Subscription inbox_;
    std::string outbox_;
    std::vector<Json> received_;
};

}  // namespace greenroom::testing
