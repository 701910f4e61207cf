#pragma once

#include "reason/judge.h"

namespace gr {

/// Writes what a mind perceives, does and is told into its chronicles, and keeps its facts in step
/// with them. It holds only scratch space, and attends to whomever its judge does.
class Learner {
public:
    class Listener {
    public:
        /// Sets a fact as it is given. An unknown value forgets it.
        virtual void store(Id relation, Key key, Value value, Value basis) = 0;
        virtual void caught(Value liar, Value lie) = 0;

    protected:
        ~Listener() = default;
    };

    /// How something came to be known.
    struct Occasion {
        /// As a row's basis.
        Value basis;
        /// A list of who else knows, besides the onlookers.
        Value witnesses;
        /// When a deed began, if that is known.
        Value since;
        /// Whoever passed it on, if the basis is not who spoke.
        Value go_between;
        /// For a deed of its own: a list of the deeds that were done as its steps.
        Value steps;
    };

    Learner(Heap& heap, Judge& judge, Situation& situation, Listener& listener);

    /// Takes in a value for a fact. Returns false, having done nothing, if the fact needs no
    /// chronicle.
    bool note(Id relation, Key key, Value value, Value basis);
    /// Returns false if it is not believed, because of who said it.
    bool learn(Value what, const Occasion& occasion);
    /// Forgets all that someone has said.
    void withdraw(Value speaker);
    /// Brings its facts up to the present, from what it expects.
    void catch_up();

private:
    struct Change {
        /// The fact, or unknown for a deed or a statement that is kept whole.
        Value subject;
        Entry entry;
    };

    void outdate_reports(Symbol name, Key key);
    Entry entry_for(const Occasion& occasion);
    /// Each of these adds to `changes_`.
    void gather(Value what, Entry entry, bool is_dated);
    void gather_value(Value subject, Value value, Entry entry);
    void gather_deed(Value deed, Entry entry, bool is_dated);
    void gather_doubts(Value statement, const Entry& entry);
    bool could_be_new(Value deed);
    /// Whether a deed's effect is in its beliefs already.
    bool has_been_noticed(const Change& effect);
    bool is_plainly_false(const Change& change);
    void expose_liars(const Change& truth);
    void catch_out(Value liar, Value lie);
    bool take_in(Value what, const Occasion& occasion);
    void record(const Change& change, Value basis);
    void keep(Innate word, Value subject, Value entries);
    void refresh(Value subject, Value basis = {});
    void expect(Time change);

    Judge& judge_;
    Situation& situation_;
    Listener& listener_;
    const Program& program_;
    Formulas& formulas_;
    Array<Change> changes_;
    /// Of the occasion.
    Value steps_;
    /// Whether the changes include a deed that cannot have been done.
    bool is_impossible_ = false;
};

}  // namespace gr
