// The form that rules are compiled to.
#pragma once

#include <span>
#include <vector>

#include "base/value.h"

namespace gr {

/// Some of a relation's columns, as one bit each: the parts of its key, and then its value.
using Columns = uint32_t;
/// Those past this many are never in such a set.
inline constexpr uint32_t kMostColumns = 32;

/// Which values of a fact a rule may give it, or cares about when it reads it.
enum class Truths : uint8_t {
    None = 0,
    True = 1,
    False = 2,
    Any = 7,  // including those that are neither
};

constexpr Truths truth_of(Value value) {
    return static_cast<Truths>(value.is_true() ? 1 : value.is_boolean() ? 2 : 4 * value.is_known());
}
constexpr bool overlap(Truths a, Truths b) {
    return (static_cast<uint8_t>(a) & static_cast<uint8_t>(b)) != 0;
}

/// What a fact's being believed does for a rule that reads it.
enum class Polarity : uint8_t { Helps, Hinders, Either };

/// One of the things that a rule needs, to say why it holds or does not.
struct Premise {
    enum class Kind : uint8_t {
        Fact,
        Test,
        Value,  // a part of the conclusion that is worked out
    };

    Kind kind = Kind::Fact;
    Symbol text = 0;
    Id place = kNone;
    /// Like the rule's `fits`, for this together with those before it.
    Id so_far = kNone;
    /// Given the rule's patterns, it matches this alone.
    Id alone = kNone;
    /// If it is a value or a comparison: that or its left side as written, and a routine which is
    /// given the rule's patterns and yields its value.
    Symbol subject = 0;
    Id value = kNone;
};

/// One conclusion, from conditions that must all hold. A rule as written is one of these for each
/// of its conclusions and each way through its `or`s. What a routine is given is in its slots.
struct Rule {
    Id relation = kNone;
    Truths gives = Truths::True;
    /// Whether it may make up arguments that no fact has, and so might never finish.
    bool invents = false;
    /// Whether its stratum reads its own conclusions.
    bool recursive = false;
    /// It reads only what the rules of its own stratum and of lower ones conclude.
    uint32_t stratum = 0;
    Value specificity;
    /// The read bits of all that it depends on apart from facts.
    uint64_t reads = 0;
    /// Yields the key and the value of each conclusion.
    Id whole = kNone;
    /// Given a key, it yields the values that are concluded for it.
    Id check = kNone;

    Id place = kNone;
    /// The conclusion as written.
    Symbol text = 0;
    std::vector<Symbol> patterns;
    /// Given a key that the conclusion could have, it yields the patterns and then the value
    /// concluded, as far as they are known.
    Id fits = kNone;
    std::vector<Premise> premises;
};

/// A place where a rule reads a relation.
struct Trigger {
    Id relation = kNone;
    Id rule = kNone;
    /// Given the key of a fact that changes, it yields those of the rule's conclusions that might
    /// depend on it.
    Id routine = kNone;
    /// The parts of that key that it uses.
    Columns seed = 0;
    Polarity polarity = Polarity::Helps;
    Truths seeks = Truths::Any;
    /// Whether the routine takes it for granted that the fact is true.
    bool assumes = false;
};

/// The rules that hold for one role.
struct Rulebook {
    /// What they have to do with one relation.
    struct Topic {
        std::span<const Rule> rules;
        std::span<const Trigger> triggers;
        Truths gives = Truths::None;

        /// Whether its rules might disagree with each other.
        bool is_contested() const { return gives > Truths::False; }
    };

    /// By stratum, and within one by relation.
    std::vector<Rule> rules;
    /// By relation.
    std::vector<Trigger> triggers;

    // Made when the program is sealed.
    std::vector<Topic> topics;
    uint64_t reads = 0;

    void seal();
    const Topic& topic(Id relation) const {
        static constexpr Topic kUntouched{{}, {}, Truths::None};
        return relation < topics.size() ? topics[relation] : kUntouched;
    }
};

}  // namespace gr
