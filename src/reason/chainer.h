#pragma once

#include "reason/theory.h"

namespace gr::logic {

/// Direct proof: from what is sought, back through the axioms to what is believed. Each thing that
/// is sought has a table of its answers, which whatever seeks it again shares, so recursion ends.
class Chainer {
public:
    /// With `banned`, it may assume what is assumable and is not among those.
    Chainer(Heap& heap, Desk& desk, Theory& theory, const Array<Value>* banned);

    // chainer.cpp
    /// Starts looking for values that make all of a clause's literals false. Tables are kept.
    void refute(const Clause& denial);
    /// The same for one atom or its denial, given the arguments of a predicate with no values.
    void seek(Id predicate, bool is_true, Key arguments);
    /// Returns false once there is an answer, or there can be none.
    bool step();
    bool is_answered() const { return found_ != kNone; }
    /// After refute(), has it go on to the next answer.
    void pass_over() { found_ = kNone; }
    bool is_possible(Id predicate, bool is_true) const {
        return topics_[topic_of(predicate, is_true)].is_possible;
    }

    // chain_proofs.cpp
    /// Of the variable at that position in the denial. Unknown if any would do.
    Value value_found(uint32_t variable) const;
    /// Whether the answer is simply believed.
    bool is_plain() const;
    void write_proof(Array<Inference>& proof);

private:
    /// A predicate is four topics: true or false, and concluded or simply believed.
    static constexpr Id kDenied = 1;
    static constexpr Id kBelieved = 2;
    static constexpr Id topic_of(Id predicate, bool is_true) { return 4 * predicate + !is_true; }

    /// An argument is a constant, or an index for a variable.
    struct Literal {
        /// kNone for a test, which is a formula that must come to `is_true`.
        Id topic = kNone;
        Run arguments;
        Value test;
        bool is_true = true;
    };
    struct Rule {
        Literal head;
        Run body;
        /// The name of each variable's type.
        Run types;
        Value origin;
        Inference::Basis basis = Inference::Basis::Axiom;
        Id next = kNone;
    };
    struct Topic {
        Id first_rule = kNone;
        Id last_rule = kNone;
        Id first_way = kNone;
        uint32_t arity = 0;
        bool is_possible = false;
    };
    /// How a topic is sought when these of its arguments are given.
    struct Way {
        Id topic = kNone;
        Columns given = 0;
        Id next = kNone;
        /// The first move of each rule, once they have been ordered; or that the beliefs are
        /// indexed.
        Run starts;
        bool is_ready = false;
    };
    /// A rule, ordered for one way, is a run of these from Enter to Conclude.
    struct Move {
        enum class Kind : uint8_t { Enter, Seek, Test, Bind, Each, Conclude };
        Kind kind = Kind::Enter;
        Literal literal;
        Id rule = kNone;
        Id way = kNone;
        /// The arguments that give a variable its value here.
        Columns binds = 0;
        /// The variable that is bound, or for Seek, where the answer used is kept.
        Id slot = 0;
        uint32_t frame_size = 0;
        /// An answer keeps its frame from here on. The rest can be read from its premises.
        uint32_t kept_from = 0;
    };
    struct Table {
        Id way = kNone;
        /// Where a tuple is that has its given arguments.
        uint32_t key = 0;
        uint64_t hash = 0;
        Id first = kNone;
        Id last = kNone;
        Id first_waiter = kNone;
        uint32_t count = 0;
        /// Its own hash table of answers, so that one being filled stays in the processor's cache.
        Run slots;
    };
    struct Answer {
        uint32_t tuple = 0;
        Id table = kNone;
        Id next = kNone;
        /// The rule's Conclude. What is kept of its frame follows the tuple. kNone for a belief.
        Id move = kNone;
    };
    /// A rule that has got as far as an unfinished table, or has yet to start.
    struct Waiter {
        Id move = kNone;
        uint32_t frame = 0;
        Id target = kNone;
        Id source = kNone;
        Id seen = kNone;
        Id next = kNone;
        bool is_queued = true;
    };
    /// Where an answer is among a table's slots, or would go.
    struct Place {
        uint32_t slot = 0;
        uint32_t mark = 0;
        Id answer = kNone;
    };
    struct Choice {
        Id move = kNone;
        /// The next answer or thing. For a waiter, how many more it may take before others' turns.
        Id next = kNone;
        Id waiter = kNone;
        bool is_last = false;
    };

