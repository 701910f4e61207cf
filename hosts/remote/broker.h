// A connection to NATS. It delivers a message at most once, so whatever matters must be sent again
// until it is answered. Any thread may use it.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "greenroom/remote.h"

// NOLINTBEGIN(readability-identifier-naming): these are libnats's names.
struct __natsConnection;
struct __natsMsg;
// NOLINTEND(readability-identifier-naming)

namespace greenroom::remote {

/// Its text is for people, and holds nothing secret.
struct Failure : std::runtime_error {
    Failure(gr_status why, const std::string& text) : std::runtime_error(text), status(why) {}
    gr_status status;
};

/// Any text as one token of a subject. Letters, digits, '-' and '_' stand for themselves, any other
/// byte is '%' and two capital hex digits, and the empty text is "%".
std::string escape_token(std::string_view name);
/// Nothing if escape_token could not have given `token`.
std::optional<std::string> unescape_token(std::string_view token);

/// One that has arrived. Its views last as long as it does, even if it is moved.
class Message {
public:
    explicit Message(__natsMsg* owned) : message_(owned) {}

    std::string_view subject() const;
    std::string_view reply() const;  ///< Empty if it wants none.
    std::string_view data() const;

private:
    struct Destroy {
        void operator()(__natsMsg* message) const;
    };
    std::unique_ptr<__natsMsg, Destroy> message_;
};

/// How much may be waiting to be read. Past either, what arrives is dropped and counted.
struct PendingLimits {
    int messages = 65536;
    int bytes = 64 << 20;
};

/// It lasts through reconnections. Destroy it before its broker, and not from its own handler:
/// destroying it waits for the handler to return.
class Subscription {
public:
    struct State;

    Subscription();
    explicit Subscription(std::unique_ptr<State> state);
    Subscription(Subscription&&) noexcept;
    Subscription& operator=(Subscription&&) noexcept;
    ~Subscription();

    /// Only for one that has no handler. With no time to wait, it gives what has already come.
    std::optional<Message> next(std::chrono::milliseconds most = {});
    uint64_t dropped() const;

private:
    std::unique_ptr<State> state_;
};

class Broker {
public:
    /// Connects, or throws a Failure. After that it reconnects for ever. `client` is what the
    /// broker's monitoring calls it. `on_change` is called, on another thread, when is_connected
    /// has changed.
    Broker(const gr_nats_options& options, const std::string& client,
           std::function<void()> on_change = {});
    Broker(const Broker&) = delete;
    Broker& operator=(const Broker&) = delete;
    ~Broker();

    const std::string& world() const;
    /// "greenroom.<world>"
    const std::string& prefix() const;

    /// Writes to the socket at once, so it waits, for some seconds at most, if the network is
    /// stuck. Returns false, and keeps nothing, while there is no connection or if `data` is too
    /// large.
    bool publish(const std::string& subject, std::string_view data, const std::string& reply = {});
    /// Nothing if no answer comes in time, which is known at once if nobody is listening.
    std::optional<Message> request(const std::string& subject, std::string_view data,
                                   std::chrono::milliseconds most);
    /// Returns whether the broker has, within that time, taken all that was sent and subscribed to.
    bool flush(std::chrono::milliseconds most);

    /// These two throw a Failure. A handler has a thread of its own, and what it throws is dropped.
    Subscription subscribe(const std::string& subject, PendingLimits limits = {});
    Subscription subscribe(const std::string& subject, std::function<void(Message)> handler,
                           PendingLimits limits = {});

    // None of these waits for the network.
    bool is_connected() const;
    /// The broker has turned this client away for good, as when its credentials have expired.
    bool is_closed() const;
    size_t max_payload() const;
    uint64_t reconnects() const;
    /// How often a subscription has begun to drop messages.
    uint64_t overflows() const;

    /// The options' own functions. Notes are given one at a time.
    void note(const std::string& text) const;
    bool should_stop() const;

    /// For JetStream.
    __natsConnection* connection() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace greenroom::remote
