#pragma once

#include "reason/desk.h"
#include "reason/proof.h"

namespace gr::logic {

/// One of its literals is true, whatever its variables are. A literal is an atom, or Not of one.
struct Clause {
    Value literals;
    /// A list. A variable's number is its position here.
    Value variables;
    /// The statement that it is a part of.
    Value origin;
    Inference::Basis basis = Inference::Basis::Axiom;
};

/// A fact or a deed, as seen from one viewpoint.
struct Predicate {
    /// An atom of it.
    Value sample;
    uint32_t arity = 0;
    /// Null for a deed, or for a name that the clauses have made up.
    const Relation* relation = nullptr;
    /// Among the theory's cells: the arguments and then the value of each belief.
    Run rows;

    bool has_values() const { return relation && !relation->result.is(Type::Base::Boolean); }
};

/// Whether only the mind can say what it comes to, once its variables have values.
constexpr bool is_oracular(Logic op) {
    return op == Logic::Call || op == Logic::Is || op == Logic::Unless || op == Logic::Known;
}
constexpr bool is_predication(Logic op) {
    return op == Logic::Fact || op == Logic::Does || op == Logic::Defined;
}

/// The beliefs and axioms that bear on a question, as clauses. Nothing else is fetched.
class Theory {
public:
    explicit Theory(Desk& desk);

    // theory.cpp
    /// Takes in a little more of what the clauses so far have mentioned. False when there is none.
    bool load();
    Id predicate_of(Value atom);
    /// A literal or a term as a script would write it.
    Value readable(Value formula);
    Value readable(std::span<const Value> literals, Logic joint);

    // clauses.cpp. Any free variable stands for everything.
    void add_denial(Value statement, Array<Clause>& denial);

    Array<Clause> axioms;
    Array<Predicate> predicates;
    Array<Value> cells;

private:
    struct Definition {
        Value formula;
        Value context;
        Value atom;
        /// Whether it has been said what follows from its being false, and true.
        std::array<bool, 2> is_spelt_out{};
    };

    // theory.cpp
    void take_axioms(Value list, Value name, Value context);
    void note_predicates(Value formula);
    Value within(Value context, Value formula);

    // clauses.cpp. A context is a head with no name, or unknown. A list of lists is a set of
    // clauses.
    void add_statement(Value statement, bool is_true, Value context, Array<Clause>& into);
    void add_clause(Value literals);
    Value clauses_of(Value formula, bool is_true, Value context);
    Value either(Value formula, bool is_true, Value context);
    Value quantified(Value formula, bool is_true, Value context);
    Value compared(Value formula, bool is_true, Value context);
    Value unit(Value atom, bool is_true);
    Value certainty(bool is_true);
    /// The cases of a time or a holder that is a variable, or else the formula with them known.
    Value with_contexts_settled(Value formula, bool only_its_own);
    Value entered(Value context, Value formula);
    Value term(Value formula, Value context);
    Id definition_of(Value formula, Value context);
    Value defined(Id definition, bool is_true, Value clauses);
    Value abbreviated(Value formula, Value context);

    Desk& desk_;
    Formulas& formulas_;
    Numbering heads_;
    uint32_t loaded_ = 0;
    /// Lists: the axioms alone, and with all that has been taken on trust.
    Value laws_;
    Value statements_;
    Numbering taken_;

    Array<Definition> definitions_;
    /// Those of the statement being added start here.
    uint32_t first_definition_ = 0;
    uint32_t serial_ = 0;
    Array<Clause>* into_ = nullptr;
    Clause adding_;
    uint64_t work_limit_ = 0;
};

}  // namespace gr::logic
