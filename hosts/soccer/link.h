// A team's eleven sockets to a real server, which sets the pace.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "soccer/team.h"

namespace greenroom::soccer {

struct LinkOptions {
    std::string host;
    uint16_t port = 6000;
    /// How long the server may say nothing, at the start or later.
    std::chrono::milliseconds patience{5000};
    /// Asked while it waits. May be empty.
    std::function<bool()> is_interrupted;
};

class Link {
public:
    /// Joins all eleven, and keeps `team`. Throws a Foul if there is no server, or it refuses one.
    Link(Team& team, LinkOptions options);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    /// Says goodbye, which frees their places.
    ~Link();

    /// Waits for the server's next step, and answers it. Returns false if it was interrupted, and
    /// throws a Foul if the server has gone silent.
    bool play_cycle();

private:
    class Sockets;
    std::unique_ptr<Sockets> sockets_;
};

}  // namespace greenroom::soccer