    static bool is_variable(Value argument) { return argument == Value::index(argument.id()); }
    Value value_of(Value argument) const {
        return is_variable(argument) ? frame_[argument.id()] : argument;
    }

    // chain_rules.cpp
    void take_theory();
    void add_usual_rules(Id id);
    /// Leaves `flat_` with what makes each literal false. Returns false if it is of no use here.
    bool flatten(const Clause& clause);
    Value flat_term(Value term);
    Value flat_argument(Value term);
    Run flat_arguments(Value atom, Value result);
    void test_kind_of(Id variable);
    Value new_variable(Value type);
    Id add_rule(Literal head, Id left_out, Value origin, Inference::Basis basis);
    void find_possible_topics();
    Id way_for(Id topic, Columns given);
    void order_rules(Id way);
    void order_body(Id id, Array<bool>& is_bound);
    bool order_test(const Literal& test, Array<bool>& is_bound, Id rule);
    Id unbound_in(Value formula, const Array<bool>& is_bound) const;

    // chainer.cpp
    uint64_t hash_of(Id way, const Value* tuple) const;
    Id find_table(Id way, const Value* tuple) const;
    Id add_table(Id way, uint32_t key);
    Id open_table(Id way);
    void index_beliefs(Id way);
    /// The table must have some slots.
    Place place_of(const Table& table, const Value* tuple, uint32_t arity) const;
    void grow_slots(Table& table, uint32_t arity);
    Id append_answer(Id table, uint32_t tuple, Id move);
    /// Looks for `tuple_` among wider tables. Sets `is_settled` if one of those is complete.
    Id find_in_wider_tables(Id topic, bool& is_settled) const;
    bool is_overruled(Id topic);
    void fill_tuple(const Literal& literal);
    bool match(const Move& move, const Value* tuple);
    bool take_next(Choice& choice);
    void descend(Id id);
    void look_up(Id id);
    void conclude(Id id);
    void wait(Id move, Id source, Id target);
    Value evaluate(Value formula);

    // chain_proofs.cpp
    Value literal_for(Id topic, const Value* tuple);
    void recall_frame(const Answer& answer, Array<Value>& frame) const;
    Value filled_in(Value formula, const Value* frame);

    Desk& desk_;
    Formulas& formulas_;
    Theory& theory_;
    const Array<Value>* banned_;

    Array<Topic> topics_;
    Array<Rule> rules_;
    Array<Literal> literals_;
    Array<Value> arguments_;
    Array<Way> ways_;
    Array<Move> moves_;
    Array<Id> starts_;
    uint32_t axioms_taken_ = 0;
    /// The clause being flattened. Its own literals come after those for the values in them.
    Array<Literal> flat_;
    Array<bool> is_own_;
    Array<Value> types_;

    Array<Value> cells_;
    Array<Table> tables_;
    /// By way.
    Array<Index> table_indexes_;
    Array<Answer> answers_;
    Array<Id> slots_;
    Array<Waiter> waiters_;
    Array<Id> queue_;
    uint32_t queue_front_ = 0;
    /// Tables before this one have all their answers.
    Id complete_ = 0;

    Array<Choice> choices_;
    Array<Value> frame_;
    Array<Value> tuple_;
    Id target_ = kNone;
    /// The table of what is sought, or kNone while that is a denial, which has no table.
    Id sought_ = kNone;
    Id sought_rule_ = kNone;
    Id found_ = kNone;
    bool is_hopeless_ = false;
};

}  // namespace gr::logic
