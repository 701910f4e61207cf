#include "playing/impressions.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "narrator.h"

namespace greenroom::tools {
namespace {

// Turning about would otherwise make news of everything, time and again.
constexpr gr_time kOutOfMind = 10 * GR_SECOND;

stage::Vec position_of(const gr_memory& memory) {
    return {memory.appearance.position.x, memory.appearance.position.y};
}

}  // namespace

std::vector<Impressions::Memory> Impressions::recall(stage::Index me) const {
    const stage::Company& company = stage_.company();
    std::vector<Memory> all;
    for (size_t i = 0; const gr_memory* each = gr_memory_at(company.cast(), company.entity(me), i);
         ++i) {
        const stage::Index what = company.index_of(each->appearance.entity);
        if (what != stage::kNobody && what != me) all.push_back({what, *each});
    }
    std::ranges::sort(all, {}, &Memory::what);
    return all;
}

std::vector<std::string> Impressions::news_for(stage::Index me) {
    const gr_time now = stage_.world().now();
    std::vector<std::string> news;
    for (const Memory& memory : recall(me)) {
        const std::string& name = stage_.layout().members[memory.what].name;
        Impression& impression = things_[name];
        const bool has_vanished = memory.details.has_vanished;
        if (!std::exchange(impression.has_vanished, has_vanished) && has_vanished) {
            news.push_back(name + " is no longer there");
            impression.last_in_view = stage::kNever;
        }
        if (!stage_.can_see(me, memory.what)) continue;
        const gr_time before = std::exchange(impression.last_in_view, now);
        if (before == stage::kNever || now - before >= kOutOfMind) {
            news.push_back("you notice " + name);
        }
    }
    return news;
}

std::vector<std::string> Impressions::memories_of(stage::Index me) const {
    const stage::Vec here = stage_.world()[me].pose.position;
    std::vector<std::string> lines;
    for (const Memory& memory : recall(me)) {
        const gr_memory& details = memory.details;
        const stage::Vec there = position_of(details);
        std::string line = "    " + stage_.layout().members[memory.what].name;
        if (details.is_placed) {
            line += fmt::format(", {:.1f} m away at ({:.1f}, {:.1f})", distance(here, there),
                                there.x, there.y);
        } else if (details.has_vanished) {
            line += fmt::format(", gone from ({:.1f}, {:.1f})", there.x, there.y);
        } else {
            line += fmt::format(", heard in the direction {}", std::lround(details.direction));
        }
        if (details.age > 0)
            line += fmt::format(", last sensed {:.1f}s ago", in_seconds(details.age));
        lines.push_back(std::move(line));
    }
    return lines;
}

std::vector<Sighting> Impressions::sightings_of(stage::Index me) const {
    if (!stage_.has_senses(me)) {
        std::vector<Sighting> all = everything_on(stage_);
        std::erase_if(all, [&](const Sighting& each) {
            return stage_.layout().members[each.who].has_body && !stage_.can_see(me, each.who);
        });
        return all;
    }
    const stage::Pose& pose = stage_.world()[me].pose;
    std::vector<Sighting> all{{me, pose.position, pose.heading}};
    for (const Memory& memory : recall(me)) {
        if (!memory.details.is_placed) continue;
        all.push_back(
            {memory.what, position_of(memory.details), memory.details.appearance.heading});
    }
    return all;
}

}  // namespace greenroom::tools
