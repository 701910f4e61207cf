#include "playing/ear.h"

#include <utility>

namespace greenroom::tools {
namespace {

// More than a beat, and the time between two calls of catch_up().
constexpr gr_time kTimeToHear = 150 * GR_MILLISECOND;

}  // namespace

bool Ear::listen_for(stage::Index me, Sound sound) {
    const stage::Index from = stage_.layout().find(sound.from);
    if (from == stage::kNobody) return false;
    if (!stage_.has_senses(me) || from == me) return stage_.can_hear(me, from);
    sound.made = stage_.world().now();
    sounds_.push_back(std::move(sound));
    return false;
}

std::vector<Sound> Ear::catch_up(stage::Index me) {
    std::vector<Sound> heard;
    for (Sound& sound : std::exchange(sounds_, {})) {
        const stage::Index from = stage_.layout().find(sound.from);
        if (from != stage::kNobody && stage_.can_hear(me, from)) {
            heard.push_back(std::move(sound));
        } else if (stage_.world().now() - sound.made < kTimeToHear) {
            sounds_.push_back(std::move(sound));
        }
    }
    return heard;
}

}  // namespace greenroom::tools
