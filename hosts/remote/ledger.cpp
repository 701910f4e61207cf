#include "remote/ledger.h"

#include <algorithm>

namespace greenroom::remote {
namespace {

// What keeping a round costs beyond its bytes, so that tiny ones are bounded too.
constexpr size_t kOverheadOfRound = 96;
// Many small rounds go in one Replay, since a round trip for each would take as long as the run
// did.
constexpr size_t kReplayBytes = 1 << 20;
// A large letter is allowed the time that it would take at 10 MB/s before it is sent again.
constexpr std::chrono::nanoseconds kAllowanceForByte{100};
constexpr int kMostBeatsBetweenResends = 8;
constexpr auto kRenewCheckpointAfter = kCheckpointLifetime / 24;

}  // namespace

Ledger::Ledger(uint64_t run, gr_troupe_id troupe, const LedgerOptions& options, Time now)
    : identity_{.run = run, .troupe = troupe}, options_(options), saved_at_(now) {}

void Ledger::begin_epoch(uint32_t epoch, bool cannot_be_lost, Time now) {
    if (!is_owing()) owing_since_ = now;
    identity_.epoch = epoch;
    cannot_be_lost_ = cannot_be_lost;
    is_made_ = false;
    is_saving_ = false;
    in_flight_.reset();
}

Header Ledger::header(Kind kind, uint64_t round, uint64_t serial) const {
    return {kind, identity_.run, identity_.troupe, identity_.epoch, round, serial};
}

void Ledger::order(Body orders, Time now) {
    if (!is_owing() && is_caught_up()) owing_since_ = now;
    forget_question();
    orders_ = std::move(orders);
}

void Ledger::ask(std::string_view question, Time now) {
    if (question_ && *question_ == question) return;
    if (!is_owing() && is_caught_up()) owing_since_ = now;
    forget_question();
    question_ = make_body(std::string(question));
    ++asks_;
}

Body Ledger::take_result() {
    question_.reset();
    return std::exchange(result_, nullptr);
}

void Ledger::forget_question() {
    if (is_awaiting(Kind::Ask)) in_flight_.reset();
    question_.reset();
    result_.reset();
}

// ---- What to send --------------------------------------------------------------------------

std::optional<Letter> Ledger::due_letter(Time now) {
    if (in_flight_ || is_held_back()) return std::nullopt;
    if (!is_made_) {
        in_flight_ = {header(Kind::Make), make_body(write_checkpoint(checkpoint_))};
    } else if (reached_ < answered_) {
        in_flight_ = replay();
    } else if (orders_) {
        in_flight_ = {header(Kind::Orders, answered_ + 1), orders_};
    } else if (question_ && !result_) {
        in_flight_ = {header(Kind::Ask, answered_, asks_), question_};
    } else {
        return std::nullopt;
    }
    resend_after_ = options_.beat;
    resend_at_ = now + resend_after_ + kAllowanceForByte * in_flight_->bytes().size();
    return in_flight_;
}

std::optional<Letter> Ledger::overdue_letter(Time now) {
    if (!in_flight_ || now < resend_at_) return std::nullopt;
    resend_after_ = std::min(2 * resend_after_, kMostBeatsBetweenResends * options_.beat);
    resend_at_ = now + resend_after_ + kAllowanceForByte * in_flight_->bytes().size();
    return in_flight_;
}

Letter Ledger::replay() const {
    std::string body;
    for (size_t i = kept_.size() - (answered_ - reached_); i < kept_.size(); ++i) {
        if (!body.empty() && body.size() + kept_[i]->size() > kReplayBytes) break;
        append_integer(body, kept_[i]->size());
        body += *kept_[i];
    }
    return {header(Kind::Replay, reached_ + 1), make_body(std::move(body))};
}

bool Ledger::is_held_back() const {
    return orders_ && !in_flight_ && !cannot_be_lost_ && is_caught_up() &&
           kept_bytes_ / 2 > options_.memory;
}

bool Ledger::wants_checkpoint(Time now) const {
    if (is_doubted_ || kept_bytes_ > options_.memory) return true;
    if (!kept_.empty() && now - saved_at_ >= options_.checkpoint_every) return true;
    return checkpoint_.chunks > 0 &&
           std::chrono::system_clock::now() - saved_on_ > kRenewCheckpointAfter;
}

std::optional<Letter> Ledger::due_save(Time now) {
    if (cannot_be_lost_ || !is_caught_up() || now < next_save_at_) return std::nullopt;
    if (!is_saving_) {
        if (!wants_checkpoint(now)) return std::nullopt;
        is_saving_ = true;
        ++saves_;
    }
    next_save_at_ = now + options_.beat;
    return Letter{header(Kind::Save, 0, saves_)};
}

void Ledger::doubt_checkpoint() {
    is_saving_ = false;
    is_doubted_ = checkpoint_.chunks > 0;
}

// ---- What comes back -----------------------------------------------------------------------

Ledger::Outcome Ledger::take(const Letter& letter, Time now) {
    const Header& header = letter.header;
    switch (header.kind) {
        case Kind::Ready: return take_ready(header.round);
        case Kind::Reply: return take_reply(letter);
        case Kind::Saved: return take_saved(letter, now);
        case Kind::Result:
            if (!is_awaiting(Kind::Ask) || header.serial != asks_) return Outcome::Stale;
            if (letter.bytes().empty() || static_cast<uint8_t>(letter.bytes()[0]) > GR_UNREACHABLE)
                return Outcome::Malformed;
            result_ = letter.body;
            in_flight_.reset();
            return Outcome::Taken;
        case Kind::NotSaved:
            if (!is_saving_ || header.serial != saves_) return Outcome::Stale;
            is_saving_ = false;
            next_save_at_ = now + options_.beat;
            return Outcome::Taken;
        default: return Outcome::Malformed;
    }
}

Ledger::Outcome Ledger::take_ready(uint64_t round) {
    const bool is_news = is_awaiting(Kind::Make)
                             ? round == checkpoint_.round
                             : is_awaiting(Kind::Replay) && round > reached_ && round <= answered_;
    if (!is_news) return Outcome::Stale;
    is_made_ = true;
    reached_ = round;
    in_flight_.reset();
    if (cannot_be_lost_) forget_up_to(round);
    return Outcome::Taken;
}

Ledger::Outcome Ledger::take_reply(const Letter& reply) {
    if (!is_awaiting(Kind::Orders) || reply.header.round != answered_ + 1) return Outcome::Stale;
    const auto parcels = unpack_parcels(reply.bytes());
    if (!parcels) return Outcome::Malformed;
    if (!cannot_be_lost_) {
        Body kept = orders_;
        for (const gr_parcel& parcel : *parcels) {
            if (std::string_view(parcel.modality) != GR_ANSWERS) continue;
            std::string with_answers = *orders_;
            append_parcel(with_answers, parcel);
            kept = make_body(std::move(with_answers));
        }
        kept_.push_back(kept);
        kept_bytes_ += kept->size() + kOverheadOfRound;
    }
    reached_ = ++answered_;
    orders_.reset();
    reply_ = reply.body;
    in_flight_.reset();
    return Outcome::Taken;
}

Ledger::Outcome Ledger::take_saved(const Letter& saved, Time now) {
    if (!is_saving_ || saved.header.serial != saves_) return Outcome::Stale;
    const std::optional<Checkpoint> made = read_checkpoint(saved.bytes());
    if (!made || made->chunks == 0 || made->sequence == 0 || made->round < checkpoint_.round)
        return Outcome::Malformed;
    // A troupe made from it could never give the reply that was lost. It will be offered again.
    if (made->round > answered_) return Outcome::Stale;
    checkpoint_ = *made;
    forget_up_to(made->round);
    is_saving_ = false;
    is_doubted_ = false;
    saved_at_ = next_save_at_ = now;
    saved_on_ = std::chrono::system_clock::now();
    return Outcome::Taken;
}

void Ledger::forget_up_to(uint64_t round) {
    while (kept_.size() > answered_ - round) {
        kept_bytes_ -= kept_.front()->size() + kOverheadOfRound;
        kept_.pop_front();
    }
}

}  // namespace greenroom::remote
