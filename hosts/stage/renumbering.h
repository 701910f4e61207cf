// An edit to the stage file moves members about in the layout, and state must follow them.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "stage/value.h"

namespace greenroom::stage {

struct Renumbering {
    std::vector<Index> new_indices;  ///< Everyone has one, since nobody is dropped from a layout.
    size_t new_count = 0;

    void apply(Index& who) const {
        if (who != kNobody) who = new_indices[who];
    }
    void apply(Value& value) const {
        apply(value.who);
        for (Value& item : value.items) apply(item);
    }
    void apply(Term& term) const {
        for (Value& argument : term.arguments) apply(argument);
    }

    /// For a vector with an item for each member. A newcomer's is empty.
    template <typename T>
    void rearrange(std::vector<T>& items) const {
        std::vector<T> rearranged(new_count);
        for (Index who = 0; who < items.size(); ++who) {
            rearranged[new_indices[who]] = std::move(items[who]);
        }
        items = std::move(rearranged);
    }
};

}  // namespace greenroom::stage
