#include <algorithm>

#include "base/bytes.h"
#include "remote/world.h"

namespace greenroom::remote {
namespace {

using namespace std::chrono_literals;

// How long a troupe may have owed something before an `ask` that is not to wait calls it late.
constexpr Duration kLateAfter = 40ms;
// A healthy worker is still the quickest way to finish.
constexpr Duration kGraceAfterStop = 2s;

}  // namespace

template <auto Method, typename... Arguments>
gr_status World::call(void* tour, Arguments... arguments) {
    World& world = *static_cast<Tour*>(tour)->world;
    try {
        return (world.*Method)(*static_cast<Tour*>(tour), arguments...);
    } catch (const std::exception& problem) {
        const Lock lock(world.mutex_);
        world.give_up(problem.what());
        return GR_UNREACHABLE;
    }
}

gr_status World::host(gr_cast* cast, gr_pace pace) {
    Lock lock(mutex_);
    Tour& tour = tours_.emplace_back(Tour{this, cast, pace, gr_fingerprint(gr_program_of(cast))});
    lock.unlock();
    const gr_courier courier{sizeof courier,
                             &tour,
                             call<&World::list>,
                             [](void* user, gr_troupe_id id, gr_message orders) {
                                 call<&World::send>(user, id, orders);
                             },
                             call<&World::receive>,
                             call<&World::ask>,
                             [](void* user, gr_troupe_id id) { call<&World::close>(user, id); },
                             [](void* user) { call<&World::end>(user); }};
    const gr_status status = gr_start_tour(cast, pace, &courier);
    lock.lock();
    if (status == GR_OK) {
        refuse_other_scripts();
    } else {
        tours_.remove_if([&](const Tour& each) { return &each == &tour; });
    }
    return status;
}

gr_status World::end(Tour& tour) {
    const Lock lock(mutex_);
    tours_.remove_if([&](const Tour& each) { return &each == &tour; });
    return GR_OK;
}

// ---- Which troupes there are ---------------------------------------------------------------

gr_status World::list(Tour& tour, const gr_troupe_id** troupes, size_t* count) {
    const uint64_t fingerprint = gr_fingerprint(gr_program_of(tour.cast));
    const Lock lock(mutex_);
    if (has_given_up_) return GR_UNREACHABLE;
    if (std::exchange(tour.fingerprint, fingerprint) != fingerprint) {
        ++changes_;
        refuse_other_scripts();
    }
    if (std::exchange(tour.listed_after, changes_) != changes_) relist(tour);
    *troupes = tour.listed.data();
    *count = tour.listed.size();
    return GR_OK;
}

// Each host keeps the troupe that it had. Failing that, one that it has taken over saves moving
// minds to a new one.
void World::relist(Tour& tour) {
    std::map<WorkerId, gr_troupe_id> listing;
    for (const auto& [id, member] : members_) {
        if (member.can_run(tour.fingerprint)) listing[id] = 0;
    }
    if (listing.empty()) listing[kHere] = 0;

    for (const auto& [host, id] : tour.listing) {
        const auto troupe = troupes_.find(id);
        if (listing.contains(host) && (troupe == troupes_.end() || troupe->second.host == host))
            listing[host] = id;
    }
    for (const auto& [id, troupe] : troupes_) {
        const auto entry = listing.find(troupe.host);
        if (troupe.tour == &tour && entry != listing.end() && !troupes_.contains(entry->second))
            entry->second = id;
    }
    tour.listed.clear();
    for (auto& [host, id] : listing) {
        if (id == 0) id = ++last_troupe_;
        tour.listed.push_back(id);
    }
    std::ranges::sort(tour.listed);
    tour.listing = std::move(listing);
}

World::Troupe& World::find_or_make(Tour& tour, gr_troupe_id id) {
    if (const auto found = troupes_.find(id); found != troupes_.end()) return found->second;
    const auto entry =
        std::ranges::find(tour.listing, id, [](const auto& each) { return each.second; });
    const bool is_as_listed =
        entry != tour.listing.end() && (entry->first == kHere || members_.contains(entry->first));
    const WorkerId host = is_as_listed ? entry->first : choose_host(tour);
    if (!is_as_listed) ++changes_;
    purges_.erase(id);
    Troupe& troupe =
        troupes_.emplace(id, Troupe{&tour, Ledger(run_, id, ledger_options_, Clock::now())})
            .first->second;
    place(troupe, host);
    return troupe;
}

gr_status World::close(Tour& tour, gr_troupe_id id) {
    const Lock lock(mutex_);
    ++changes_;
    std::erase_if(tour.listing, [&](const auto& each) { return each.second == id; });
    auto closed = troupes_.extract(id);
    if (!closed) return GR_OK;
    Troupe& troupe = closed.mapped();
    retired_.add(std::move(troupe.performer));
    if (troupe.host != kHere) send_drop(troupe);
    // Not at once, since a checkpoint may be on its way.
    if (troupe.host != kHere || troupe.ledger.checkpoint().chunks > 0)
        purges_[id] = {0, Clock::now() + 2 * beat_};
    return GR_OK;
}

// ---- Rounds and questions ------------------------------------------------------------------

gr_status World::send(Tour& tour, gr_troupe_id id, gr_message orders) {
    Body body = make_body(pack_parcels(orders));
    // The rest is room for the answers that a replay adds.
    if (body->size() > kLargestBody / 2)
        throw Failure(GR_OVER_LIMIT, "the orders for one troupe are above 512 MiB");
    Lock lock(mutex_);
    if (has_given_up_) return GR_UNREACHABLE;
    ++statistics_.rounds;
    Troupe& troupe = find_or_make(tour, id);
    const Clock::time_point now = Clock::now();
    troupe.ledger.order(std::move(body), now);
    send_and_unlock(troupe, troupe.ledger.due_letter(now), tour.pace == GR_LOCKSTEP, lock);
    return GR_OK;
}

struct World::Vigil {
    Clock::time_point next_look = Clock::now() + kLookForStopEvery;
    Duration stopping_for{};
    bool has_explained = false;
};

// Waits until there may be news. If the game wants to stop and the troupe is slow to answer, it is
// brought here, so that the game can still finish its step and save.
void World::keep_vigil(Vigil& vigil, Troupe& troupe, Lock& lock) {
    if (game_woken_.wait_until(lock, vigil.next_look) == std::cv_status::no_timeout) return;
    vigil.next_look = Clock::now() + kLookForStopEvery;
    lock.unlock();
    const bool should_stop = broker_.should_stop();
    lock.lock();
    if (!should_stop || troupe.host == kHere) return;
    const auto needs_store = [](const auto& each) {
        return each.second.ledger.checkpoint().chunks > 0;
    };
    if (!broker_.is_connected() && std::ranges::any_of(troupes_, needs_store)) {
        if (!std::exchange(vigil.has_explained, true))
            note("waiting for the broker before stopping, since it has the minds' checkpoints");
        return;
    }
    vigil.stopping_for += kLookForStopEvery;
    if (vigil.stopping_for < kGraceAfterStop) return;

    const WorkerId host = troupe.host;
    note("stopped waiting for " + members_.at(host).name);
    dismiss(host);
    for (auto& [id, each] : troupes_) {
        if (each.host == host) take_over(each, kHere);
    }
}

gr_status World::receive(Tour& tour, gr_troupe_id id, bool wait, gr_message* reply) {
    Lock lock(mutex_);
    if (has_given_up_) return GR_UNREACHABLE;
    Troupe& troupe = troupes_.at(id);
    // Unless it is to wait, it answers only those that had come, or a troupe could keep it for
    // ever.
    size_t answers_left = wait ? SIZE_MAX : tour.questions.size();
    for (Vigil vigil; !troupe.ledger.has_reply();) {
        if (has_given_up_) return GR_UNREACHABLE;
        if (!tour.questions.empty() && answers_left-- > 0) {
            if (const gr_status status = answer_question(tour, wait, lock); status != GR_OK)
                return status;
        } else if (wait) {
            keep_vigil(vigil, troupe, lock);
        } else {
            return GR_PENDING;
        }
    }
    tour.body = troupe.ledger.take_reply();
    lock.unlock();
    tour.parcels = unpack_parcels(*tour.body).value();
    *reply = {tour.parcels.data(), tour.parcels.size()};
    return GR_OK;
}

gr_status World::answer_question(Tour& tour, bool may_wait, Lock& lock) {
    Letter letter = std::move(tour.questions.front());
    tour.questions.pop_front();
    Troupe* asker = addressee(letter.header);
    if (asker == nullptr || !asker->ledger.is_running(letter.header.round)) return GR_OK;

    lock.unlock();
    gr_bytes answer{};
    const gr_status status = gr_answer_troupe(tour.cast, gr::bytes_of(letter.bytes()), &answer);
    letter.header.kind = Kind::Answer;
    letter.body = make_body(std::string(gr::view_of(answer)));
    lock.lock();
    if (status != GR_OK) {
        give_up("troupe " + std::to_string(letter.header.troupe) +
                " asked a question that makes no sense");
    } else if (addressee(letter.header) == asker) {
        send_and_unlock(*asker, letter, may_wait, lock);
        lock.lock();
    }
    return status;
}

gr_status World::ask(Tour& tour, gr_troupe_id id, gr_bytes question, bool wait, gr_bytes* answer) {
    Lock lock(mutex_);
    if (has_given_up_) return GR_UNREACHABLE;
    Troupe& troupe = find_or_make(tour, id);
    const Clock::time_point now = Clock::now();
    troupe.ledger.ask(gr::view_of(question), now);
    send_and_unlock(troupe, troupe.ledger.due_letter(now), wait, lock);

    lock.lock();
    const Clock::time_point late_at = troupe.ledger.owing_since() + kLateAfter;
    for (Vigil vigil; !troupe.ledger.has_result();) {
        if (has_given_up_) return GR_UNREACHABLE;
        if (wait) {
            keep_vigil(vigil, troupe, lock);
        } else if (Clock::now() < late_at) {
            game_woken_.wait_until(lock, late_at);
        } else {
            return GR_PENDING;
        }
    }
    tour.body = troupe.ledger.take_result();
    *answer = gr::bytes_of(std::string_view(*tour.body).substr(1));
    return static_cast<gr_status>(tour.body->front());
}

}  // namespace greenroom::remote
