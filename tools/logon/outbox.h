// What is waiting to go to one client, in a queue for each modality.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <utility>

#include "logon/messages.h"
#include "remote/broker.h"

namespace greenroom::logon {

/// Lower goes first, in either direction.
int urgency_of(std::string_view modality);

class Outbox {
public:
    /// Keeps `broker`. A modality's subject is one token below `subject`.
    Outbox(remote::Broker& broker, std::string subject, const std::string& token);

    void post(const std::string& modality, const Json& record);
    /// `modality` is that of whatever was at fault, and may be empty.
    void post_error(const Mistake& mistake, std::string_view modality = "");
    /// While there is no connection, it all waits.
    void send();

    bool is_connected() const { return broker_.is_connected(); }
    /// The most bytes that one record may have.
    size_t room() const;

private:
    struct Queue {
        std::deque<std::string> records;
        size_t bytes = 0;
        uint64_t lost = 0;
    };

    bool send(const std::string& modality, Queue& queue);

    remote::Broker& broker_;
    std::string subject_;
    std::string opening_;  ///< Of every batch.
    std::map<std::pair<int, std::string>, Queue> queues_;
};

}  // namespace greenroom::logon
