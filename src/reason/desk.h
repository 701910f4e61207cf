#pragma once

#include "reason/index.h"
#include "reason/judge.h"

namespace gr::logic {

/// What all the parts of one proof or plan share: terms of their own, the count of their work, and
/// the only way to the mind. Its answers are noted down, so the same search can be made again from
/// the notes alone, whatever the mind has come to believe since.
class Desk {
public:
    Desk(Heap& its_heap, const Program& its_program, bool firmly);

    /// With no notes, none are kept.
    void attend(Judge& judge, Array<Value>* notes) {
        judge_ = &judge;
        notes_ = notes;
    }
    /// These pass a value from the mind's terms to the desk's, and back.
    Value brought_in(Value value);
    Value taken_out(Value value);

    /// The answer lasts until the next question.
    std::span<const Value> ask(Query query, Value about = {});
    /// Of a formula with no variables, by what is believed.
    Value value_of(Value formula);
    /// A list of all that are known of, for the name of a type.
    Value things(Value type);
    bool is_firm() const { return is_firm_; }

    Heap& heap;
    const Program& program;
    Terms terms;
    Formulas formulas;
    Value question;
    Value self;
    Value now;
    uint64_t work = 0;

private:
    /// The one value for a query, which is asked only once.
    Value recalled(Query query, Value about);

    Judge* judge_ = nullptr;
    Array<Value>* notes_ = nullptr;
    uint32_t notes_read_ = 0;
    bool is_firm_;
    Array<Value> answer_;
    Numbering asked_;
    Array<Value> replies_;
};

}  // namespace gr::logic
