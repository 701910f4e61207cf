#include <algorithm>

#include "remote/world.h"

namespace greenroom::remote {
namespace {

// A troupe has one for each of its threads. One that is dropped is asked again.
constexpr size_t kMostQuestions = 4096;

}  // namespace

// ---- Sending -------------------------------------------------------------------------------

void World::send_to(Troupe& troupe, const Letter& letter) {
    if (troupe.host != kHere) {
        outbox_.post(members_.at(troupe.host).address, letter);
    } else if (letter.header.kind == Kind::Make) {
        troupe.performer =
            std::make_unique<Performer>(venue_, letter.header, troupe.ledger.checkpoint());
    } else {
        troupe.performer->take(letter);
    }
}

void World::send_and_unlock(Troupe& troupe, const std::optional<Letter>& letter, bool may_wait,
                            Lock& lock) {
    if (letter && may_wait && troupe.host != kHere) {
        const std::string address = members_.at(troupe.host).address;
        lock.unlock();
        outbox_.send_now(address, *letter);
        return;
    }
    if (letter) send_to(troupe, *letter);
    lock.unlock();
}

void World::advance(Troupe& troupe) {
    const Clock::time_point now = Clock::now();
    if (const auto letter = troupe.ledger.due_letter(now)) send_to(troupe, *letter);
    if (const auto save = troupe.ledger.due_save(now)) send_to(troupe, *save);
}

// If it is lost, the worker's next hello brings another.
void World::send_drop(const Troupe& troupe) {
    outbox_.post(subjects_.worker(troupe.host), Letter{troupe.ledger.header(Kind::Drop)});
}

// ---- Receiving -----------------------------------------------------------------------------

World::Troupe* World::addressee(const Header& header) {
    const auto found = troupes_.find(header.troupe);
    const bool is_current = header.run == run_ && found != troupes_.end() &&
                            found->second.ledger.epoch() == header.epoch;
    return is_current ? &found->second : nullptr;
}

void World::take_frame(const Message& message) {
    const std::optional<Frame> frame = read_frame(message.data());
    Lock lock(mutex_);
    statistics_.bytes_received += message.data().size();
    if (!frame || !is_for_world(frame->header.kind)) {
        ++statistics_.malformed;
        return;
    }
    Troupe* troupe = addressee(frame->header);
    if (troupe == nullptr || troupe->host == kHere) {
        if (frame->offset == 0) ++statistics_.stale;
        return;
    }
    if (has_given_up_) return;
    try {
        members_.at(troupe->host).silence = {};
        const std::optional<Letter> letter = troupe->assembler.add(*frame);
        if (!letter) return troupe->ledger.hear_progress(Clock::now());
        take_letter(*troupe, *letter);
    } catch (const std::exception& problem) {
        give_up(problem.what());
    }
    lock.unlock();
    game_woken_.notify_all();
}

void World::take_from_here(const Letter& letter) {
    Lock lock(mutex_);
    try {
        if (Troupe* troupe = addressee(letter.header)) take_letter(*troupe, letter);
    } catch (const std::exception& problem) {
        give_up(problem.what());
    }
    lock.unlock();
    game_woken_.notify_all();
}

void World::take_letter(Troupe& troupe, const Letter& letter) {
    const Kind kind = letter.header.kind;
    if (kind == Kind::Question) return take_question(troupe, letter);
    if (kind == Kind::Missing || kind == Kind::NotLoaded || kind == Kind::Failed)
        return take_failure(troupe, letter);

    const Clock::time_point now = Clock::now();
    const Ledger::Outcome outcome = troupe.ledger.take(letter, now);
    if (outcome != Ledger::Outcome::Taken) {
        ++(outcome == Ledger::Outcome::Stale ? statistics_.stale : statistics_.malformed);
        return;
    }
    if (kind == Kind::Saved) {
        const Checkpoint& checkpoint = troupe.ledger.checkpoint();
        ++statistics_.checkpoints;
        statistics_.checkpoint_bytes += checkpoint.size;
        troupe.held_back_for = {};
        store_problem_.clear();
        purges_[letter.header.troupe] = {checkpoint.sequence, now};
        store_woken_.notify_all();
    } else if (kind == Kind::NotSaved) {
        const std::string problem = printable(letter.bytes());
        if (std::exchange(store_problem_, problem) != problem)
            note("a checkpoint could not be made: " + problem);
        must_reclaim_ = true;
        store_woken_.notify_all();
    }
    advance(troupe);
}

void World::take_question(Troupe& troupe, const Letter& letter) {
    std::deque<Letter>& questions = troupe.tour->questions;
    if (!troupe.ledger.is_running(letter.header.round)) {
        ++statistics_.stale;
    } else if (questions.size() < kMostQuestions &&
               std::ranges::find(questions, letter.header, &Letter::header) == questions.end()) {
        questions.push_back(letter);
    }
}

// Trying again in this process shows whether the fault was the worker's.
void World::take_failure(Troupe& troupe, const Letter& letter) {
    const std::string what = "troupe " + std::to_string(letter.header.troupe);
    const std::string reason = printable(letter.bytes());
    const Kind kind = letter.header.kind;
    if (troupe.host == kHere) {
        return give_up(what + (kind == Kind::Failed ? " has failed: " : " could not be made: ") +
                       reason);
    }
    if (kind == Kind::Missing) return take_over(troupe, choose_host(*troupe.tour));

    const WorkerId host = troupe.host;
    const std::string name = members_.at(host).name;
    send_drop(troupe);
    // One that could not load a checkpoint may do well with the next. Any other would only fail
    // again each time that it was given minds.
    if (kind == Kind::NotLoaded && troupe.ledger.checkpoint().chunks > 0) {
        note(name + " could not make " + what + ": " + reason);
    } else {
        refuse(host, name, "it could not run " + what + ": " + reason);
    }
    take_over(troupe, kHere);
    rehouse_orphans();
}

}  // namespace greenroom::remote
