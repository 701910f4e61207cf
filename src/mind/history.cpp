#include "mind/history.h"

namespace gr {

void History::tidy(const Array<Node>& nodes) {
    for (uint32_t id = 0; id < origins.size(); ++id) {
        if (id >= nodes.size() || nodes[id].phase == Phase::Free) origins[id].cause = kNone;
    }

    // First how much of a chain is still wanted from each happening, and then its new id. They
    // borrow the memory of `changes`, so that a mind of steady size never allocates.
    changes.clear();
    Array<Id> marks = std::move(changes);
    marks.grow_to(happenings.size(), 0);
    for_each_root([&](Id id) {
        if (id != kNone) marks[id] = kLongestChain;
    });
    for (Id id = happenings.size(); id-- > 0;) {
        const Id cause = happenings[id].cause;
        if (marks[id] > 0 && cause != kNone) marks[cause] = std::max(marks[cause], marks[id] - 1);
    }

    Id kept = 0;
    for (Id id = 0; id < happenings.size(); ++id) {
        marks[id] = marks[id] == 0 ? kNone : kept++;
        if (marks[id] == kNone) continue;
        Happening& moved = happenings[marks[id]] = happenings[id];
        if (moved.cause != kNone) moved.cause = marks[moved.cause];
    }
    happenings.truncate(kept);
    for_each_root([&](Id& id) {
        if (id != kNone) id = marks[id];
    });
    marks.clear();
    changes = std::move(marks);
    tidy_above = 2 * kept + 32;
}

}  // namespace gr
