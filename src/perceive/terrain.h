// What a character makes of the ground: where it would be seen, and where it would rather not go.
#pragma once

#include "perceive/outlook.h"
#include "space/router.h"

namespace gr {

/// The spots that are out of some watchers' sight, or well within it.
class Vantage final : public space::Wanted {
public:
    // Watchers shift and turn, so a spot at the very edge of their sight will not do.
    Vantage(const Outlook& outlook, std::span<const Value> watchers, bool is_hiding)
        : outlook_(outlook),
          watchers_(watchers),
          is_hiding_(is_hiding),
          reach_(outlook.usual_vision()),
          body_(*outlook.body()) {
        constexpr double kTurn = 30;
        constexpr double kShift = 0.5;
        if (is_hiding) {
            reach_.angle = std::min(reach_.angle + kTurn, 360.0);
            body_.size = body_.size + space::Vec{kShift, kShift};
        } else {
            if (reach_.angle < 360) reach_.angle = std::max(reach_.angle - kTurn, reach_.angle / 2);
            reach_.range *= 0.9;
            body_.size = {0, 0, body_.size.z * 0.75};
        }
    }

    bool includes(space::Vec spot) const override {
        space::Block there = body_;
        there.position = {spot.x, spot.y, outlook_.world.sightlines().ground_at(spot)};
        return is_hiding_ != std::ranges::any_of(watchers_, [&](Value watcher) {
                   return watcher != outlook_.self && outlook_.block_of(watcher) &&
                          outlook_.could_see(watcher, reach_, outlook_.self, there);
               });
    }

private:
    const Outlook& outlook_;
    std::span<const Value> watchers_;
    bool is_hiding_;
    space::Reach reach_;
    space::Block body_;
};

/// One for each thing that it is wary of or drawn to, and knows the place of.
inline void add_forces(const Outlook& outlook, Array<space::Force>& forces) {
    const Facts* facts = outlook.facts;
    if (!facts) return;
    for (const Innate word : {Innate::WaryOf, Innate::DrawnTo}) {
        for (Id row = facts->first(outlook.program.innate(word)); row != kNone;
             row = facts->next(row)) {
            const space::Block* source = outlook.block_of(facts->key(row)[0]);
            const double reach = number_within(facts->value(row), 0, space::kFarthest, 0);
            if (source && reach > 0) forces.push({*source, reach, word == Innate::DrawnTo});
        }
    }
}

}  // namespace gr
