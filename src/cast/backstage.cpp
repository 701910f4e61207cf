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
    sort_posts(posts);
    for (const Post& post : posts) {
        if (post.event == kNone) {
            claims_.concern(Entities::index_of(post.from));
        } else if (mailbag_) {
            mailbag_->add(post, outbox().values[post.key], mind_of(post.from).terms());
        } else if (entities_.has_mind(post.to)) {
            deliver({beat_after(now_), post.from, post.to, post.event}, outbox().values[post.key],
                    mind_of(post.from).terms());
        }
    }
    posts.clear();
}

void Cast::deliver(const Post& post, Value key, const Terms* its_terms) {
    Terms& terms = mind_of(post.to).need_knowledge().terms;
    if (its_terms != &terms) key = copy_value(key, its_terms, terms, inputs_.heap());
    queue(post.to, {.time = std::min(post.time, kLongestTime),
                    .key = key,
                    .value = post.from,
                    .id = post.event});
}

Bid Cast::bid_of(Id index, Id row) const {
    const Mind& mind = minds_[index];
    const auto& sensor = mind.agenda->sensors[row];
    const uint64_t key =
        sensor.key.is_term() ? mind.terms()->content_hash(sensor.key) : sensor.key.bits();
    return {sensor.relation, key, index, row, sensor.payload.value, sensor.payload.answered};
}

// Sorted so that each claim's holders come first, and then whoever has waited longest.
void Cast::gather_bids() {
    Array<Id>& claimants = claims_.claimants;
    std::ranges::sort(claimants);
    claimants.truncate(std::unique(claimants.begin(), claimants.end()) - claimants.begin());
    claims_.bids = claims_.distant;
    claimants.erase_if([this](Id index) {
        const Mind& mind = minds_[index];
        if (!mind.agenda) return true;
        const uint32_t before = claims_.bids.size();
        mind.agenda->sensors.for_each([&](Id row) {
            if (program().relations[mind.agenda->sensors[row].relation].is_claim())
                claims_.bids.push(bid_of(index, row));
        });
        return claims_.bids.size() == before;
    });
    std::ranges::sort(claims_.bids, {}, [](const Bid& bid) {
        return std::tuple(bid.claim, bid.key, bid.since(), bid.index, bid.row);
    });
}

void Cast::decide_claims() {
    claims_.changed = false;
    gather_bids();
    Bid ahead;
    uint32_t rank = 0;
    uint32_t changing = 0;
    for (Bid bid : claims_.bids) {
        rank = bid.is_for_the_same_as(ahead) ? rank + 1 : 0;
        ahead = bid;
        const bool wins = rank < program().relations[bid.claim].capacity;
        // An edit can leave too many holders.
        if (wins || bid.value.is_true()) bid.value = Value::boolean(wins);
        if (!bid.is_answered || bid.value != ahead.value) claims_.bids[changing++] = bid;
    }
    claims_.bids.truncate(changing);
}

void Cast::settle_claims() {
    if (mailbag_) {
        mailbag_->has_new_bids = std::exchange(claims_.changed, false);
        return;
    }
    decide_claims();
    for (const Bid& bid : claims_.bids) answer(bid);
}

// One that has come a long way may no longer be wanted.
void Cast::answer(const Bid& bid) {
    const Agenda* agenda = minds_[bid.index].agenda.get();
    if (!agenda || bid.row >= agenda->sensors.id_limit() ||
        agenda->sensors[bid.row].relation != bid.claim ||
        !bid.is_for_the_same_as(bid_of(bid.index, bid.row)))
        return;
    Thinker& thinker = attend(bid.index);
    thinker.set_time(now_);
    thinker.take_reading(
        {.key = agenda->sensors[bid.row].key, .value = bid.value, .id = bid.claim});
    release(bid.index);
}

void Cast::yield_claims(Value who) {
    gather_bids();
    for (Bid own : claims_.bids) {
        if (own.index != Entities::index_of(who) || !own.value.is_true()) continue;
        const auto holds_it = [&](const Bid& bid) {
            return bid.is_for_the_same_as(own) && bid.value.is_true();
        };
        own.value = Value::boolean(false);
        if (std::cmp_greater(std::ranges::count_if(claims_.bids, holds_it),
                             program().relations[own.claim].capacity))
            answer(own);
    }
}

Value Cast::holder_of_claim(Value who, Id row) {
    gather_bids();
    const Bid own = bid_of(Entities::index_of(who), row);
    const Bid* held = claims_.bids.find(
        [&](const Bid& bid) { return bid.is_for_the_same_as(own) && bid.value.is_true(); });
    return held ? entities_.at(held->index) : Value();
}

}  // namespace gr
