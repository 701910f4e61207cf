#pragma once

#include "compiler/checker.h"

namespace gr::compiler {

/// A place where a rule reads a relation.
struct Reading {
    Id relation = kNone;
    Polarity polarity = Polarity::Helps;
    Truths seeks = Truths::Any;
    /// For each part of the key: a Local for one of the rule's patterns, a Constant, or Anything.
    std::vector<Typed> key;
    /// In the rule itself, even if it is read in a function.
    Span span;
    /// What keeps more of it from always being better, such as "'not'".
    std::string_view obstacle;
    /// The part of the rule that is just this fact, and that a fact which matches `key` satisfies.
    std::optional<size_t> part;
};

/// Finds all that a rule depends on, and reports what it may not. It is given the rule's parts as
/// they are when all its patterns are slots of a frame.
class Readings {
public:
    Readings(const Program& program, Checker& checker) : program_(program), checker_(checker) {}

    void add_part(const Typed& condition, size_t part);
    void add_result(const Typed& value);

    std::vector<Reading> facts;
    /// The rest.
    Reads reads = 0;

private:
    struct Context {
        Polarity polarity = Polarity::Helps;
        bool is_condition = true;
        std::string_view obstacle;
        /// The outermost call, if this is in a function.
        Span call;

        Context either(std::string_view why) const {
            return {Polarity::Either, is_condition, obstacle.empty() ? why : obstacle, call};
        }
        Context with(bool as_condition) const { return {polarity, as_condition, obstacle, call}; }
    };

    struct Called {
        const Function* function;
        Span call;
    };

    void walk(const Typed& node, Context context);
    void walk_items(const Typed& node, Context context);
    void walk_test(const Typed& test, Context context);
    void walk_builtin(const Typed& node, Context context);
    void walk_functions();
    void add(const Typed& node, Truths seeks, Context context);
    void refuse(const Typed& node, Context context, std::string_view what);

    const Program& program_;
    Checker& checker_;
    std::vector<Called> functions_;
    size_t walked_ = 0;
};

}  // namespace gr::compiler
