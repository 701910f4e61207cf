#include "remote/outbox.h"

#include <algorithm>

namespace greenroom::remote {
namespace {

// A few for each of the most workers that a world takes. Large bodies are shared with the ledgers.
constexpr size_t kMostItems = 4096;

}  // namespace

Outbox::Outbox(Broker& broker) : broker_(broker), thread_([this] { deliver(); }) {}

void Outbox::post(const std::string& address, Letter letter) {
    add({address, letter.header, std::move(letter.body)});
}

void Outbox::post(const std::string& subject, std::string text) {
    add({subject, std::nullopt, make_body(std::move(text))});
}

void Outbox::send_now(const std::string& address, const Letter& letter) {
    bytes_sent_ += publish_letter(broker_, address, letter);
}

void Outbox::close() {
    {
        const std::lock_guard lock(mutex_);
        is_closed_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) thread_.join();
}

void Outbox::add(Item item) {
    {
        const std::lock_guard lock(mutex_);
        const auto same = std::ranges::find_if(items_, [&](const Item& each) {
            return each.header == item.header && each.subject == item.subject;
        });
        if (same != items_.end()) {
            *same = std::move(item);
        } else if (items_.size() < kMostItems) {
            items_.push_back(std::move(item));
        }
    }
    changed_.notify_one();
}

void Outbox::deliver() {
    while (true) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [this] { return is_closed_ || !items_.empty(); });
        if (is_closed_) return;
        const Item item = std::move(items_.front());
        items_.pop_front();
        lock.unlock();
        try {
            if (item.header) {
                send_now(item.subject, {*item.header, item.body});
            } else {
                broker_.publish(item.subject, *item.body);
            }
        } catch (const std::exception&) {
            // It is as good as lost on the way.
        }
    }
}

}  // namespace greenroom::remote
