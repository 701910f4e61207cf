#include "soccer/game/field.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace greenroom::soccer {
namespace {

std::vector<Landmark> list_landmarks() {
    using Half = std::pair<char, double>;
    constexpr double kOuterX = kHalfLength + kMargin;
    constexpr double kOuterY = kHalfWidth + kMargin;
    std::vector<Landmark> all{{"f c", {}}};
    for (const auto& [v, y] : {Half{'t', -1}, Half{'b', 1}}) {
        all.push_back({fmt::format("f c {}", v), {0, y * kHalfWidth}});
        all.push_back({fmt::format("f {} 0", v), {0, y * kOuterY}});
    }
    for (const auto& [h, x] : {Half{'l', -1}, Half{'r', 1}}) {
        all.push_back({fmt::format("g {}", h), {x * kHalfLength, 0}});
        all.push_back({fmt::format("f p {} c", h), {x * kPenaltyLine, 0}});
        all.push_back({fmt::format("f {} 0", h), {x * kOuterX, 0}});
        for (const auto& [v, y] : {Half{'t', -1}, Half{'b', 1}}) {
            all.push_back({fmt::format("f {} {}", h, v), {x * kHalfLength, y * kHalfWidth}});
            all.push_back({fmt::format("f g {} {}", h, v), {x * kHalfLength, y * kHalfGoal}});
            all.push_back(
                {fmt::format("f p {} {}", h, v), {x * kPenaltyLine, y * kHalfPenaltyArea}});
            for (int n = 10; n <= 50; n += 10)
                all.push_back({fmt::format("f {} {} {}", v, h, n), {x * n, y * kOuterY}});
            for (int n = 10; n <= 30; n += 10)
                all.push_back({fmt::format("f {} {} {}", h, v, n), {x * kOuterX, y * n}});
        }
    }
    std::ranges::sort(all, {}, &Landmark::name);
    return all;
}

}  // namespace

std::span<const Landmark> landmarks() {
    static const std::vector<Landmark> kAll = list_landmarks();
    return kAll;
}

const Landmark* landmark_named(std::string_view name) {
    const std::span<const Landmark> all = landmarks();
    const auto found = std::ranges::lower_bound(
        all, name, {}, [](const Landmark& each) { return std::string_view(each.name); });
    return found != all.end() && found->name == name ? &*found : nullptr;
}

}  // namespace greenroom::soccer
