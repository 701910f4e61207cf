// Worlds and workers for tests. What goes wrong while setting them up throws, which fails the test.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "greenroom/remote.h"
#include "remote/game.h"
#include "remote/server.h"

namespace greenroom::testing {

/// For a test that must see no takeover but those that it brings about.
inline constexpr gr_time kNever = 3600 * GR_SECOND;
/// For one that waits for takeovers. On a loaded machine it may see more than it asked for.
inline constexpr gr_time kSoon = 300 * GR_MILLISECOND;

/// Throws unless it comes true within kLongestWait.
void await(const std::string& what, const std::function<bool()>& condition);

/// What one side connects with. It keeps the notes.
class Client {
public:
    /// Of `options`, it supplies the size, the URL and the functions.
    explicit Client(std::string url, const gr_nats_options& options = {});

    const gr_nats_options& options() const { return options_; }
    std::string notes() const;
    void await_note(const std::string& part) const;

    std::atomic<bool> should_stop = false;

private:
    std::string url_;
    gr_nats_options options_;
    mutable std::mutex mutex_;
    std::string notes_;
};

class ThreadWorker {
public:
    ThreadWorker(const std::string& url, std::string name, gr_worker_options options = {},
                 const gr_nats_options& nats = {});
    ~ThreadWorker();

    bool has_returned() const { return has_returned_; }
    /// These wait for it to return.
    gr_status status() const;
    std::string error() const;

    Client client;

private:
    std::string name_;
    gr_status status_ = GR_OK;
    gr_error error_{};
    std::atomic<bool> has_returned_ = false;
    std::thread thread_;
};

struct ProcessWorker : Process {
    ProcessWorker(const std::string& url, const std::string& name);
};

/// Why a world cannot be opened so, or empty if it can.
std::string failure_to_open(const Client& client, const gr_world_options* options = nullptr);

/// A world that hosts a game, beside a twin of that game which stays in this process.
class Show {
public:
    struct Options {
        gr_time timeout = kNever;
        gr_time patience = kNever;
        gr_time checkpoint_every = kNever;
        size_t memory = 0;
        gr_job_system jobs{};
        int minds = 12;
        gr_pace pace = GR_LOCKSTEP;
        gr_nats_options nats{};
    };

    explicit Show(const std::string& url) : Show(url, Options()) {}
    Show(const std::string& url, const Options& options);
    ~Show() { close(); }
    void close();

    gr_world* world() const { return world_; }
    gr_world_statistics statistics() const { return *gr_get_world_statistics(world_); }
    std::string worker_of(gr_entity who) const;
    /// Of those that have minds, with an empty one for this process.
    std::set<std::string> workers() const;

    /// These throw if a step fails, or in lockstep, if the twins differ.
    void play(int frames);
    void play_until(const std::string& what, const std::function<bool()>& condition);
    void play_until_on(const std::set<std::string>& names);
    void play_until_checkpoints(uint64_t more);
    /// Plays a little more, and expects the same hash.
    void expect_no_difference();

    Client client;
    Game game;
    Game twin;

private:
    gr_pace pace_;
    gr_world* world_ = nullptr;
};

/// How many messages the stream of the world "main" holds, if there is one.
std::optional<uint64_t> chunks_in_store(const NatsServer& server);

}  // namespace greenroom::testing
