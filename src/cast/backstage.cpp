// What passes between characters without the game: the events that they send, and their claims.
// Both are settled on the beat, so that neither depends on the frame rate or on threads.
#include <algorithm>
#include <tuple>

#include "base/copy_value.h"
#include "cast/cast.h"

namespace gr {

// Everyone stops just short of each beat that something may have been left for.
void Cast::step_by_beats(Time end, uint64_t budget) {
    const uint64_t work_before = statistics_.work;
    for (uint64_t spent = 0;;) {
        Time first = claims_.changed ? now_ : next_activity();
        if (surroundings_) first = std::min(first, next_look() - 1);
        first = std::clamp(first, now_, end);
        think_until(std::min(end, beat_after(first) - 1), budget == 0 ? 0 : budget - spent);
        deliver_posts();
        if (now_ == end) return;
        cross_beat();
        count_work();
        spent = statistics_.work - work_before;
        if (budget != 0 && spent >= budget) return void(now_ = end);
    }
}

void Cast::cross_beat() {
    // A mind that is visited again may collect the terms of what it has put out.
    detach_outputs();
    ++now_;
    if (claims_.changed) settle_claims();
    if (surroundings_) let_all_look();
}

void Cast::deliver_posts() {
    Array<Post>& posts = outbox().posts;
    std::ranges::sort(posts, {}, [](const Post& post) {
        return std::tuple(post.time, Entities::index_of(post.from), post.key);
    });
    for (const Post& post : posts) {
        if (post.event == kNone) {
            claims_.concern(Entities::index_of(post.from));
        } else if (entities_.has_mind(post.to)) {
            Value key = outbox().values[post.key];
            if (post.to != post.from) {
                key = copy_value(key, mind_of(post.from).terms(),
                                 mind_of(post.to).need_knowledge().terms, posts.heap());
            }
            queue(post.to, {.time = std::min(beat_after(now_), kLongestTime),
                            .key = key,
                            .value = post.from,
                            .id = post.event});
        }
    }
    posts.clear();
}

// Sorted so that each claim's holders come first, and then whoever has waited longest.
void Cast::gather_bids() {
    Array<Id>& claimants = claims_.claimants;
    std::ranges::sort(claimants);
    claimants.truncate(std::unique(claimants.begin(), claimants.end()) - claimants.begin());
    claims_.bids.clear();
    claimants.erase_if([this](Id index) {
        const Mind& mind = minds_[index];
        if (!mind.agenda) return true;
        const uint32_t before = claims_.bids.size();
        mind.agenda->sensors.for_each([&](Id row) {
            const auto& bid = mind.agenda->sensors[row];
            if (!program().relations[bid.relation].is_claim()) return;
            const Value state = bid.payload.value;
            claims_.bids.push(
                {bid.relation,
                 bid.key.is_term() ? mind.terms()->content_hash(bid.key) : bid.key.bits(),
                 state.is_time()   ? state.as_time()
                 : state.is_true() ? -1
                                   : kNever,
                 index, row});
        });
        return claims_.bids.size() == before;
    });
    std::ranges::sort(claims_.bids, {}, [](const Claims::Bid& bid) {
        return std::tuple(bid.claim, bid.key, bid.since, bid.index, bid.row);
    });
}

void Cast::settle_claims() {
    claims_.changed = false;
    gather_bids();
    const Claims::Bid* first = nullptr;
    for (const Claims::Bid& bid : claims_.bids) {
        if (!first || first->claim != bid.claim || first->key != bid.key) first = &bid;
        const bool wins = &bid - first < program().relations[bid.claim].capacity;
        const auto& row = minds_[bid.index].agenda->sensors[bid.row];
        // An edit can leave too many holders.
        const Value value =
            wins || row.payload.value.is_true() ? Value::boolean(wins) : row.payload.value;
        if (!row.payload.answered || row.payload.value != value) answer(bid, value);
    }
}

void Cast::answer(const Claims::Bid& bid, Value value) {
    Thinker& thinker = attend(bid.index);
    thinker.set_time(now_);
    thinker.take_reading(
        {.key = minds_[bid.index].agenda->sensors[bid.row].key, .value = value, .id = bid.claim});
    release(bid.index);
}

void Cast::yield_claims(Value who) {
    gather_bids();
    for (const Claims::Bid& own : claims_.bids) {
        if (own.index != Entities::index_of(who) || own.since >= 0) continue;
        const auto holds_it = [&](const Claims::Bid& bid) {
            return bid.claim == own.claim && bid.key == own.key && bid.since < 0;
        };
        if (std::ranges::count_if(claims_.bids, holds_it) > program().relations[own.claim].capacity)
            answer(own, Value::boolean(false));
    }
}

Value Cast::holder_of_claim(Value who, Id row) {
    gather_bids();
    const Claims::Bid* own = claims_.bids.find([&](const Claims::Bid& bid) {
        return bid.index == Entities::index_of(who) && bid.row == row;
    });
    const Claims::Bid* held = claims_.bids.find([&](const Claims::Bid& bid) {
        return own && bid.claim == own->claim && bid.key == own->key && bid.since < 0;
    });
    return held ? entities_.at(held->index) : Value();
}

}  // namespace gr
