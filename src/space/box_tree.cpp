#include "space/box_tree.h"

namespace gr::space {
namespace {

constexpr uint32_t kCurveBits = 16;

// Two levels of a Hilbert curve. An index is the way that the curve is turned, then two bits of x
// and two of y. An entry is how it is turned inside that square, then the square's place on it.
constexpr auto kCurve = [] {
    std::array<uint8_t, 64> table{};
    for (uint32_t index = 0; index < table.size(); ++index) {
        uint32_t is_swapped = index >> 4 & 1;
        uint32_t is_flipped = index >> 5;
        uint32_t place = 0;
        for (const uint32_t level : {1U, 0U}) {
            uint32_t x = (index >> (2 + level) & 1) ^ is_flipped;
            uint32_t y = (index >> level & 1) ^ is_flipped;
            if (is_swapped) std::swap(x, y);
            place = place << 2 | ((3 * x) ^ y);
            is_swapped ^= 1 - y;
            is_flipped ^= x & (1 - y);
        }
        table[index] = static_cast<uint8_t>(is_flipped << 5 | is_swapped << 4 | place);
    }
    return table;
}();

// The curve never jumps, so any run of boxes along it makes a compact pack.
uint32_t place_on_curve(uint32_t x, uint32_t y) {
    uint32_t place = 0;
    uint32_t entry = 0;
    for (int shift = kCurveBits - 2; shift >= 0; shift -= 2) {
        entry = kCurve[(entry & 0x30) | (x >> shift & 3) << 2 | (y >> shift & 3)];
        place = place << 4 | (entry & 0xf);
    }
    return place;
}

}  // namespace

Extent<float> extent_of(const Bounds& bounds, double loudness) {
    const Vec centre = (bounds.low + bounds.high) * 0.5;
    const Vec half = (bounds.high - bounds.low) * 0.5;
    const double slack = slack_for(std::fabs(centre.x) + std::fabs(centre.y) + std::fabs(centre.z) +
                                   half.x + half.y + half.z);
    return {to_float(centre.x),       to_float(centre.y),       to_float(centre.z),
            to_float(half.x + slack), to_float(half.y + slack), to_float(half.z + slack),
            rounded_up(loudness)};
}

Extent<float> Pack::whole() const {
    const Vec first{boxes_.x[0], boxes_.y[0], boxes_.z[0]};
    Bounds bounds{first, first};
    float loudest = 0;
    for (uint32_t place = 0; place < count_; ++place) {
        const Extent<float> box = box_at(place);
        const Vec centre{box.x, box.y, box.z};
        const Vec half{box.half_x, box.half_y, box.half_z};
        bounds.include({centre - half, centre + half});
        loudest = std::max(loudest, box.loudness);
    }
    return extent_of(bounds, loudest);
}

void BoxTree::sort() {
    order_.clear();
    if (boxes_.empty()) return;
    const Vec first{boxes_[0].x, boxes_[0].y};
    Bounds map{first, first};
    for (const Extent<float>& box : boxes_) map.include(Vec{box.x, box.y});
    const double width = std::max({map.high.x - map.low.x, map.high.y - map.low.y, 1.0});
    const double scale = ((1 << kCurveBits) - 1) / width;
    uint64_t* keys = order_.extend(boxes_.size());
    for (Id id = 0; id < boxes_.size(); ++id) {
        const auto x = static_cast<uint32_t>((boxes_[id].x - map.low.x) * scale);
        const auto y = static_cast<uint32_t>((boxes_[id].y - map.low.y) * scale);
        keys[id] = uint64_t{place_on_curve(x, y)} << 32 | id;
    }
    if (order_.size() <= Pack::kSize) return;

    spare_.clear();
    spare_.extend(order_.size());
    for (uint32_t shift = 32; shift < 64; shift += 8) {
        std::array<uint32_t, 256> starts{};
        for (const uint64_t key : order_) ++starts[key >> shift & 0xff];
        uint32_t total = 0;
        for (uint32_t& start : starts) total += std::exchange(start, total);
        for (const uint64_t key : order_) spare_[starts[key >> shift & 0xff]++] = key;
        order_.swap(spare_);
    }
}

void BoxTree::pack() {
    packs_.clear();
    const auto add_level = [&](uint32_t count, auto add_to) {
        for (uint32_t i = 0; i < count; ++i) {
            if (i % Pack::kSize == 0) packs_.push({});
            add_to(packs_.back(), i);
        }
    };
    add_level(order_.size(), [&](Pack& leaf, uint32_t i) {
        const auto id = static_cast<Id>(order_[i]);
        leaf.add(boxes_[id], id);
    });
    leaves_ = packs_.size();
    for (uint32_t first = 0; packs_.size() - first > 1;) {
        const uint32_t end = packs_.size();
        add_level(end - first, [&](Pack& parent, uint32_t i) {
            parent.add(packs_[first + i].whole(), first + i);
        });
        first = end;
    }
}

}  // namespace gr::space
