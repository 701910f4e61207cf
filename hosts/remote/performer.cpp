#include "remote/performer.h"

#include <algorithm>

#include "base/bytes.h"
#include "greenroom/greenroom.hpp"

namespace greenroom::remote {
namespace {

constexpr std::chrono::milliseconds kAskAgainAfter{250};
constexpr std::chrono::milliseconds kFetchAgainAfter{100};

void require_ok(gr_status status, const gr_error& error) {
    if (status != GR_OK) throw Failure(status, error.message);
}

}  // namespace

Performer::Performer(const Venue& venue, const Header& make, const Checkpoint& checkpoint)
    : venue_(venue), identity_(make), thread_([this, checkpoint] { perform(checkpoint); }) {}

Performer::~Performer() {
    cancel();
    thread_.join();
    if (uploader_.joinable()) uploader_.join();
}

void Performer::take(Letter letter) {
    {
        const std::lock_guard lock(mutex_);
        const Kind kind = letter.header.kind;
        if (kind == Kind::Answer) {
            const auto awaited = answers_.find(letter.header.serial);
            if (awaited != answers_.end()) awaited->second = std::move(letter.body);
        } else {
            const auto same =
                std::ranges::find(mail_, kind, [](const Letter& each) { return each.header.kind; });
            if (same == mail_.end()) {
                mail_.push_back(std::move(letter));
            } else if (std::pair{letter.header.round, letter.header.serial} >
                       std::pair{same->header.round, same->header.serial}) {
                *same = std::move(letter);
            }
        }
    }
    changed_.notify_all();
}

void Performer::cancel() {
    const std::lock_guard lock(mutex_);
    is_cancelled_ = true;
    changed_.notify_all();
}

bool Performer::is_busy() const {
    const std::lock_guard lock(mutex_);
    return is_working_ || !mail_.empty();
}

void Performer::perform(const Checkpoint& checkpoint) {
    attempt(Kind::NotLoaded, [&] { make_troupe(checkpoint); });
    while (const std::optional<Letter> letter = next_letter())
        attempt(Kind::Failed, [&] { obey(*letter); });
    troupe_.reset();
    has_ended_ = true;
}

std::optional<Letter> Performer::next_letter() {
    std::unique_lock lock(mutex_);
    is_working_ = false;
    changed_.wait(lock, [this] { return is_cancelled_ || !mail_.empty(); });
    if (is_cancelled_) return std::nullopt;
    is_working_ = true;
    Letter letter = std::move(mail_.front());
    mail_.pop_front();
    return letter;
}

// After a failure the troupe is of no use, and all that is left is to say why.
void Performer::attempt(Kind failure, const std::function<void()>& work) {
    try {
        if (!failure_) work();
    } catch (const std::exception& problem) {
        troupe_.reset();
        failure_ = letter_of(failure, 0, problem.what());
    }
    if (failure_ && !is_cancelled_) venue_.post(*failure_);
}

void Performer::make_troupe(const Checkpoint& checkpoint) {
    const std::string saved = checkpoint.chunks > 0 ? fetch(checkpoint) : "";
    const auto ask = [](void* self, gr_bytes question, gr_bytes* answer) {
        thread_local Body kept;
        try {
            kept = static_cast<Performer*>(self)->ask_world(gr::view_of(question));
        } catch (const std::exception&) {
            return false;
        }
        if (kept) *answer = bytes(*kept);
        return kept != nullptr;
    };
    const gr_troupe_options options{sizeof options, ask, this, {}, venue_.jobs};
    gr_troupe* made = nullptr;
    gr_error error{};
    require_ok(gr_create_troupe(bytes(saved), &options, &made, &error), error);
    troupe_.reset(made);
    round_ = checkpoint.round;
    venue_.post(letter_of(Kind::Ready));
}

std::string Performer::fetch(const Checkpoint& checkpoint) {
    const Clock::time_point start = Clock::now();
    while (true) {
        try {
            return venue_.store.get(identity_, checkpoint, is_cancelled_);
        } catch (const Failure& failure) {
            if (failure.status != GR_UNREACHABLE || is_cancelled_ ||
                venue_.has_waited_enough(Clock::now() - start)) {
                throw;
            }
        }
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, kFetchAgainAfter, [this] { return is_cancelled_.load(); });
    }
}

