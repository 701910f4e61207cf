#include "studio/shows/match_reel.h"

#include <utility>

namespace greenroom::studio {
namespace {

// Roughly, for two teams of fifty behaviours.
constexpr size_t kBytesOfAMatch = size_t{256} << 10;

}  // namespace

MatchReel::MatchReel(const tools::Teams& teams, uint64_t seed, MatchAudience& audience)
    : audience_(audience),
      match_(teams.home, teams.visitors, {.seed = seed, .trace = true}, audience),
      program_(teams.home) {}

void MatchReel::reload(soccer::SharedProgram program) {
    do_and_keep([this, program = std::move(program)] {
        match_.home().reload(program);
        program_ = program;
    });
}

void MatchReel::play(gr_time elapsed) {
    const gr_time until = now_ + elapsed;
    while (!match_.is_over() && now_ / soccer::kCycle < until / soccer::kCycle) {
        now_ += soccer::kCycle - now_ % soccer::kCycle;
        const bool is_reloading = gr_program_of(cast()) != program_.get();
        match_.play_cycle();
        if (is_reloading) audience_.on_reload();
    }
    if (!match_.is_over()) now_ = until;
}

Reel::Save MatchReel::save() {
    const auto restore = [this, snapshot = match_.snapshot(), program = program_, time = now_] {
        match_.restore(*snapshot);
        program_ = program;
        now_ = time;
    };
    return {restore, kBytesOfAMatch};
}

}  // namespace greenroom::studio
