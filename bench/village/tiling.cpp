#include "village/tiling.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "stage/renumbering.h"

namespace bench::village {
namespace {

using namespace greenroom::stage;

// Letters, and in front, so that a name stays as many words as it was and starts like no other.
std::string tag_of(int copy) {
    constexpr std::string_view kConsonants = "bdgklmnprstvz";
    constexpr std::string_view kVowels = "aeiou";
    std::string tag;
    for (auto rest = static_cast<size_t>(copy); rest > 0;
         rest /= kConsonants.size() * kVowels.size()) {
        tag += kConsonants[rest % kConsonants.size()];
        tag += kVowels[rest / kConsonants.size() % kVowels.size()];
    }
    return tag;
}

Renumbering numbers_from(const Layout& tile, size_t first) {
    Renumbering numbers{.new_count = first};
    for (const Member& member : tile.members)
        numbers.new_indices.push_back(
            member.is_bodiless() ? kNobody : static_cast<Index>(numbers.new_count++));
    return numbers;
}

void carry(Value& value, const Renumbering& numbers, Vec offset) {
    if (value.type == GR_ENTITY) value = Value::of_member(numbers.new_indices[value.who]);
    if (value.type == GR_VECTOR) value.vector = value.vector + offset;
    for (Value& item : value.items) carry(item, numbers, offset);
}

void add_copy(const Layout& tile, const std::string& tag, Vec offset, Layout& whole) {
    const Renumbering numbers = numbers_from(tile, whole.members.size());
    for (Member member : tile.members) {
        if (member.is_bodiless()) continue;
        member.name = tag + member.name;
        member.pose.position = member.pose.position + offset;
        for (Argument& argument : member.arguments) carry(argument.value, numbers, offset);
        for (Argument& field : member.percept_fields) carry(field.value, numbers, offset);
        whole.members.push_back(std::move(member));
    }
    for (Cue cue : tile.cues) {
        numbers.apply(cue.who);
        numbers.apply(cue.speaker);
        carry(cue.value, numbers, offset);
        for (Value& argument : cue.term.arguments) carry(argument, numbers, offset);
        if (cue.who != kNobody) whole.cues.push_back(std::move(cue));
    }
}

}  // namespace

Layout tiled(const Layout& tile, int count) {
    if (!tile.terrain.is_level()) throw std::runtime_error("only level ground can be tiled");
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const auto corner = [&](int column, int row) {
        return Vec{column * tile.terrain.size.x, row * tile.terrain.size.y};
    };
    Layout whole{.planning_cell = tile.planning_cell,
                 .physics = tile.physics,
                 .assumptions = tile.assumptions};
    whole.terrain.size = corner(columns, (count + columns - 1) / columns);
    std::vector<Obstacle> obstacles;
    for (int copy = 0; copy < count; ++copy) {
        const Vec offset = corner(copy % columns, copy / columns);
        add_copy(tile, tag_of(copy), offset, whole);
        for (Obstacle obstacle : tile.scenery.obstacles()) {
            for (Vec& point : obstacle.corners) point = point + offset;
            obstacles.push_back(std::move(obstacle));
        }
    }
    whole.scenery = Scenery(whole.terrain.size, std::move(obstacles));
    std::ranges::stable_sort(whole.cues, {}, &Cue::at);
    return whole;
}

}  // namespace bench::village
