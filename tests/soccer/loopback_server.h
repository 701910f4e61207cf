// The practice pitch behind UDP sockets on loopback, laid out as rcssserver's are.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

#include "soccer/game/parameters.h"
#include "soccer/game/truth.h"

namespace greenroom::soccer {

class LoopbackServer {
public:
    /// It steps only once it has `players`, and falls silent after `steps`.
    LoopbackServer(const Rules& rules, size_t players, int steps);
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;
    ~LoopbackServer() { stop(); }

    uint16_t port() const { return port_; }
    /// Gives how things stood at the last step of play.
    const Truth& stop();

private:
    uint16_t port_ = 0;
    std::atomic<bool> is_stopping_ = false;
    Truth truth_;
    std::thread thread_;
};

}  // namespace greenroom::soccer
