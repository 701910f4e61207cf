// What a character remembers of one fact over time. The same entries answer for any moment and for
// any mind that it models, and losing faith in a speaker only removes some.
#pragma once

#include "base/limits.h"
#include "belief/formulas.h"

namespace gr {

/// The time of what a character started out believing.
inline constexpr Time kAlways = -kLongestTime;

/// When, and in whose eyes.
struct Viewpoint {
    Time time = 0;
    /// A list, outermost first: the character believes that the first believes that the second
    /// believes. Unknown for the character's own.
    Value holders;
    /// Whether to count only what is not hearsay, and cannot have changed unnoticed.
    bool is_firm = false;
};

struct Entry {
    /// That a fact equals a value, or itself plus a change. Or a deed, or any other statement.
    Value what;
    /// They differ for an action, during which what it changes is occluded.
    Time from = 0;
    Time to = 0;
    /// An entity if that said so, true if a step of its own did, and unknown if it was perceived.
    Value source;
    /// A list of the others who are thought to know of it.
    Value witnesses;
    /// As a viewpoint's, if it is only what another believes.
    Value holders;
    /// The deed that brought it about, if any.
    Value cause;
    /// Whoever passed on the source's word, if that was someone else.
    Value go_between;

    static Entry read(const Formulas& formulas, Value term);
    Value write(Formulas& formulas) const;

    bool is_hearsay() const { return source.is_entity(); }
    bool rests_on(Value speaker) const { return source == speaker || go_between == speaker; }
    /// Whether it says what the value is, and not how it came to be.
    bool is_bare() const { return !cause.is_known(); }
    bool is_visible(const Formulas& formulas, Value viewers) const;
    /// Whether it only adds to the value.
    bool is_change(const Formulas& formulas) const;
    Value value(const Formulas& formulas) const;
};

/// What a chronicle comes to.
struct Account {
    Value value;
    /// The last that it rests on, and the position of the last that set it outright.
    Entry latest;
    Id base = kNone;
    /// Someone on whose word it rests, or unknown.
    Value informant;
    /// The value is unknown if either of these is set.
    bool is_occluded = false;
    bool is_disputed = false;
    /// Whether it was carried back from a later time.
    bool is_hindsight = false;
};

/// The entries are in the order of their ends. Two within a `moment` are about the same time.
Account read_chronicle(const Formulas& formulas, Value entries, Mutability mutability,
                       const Viewpoint& view, Time moment);

/// With the entry in its place, and without the oldest if there are too many.
Value add_to_chronicle(Formulas& formulas, Value entries, const Entry& entry, Time now);

}  // namespace gr
