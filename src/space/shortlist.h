// The part of a tree that lines from one eye keep within, which spares each of them the descent.
#pragma once

#include "space/box_tree.h"

namespace gr::space {

class Shortlist {
public:
    /// `tree` is kept.
    Shortlist(const BoxTree& tree, Vec eye) : tree_(tree), eye_(eye) {}

    /// Of the boxes that overlap `field`, which holds the eye, it needs only those `wanted(id)`.
    template <typename Wanted>
    void draw_up(const Bounds& field, Wanted wanted) {
        uint32_t count = 0;
        is_complete_ = !tree_.search(Overlapping(field), [&](const Pack& pack, uint32_t at) {
            put(count, pack.box_at(at));
            ids_[count] = pack.id_at(at);
            count += wanted(pack.id_at(at));
            return count == kMost;
        });
        for (count_ = count; count % lanes::kCount != 0; ++count) put(count, {});
        centre_on_eye();
    }

    /// Whether `accept(id)` for any box that the line to `point` may meet. It may offer boxes that
    /// were not wanted.
    template <typename Accept>
    bool any(Vec point, bool is_in_field, Accept accept) const {
        if (!is_in_field || !is_complete_) return tree_.any(Along(eye_, point), accept);
        const auto run_x = static_cast<float>(point.x - eye_.x);
        const auto run_y = static_cast<float>(point.y - eye_.y);
        const auto lowest = static_cast<float>(std::min(point.z, eye_.z));
        uint64_t passed = 0;
        for (uint32_t first = 0; first < count_; first += lanes::kCount) {
            const auto some = [first](const Row& row) { return lanes::load(&row[first]); };
            const lanes::Truths may_meet =
                (lanes::abs(some(y_) * run_x - some(x_) * run_y) <=
                 some(half_x_) * std::fabs(run_y) + some(half_y_) * std::fabs(run_x)) &
                (some(gap_squared_) <= run_x * run_x + run_y * run_y) & (some(top_) >= lowest);
            passed |= uint64_t{lanes::bits_of(may_meet)} << first;
        }
        for (passed &= (uint64_t{1} << count_) - 1; passed != 0; passed &= passed - 1) {
            if (accept(ids_[std::countr_zero(passed)])) return true;
        }
        return false;
    }

private:
    /// There is a bit for each. Past this, the tree itself is as quick.
    static constexpr uint32_t kMost = 64;
    using Row = std::array<float, kMost>;

    static void store(float* first, lanes::Floats values) {
        std::memcpy(first, &values, sizeof values);
    }
    void put(uint32_t place, const Extent<float>& box) {
        x_[place] = box.x;
        y_[place] = box.y;
        half_x_[place] = box.half_x;
        half_y_[place] = box.half_y;
        top_[place] = box.z + box.half_z;
    }

    void centre_on_eye() {
        // Each box has slack for its own share of the rounding already.
        const auto slack = static_cast<float>(slack_for(std::fabs(eye_.x) + std::fabs(eye_.y)));
        for (uint32_t first = 0; first < count_; first += lanes::kCount) {
            const auto shift = [first](Row& row, float by) {
                const lanes::Floats values = lanes::load(&row[first]) + by;
                store(&row[first], values);
                return values;
            };
            const auto gap = [&](Row& centres, Row& halves, double eye) {
                const lanes::Floats away = lanes::abs(shift(centres, -static_cast<float>(eye)));
                return lanes::max(away - shift(halves, slack), lanes::all(0));
            };
            const lanes::Floats x = gap(x_, half_x_, eye_.x);
            const lanes::Floats y = gap(y_, half_y_, eye_.y);
            store(&gap_squared_[first], x * x + y * y);
        }
    }

    const BoxTree& tree_;
    Vec eye_;
    bool is_complete_ = false;
    uint32_t count_ = 0;
    // Only as many are set as fill the lanes. On the map, they are measured from the eye.
    Row x_, y_;
    Row half_x_, half_y_;
    Row gap_squared_;
    Row top_;
    std::array<Id, kMost> ids_;
};

}  // namespace gr::space
