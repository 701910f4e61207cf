#pragma once

#include "reason/chainer.h"
#include "reason/refuter.h"

namespace gr::logic {

/// Settles one question. It tries each side directly, then both indirectly, and last of all with
/// assumptions, which it then tries to refute.
class Inquiry {
public:
    struct Brief {
        /// Whether it is to say who or what, and not only whether.
        bool wants_instance = false;
        bool may_assume = true;
        /// The desk's work at which it gives up.
        uint64_t work_limit = 0;
        /// Whether it is to go on to every instance that can be proved directly.
        bool wants_all = false;
    };

    Inquiry(Heap& heap, Desk& desk, Value question, const Brief& brief);

    /// Returns false once it is over.
    bool step();
    /// Starts on a fact that differs from the last question only in its arguments, with all that
    /// has been worked out so far. Returns false if it cannot.
    bool ask_again(Key arguments, uint64_t work_limit);

    /// Answer, or why there is none.
    Inference::Move ending() const { return ending_; }
    bool is_yes() const { return winner_ == 0; }
    /// The statement that has been proved.
    Value answer();
    /// A list of that and any others.
    Value answers();
    void write_proof(Array<Inference>& proof);

private:
    enum class Phase : uint8_t { Loading, Direct, Indirect, Assuming, Checking, Over };

    /// One thing that might be proved. The first is the question, and the second its denial.
    struct Side {
        Value statement;
        Run denial;
        Lazy<Refuter> refuter;
        bool is_proved = false;
        bool is_plain = false;
    };

    void add_side(Value statement, Value sought);
    void begin(Phase phase);
    void start_chaining();
    void chain();
    void take_direct_proof();
    Value instance_found();
    void end_direct();
    bool needs_cases(const Side& side) const;
    void begin_indirect();
    void suppose();
    void begin_assuming();
    bool can_assume() const;
    void check_assumptions();
    void end(Inference::Move ending);
    Chainer& chainer() { return *(phase_ == Phase::Direct ? direct_ : assuming_).get(); }

    Desk& desk_;
    Formulas& formulas_;
    Brief brief_;
    Theory theory_;
    Phase phase_ = Phase::Loading;
    /// The desk's work at which this phase gives way to the next.
    uint64_t phase_limit_ = 0;
    bool was_cut_short_ = false;

    /// The variables whose values are wanted, and what is to be true of them.
    Array<Value> wanted_;
    Value body_;
    /// If the question is only whether one fact is so: its predicate and arguments.
    Id predicate_ = kNone;
    Array<Value> arguments_;
    Array<Side> sides_;
    Array<Clause> denials_;
    /// The first side's denial, while each candidate is being tried in its place.
    Run sought_;
    mutable std::optional<bool> is_horn_;
    uint32_t side_ = 0;
    uint32_t clause_ = 0;

    Lazy<Chainer> direct_;
    Lazy<Chainer> assuming_;
    Array<Value> banned_;
    Value last_assumption_;
    Lazy<Inquiry> check_;

    Inference::Move ending_ = Inference::Move::Exhaust;
    Id winner_ = kNone;
    Value answer_;
    Array<Value> instances_;
    Array<Inference> proof_;
    /// Whether the direct chainer still has the proof, which is read only if it is wanted.
    bool is_proof_unread_ = false;
};

}  // namespace gr::logic
