// The spatial index of sight: boxes in packs, each of which is tested all at once. The boxes are
// floats and a little too large, so a search finds too much, and an exact test has the last word.
#pragma once

#include <array>
#include <bit>

#include "base/array.h"
#include "base/ids.h"
#include "space/geometry.h"
#include "space/lanes.h"

namespace gr::space {

struct Bounds {
    Vec low;
    Vec high;

    void include(Vec point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    void include(const Bounds& other) {
        include(other.low);
        include(other.high);
    }
    bool contains(Vec point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y &&
               point.z >= low.z && point.z <= high.z;
    }
};

/// A box by its centre and half of each side. It may be one, or one to each lane.
template <typename Number>
struct Extent {
    Number x, y, z;
    Number half_x, half_y, half_z;
    /// Of the loudest thing in it.
    Number loudness;
};
using Extents = Extent<lanes::Floats>;

/// How much to allow for rounding, in a few sums and products of floats that are up to this large.
inline double slack_for(double magnitude) { return 1e-4 + 2e-6 * magnitude; }
/// Anything larger than a world is as good as infinite, and this leaves room to multiply it.
inline float to_float(double value) { return static_cast<float>(std::clamp(value, -1e18, 1e18)); }
/// For a factor. The product of two of these is no less than the true one, within a world's width.
inline float rounded_up(double factor) {
    if (!(factor > 0)) return 0;
    return factor > 1e9 ? 1e18F : static_cast<float>(factor * 1.00001 + 1e-9);
}

/// Contains the bounds, with slack.
Extent<float> extent_of(const Bounds& bounds, double loudness = 0);

/// A test for the boxes that overlap some bounds.
class Overlapping {
public:
    explicit Overlapping(const Bounds& bounds) : own_(extent_of(bounds)) {}

    lanes::Truths operator()(const Extents& box) const {
        return (lanes::abs(box.x - own_.x) <= box.half_x + own_.half_x) &
               (lanes::abs(box.y - own_.y) <= box.half_y + own_.half_y) &
               (lanes::abs(box.z - own_.z) <= box.half_z + own_.half_z);
    }

private:
    Extent<float> own_;
};

/// A test for the boxes that a line may meet.
class Along {
public:
    Along(Vec from, Vec to) {
        const Vec middle = (from + to) * 0.5;
        const Vec half = (to - from) * 0.5;
        x_ = to_float(middle.x);
        y_ = to_float(middle.y);
        z_ = to_float(middle.z);
        run_x_ = to_float(half.x);
        run_y_ = to_float(half.y);
        const float rise = std::fabs(to_float(half.z));
        const float run = std::fabs(run_x_) + std::fabs(run_y_);
        const auto slack = static_cast<float>(
            slack_for(std::fabs(x_) + std::fabs(y_) + std::fabs(z_) + run + rise));
        half_x_ = std::fabs(run_x_) + slack;
        half_y_ = std::fabs(run_y_) + slack;
        half_z_ = rise + slack;
        width_ = run * slack;
    }

    lanes::Truths operator()(const Extents& box) const {
        const lanes::Floats x = box.x - x_;
        const lanes::Floats y = box.y - y_;
        const lanes::Floats aside = lanes::abs(y * run_x_ - x * run_y_);
        return (lanes::abs(x) <= box.half_x + half_x_) & (lanes::abs(y) <= box.half_y + half_y_) &
               (lanes::abs(box.z - z_) <= box.half_z + half_z_) &
               (aside <= box.half_x * half_y_ + box.half_y * half_x_ + width_);
    }

private:
    float x_, y_, z_;
    float run_x_, run_y_;
    float half_x_, half_y_, half_z_;
    float width_;
};

/// A few boxes, laid out field by field.
class Pack {
public:
    static constexpr uint32_t kSize = 8;

    bool is_full() const { return count_ == kSize; }
    void add(const Extent<float>& box, Id id) {
        boxes_.x[count_] = box.x;
        boxes_.y[count_] = box.y;
        boxes_.z[count_] = box.z;
        boxes_.half_x[count_] = box.half_x;
        boxes_.half_y[count_] = box.half_y;
        boxes_.half_z[count_] = box.half_z;
        boxes_.loudness[count_] = box.loudness;
        ids_[count_++] = id;
    }
    Id id_at(uint32_t place) const { return ids_[place]; }
    Extent<float> box_at(uint32_t place) const {
        return read([place](const Row& row) { return row[place]; });
    }
    Extent<float> whole() const;

    /// Whether `accept(place)` for any box that passes the test.
    template <typename Test, typename Accept>
    bool any(const Test& test, Accept accept) const {
        uint32_t passed = 0;
        for (uint32_t first = 0; first < kSize; first += lanes::kCount) {
            const Extents some = read([first](const Row& row) { return lanes::load(&row[first]); });
            passed |= lanes::bits_of(test(some)) << first;
        }
        for (passed &= (1U << count_) - 1; passed != 0; passed &= passed - 1) {
            if (accept(static_cast<uint32_t>(std::countr_zero(passed)))) return true;
        }
        return false;
    }

private:
    using Row = float[kSize];

    template <typename From>
    auto read(From from) const -> Extent<decltype(from(Row{}))> {
        return {from(boxes_.x),      from(boxes_.y),      from(boxes_.z),       from(boxes_.half_x),
                from(boxes_.half_y), from(boxes_.half_z), from(boxes_.loudness)};
    }

    Extent<Row> boxes_{};
    Id ids_[kSize]{};
    uint32_t count_ = 0;
};

/// Packs boxes that lie close together, then packs those packs, and so on. Building takes linear
/// time, and nothing depends on how large the world is or how evenly it is filled.
class BoxTree {
public:
    explicit BoxTree(Heap& heap) : boxes_(heap), order_(heap), spare_(heap), packs_(heap) {}

    /// `box_of(id)` gives each Extent<float>.
    template <typename BoxOf>
    void build(uint32_t count, BoxOf box_of) {
        boxes_.clear();
        Extent<float>* boxes = boxes_.extend(count);
        for (Id id = 0; id < count; ++id) boxes[id] = box_of(id);
        sort();
        pack();
    }

    /// Whether `accept(id)` for any box that passes the test. They come in no useful order.
    template <typename Test, typename Accept>
    bool any(const Test& test, Accept accept) const {
        return search(test, [&](const Pack& pack, uint32_t at) { return accept(pack.id_at(at)); });
    }

    /// Gives `visit` each id, with those that lie close together coming close together.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (const uint64_t key : order_) visit(static_cast<Id>(key));
    }

private:
    friend class Shortlist;
    /// Enough for as many boxes as there are ids.
    static constexpr uint32_t kMostLevels = 11;

    void sort();
    void pack();

    template <typename Test, typename Accept>
    bool search(const Test& test, Accept accept) const {
        std::array<Id, size_t{kMostLevels} * Pack::kSize> waiting;
        uint32_t count = 0;
        if (!packs_.empty()) waiting[count++] = packs_.size() - 1;
        while (count > 0) {
            const Id next = waiting[--count];
            const Pack& pack = packs_[next];
            const bool is_found = pack.any(test, [&](uint32_t place) {
                if (next < leaves_) return accept(pack, place);
                waiting[count++] = pack.id_at(place);
                return false;
            });
            if (is_found) return true;
        }
        return false;
    }

    Array<Extent<float>> boxes_;
    /// A place along a curve through the map, and below that an id.
    Array<uint64_t> order_;
    Array<uint64_t> spare_;
    /// Level by level, from the leaves to the root.
    Array<Pack> packs_;
    uint32_t leaves_ = 0;
};

}  // namespace gr::space
