#include "soccer/pitch/pitch.h"

#include <utility>

#include "soccer/pitch/cycle.h"

namespace greenroom::soccer {

Pitch::Pitch(const Rules& rules, uint64_t seed)
    : ground_(simulator::lay_out(rules, seed)), truth_(simulator::truth_of(ground_)) {}

void Pitch::receive(size_t client, std::string_view datagram) {
    simulator::receive(ground_, client, datagram);
    truth_ = simulator::truth_of(ground_);
}

void Pitch::step() {
    simulator::step(ground_);
    truth_ = simulator::truth_of(ground_);
}

std::vector<Letter> Pitch::take_mail() { return std::exchange(ground_.mail, {}); }

}  // namespace greenroom::soccer
