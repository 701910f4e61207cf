// What everyone shows of themselves: the values of their percept fields.
#pragma once

#include "base/entities.h"
#include "belief/knowledge.h"

namespace gr {

/// A character's own word for a field stands over the game's.
class Notices {
public:
    Notices(Heap& heap, const Program& program);

    /// What the game has published, which is all that is saved: the rest is in the minds.
    Lazy<Knowledge> published;
    const Terms& terms() const { return published->terms; }

    Value value(Value who, Id field) const;
    /// What a character itself has said, as of the latest take_from().
    Value own_word(Value who, Id field) const;
    /// The same whenever all that it shows is the same, and zero if that is nothing.
    uint64_t print_of(Value who) const {
        const Id index = Entities::index_of(who);
        return index < prints_.size() ? prints_[index] : 0;
    }

    // Each of these returns whether anything changed.
    /// `value` is among terms().
    bool publish(Value who, Id field, Value value);
    /// Copies what a mind believes of its own fields. `knowledge` may be null.
    bool take_from(Value who, const Knowledge* knowledge);
    /// As take_from(), for a mind that is elsewhere. `value` is among terms().
    bool take_word(Value who, Id field, Value value);
    void remove(Value who);
    /// After loading. Returns whether what was loaded is possible.
    bool index(const Entities& entities);

private:
    bool set(Facts& facts, Value who, Id field, Value value);
    void reprint(Value who);

    const Program& program_;
    Facts own_;
    /// By entity.
    Array<uint64_t> prints_;
};

}  // namespace gr
