// The recording of a running game, as it comes from Greenroom::debug.
#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "recording/connection.h"
#include "recording/recording.h"

namespace greenroom::tools {

/// Where the game has skipped ahead, the state that it goes on from is listed as a START.
class LiveRecording final : public Recording {
public:
    /// `address` is `HOST:PORT/TOKEN`. Waits for a program and a state, or throws a Refusal.
    explicit LiveRecording(const std::string& address);

    std::string record(size_t index) const override;

    /// Takes in some of what has come, without waiting, and returns whether there was any. If the
    /// game is lost or sends nonsense, that is the recording's `fault`.
    bool take_in();
    /// Of the records from that one on.
    size_t bytes_from(size_t index) const;
    /// Lets go of those before it, but for the program that it goes by.
    void forget_before(size_t index);

private:
    struct Kept {
        std::string bytes;
        size_t offset = 0;
    };

    bool receive(std::chrono::milliseconds patience);
    /// Each returns how much of it has been used, which is nothing if more must come first.
    size_t read_line(std::string_view unread);
    size_t read_record(std::string_view unread);
    [[noreturn]] void refuse_as_a_stranger() const;

    Connection connection_;
    std::string unread_;
    bool is_welcome_ = false;
    std::deque<Kept> kept_;
    std::string forgotten_program_;
    size_t bytes_received_ = 0;
};

}  // namespace greenroom::tools
