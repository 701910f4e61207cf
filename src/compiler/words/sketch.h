#pragma once

#include <map>

#include "program/grammar.h"

namespace gr::compiler {

/// A term of a grammar as a tree, before it is laid out in cells.
struct Sketch {
    grammar::Cell::Kind kind = grammar::Cell::Kind::Constant;
    /// A constant, a functor, or as an index the number of a variable.
    Value value;
    std::vector<Sketch> parts;

    static Sketch compound(Value functor, std::vector<Sketch> parts = {}) {
        return {grammar::Cell::Kind::Compound, functor, std::move(parts)};
    }
    /// In the one shape that a mind gives to all the ways of writing it.
    static Sketch formula(Logic op, std::vector<Sketch> parts);
    static Sketch list(std::vector<Sketch> items, Sketch rest = end_of_list());
    static Sketch end_of_list() { return compound(grammar::functor(grammar::Functor::Empty)); }

    bool is_variable() const { return kind == grammar::Cell::Kind::Variable; }
    bool is(Logic op) const {
        return kind == grammar::Cell::Kind::Compound && value == grammar::functor(op);
    }
};

/// The variables of one rule or entry.
class Sketchbook {
public:
    /// Each `?` is another.
    Sketch variable(std::string_view name);
    Type& type_of(const Sketch& variable) { return types_[variable.value.id()]; }
    const std::map<std::string, Sketch, std::less<>>& named() const { return named_; }
    std::vector<grammar::Cell> lay_out(const std::vector<Sketch>& roots) const;

private:
    std::map<std::string, Sketch, std::less<>> named_;
    std::vector<Type> types_;
};

}  // namespace gr::compiler
