// Stepping a cast. Only minds with an input, a due timer or unfinished work are visited.
#include <cmath>
#include <tuple>

#include "cast/cast.h"

namespace gr {
namespace {

// Forced inline, because g++ deletes a call to a function that only prefetches.
#if defined(__GNUC__)
[[gnu::always_inline]] inline void prefetch(const void* start, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += 64)
        __builtin_prefetch(static_cast<const char*>(start) + offset, 1);
    __builtin_prefetch(static_cast<const char*>(start) + bytes, 1);
}
#else
void prefetch(const void* /*start*/, size_t /*bytes*/) {}
#endif

// A large mind has enough work to hide its own misses, and would only crowd others out.
constexpr size_t kMostPrefetched = 256;

template <typename T>
[[gnu::always_inline]] inline void prefetch_start(const Array<T>& items) {
    prefetch(items.data(), std::min(items.size() * sizeof(T), kMostPrefetched));
}

}  // namespace

void Cast::step(Time elapsed, uint64_t budget) {
    const Time from = now_;
    begin_step(elapsed);
    if (budget != 0) {
        live_within(budget, from);
    } else {
        for (uint32_t position = 0; position < visiting_.size(); ++position) {
            // A crowd does not fit in the nearer caches, so each mind is sent for a few visits
            // ahead, and what it points to a little after that.
            if (position + 10 < visiting_.size()) {
                prefetch(&minds_[visiting_[position + 10]], sizeof(Mind));
                prefetch(&seats_[visiting_[position + 10]], 0);
                const Id soon = visiting_[position + 4];
                prefetch_start(minds_[soon].nodes);
                prefetch_start(minds_[soon].cells);
                if (seats_[soon].first_input != kNone)
                    prefetch(&inputs_[seats_[soon].first_input], sizeof(Input));
            }
            attend(visiting_[position]).live(from, now_, Thinker::kUnlimited);
            release(visiting_[position]);
        }
        statistics_.visits += visiting_.size();
    }
    end_step();
}

void Cast::begin_step(Time elapsed) {
    outbox_.outputs.clear();
    outbox_.values.clear();
    work_before_ = thinker_.evaluator().work;
    if (departures_ != 0 || !departed_.empty()) see_off_the_departed();

    now_ += elapsed;
    while (alarms_.earliest() <= now_) due_.add(alarms_.take_earliest());
    due_.move_into(visiting_);
}

void Cast::see_off_the_departed() {
    departed_.erase_if([](const Departed& departed) { return departed.retired; });
    departed_index_.clear();
    for (uint32_t i = 0; i < departed_.size(); ++i) {
        Departed& departed = departed_[i];
        departed_index_[departed_index_.find_or_add(0, departed.who)].payload = i;
        thinker_.attend({&departed.mind, departed.who});
        thinker_.retire(now_);
        departed.retired = true;
    }
    for (Id index = 0; departures_ != 0 && index < seats_.size(); ++index) {
        if (seats_[index].named & departures_)
            queue(entities_.at(index), {.kind = Input::Kind::Departures});
    }
    departures_ = 0;
}

// Shares are fixed before anyone thinks, so no mind's share depends on what another does with its.
void Cast::live_within(uint64_t budget, Time from) {
    const auto weight = [&](Id index) {
        return static_cast<double>(seats_[index].priority) * (1 + seats_[index].passed_over);
    };
    double total = 0;
    for (const Id index : visiting_) total += weight(index);

    // Rounding the running total, and not each share, makes the shares add up to the budget. The
    // point of rounding moves each step, so that shares of less than a unit fall to all in turn.
    const double rounding = static_cast<double>((rounding_ += kGoldenRatio) >> 40) * 0x1p-24;
    const auto whole = static_cast<double>(std::min(budget, uint64_t{1} << 52));
    double so_far = 0;
    uint64_t given = 0;
    for (const Id index : visiting_) {
        so_far += weight(index);
        const auto due = static_cast<uint64_t>(whole * (so_far / total) + rounding);
        const uint64_t share = due - std::exchange(given, due);
        uint16_t& passed_over = seats_[index].passed_over;
        if (share == 0) {
            if (passed_over < UINT16_MAX) ++passed_over;
            due_.add(index);
            continue;
        }
        passed_over = 0;
        attend(index).live(from, now_, share);
        release(index);
        ++statistics_.visits;
    }
}

Thinker& Cast::attend(Id index) {
    Seat& seat = seats_[index];
    thinker_.attend({&minds_[index], entities_.at(index), seat.first_input, seat.named});
    return thinker_;
}

void Cast::release(Id index) {
    const Time next = thinker_.next_moment();
    const Thinker::Visit visit = thinker_.end_visit();
    free_inputs(seats_[index], visit.inbox);
    seats_[index].named = visit.named;
    if (next <= now_) due_.add(index);
    alarms_.set(index, next <= now_ ? kNever : next);
}

void Cast::end_step() {
    const auto earlier = [](const Output& a, const Output& b) {
        return std::tuple(a.time, Entities::index_of(a.who), a.first_value) <
               std::tuple(b.time, Entities::index_of(b.who), b.first_value);
    };
    if (!std::ranges::is_sorted(outbox_.outputs, earlier))
        std::ranges::sort(outbox_.outputs, earlier);
    statistics_.work += thinker_.evaluator().work - work_before_;
    statistics_.evaluations = thinker_.evaluations();
}

}  // namespace gr
