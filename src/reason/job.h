#pragma once

#include "reason/desk.h"

namespace gr::logic {

class Inquiry;
class Planner;

/// One proof or plan in the making. All that is in it follows from its brief, its question and what
/// its mind has told it, so it is never saved: it is made again from its notes.
class Job {
public:
    struct Brief {
        /// Prove, WorkOut, WorkOutAll or FindPlan.
        Innate word = Innate::Prove;
        bool is_firm = false;
        uint64_t work_limit = 0;
        /// By when a plan must be over.
        Time deadline = kNever;
    };

    /// The question is among the judge's terms, as are all the values that it gives.
    Job(Heap& heap, Judge& judge, Array<Value>* notes, const Brief& brief, Value question);
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    ~Job();

    /// Comes before each spell of work.
    void attend(Judge& judge, Array<Value>* notes) { desk_.attend(judge, notes); }
    /// Goes on until it has done this much work in all. Returns whether it is over.
    bool work_until(uint64_t work);
    uint64_t work() const { return desk_.work; }
    /// As Inquiry::ask_again, for arguments that are not terms.
    bool ask_again(Key arguments, uint64_t work);

    // These are for when it is over.
    /// True, false or unknown.
    Value verdict() const;
    /// The statement that has been proved.
    Value answer();
    /// A list of all that have been.
    Value answers();
    /// A list of inferences. The first says how the question came out.
    Value proof(Judge& judge);
    bool has_given_up() const;
    /// Unknown if there is none.
    Value plan();
    Value lacks();

private:
    /// Counts the bytes that it holds.
    struct Meter {
        Heap& outer;
        size_t bytes = 0;
    };

    Meter meter_;
    Heap heap_;
    Desk desk_;
    Lazy<Inquiry> inquiry_;
    Lazy<Planner> planner_;
    bool is_over_ = false;
    bool is_too_large_ = false;
};

/// Whether each belief that a proof rests on is still held.
bool still_stands(Judge& judge, Value proof);

}  // namespace gr::logic