void Performer::obey(const Letter& letter) {
    switch (letter.header.kind) {
        case Kind::Make: return venue_.post(letter_of(Kind::Ready));
        case Kind::Replay: return replay(letter);
        case Kind::Orders: return run_orders(letter);
        case Kind::Ask: return answer(letter);
        case Kind::Save: return save(letter.header.serial);
        default: return;
    }
}

gr_message Performer::run(std::string_view orders) {
    const auto parcels = unpack_parcels(orders);
    if (!parcels) throw Failure(GR_BAD_DATA, "its orders make no sense");
    gr_message reply{};
    gr_error error{};
    require_ok(gr_run_troupe(troupe_.get(), {parcels->data(), parcels->size()}, &reply, &error),
               error);
    ++round_;
    return reply;
}

void Performer::run_orders(const Letter& orders) {
    if (orders.header.round == round_ + 1) {
        std::string body = pack_parcels(run(orders.bytes()));
        if (body.size() > kLargestBody) throw Failure(GR_OVER_LIMIT, "its reply is above 1 GiB");
        reply_ = letter_of(Kind::Reply, 0, std::move(body));
    }
    if (reply_ && reply_->header.round == orders.header.round) venue_.post(*reply_);
}

void Performer::replay(const Letter& rounds) {
    if (rounds.header.round == round_ + 1) {
        is_replaying_ = true;
        for (gr::ByteReader reader(rounds.bytes()); !reader.finished() && !is_cancelled_;) {
            const std::string_view orders = reader.text();
            if (reader.failed()) throw Failure(GR_BAD_DATA, "its replay makes no sense");
            run(orders);
        }
        is_replaying_ = false;
    }
    venue_.post(letter_of(Kind::Ready));
}

void Performer::answer(const Letter& ask) {
    if (ask.header.round != round_) return;
    gr_bytes result{};
    const gr_status status = gr_ask_troupe(troupe_.get(), bytes(ask.bytes()), &result, nullptr);
    if (result.size >= kLargestBody) throw Failure(GR_OVER_LIMIT, "its answer is above 1 GiB");
    std::string body(1, static_cast<char>(status));
    if (status == GR_OK) body += gr::view_of(result);
    venue_.post(letter_of(Kind::Result, ask.header.serial, std::move(body)));
}

// Only the saving holds the troupe up. It runs on while the bytes go to the broker.
void Performer::save(uint64_t serial) {
    if (is_uploading_) return;
    if (saved_ && serial <= saved_->header.serial) return venue_.post(*saved_);
    std::string state;
    gr_error error{};
    require_ok(gr_save_troupe(troupe_.get(), sink(state), &error), error);
    if (uploader_.joinable()) uploader_.join();
    const Header header = letter_of(Kind::Saved, serial).header;
    is_uploading_ = true;
    try {
        uploader_ = std::thread([this, header, all = std::move(state)] { upload(header, all); });
    } catch (const std::exception&) {
        is_uploading_ = false;
        throw;
    }
}

void Performer::upload(const Header& save, const std::string& bytes) {
    Letter outcome{save};
    try {
        outcome.body = make_body(write_checkpoint(venue_.store.put(save, bytes, is_cancelled_)));
    } catch (const std::exception& problem) {
        outcome.header.kind = Kind::NotSaved;
        outcome.body = make_body(problem.what());
    }
    saved_ = outcome;
    is_uploading_ = false;  // First, since the world may ask for another as soon as it hears.
    if (!is_cancelled_) venue_.post(outcome);
}

Body Performer::ask_world(std::string_view question) {
    if (is_replaying_) return nullptr;  // The world has moved on, and would give another answer.
    std::unique_lock lock(mutex_);
    Letter letter = letter_of(Kind::Question, ++questions_, std::string(question));
    ++letter.header.round;
    const auto awaited = answers_.emplace(letter.header.serial, nullptr).first;
    do {
        lock.unlock();
        {
            const std::lock_guard turn(asking_);
            venue_.post(letter);
        }
        lock.lock();
    } while (
        !changed_.wait_for(lock, kAskAgainAfter, [&] { return awaited->second || is_cancelled_; }));
    return std::move(answers_.extract(awaited).mapped());
}

Letter Performer::letter_of(Kind kind, uint64_t serial, std::string body) const {
    return {{kind, identity_.run, identity_.troupe, identity_.epoch, round_, serial},
            make_body(std::move(body))};
}

}  // namespace greenroom::remote
