#include "studio/shows/production_show.h"

#include <algorithm>
#include <filesystem>

namespace greenroom::studio {
namespace {

std::string title_of(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::canonical(path, ignored).stem().string();
}

}  // namespace

ProductionShow::ProductionShow(tools::Production production, std::vector<tools::Problem> problems,
                               House house)
    : house_(house),
      title_(title_of(production.path())),
      problems_(std::move(problems)),
      watcher_(std::move(production)) {}

void ProductionShow::advance(gr_time until) {
    const gr_time began = now();
    if (began < latest()) play(std::min(until, latest()), {&house_.audience});
    if (now() < until) play(until, {&house_.audience, &house_.historian});
    if (now() / kMoment == began / kMoment) return;
    for (Spectator* each : spectators_) each->on_moment(house_.playbill);
}

void ProductionShow::seek(gr_time time) {
    reel().wind_towards(time);
    house_.playbill.watch(reel().cast());
    play(time, {});
    ++cuts_;
}

void ProductionShow::catch_up(Clock::time_point /*deadline*/) {
    tools::Production* edited = watcher_.poll();
    if (edited == nullptr) return;
    ++readings_;
    if (read_edition(*edited, problems_)) branch();
}

void ProductionShow::branch() {
    reel().cut();
    house_.historian.forget_after(now());
    if (plays_the_latest_edition()) return;
    reload();
    ++cuts_;
}

void ProductionShow::restart(std::optional<uint64_t> seed) {
    house_.historian.forget_after(-1);
    begin(seed);
    ++cuts_;
}

void ProductionShow::begin(std::optional<uint64_t> seed) {
    spectators_.clear();
    start_a_reel(seed);
    house_.playbill.watch(reel().cast());
    play(0, {&house_.historian});
    house_.historian.on_moment(house_.playbill);
}

void ProductionShow::count_a_change() {
    spectators_ = {&house_.historian};
    ++changes_;
}

void ProductionShow::warn(tools::Problem warning) {
    if (std::ranges::count(problems_, warning.rendered, &tools::Problem::rendered) == 0)
        problems_.push_back(std::move(warning));
}

void ProductionShow::tell(const gr_output& output) const {
    for (Spectator* each : spectators_) each->on_output(house_.playbill, output);
}

void ProductionShow::tell(gr_time time, std::string_view who, std::string_view sentence) const {
    if (sentence.empty()) return;
    for (Spectator* each : spectators_) each->on_aside(time, who, sentence);
}

void ProductionShow::play(gr_time until, std::vector<Spectator*> spectators) {
    spectators_ = std::move(spectators);
    reel().advance(until);
    on_played();
}

}  // namespace greenroom::studio
