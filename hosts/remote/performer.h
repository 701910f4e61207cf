// Runs one troupe, for one epoch, on a thread of its own: on a worker, or in the world's process.
// It may be given any letter twice, and answers again without doing anything twice.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "remote/store.h"

namespace greenroom::remote {

/// What a performer needs of the process that it is in. It must outlast them.
struct Venue {
    Store& store;
    gr_job_system jobs;
    /// Sends a letter to the world. It is called on any thread.
    std::function<void(const Letter&)> post;
    /// Whether to stop trying to read a checkpoint, after that long.
    std::function<bool(Duration)> has_waited_enough;
};

class Performer {
public:
    Performer(const Venue& venue, const Header& make, const Checkpoint& checkpoint);
    Performer(const Performer&) = delete;
    Performer& operator=(const Performer&) = delete;
    /// Waits for the round that is running, unless has_ended.
    ~Performer();

    // None of these waits.
    void take(Letter letter);
    void cancel();
    bool has_ended() const { return has_ended_ && !is_uploading_; }
    bool is_busy() const;
    uint32_t epoch() const { return identity_.epoch; }

private:
    void perform(const Checkpoint& checkpoint);
    std::optional<Letter> next_letter();
    void attempt(Kind failure, const std::function<void()>& work);
    void make_troupe(const Checkpoint& checkpoint);
    std::string fetch(const Checkpoint& checkpoint);
    void obey(const Letter& letter);
    gr_message run(std::string_view orders);
    void run_orders(const Letter& orders);
    void replay(const Letter& rounds);
    void answer(const Letter& ask);
    void save(uint64_t serial);
    void upload(const Header& save, const std::string& bytes);
    Body ask_world(std::string_view question);
    Letter letter_of(Kind kind, uint64_t serial = 0, std::string body = {}) const;

    const Venue& venue_;
    const Header identity_;
    std::atomic<bool> is_cancelled_ = false;
    std::atomic<bool> has_ended_ = false;
    std::atomic<bool> is_uploading_ = false;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Letter> mail_;  // The latest of each kind.
    bool is_working_ = true;
    uint64_t questions_ = 0;
    std::map<uint64_t, Body> answers_;  // Null while one is awaited.
    std::mutex asking_;                 // Keeps the frames of two questions apart.

    // The rest belongs to the thread.
    std::unique_ptr<gr_troupe, void (*)(gr_troupe*)> troupe_{nullptr, gr_destroy_troupe};
    uint64_t round_ = 0;
    bool is_replaying_ = false;
    std::optional<Letter> reply_;
    std::optional<Letter> failure_;
    std::optional<Letter> saved_;  // The uploader's, while is_uploading_.

    std::thread uploader_;
    std::thread thread_;
};

/// Those that have been cancelled, kept until destroying them takes no waiting.
class Retired {
public:
    void add(std::unique_ptr<Performer> performer) {
        if (!performer) return;
        performer->cancel();
        performers_.push_back(std::move(performer));
    }
    void sweep() {
        std::erase_if(performers_, [](const auto& each) { return each->has_ended(); });
    }
    size_t size() const { return performers_.size(); }

private:
    std::vector<std::unique_ptr<Performer>> performers_;
};

}  // namespace greenroom::remote
