// A process's part as a host of other worlds' minds.
#pragma once

#include "remote/lobby.h"
#include "remote/performer.h"

namespace greenroom::remote {

class Worker {
public:
    /// Connects, or throws a Failure.
    Worker(const gr_nats_options& nats, const gr_worker_options& options);

    /// Keeps up the heartbeat on this thread, until it is time to leave. Throws a Failure if it is
    /// turned away.
    void run();

private:
    struct Hosted {
        std::unique_ptr<Performer> performer;
        Assembler assembler;
    };

    bool is_finished(Duration passed);
    std::string hello() const;
    void wake();
    void take_message(const Message& message);
    void take_verdict(const Verdict& verdict);
    /// Returns false if the world takes this worker to have a troupe that it has not.
    bool take_frame(const Frame& frame);
    void make_troupe(const Frame& frame);
    void drop_troupe(gr_troupe_id troupe);
    void leave_world();
    void count_malformed();

    std::mutex mutex_;
    std::condition_variable woken_;
    bool is_hello_due_ = true;

    Hello self_;
    const bool is_once_;
    Broker broker_;
    const Subjects subjects_;
    Store store_;
    const Venue venue_;

    Duration beat_;
    Duration silence_{};  // Of the world.
    Duration leaving_for_{};
    uint64_t closed_run_ = 0;  // Its last welcome may come after the news.
    bool is_done_ = false;
    std::optional<std::string> refusal_;
    std::vector<std::string> notes_;
    std::map<gr_troupe_id, Hosted> troupes_;
    Retired retired_;

    // Last, so that their handlers are the first to stop.
    Subscription letters_;
    Subscription calls_;
};

}  // namespace greenroom::remote
