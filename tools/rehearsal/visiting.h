// Lets a lambda take the items of a `gr_for_each` call.
#pragma once

#include <utility>

namespace greenroom::rehearsal {

/// Use as `gr_for_each_node(cast, who, visit.each(), &visit)`.
template <typename Take>
struct Visit {
    explicit Visit(Take taker) : take(std::move(taker)) {}

    auto each() const {
        return [](void* self, const auto* item) -> bool {
            static_cast<Visit*>(self)->take(*item);
            return true;
        };
    }

    Take take;
};

}  // namespace greenroom::rehearsal
