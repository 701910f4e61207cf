// What writing and reading a save agree on. docs/formats.md describes it.
#pragma once

#include "base/visitor.h"

namespace gr::save {

/// What a save defines where it first mentions it, and afterwards refers to by number. The first
/// few are the Referents.
enum class Shelf : uint8_t {
    Kind,
    Role,
    Relation,
    Variable,
    Goal,
    Step,
    Plan,
    Action,
    Passage,
    Text,
    Entity
};
inline constexpr size_t kShelves = 11;

constexpr Shelf shelf_of(Referent table) { return static_cast<Shelf>(table); }

/// A mention is one of these, or a number already defined plus kFirstNumber.
inline constexpr uint64_t kNothing = 0;
inline constexpr uint64_t kDefinition = 1;
inline constexpr uint64_t kFirstNumber = 2;

/// What comes before each value.
enum class Tag : uint8_t {
    Unknown,
    False,
    True,
    Whole,
    Number,
    Time,
    Symbol,
    Entity,
    Index,
    EarlierTerm,
    Text,
    Vector,
    List,
    Goal,
    Formula,
};

/// From Tag::Text on, they are in the order of TermKind.
constexpr Tag tag_for(TermKind kind) {
    return static_cast<Tag>(static_cast<int>(Tag::Text) + static_cast<int>(kind) - 1);
}
constexpr TermKind kind_for(Tag tag) {
    return static_cast<TermKind>(static_cast<int>(tag) - static_cast<int>(Tag::Text) + 1);
}
static_assert(tag_for(TermKind::Formula) == Tag::Formula);

/// What every save starts with.
struct Heading {
    uint64_t fingerprint = 0;
    bool is_one_mind = false;
    gr::Time time = 0;
    std::string_view world;

    template <typename Visitor>
    void visit(Visitor& visitor) {
        visitor(fingerprint, is_one_mind, time, world);
    }
};

}  // namespace gr::save
