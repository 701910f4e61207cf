#include "remote/company.h"

#include <gtest/gtest.h>

#include <iostream>
#include <utility>

#include "remote/broker.h"

namespace greenroom::testing {

void await(const std::string& what, const std::function<bool()>& condition) {
    if (!eventually(condition)) throw std::runtime_error("Waited in vain for " + what);
}

Client::Client(std::string url, const gr_nats_options& options)
    : url_(std::move(url)), options_(options) {
    options_.size = sizeof options_;
    options_.url = url_.c_str();
    options_.user = this;
    options_.note = [](void* user, const char* text) {
        auto& self = *static_cast<Client*>(user);
        const std::lock_guard lock(self.mutex_);
        self.notes_.append(text).append("\n");
    };
    options_.should_stop = [](void* user) {
        return static_cast<Client*>(user)->should_stop.load();
    };
}

std::string Client::notes() const {
    const std::lock_guard lock(mutex_);
    return notes_;
}

void Client::await_note(const std::string& part) const {
    if (!eventually([&] { return notes().find(part) != std::string::npos; }))
        throw std::runtime_error("There is no note of '" + part + "' in:\n" + notes());
}

ThreadWorker::ThreadWorker(const std::string& url, std::string name, gr_worker_options options,
                           const gr_nats_options& nats)
    : client(url, nats), name_(std::move(name)) {
    options.size = sizeof options;
    options.name = name_.c_str();
    thread_ = std::thread([this, options] {
        status_ = gr_run_worker(&client.options(), &options, &error_);
        has_returned_ = true;
    });
}

ThreadWorker::~ThreadWorker() {
    client.should_stop = true;
    thread_.join();
}

gr_status ThreadWorker::status() const {
    await(name_ + " to return", [this] { return has_returned(); });
    return status_;
}

std::string ThreadWorker::error() const { return status() == GR_OK ? "" : error_.message; }

ProcessWorker::ProcessWorker(const std::string& url, const std::string& name)
    : Process({MORTAL_WORKER, url, name}) {}

std::string failure_to_open(const Client& client, const gr_world_options* options) {
    gr_world* world = nullptr;
    gr_error error{};
    const gr_status status = gr_open_world(&client.options(), options, &world, &error);
    EXPECT_EQ(status == GR_OK, world != nullptr);
    gr_close_world(world);
    return error.message;
}

Show::Show(const std::string& url, const Options& options)
    : client(url, options.nats), game(options.minds), twin(options.minds), pace_(options.pace) {
    const gr_world_options chosen{sizeof chosen,    options.timeout,
                                  options.patience, options.checkpoint_every,
                                  options.memory,   options.jobs};
    gr_error error{};
    if (gr_open_world(&client.options(), &chosen, &world_, &error) != GR_OK)
        throw std::runtime_error(error.message);
    EXPECT_EQ(gr_host_cast(world_, game.cast(), pace_), GR_OK) << gr_last_error(game.cast());
}

void Show::close() {
    game.quit();
    gr_close_world(std::exchange(world_, nullptr));
    if (::testing::Test::HasFailure() || std::uncaught_exceptions() > 0)
        std::cerr << "The world's notes:\n" << client.notes();
}

std::string Show::worker_of(gr_entity who) const {
    return gr_worker_of(world_, gr_troupe_of(game.cast(), who));
}

std::set<std::string> Show::workers() const {
    std::set<std::string> names;
    for (const gr_entity walker : game.walkers()) names.insert(worker_of(walker));
    return names;
}

void Show::play(int frames) {
    for (int i = 0; i < frames; ++i) {
        if (game.step() != GR_OK)
            throw std::runtime_error(gr_last_error(game.cast()) + std::string(": ") +
                                     gr_world_error(world_));
        if (pace_ != GR_LOCKSTEP) continue;
        twin.step();
        if (game.outputs() != twin.outputs())
            throw std::runtime_error("On tour:\n" + game.outputs() + "At home:\n" + twin.outputs());
    }
}

void Show::play_until(const std::string& what, const std::function<bool()>& condition) {
    await(what, [&] {
        play(1);
        return condition();
    });
}

void Show::play_until_on(const std::set<std::string>& names) {
    play_until("minds on " + ::testing::PrintToString(names), [&] { return workers() == names; });
}

void Show::play_until_checkpoints(uint64_t more) {
    const uint64_t wanted = statistics().checkpoints + more;
    play_until("checkpoints", [&] { return statistics().checkpoints >= wanted; });
}

void Show::expect_no_difference() {
    play(20);
    EXPECT_GT(game.actions_started(), game.walkers().size());
    EXPECT_EQ(gr_hash(game.cast()), gr_hash(twin.cast()));
    EXPECT_STREQ(gr_world_error(world_), "");
}

std::optional<uint64_t> chunks_in_store(const NatsServer& server) {
    const Client client(server.url());
    remote::Broker broker(client.options(), "test");
    const std::optional<remote::Message> answer =
        broker.request("$JS.API.STREAM.INFO.GREENROOM_main", "", kLongestWait);
    const std::string_view json = answer.value().data();
    constexpr std::string_view kKey = "\"messages\":";
    const size_t at = json.find(kKey);
    if (at == std::string_view::npos) return std::nullopt;
    return std::stoull(std::string(json.substr(at + kKey.size())));
}

}  // namespace greenroom::testing
