#include "remote/world.h"

#include <algorithm>

namespace greenroom::remote {
namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;

constexpr int kBeatsInTimeout = 8;
constexpr Duration kShortestBeat = 5ms;
constexpr Duration kLongestBeat = 250ms;
// Waited out only if something is listening for the other world, and says nothing.
constexpr std::chrono::milliseconds kRivalHasToAnswerIn = 5s;
// By then libnats has hung up on one that is frozen. This is for one that withholds the echoes.
constexpr Duration kGraceForSlowBroker = 15s;
constexpr int kMostClaims = 3;
constexpr size_t kMostNotes = 1024;
constexpr PendingLimits kLobbyLimits{16384, 8 << 20};

}  // namespace

World::World(const gr_nats_options& nats, const gr_world_options& options)
    : timeout_(microseconds(options.timeout)),
      patience_(microseconds(options.patience)),
      beat_(std::clamp(timeout_ / kBeatsInTimeout, kShortestBeat, kLongestBeat)),
      ledger_options_{beat_, microseconds(options.checkpoint_every), options.memory},
      broker_(nats, "greenroom-world"),
      subjects_(broker_.prefix()),
      store_(broker_),
      outbox_(broker_),
      venue_{store_, options.jobs, [this](const Letter& letter) { take_from_here(letter); },
             [this](Duration waited) { return waited > patience_ || broker_.should_stop(); }} {
    if (broker_.max_payload() < kSmallestPayload)
        throw Failure(GR_OVER_LIMIT, "the broker's max_payload must be at least 4096 bytes");
    claim_name();
    try {
        letters_ = broker_.subscribe(subjects_.world + ".>",
                                     [this](const Message& message) { take_frame(message); });
        lobby_ = broker_.subscribe(
            subjects_.prefix + ".lobby.*",
            [this](const Message& message) { take_from_lobby(message); }, kLobbyLimits);
        clock_ = std::thread([this] { keep_time(); });
        storekeeper_ = std::thread([this] { tend_store(); });
        broker_.publish(subjects_.call, write_verdict({Verdict::Word::Opened, run_}));
    } catch (const std::exception&) {
        shut_down();
        throw;
    }
}

World::~World() { shut_down(); }

// JetStream decides between two that start at once, since only one of them can make the stream.
void World::claim_name() {
    alive_ = broker_.subscribe(subjects_.alive(run_),
                               [this](const Message& message) {
                                   if (!message.reply().empty())
                                       broker_.publish(std::string(message.reply()), "yes");
                               },
                               {64, 64 << 10});
    for (int i = 0; i < kMostClaims; ++i) {
        const uint64_t owner = store_.claim(run_);
        if (owner == run_) return;
        if (owner == 0) continue;  // It has just gone, or else the stream is not ours to delete.
        if (broker_.request(subjects_.alive(owner), "", kRivalHasToAnswerIn)) {
            throw Failure(GR_WRONG_STATE, "a world called '" + broker_.world() +
                                              "' is already running on this broker");
        }
        store_.release(owner);
    }
    throw Failure(GR_WRONG_STATE,
                  "something else has the broker's stream GREENROOM_" + broker_.world());
}

void World::shut_down() {
    lobby_ = {};
    letters_ = {};
    {
        const Lock lock(mutex_);
        is_closing_ = true;
        for (auto& [id, troupe] : troupes_) retired_.add(std::move(troupe.performer));
        troupes_.clear();
    }
    clock_woken_.notify_all();
    store_woken_.notify_all();
    if (clock_.joinable()) clock_.join();
    if (storekeeper_.joinable()) storekeeper_.join();
    retired_ = {};
    outbox_.close();
    try {
        // A refusal may have been waiting in the outbox.
        for (const auto& [id, reason] : refusals_) {
            broker_.publish(subjects_.verdict(id),
                            write_verdict({Verdict::Word::Refused, run_, {}, reason}));
        }
        broker_.publish(subjects_.call, write_verdict({Verdict::Word::Closed, run_}));
        if (broker_.flush(5s)) store_.release(run_);
    } catch (const std::exception&) {
        // The next world of this name deletes the stream, and its checkpoints expire regardless.
    }
}

std::string World::worker_of(gr_troupe_id troupe) {
    const Lock lock(mutex_);
    const auto found = troupes_.find(troupe);
    if (found == troupes_.end() || found->second.host == kHere) return "";
    return members_.at(found->second.host).name;
}

gr_world_statistics World::statistics() {
    const Lock lock(mutex_);
    gr_world_statistics totals = statistics_;
    totals.workers = members_.size();
    totals.bytes_sent = outbox_.bytes_sent();
    totals.reconnects = broker_.reconnects();
    totals.overflows = broker_.overflows();
    return totals;
}

