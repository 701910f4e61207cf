#include "remote/worker.h"

#include <unistd.h>

#include <array>
#include <utility>

namespace greenroom::remote {
namespace {

using namespace std::chrono_literals;

constexpr Duration kBeatWithoutWorld = 250ms;
constexpr Duration kLookForStopEvery = 20ms;
// Long, since the world may only be at a breakpoint. If it does return, it has the checkpoints.
constexpr Duration kWorldIsGoneAfter = 60s;
constexpr Duration kLongestGoodbye = 20s;
constexpr Duration kLongestUnansweredGoodbye = 3s;
constexpr Duration kLongestFetch = 30s;
// Each has a thread.
constexpr size_t kMostTroupes = 1024;
constexpr size_t kMostNotesWaiting = 64;

Hello introduce(const gr_worker_options& options) {
    Hello hello;
    hello.worker = random_id();
    if (options.program != nullptr) hello.fingerprint = gr_fingerprint(options.program);
    if (options.name != nullptr && *options.name != '\0') {
        hello.name = options.name;
    } else {
        std::array<char, 256> machine{};
        gethostname(machine.data(), machine.size() - 1);
        hello.name = machine.data() + ('-' + std::to_string(getpid()));
    }
    return hello;
}

}  // namespace

Worker::Worker(const gr_nats_options& nats, const gr_worker_options& options)
    : self_(introduce(options)),
      is_once_(options.once),
      broker_(nats, "greenroom-worker-" + printable(self_.name), [this] { wake(); }),
      subjects_(broker_.prefix()),
      store_(broker_),
      venue_{store_, options.jobs,
             [this](const Letter& letter) { publish_letter(broker_, subjects_.world, letter); },
             [this](Duration waited) { return broker_.is_connected() && waited > kLongestFetch; }},
      beat_(kBeatWithoutWorld) {
    const auto take = [this](const Message& message) { take_message(message); };
    letters_ = broker_.subscribe(subjects_.worker(self_.worker) + ".>", take);
    calls_ = broker_.subscribe(subjects_.call, take, {1024, 1 << 20});
}

void Worker::run() {
    Clock::time_point before = Clock::now();
    Clock::time_point next_hello = before;
    for (bool has_finished = false; !has_finished;) {
        const bool should_stop = broker_.should_stop();
        std::unique_lock lock(mutex_);
        const Clock::time_point now = Clock::now();
        if (should_stop && !std::exchange(self_.is_leaving, true)) {
            is_hello_due_ = true;
            silence_ = {};
        }
        // Time for which this process was suspended is not held against the world.
        has_finished = is_finished(std::min(now - std::exchange(before, now), kBeatWithoutWorld));
        retired_.sweep();

        std::string text;
        if ((std::exchange(is_hello_due_, false) || now >= next_hello) && !has_finished) {
            text = hello();
            next_hello = now + beat_;
        }
        const std::vector<std::string> notes = std::exchange(notes_, {});
        lock.unlock();
        if (!text.empty()) broker_.publish(subjects_.hello, text);
        for (const std::string& note : notes) broker_.note(note);

        lock.lock();
        if (refusal_) throw Failure(GR_BAD_ARGUMENT, "the world refused this worker: " + *refusal_);
        if (broker_.is_closed())
            throw Failure(GR_UNREACHABLE, "the broker has closed the connection for good");
        woken_.wait_until(lock, std::min(next_hello, now + kLookForStopEvery),
                          [&] { return is_hello_due_ || has_finished; });
    }
}

bool Worker::is_finished(Duration passed) {
    if (self_.run != 0 && (broker_.is_connected() || self_.is_leaving)) silence_ += passed;
    if (silence_ > kWorldIsGoneAfter) {
        notes_.emplace_back("the world has gone silent");
        leave_world();
    }
    if (!self_.is_leaving) return is_done_;
    leaving_for_ += passed;
    return self_.run == 0 || leaving_for_ > kLongestGoodbye || silence_ > kLongestUnansweredGoodbye;
}

std::string Worker::hello() const {
    Hello hello = self_;
    for (const auto& [troupe, hosted] : troupes_)
        hello.holdings.push_back({troupe, hosted.performer->epoch(), hosted.performer->is_busy()});
    return write_hello(hello);
}

void Worker::wake() {
    const std::lock_guard lock(mutex_);
    is_hello_due_ = true;
    woken_.notify_all();
}

void Worker::take_message(const Message& message) {
    const std::optional<Frame> frame = read_frame(message.data());
    const std::optional<Verdict> verdict = frame ? std::nullopt : read_verdict(message.data());
    std::unique_lock lock(mutex_);
    if (verdict) {
        take_verdict(*verdict);
    } else if (!frame || is_for_world(frame->header.kind)) {
        count_malformed();
    } else if (!take_frame(*frame) && frame->offset == 0) {
        lock.unlock();
        Letter missing{frame->header};
        missing.header.kind = Kind::Missing;
        venue_.post(missing);
    }
}

void Worker::take_verdict(const Verdict& verdict) {
    using Word = Verdict::Word;
    const bool is_ours = verdict.run == self_.run;
    std::string note;
    if (verdict.word == Word::Welcome) {
        silence_ = {};
        beat_ = verdict.beat;
        if (is_ours || is_done_ || self_.is_leaving || verdict.run == closed_run_) return;
        // A name belongs to one world at a time, so any earlier one is no more.
        if (self_.run != 0) leave_world();
        if (!is_done_) {
            self_.run = verdict.run;
            beat_ = verdict.beat;
            note = "joined the world '" + broker_.world() + "'";
        }
    } else if (verdict.word == Word::Refused) {
        refusal_ = verdict.reason;
    } else if (verdict.word != Word::Opened) {
        if (verdict.word == Word::Closed) closed_run_ = verdict.run;
        if (!is_ours) return;
        note = verdict.word == Word::Closed ? "the world has closed" : "left the world";
        leave_world();
    }
    if (!note.empty() && notes_.size() < kMostNotesWaiting) notes_.push_back(note);
    is_hello_due_ = true;
    woken_.notify_all();
}

bool Worker::take_frame(const Frame& frame) {
    const Header& header = frame.header;
    if (header.run != self_.run || self_.run == 0) return true;
    const auto found = troupes_.find(header.troupe);
    const uint32_t epoch = found != troupes_.end() ? found->second.performer->epoch() : 0;
    if (found == troupes_.end() || header.epoch > epoch) {
        if (header.kind == Kind::Make) make_troupe(frame);
        return header.kind == Kind::Make || header.kind == Kind::Drop;
    }
    if (header.epoch < epoch) return true;

    if (header.kind == Kind::Drop) {
        drop_troupe(header.troupe);
    } else if (std::optional<Letter> letter = found->second.assembler.add(frame)) {
        if (header.kind == Kind::Orders && !unpack_parcels(letter->bytes())) {
            count_malformed();
        } else {
            found->second.performer->take(std::move(*letter));
        }
    }
    return true;
}

void Worker::make_troupe(const Frame& frame) {
    const std::optional<Checkpoint> checkpoint = read_checkpoint(frame.chunk);
    if (!checkpoint) return count_malformed();
    drop_troupe(frame.header.troupe);
    if (troupes_.size() + retired_.size() >= kMostTroupes) {
        refusal_ = "it was given more troupes than it can hold";
        return;
    }
    auto performer = std::make_unique<Performer>(venue_, frame.header, *checkpoint);
    troupes_[frame.header.troupe].performer = std::move(performer);
}

void Worker::drop_troupe(gr_troupe_id troupe) {
    if (auto dropped = troupes_.extract(troupe))
        retired_.add(std::move(dropped.mapped().performer));
}

void Worker::leave_world() {
    while (!troupes_.empty()) drop_troupe(troupes_.begin()->first);
    self_.run = 0;
    self_.malformed = 0;
    silence_ = {};
    beat_ = kBeatWithoutWorld;
    is_done_ = is_once_;
}

void Worker::count_malformed() {
    if (self_.malformed++ == 0 && notes_.size() < kMostNotesWaiting)
        notes_.emplace_back("dropped a malformed message, and will only count any more");
}

}  // namespace greenroom::remote
