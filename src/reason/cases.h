#pragma once

#include "reason/index.h"

namespace gr::logic {

/// Twice an atom's number, and one more for its denial.
using Claim = uint32_t;

/// Reasoning by cases, about atoms that mean nothing to it. It supposes one thing after another
/// until all its clauses hold or it meets a contradiction, from which it keeps a lemma.
class Cases {
public:
    enum class State : uint8_t { Searching, Satisfied, Refuted };

    /// A claim, and the clause that left no other way.
    struct Consequence {
        Claim claim = 0;
        Id clause = kNone;
    };
    struct Disjunction {
        Run claims;
        /// For a lemma: what followed from denying it, in order, and then the clause that failed.
        Run derivation;
        /// The next that watch its first two claims.
        std::array<Id, 2> next{kNone, kNone};
    };

    Cases(Heap& heap, uint64_t& work);

    Id add_atom();
    /// Gives up all suppositions. No atom may be in it twice.
    Id add_clause(std::span<const Claim> claims);
    State step();

    bool is_true(Claim claim) const { return atoms_[claim / 2].truth == (claim & 1 ? -1 : 1); }
    bool is_false(Claim claim) const { return is_true(claim ^ 1); }

    // These are for reading back a refutation.
    uint32_t clause_count() const { return clauses_.size(); }
    std::span<const Claim> claims_of(Id clause) const {
        return clauses_[clause].claims.in(claims_);
    }
    std::span<const Consequence> derivation_of(Id clause) const {
        return clauses_[clause].derivation.in(consequences_);
    }
    /// What is so with nothing supposed, in order.
    std::span<const Claim> certainties() const { return trail_; }
    Id reason_for(Claim claim) const { return atoms_[claim / 2].reason; }
    /// How many clauses there were when it became certain, or kNone.
    Id certain_since(Claim claim) const { return atoms_[claim / 2].certain_since; }
    Id failed_clause() const { return failed_; }

private:
    struct Atom {
        Id reason = kNone;
        Id certain_since = kNone;
        uint32_t level = 0;
        /// Its place in the order of supposing, in which the latest to be in a contradiction is
        /// first.
        Id earlier = kNone;
        Id later = kNone;
        uint64_t stamp = 0;
        std::array<Id, 2> watchers{kNone, kNone};
        int8_t truth = 0;
        bool was_true = false;
        bool is_seen = false;
    };

    Id& watchers_of(Claim claim) { return atoms_[claim / 2].watchers[claim & 1]; }
    Id attach(std::span<const Claim> claims, Run derivation);
    void assign(Claim claim, Id reason);
    void retract_to(uint32_t level);
    /// Returns the clause that cannot hold, or kNone.
    Id propagate();
    void learn_from(Id failed);
    void promote(Id id);

    uint64_t& work_;
    Array<Atom> atoms_;
    Array<Disjunction> clauses_;
    Array<Claim> claims_;
    Array<Consequence> consequences_;
    Array<Claim> trail_;
    /// Where each supposition is on the trail.
    Array<uint32_t> levels_;
    uint32_t propagated_ = 0;
    Array<Claim> lemma_;
    Id latest_ = kNone;
    /// Every atom later than this has a value.
    Id next_to_suppose_ = kNone;
    uint64_t stamps_ = 0;
    Id failed_ = kNone;
};

}  // namespace gr::logic
