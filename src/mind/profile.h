#pragma once

#include "base/table.h"
#include "base/text.h"

namespace gr {

/// What one thinker has reached and spent. Adding those of all the lanes gives the same totals
/// whichever took which mind.
class Profile {
public:
    enum Topic : uint8_t {
        // What is reached.
        Plan,
        Step,
        WrittenLine,
        // What costs work. All but the first go by place.
        Routine,
        Rule,
        Proof,
        Planning,
        Route,
        Speech,
    };

    struct Tally {
        uint64_t count = 0;
        uint64_t work = 0;
    };

    /// A scene, and a reason that it has broken for.
    struct Break {
        Symbol scene = 0;
        TextBuilder reason;
        bool has_handler = false;
        uint64_t count = 0;
        /// Of the first time.
        Time time = kNever;
        Value who;
    };

    explicit Profile(Heap& heap) : tallies_(heap), breaks_(heap) {}

    void add(Topic topic, Id subject, uint64_t work = 0, uint64_t count = 1);
    void add(const Break& broken);
    void add(const Profile& other);

    Tally tally(Topic topic, Id subject) const;
    /// The same, leaving nothing there.
    Tally take(Topic topic, Id subject);
    Array<Break>& breaks() { return breaks_; }

private:
    Table<Tally> tallies_;
    Array<Break> breaks_;
};

}  // namespace gr
