#pragma once

#include "compiler/checker.h"

namespace gr::compiler {

/// Some of a conjunction's patterns, as one bit each.
using Patterns = uint64_t;

/// One way through a rule's `or`s: conditions that must all hold. It works out from their syntax
/// which patterns each can bind and which it needs, and so in what orders they can be tried.
class Conjunction {
public:
    using Expression = syntax::Expression;
    using Parts = std::vector<const Expression*>;

    enum class Order : uint8_t {
        Typing,  // what says most about the patterns' types goes first
        Fastest,
        Written,
    };

    /// Those that a rule's condition comes to. `names` is for looking things up.
    static std::vector<Parts> ways_through(const syntax::Rule& rule, Checker& names);

    Conjunction(Parts parts, Checker& names);

    /// False if a mistake has been reported, after which nothing else may be asked.
    bool is_safe() const { return is_safe_; }
    const Parts& parts() const { return parts_; }
    /// The names of those that belong to the whole rule, by bit.
    const std::vector<syntax::Name>& patterns() const { return patterns_; }
    /// kNone for one that is local to a `not` or an aggregate.
    Id number_of(std::string_view pattern) const;
    /// Whether being given a value beforehand, and not finding it, makes no difference to a
    /// pattern. A range finds only whole numbers, but as a test it would pass any.
    bool can_be_given(Id pattern) const { return (owned_ >> pattern & 1) == 0; }
    /// Whether a part is simply a fact.
    bool is_atom(const Expression& part) const;
    /// The parts' numbers. Searches for the fact `last` go later than their equals.
    std::vector<size_t> order(Order order, Patterns bound, std::string_view last = {}) const;

private:
    /// Follows the checker through a part, from left to right.
    struct Flow {
        Patterns bound = 0;
        /// What it may bind where that is the same as testing it, and what it may bind anywhere.
        Patterns firm = 0;
        Patterns loose = 0;
        Patterns offered = 0;
        Patterns missing = 0;
    };

    void list_patterns(const Expression& expression);
    Patterns bit_of(const Expression& expression) const;
    Patterns mentions(const Expression& expression) const;
    Found::Kind kind_of(const Expression& call) const;
    void follow_condition(const Expression& condition, Flow& flow, bool firmly) const;
    void follow_value(const Expression& value, Flow& flow, bool firmly) const;
    void follow_places(const Expression& call, Flow& flow, bool firmly) const;
    void offer(const Expression& place, Flow& flow, bool firmly) const;
    Flow follow(size_t part, Patterns bound) const;
    void find_owners();
    int merit(Order order, size_t part, Patterns bound, Patterns binds,
              std::string_view last) const;
    bool may_fault(const Expression& expression) const;

    Checker& names_;
    Parts parts_;
    std::vector<syntax::Name> patterns_;
    /// For each part, the patterns that nothing else may bind.
    std::vector<Patterns> owners_;
    Patterns owned_ = 0;
    bool is_safe_ = true;
};

}  // namespace gr::compiler
