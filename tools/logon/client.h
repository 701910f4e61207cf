// One program that is logged on, as one part of one character.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "logon/link.h"
#include "logon/outbox.h"
#include "logon/part.h"
#include "remote/broker.h"

namespace greenroom::logon {

using Clock = std::chrono::steady_clock;

/// Of each queue, between two slices of the play. The rest wait, so a flood cannot stop the world.
inline constexpr size_t kMostAtATime = 256;
inline constexpr remote::PendingLimits kQueueLimits{.messages = 4096, .bytes = 4 << 20};

/// That under which all of a character's subjects lie.
std::string subject_of(const remote::Broker& broker, std::string_view character);

struct Logon {
    std::string character;
    std::string part;  ///< "mind" or "body".
    std::string name;  ///< For people.
    std::string token;
    std::chrono::duration<double> timeout{};
};

class Client {
public:
    /// Keeps `broker` and `stage`, and takes that part of the character, who must be free.
    Client(remote::Broker& broker, stage::Stage& stage, Logon logon);

    const Logon& logon() const { return logon_; }
    Part& part() const { return *part_; }
    /// Nobody, if the character has left.
    Index character() const { return link_.me(); }
    /// The modality is as it is in a subject.
    bool listens_to(std::string_view modality) const;
    stage::Words modalities() const;

    /// All that a client must know to begin.
    Json welcome();
    /// Also sends all that is waiting, which the answer then takes as told.
    Json affairs();

    /// Takes in what has come. Returns how many messages were dropped.
    uint64_t read();
    void write();
    void note_sign_of_life() { last_heard_ = Clock::now(); }
    bool has_fallen_silent() const { return Clock::now() - last_heard_ > logon_.timeout; }
    /// Tells it that it is no longer logged on. The stage is left as it is.
    void dismiss(const std::string& reason);

private:
    struct Inbox {
        remote::Subscription subscription;
        std::deque<remote::Message> collected;
        uint64_t overflowed = 0;

        void collect();
    };

    void listen();
    void follow_edits();
    Json repertoire() const;
    size_t read(const std::string& modality, std::string_view bytes);
    void drop(const Mistake& mistake, std::string_view modality);

    remote::Broker& broker_;
    Logon logon_;
    std::string subject_;
    Outbox outbox_;
    Link link_;
    std::unique_ptr<Part> part_;
    std::map<std::pair<int, std::string>, Inbox> inboxes_;  ///< The most urgent first.
    const gr_program* program_;  ///< Only to compare: the stage may have let go of it.
    Clock::time_point last_heard_ = Clock::now();
    uint64_t dropped_ = 0;
};

}  // namespace greenroom::logon
