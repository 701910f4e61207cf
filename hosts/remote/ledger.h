// What a world keeps about one troupe: enough to make it again anywhere, and so to say which letter
// is due. It has no thread or connection.
#pragma once

#include <deque>
#include <utility>

#include "remote/store.h"

namespace greenroom::remote {

struct LedgerOptions {
    Duration beat{};  ///< The least time to wait before sending again.
    Duration checkpoint_every{};
    size_t memory = 0;
};

/// One Make, Replay, Orders or Ask is in flight at a time, and beside it, one Save.
class Ledger {
public:
    using Time = Clock::time_point;
    enum class Outcome { Taken, Stale, Malformed };

    Ledger(uint64_t run, gr_troupe_id troupe, const LedgerOptions& options, Time now);

    /// The troupe is to be made afresh. One that `cannot_be_lost` needs nothing more kept for it.
    void begin_epoch(uint32_t epoch, bool cannot_be_lost, Time now);
    uint32_t epoch() const { return identity_.epoch; }
    Header header(Kind kind, uint64_t round = 0, uint64_t serial = 0) const;

    // The cast's side. What is yet to come is null.
    void order(Body orders, Time now);
    bool has_reply() const { return reply_ != nullptr; }
    Body take_reply() { return std::exchange(reply_, nullptr); }
    /// If the cast did not stay for the last result and asks the same again, that one will serve.
    void ask(std::string_view question, Time now);
    bool has_result() const { return result_ != nullptr; }
    Body take_result();
    /// Since when the troupe has owed something, if it does.
    Time owing_since() const { return owing_since_; }

    // What to send.
    std::optional<Letter> due_letter(Time now);
    std::optional<Letter> overdue_letter(Time now);
    std::optional<Letter> due_save(Time now);
    /// Whatever is in flight was probably lost, and the way is clear again.
    void hurry(Time now) {
        resend_after_ = options_.beat / 2;
        resend_at_ = now;
    }
    /// Part of a letter has come, so the rest is probably on its way.
    void hear_progress(Time now) { resend_at_ = now + resend_after_; }

    /// A Ready, Reply, Result, Saved or NotSaved of this epoch.
    Outcome take(const Letter& letter, Time now);
    bool is_running(uint64_t round) const { return orders_ && round == answered_ + 1; }
    bool is_made() const { return is_made_; }

    const Checkpoint& checkpoint() const { return checkpoint_; }
    /// The broker may have lost it, along with any that is on its way.
    void doubt_checkpoint();
    bool is_checkpoint_doubted() const { return is_doubted_; }
    /// Orders are being held back until a checkpoint makes room.
    bool is_held_back() const;

private:
    bool is_owing() const { return orders_ || (question_ && !result_); }
    bool is_caught_up() const { return is_made_ && reached_ == answered_; }
    bool is_awaiting(Kind kind) const { return in_flight_ && in_flight_->header.kind == kind; }
    bool wants_checkpoint(Time now) const;
    void forget_question();
    void forget_up_to(uint64_t round);
    Letter replay() const;
    Outcome take_ready(uint64_t round);
    Outcome take_reply(const Letter& reply);
    Outcome take_saved(const Letter& saved, Time now);

    Header identity_;
    LedgerOptions options_;
    bool cannot_be_lost_ = false;
    bool is_made_ = false;
    uint64_t answered_ = 0;  // The last round whose reply has come, in any epoch.
    uint64_t reached_ = 0;   // The last that this epoch's troupe has run.

    Body orders_;  // Of the round after `answered_`.
    Body reply_;
    Body question_;
    Body result_;
    uint64_t asks_ = 0;
    Time owing_since_;

    std::optional<Letter> in_flight_;
    Duration resend_after_{};
    Time resend_at_;

    Checkpoint checkpoint_;
    std::deque<Body> kept_;  // The orders since, up to those of `answered_`, with their answers.
    size_t kept_bytes_ = 0;
    bool is_doubted_ = false;
    bool is_saving_ = false;
    uint64_t saves_ = 0;
    Time saved_at_;
    // As the broker ages it. The steady clock stands still while the machine sleeps.
    std::chrono::system_clock::time_point saved_on_;
    Time next_save_at_;
};

}  // namespace greenroom::remote
