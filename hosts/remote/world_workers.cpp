#include <algorithm>

#include "remote/world.h"

namespace greenroom::remote {
namespace {

using namespace std::chrono_literals;

constexpr size_t kMostWorkers = 1024;
constexpr size_t kMostRefusalsRemembered = 256;
// Workers have lost the broker too, and each finds it again in its own time.
constexpr Duration kGraceAfterReconnecting = 2s;
// A cast that is stepping has emptied a leaver's troupes by then, and one that is paused never
// will.
constexpr Duration kHandOverAfter = 1s;

}  // namespace

bool World::wait_for_workers(uint64_t fingerprint, uint32_t count, Duration most) {
    const Clock::time_point end = Clock::now() + most;
    const auto are_enough = [&] {
        return std::ranges::count_if(members_, [&](const auto& each) {
                   return each.second.can_run(fingerprint);
               }) >= static_cast<int64_t>(count);
    };
    Lock lock(mutex_);
    awaited_scripts_ = fingerprint;
    refuse_other_scripts();
    for (bool should_stop = false;
         !are_enough() && !should_stop && !has_given_up_ && Clock::now() < end;) {
        game_woken_.wait_until(lock, std::min(end, Clock::now() + kLookForStopEvery));
        lock.unlock();
        should_stop = broker_.should_stop();
        lock.lock();
    }
    awaited_scripts_.reset();
    return are_enough();
}

// ---- The lobby -----------------------------------------------------------------------------

void World::take_from_lobby(const Message& message) {
    const auto echo = message.subject() == subjects_.echo ? from_hex(message.data()) : std::nullopt;
    const auto hello =
        message.subject() == subjects_.hello ? read_hello(message.data()) : std::nullopt;
    const Lock lock(mutex_);
    if (has_given_up_) return;
    try {
        if (echo) {
            take_echo(*echo);
        } else if (hello) {
            take_hello(*hello);
        } else {
            ++statistics_.malformed;
        }
    } catch (const std::exception& problem) {
        give_up(problem.what());
    }
}

// Silence is measured by the world's own echoes, which queue with the hellos. So none is counted
// while the broker is down or frozen, or while this process is suspended or behind.
void World::take_echo(uint64_t run) {
    const uint64_t reconnects = broker_.reconnects();
    const bool has_reconnected = std::exchange(reconnects_seen_, reconnects) != reconnects;
    if (has_reconnected || run != run_) {
        must_reclaim_ = true;
        store_woken_.notify_all();
    }
    const Clock::time_point now = Clock::now();
    const Duration passed = std::min(now - std::exchange(last_echo_, now), 2 * beat_);
    outage_ = {};

    if (has_reconnected) {
        for (auto& [id, troupe] : troupes_) troupe.ledger.hurry(now);
    }

    std::vector<WorkerId> lost;
    std::vector<WorkerId> lingering;
    for (auto& [id, member] : members_) {
        member.silence = has_reconnected ? -kGraceAfterReconnecting : member.silence + passed;
        if (member.leaving_for) *member.leaving_for += passed;
        if (member.silence > std::max(timeout_, 3 * beat_)) {
            lost.push_back(id);
        } else if (member.leaving_for > kHandOverAfter) {
            lingering.push_back(id);
        }
    }
    for (const WorkerId id : lost) {
        note("lost " + members_.at(id).name + ", which has gone silent");
        dismiss(id);
    }
    if (!lost.empty()) rehouse_orphans();
    for (const WorkerId id : lingering) see_off(id, true);
}

void World::take_hello(const Hello& hello) {
    const WorkerId id = hello.worker;
    const auto known = members_.find(id);
    const bool is_new = known == members_.end();
    Member* member = is_new ? admit(hello) : &known->second;
    if (member == nullptr) return;
    member->silence = {};
    if (hello.run == run_) {
        if (hello.malformed > member->malformed)
            statistics_.malformed_at_workers += hello.malformed - member->malformed;
        member->malformed = hello.malformed;
        compare_holdings(hello, is_new);
    }
    tell(id, Verdict::Word::Welcome);
    if (!hello.is_leaving) return;
    if (!member->leaving_for) {
        member->leaving_for = Duration();
        ++changes_;
    }
    see_off(id, false);
}

// It joins only once it has heard a welcome, so it is never sent a letter that it would ignore.
World::Member* World::admit(const Hello& hello) {
    const WorkerId id = hello.worker;
    const auto refusal =
        std::ranges::find(refusals_, id, [](const auto& each) { return each.first; });
    if (refusal != refusals_.end()) {
        tell(id, Verdict::Word::Refused, refusal->second);
    } else if (const std::string objection = objection_to(hello); !objection.empty()) {
        refuse(id, hello.name, objection);
    } else if (hello.is_leaving) {
        tell(id, Verdict::Word::Farewell);
    } else if (hello.run != run_) {
        tell(id, Verdict::Word::Welcome);
    } else {
        note(hello.name + " has joined");
        ++changes_;
        game_woken_.notify_all();
        // One that is coming back has had its drops counted already.
        const uint64_t counted = hello.holdings.empty() ? 0 : hello.malformed;
        return &(members_[id] = {.name = hello.name,
                                 .address = subjects_.worker(id),
                                 .fingerprint = hello.fingerprint,
                                 .malformed = counted});
    }
    return nullptr;
}

// A hello shows that there is a way to the worker, so it is the moment to send things again.
void World::compare_holdings(const Hello& hello, bool has_just_joined) {
    const Clock::time_point now = Clock::now();
    for (const Holding& holding : hello.holdings) {
        const Header drop{Kind::Drop, run_, holding.troupe, holding.epoch};
        if (addressee(drop) != nullptr) continue;
        if (has_just_joined) ++statistics_.stale;
        outbox_.post(subjects_.worker(hello.worker), Letter{drop});
    }
    for (auto& [id, troupe] : troupes_) {
        if (troupe.host != hello.worker) continue;
        const auto holding = std::ranges::find(hello.holdings, id, &Holding::troupe);
        if (holding != hello.holdings.end() && holding->epoch == troupe.ledger.epoch() &&
            holding->is_busy) {
            continue;
        }
        if (const std::optional<Letter> letter = troupe.ledger.overdue_letter(now)) {
            ++statistics_.resends;
            send_to(troupe, *letter);
        }
    }
}

void World::tell(WorkerId id, Verdict::Word word, const std::string& reason) {
    const auto beat = std::chrono::duration_cast<std::chrono::milliseconds>(beat_);
    outbox_.post(subjects_.verdict(id), write_verdict({word, run_, beat, reason}));
}

// ---- Refusing and leaving ------------------------------------------------------------------

std::string World::objection_to(const Hello& hello) const {
    if (hello.protocol != kProtocol) {
        return "it speaks protocol " + std::to_string(hello.protocol) + " (release " +
               hello.release + "), and the world speaks protocol " + std::to_string(kProtocol) +
               " (release " + gr_version() + ")";
    }
    if (hello.release != gr_version())
        return "it is release " + hello.release + ", and the world is release " + gr_version();
    if (members_.size() >= kMostWorkers) return "the world has as many workers as it can take";
    return objection_to_scripts(hello.fingerprint);
}

// Until the world has some scripts, there is nothing to object to.
std::string World::objection_to_scripts(std::optional<uint64_t> fingerprint) const {
    if (!fingerprint || fingerprint == awaited_scripts_) return "";
    std::optional<uint64_t> wanted = awaited_scripts_;
    for (const Tour& tour : tours_) {
        if (tour.fingerprint == fingerprint) return "";
        wanted = tour.fingerprint;
    }
    if (!wanted) return "";
    return "it has other scripts (fingerprint " + to_hex(*fingerprint) + ") than the world (" +
           to_hex(*wanted) + ")";
}

void World::refuse(WorkerId id, const std::string& name, const std::string& reason) {
    ++statistics_.refused;
    note("refused " + name + ": " + reason);
    if (refusals_.size() == kMostRefusalsRemembered) refusals_.pop_front();
    refusals_.emplace_back(id, reason);
    tell(id, Verdict::Word::Refused, reason);
    dismiss(id);
}

void World::refuse_other_scripts() {
    for (auto next = members_.begin(); next != members_.end();) {
        const auto& [id, member] = *next++;
        const std::string objection = objection_to_scripts(member.fingerprint);
        if (!objection.empty()) refuse(id, member.name, objection);
    }
    rehouse_orphans();
}

// It may go once the cast has closed its troupes, or once they can safely be made again.
void World::see_off(WorkerId id, bool is_overdue) {
    for (const auto& [troupe_id, troupe] : troupes_) {
        if (troupe.host == id &&
            (!is_overdue || must_reclaim_ || troupe.ledger.is_checkpoint_doubted())) {
            return;
        }
    }
    note(members_.at(id).name + " has left");
    tell(id, Verdict::Word::Farewell);
    dismiss(id);
    rehouse_orphans();
}

// Any troupes that it has must be rehoused before the lock is let go.
void World::dismiss(WorkerId id) { changes_ += members_.erase(id); }

// ---- Placing troupes -----------------------------------------------------------------------

WorkerId World::choose_host(const Tour& tour) const {
    std::map<WorkerId, size_t> loads;
    for (const auto& [id, troupe] : troupes_) ++loads[troupe.host];
    WorkerId best = kHere;
    for (const auto& [id, member] : members_) {
        if (member.can_run(tour.fingerprint) && (best == kHere || loads[id] < loads[best]))
            best = id;
    }
    return best;
}

void World::place(Troupe& troupe, WorkerId host) {
    troupe.host = host;
    troupe.assembler = {};
    troupe.ledger.begin_epoch(++last_epoch_, host == kHere, Clock::now());
    advance(troupe);
}

void World::take_over(Troupe& troupe, WorkerId host) {
    ++statistics_.takeovers;
    ++changes_;
    place(troupe, host);
    const Header header = troupe.ledger.header(Kind::Make);
    note((host == kHere ? "this process" : members_.at(host).name) + " has taken over troupe " +
         std::to_string(header.troupe) + ", under epoch " + std::to_string(header.epoch));
}

void World::rehouse_orphans() {
    for (auto& [id, troupe] : troupes_) {
        if (troupe.host != kHere && !members_.contains(troupe.host))
            take_over(troupe, choose_host(*troupe.tour));
    }
}

}  // namespace greenroom::remote
