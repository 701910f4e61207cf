#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "soccer/pitch/senses.h"

namespace greenroom::soccer::simulator {
namespace {

// Of one team's speakers he makes out one: the one he attends to, or else any.
void listen(Ground& ground, const Footballer& listener, Side side) {
    std::vector<size_t> speakers;
    for (const Footballer& each : ground.team(side)) {
        if (!each.said.empty() && each.earshot[listener.index]) speakers.push_back(each.index);
    }
    if (speakers.empty()) return;
    auto chosen =
        std::ranges::find_if(speakers, [&](size_t i) { return listener.listens_to == i; });
    if (chosen == speakers.end())
        chosen = speakers.begin() + ground.random.below(static_cast<uint32_t>(speakers.size()));

    const Ear ear = listener.ears[index_of(side)];
    for (const size_t index : speakers) {
        const bool is_clear = ear.complete && index == *chosen;
        if (!is_clear && !ear.partial) continue;
        const Footballer& speaker = ground.players[index];
        const std::string who =
            side == listener.side() ? fmt::format("our {}", speaker.number()) : "opp";
        const double angle = wrap(direction(speaker.position - listener.position) - listener.body);
        ground.tell(listener, is_clear ? fmt::format("(hear {} {} {} \"{}\")", ground.cycle,
                                                     static_cast<int>(angle), who, speaker.said)
                                       : fmt::format("(hear {} {})", ground.cycle, who));
    }
}

}  // namespace

void say(const Ground& ground, Footballer& speaker, std::string_view speech) {
    if (static_cast<double>(speech.size()) > ground.rules.say_msg_size) return;
    ++speaker.counts.say;
    speaker.said = speech;
    for (const Footballer& each : ground.players) {
        speaker.earshot[each.index] =
            each.index != speaker.index &&
            distance(each.position, speaker.position) <= ground.rules.audio_cut_dist;
    }
}

void carry_speech(Ground& ground) {
    for (const Footballer& listener : ground.players) {
        if (!listener.is_present()) continue;
        if (!listener.said.empty())
            ground.tell(listener,
                        fmt::format("(hear {} self \"{}\")", ground.cycle, listener.said));
        listen(ground, listener, listener.side());
        listen(ground, listener, other(listener.side()));
    }
    for (Footballer& player : ground.players) player.said.clear();
}

}  // namespace greenroom::soccer::simulator