// They are given out by the clock's thread, so that the game is not called under the lock.
void World::note(std::string text) {
    if (notes_.size() < kMostNotes) notes_.push_back(std::move(text));
    clock_woken_.notify_all();
}

void World::give_up(const std::string& reason) {
    if (has_given_up_) return;
    error_ = reason;
    has_given_up_ = true;
    game_woken_.notify_all();
    note("gave up: " + reason);
}

// ---- Keeping time --------------------------------------------------------------------------

void World::keep_time() {
    Lock lock(mutex_);
    Clock::time_point last_tick = Clock::now();
    while (!is_closing_ || !notes_.empty()) {
        clock_woken_.wait_until(lock, last_tick + beat_,
                                [this] { return is_closing_ || !notes_.empty(); });
        const Clock::time_point now = Clock::now();
        try {
            // Time for which this process was suspended is not held against anyone.
            if (now >= last_tick + beat_ && !is_closing_)
                tick(std::min(now - std::exchange(last_tick, now), 2 * beat_));
        } catch (const std::exception& problem) {
            give_up(problem.what());
        }
        const std::vector<std::string> notes = std::exchange(notes_, {});
        lock.unlock();
        for (const std::string& text : notes) broker_.note(text);
        lock.lock();
    }
}

void World::tick(Duration passed) {
    retired_.sweep();
    if (has_given_up_) return;
    outbox_.post(subjects_.echo, to_hex(run_));
    watch_broker(passed);
    for (auto& [id, troupe] : troupes_) {
        advance(troupe);
        troupe.held_back_for =
            troupe.ledger.is_held_back() ? troupe.held_back_for + passed : Duration();
        if (troupe.held_back_for > patience_) {
            give_up("the orders kept for troupe " + std::to_string(id) +
                    " have filled their memory, and no checkpoint could be made" +
                    (store_problem_.empty() ? "" : ": " + store_problem_));
        }
    }
}

void World::watch_broker(Duration passed) {
    outage_ += passed;
    const Duration allowed = patience_ + (broker_.is_connected() ? kGraceForSlowBroker : beat_);
    if (outage_ <= allowed && !broker_.is_closed()) return;
    // Minds that are all in this process can do without it.
    if (std::ranges::any_of(troupes_, [](const auto& each) { return each.second.host != kHere; })) {
        give_up(broker_.is_closed() ? "the broker has closed the connection for good"
                                    : "the broker has gone, and has not come back");
    } else {
        while (!members_.empty()) dismiss(members_.begin()->first);
    }
}

// ---- Tending the store ---------------------------------------------------------------------

void World::tend_store() {
    Lock lock(mutex_);
    while (!is_closing_ && !has_given_up_) {
        try {
            const auto is_due = [](const auto& each) { return each.second.due <= Clock::now(); };
            if (must_reclaim_) {
                reclaim_name(lock);
            } else if (std::ranges::any_of(purges_, is_due)) {
                purge_one(lock);
            } else {
                store_woken_.wait_for(lock, kLongestBeat);
            }
        } catch (const std::exception& problem) {
            if (!lock) lock.lock();
            if (broker_.is_connected() &&
                std::exchange(store_problem_, problem.what()) != problem.what())
                note("there is trouble with the checkpoints: " + store_problem_);
            store_woken_.wait_for(lock, kLongestBeat, [this] { return is_closing_; });
        }
    }
}

// The broker may have come back with no stream, or without the latest of what was in it.
void World::reclaim_name(Lock& lock) {
    const uint64_t reconnects = broker_.reconnects();
    lock.unlock();
    const uint64_t owner = store_.claim(run_);
    lock.lock();
    if (owner != run_) return give_up("another world has taken the name '" + broker_.world() + "'");
    must_reclaim_ = broker_.reconnects() != reconnects;
    // A new stream numbers its messages afresh, so these might now take in a new checkpoint.
    std::erase_if(purges_, [](const auto& each) { return each.second.before != 0; });
    for (auto& [id, troupe] : troupes_) {
        troupe.ledger.doubt_checkpoint();
        advance(troupe);
    }
}

// One that fails is not tried again: the troupe's next takes in the same, and so does closing.
void World::purge_one(Lock& lock) {
    const auto purge = purges_.extract(
        std::ranges::min_element(purges_, {}, [](const auto& each) { return each.second.due; }));
    lock.unlock();
    store_.purge(run_, purge.key(), purge.mapped().before);
    lock.lock();
}

}  // namespace greenroom::remote
