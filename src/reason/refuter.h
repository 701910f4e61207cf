#pragma once

#include "reason/theory.h"
#include "reason/universe.h"

namespace gr::logic {

/// Indirect proof: it supposes that a statement is false, and looks for a way that things could
/// then be. Each way that it finds is ruled out by some instance of an axiom, or by equality or
/// arithmetic, until there is none left or one stands.
class Refuter {
public:
    enum class State : uint8_t { Searching, Proved, Unprovable };

    Refuter(Heap& heap, Desk& desk, Theory& theory, std::span<const Clause> denial);

    // refuter.cpp
    State step();

    // refutations.cpp
    /// Returns false if the contradiction owed nothing to the denial.
    bool write_proof(Value statement, Array<Inference>& proof);

private:
    enum class Phase : uint8_t { Believing, Stating, Supposing, Instancing };

    struct Source {
        Inference::Basis basis = Inference::Basis::Lemma;
        Value origin;
    };
    struct Domain {
        Value name;
        Type type;
        /// Among `members_`, in the case being considered.
        Run members;
    };

    // refuter.cpp
    void believe_next();
    void state(const Clause& clause);
    void add_terms_of(Value formula);
    Id domain_for(Value variable);
    /// `literals_` has no variables.
    void add_literals(Source source, uint32_t generation);
    void add_claims(Source source);
    Value worked_out(Value term);
    bool rule_out_case();
    bool split_inequations();

    // instances.cpp
    void list_members();
    bool is_member(Id id, const Domain& domain, Id number) const;
    void open_clause();
    /// Returns false once every clause has been gone through.
    bool try_next_binding();
    bool are_all_false(uint32_t depth);
    bool is_satisfied(Value literal);
    Id class_of(Value pattern);

    void add_instances();
    Value instance_of(Value pattern, const Id* nodes, uint32_t count);

    // refutations.cpp
    Value said(Claim claim);
    Value said(std::span<const Claim> claims, Logic joint);
    void mark_used(Array<bool>& is_used, Array<bool>& is_needed);
    Inference inference_by(Id clause, Inference::Move move, Value formula, uint8_t depth) const;
    void write_lemma(Id lemma, Array<Inference>& proof);

    Desk& desk_;
    Formulas& formulas_;
    Theory& theory_;
    Cases cases_;
    Universe universe_;
    Phase phase_ = Phase::Believing;
    /// By clause, as far as any but lemmas go.
    Array<Source> sources_;
    Array<Clause> clauses_;
    Array<Clause> general_;
    Id predicate_ = 0;
    uint32_t next_ = 0;
    Array<Value> literals_;
    Array<Claim> claims_;
    Array<Claim> lemmas_;
    Numbering split_;

    Array<Domain> domains_;
    /// Lists of a domain's number and a constant that is in it.
    Numbering constants_;
    Array<Id> members_;

    // The search for instances that are false in the case being considered.
    struct Slot {
        Run choices;
        uint32_t next = 0;
        /// How many terms the literals up to here would bring in.
        uint32_t novelty = 0;
    };
    Array<Slot> slots_;
    Array<Id> bindings_;
    /// For each literal, the last variable in it.
    Array<uint32_t> ready_at_;
    /// Whether a denial counts as false if it has a term that has not been spoken of. Some axiom
    /// may say otherwise of that term, once it has been.
    bool is_curious_ = false;
    uint32_t depth_ = 0;
    uint32_t novelty_ = 0;
    Array<Id> stack_;
    /// The number of a clause and then its bindings, for each of the simplest found.
    Array<Id> instances_;
    uint32_t instance_count_ = 0;
    uint32_t least_cost_ = 0;
    Numbering instanced_;
};

}  // namespace gr::logic
