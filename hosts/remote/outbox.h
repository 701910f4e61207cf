// Publishes on a thread of its own, for callers that must not wait for the network.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "remote/wire.h"

namespace greenroom::remote {

/// All that it carries is sent again if it goes unanswered. So it drops what is already waiting in
/// it, and whatever comes while it is full.
class Outbox {
public:
    explicit Outbox(Broker& broker);
    Outbox(const Outbox&) = delete;
    Outbox& operator=(const Outbox&) = delete;
    ~Outbox() { close(); }

    void post(const std::string& address, Letter letter);
    void post(const std::string& subject, std::string text);
    /// On the calling thread, which saves waking another.
    void send_now(const std::string& address, const Letter& letter);
    /// Whatever is waiting, or is posted afterwards, is never sent.
    void close();

    /// Of letters.
    uint64_t bytes_sent() const { return bytes_sent_; }

private:
    struct Item {
        std::string subject;
        std::optional<Header> header;  // Of a letter.
        Body body;
    };

    void add(Item item);
    void deliver();

    Broker& broker_;
    std::atomic<uint64_t> bytes_sent_ = 0;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
    bool is_closed_ = false;
    std::thread thread_;
};

}  // namespace greenroom::remote
