// The practice pitch: a stand-in for rcssserver that takes and gives the same datagrams.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "soccer/game/parameters.h"
#include "soccer/game/truth.h"
#include "soccer/pitch/ground.h"
#include "soccer/pitch/letter.h"

namespace greenroom::soccer {

/// It has no socket and no clock, and runs as the server does in auto mode. It is plain data, so a
/// copy is a snapshot, and the same seed and datagrams give the same match on any machine.
class Pitch {
public:
    Pitch(const Rules& rules, uint64_t seed);

    /// `client` is any number that stands for one socket. Its first datagram should be an `init`.
    void receive(size_t client, std::string_view datagram);
    void step();
    /// What there is to deliver since the last call, in order.
    std::vector<Letter> take_mail();

    const Truth& truth() const { return truth_; }

private:
    simulator::Ground ground_;
    Truth truth_;
};

}  // namespace greenroom::soccer
