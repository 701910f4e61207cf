#pragma once

#include "reason/cases.h"
#include "reason/desk.h"

namespace gr::logic {

/// The terms and atoms that an indirect proof has come to speak of, and which of them are the same
/// in the case being considered. Two constants never are.
class Universe {
public:
    struct Node {
        Value term;
        Logic op = Logic::None;
        Run parts;
        /// How many instances had to be made, one from another, before it was spoken of.
        uint32_t generation = 0;
        Id atom = kNone;

        /// Towards the best name for it.
        Id parent = kNone;
        /// Something that it was found equal to: by that claim, or with kNone, by their parts.
        Id link = kNone;
        Claim why = kNone;
        uint32_t mark = 0;
        uint32_t explained = 0;

        bool is_constant() const { return op == Logic::None; }
    };

    Universe(Desk& desk, Cases& cases);

    uint32_t size() const { return nodes_.size(); }
    const Node& operator[](Id id) const { return nodes_[id]; }
    Id part(Id id, uint32_t index) const { return parts_[nodes_[id].parts.first + index]; }
    /// kNone if it has not been spoken of.
    Id find(Value term) const { return terms_.find(term); }
    Id add(Value term, uint32_t generation);
    /// That an atom is true.
    Claim claim(Value atom, uint32_t generation);
    Value atom_of(Claim claim) const { return nodes_[atoms_[claim / 2]].term; }

    /// Works out what is the same, from all the atoms' values. For each way in which those cannot
    /// be right it adds a clause to `lemmas`, followed by kNone.
    void settle(Array<Claim>& lemmas);
    // The rest are for after that.
    Id root(Id id);
    /// A node with that operator and parts that are the same as these roots, or kNone.
    Id find_like(Logic op, std::span<const Id> roots);
    bool holds(Id id) const {
        return nodes_[id].atom != kNone && cases_.is_true(2 * nodes_[id].atom);
    }
    /// The claim about an atom that is false.
    Claim falsehood(Id id) const { return 2 * nodes_[id].atom + holds(id); }
    /// Comes before the calls of explain() for one lemma.
    void start_lemma() { ++lemma_number_; }
    /// Adds the denials of the claims that make two nodes the same.
    void explain(Id a, Id b, Array<Claim>& lemma);

private:
    static uint64_t hash_of(Logic op, std::span<const Id> roots);
    /// Returns false, with a lemma, if that makes two constants one.
    bool merge(Id a, Id b, Claim why, Array<Claim>& lemmas);
    bool close_over_parts(Array<Claim>& lemmas);
    Id meeting_of(Id a, Id b);

    Desk& desk_;
    Formulas& formulas_;
    Cases& cases_;
    Numbering terms_;
    Array<Node> nodes_;
    Array<Id> parts_;
    Array<Id> atoms_;
    Index signatures_;
    Array<Id> roots_;
    Array<Id> pairs_;
    uint32_t marks_ = 0;
    uint32_t lemma_number_ = 0;
};

/// Whether the comparisons of numbers and times that hold in a settled universe can all be true.
/// If not, it adds a clause that says so to `lemmas`, followed by kNone.
void check_order(Desk& desk, Universe& universe, Array<Claim>& lemmas);

}  // namespace gr::logic
