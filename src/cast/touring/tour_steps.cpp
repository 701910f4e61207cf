// A step on tour. In lockstep it has the same parts as at home, with a round of messages for each.
#include <tuple>

#include "cast/handle.h"
#include "cast/touring/leg.h"

namespace gr {
namespace {

// Beyond this much for one troupe, the world has to wait for it, even in real time.
constexpr size_t kMostUnsent = size_t{64} << 20;

}  // namespace

gr_status Tour::step(Time elapsed, uint64_t budget) {
    if (!status_) take_list();
    if (status_) return check();
    budget_ = budget;
    if (is_in_real_time()) take_replies_so_far();
    begin_legs();
    send_away_those_at_home();
    rebalance();
    close_empty_legs();
    is_in_real_time() ? go_ahead(cast().now() + elapsed) : keep_in_step(cast().now() + elapsed);
    if (!status_) give_out();
    return check();
}

void Tour::keep_in_step(Time end) {
    // Newcomers look round at once, and must see what everyone has come to show since the last
    // step.
    if (cast().has_newcomers()) flush_all();
    cast().forget_openings();
    const uint64_t work_before = cast().statistics().work;
    for (bool is_first = true; !status_; is_first = false) {
        const Time stop = next_stop(end);
        if (budget_ == 0) {
            think_until(stop);
        } else if (!think_by_shares(stop, work_before, is_first)) {
            for (const Lazy<Leg>& leg : legs_) {
                orders_for(*leg.get()).add(Order::Skip).signed_integer(end);
                leg->clock = end;
            }
            return cast().skip_to(end);
        }
        if (stop == end) return;
        has_posted_ = true;
        cross_beat();
    }
}

// Everyone stops just short of each beat that something may have been left for.
Time Tour::next_stop(Time end) const {
    if (!cast().steps_by_beats()) return end;
    Time first = budget_ != 0 || cast().claims().changed ? cast().now() : end;
    for (const Lazy<Leg>& leg : legs_)
        first = std::min(first, leg->orders.empty() ? leg->next_activity : 0);
    return std::min(end, cast().beat_after(std::max(first, cast().now())) - 1);
}

void Tour::think_until(Time stop) {
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->orders.empty() && leg->next_activity > stop) continue;
        order_to_live(*leg.get(), stop);
        send(*leg.get());
    }
    cast().skip_to(stop);
    collect_all();
}

// Returns false, with nobody having thought, if the budget has been spent.
bool Tour::think_by_shares(Time stop, uint64_t work_before, bool is_first) {
    contenders_.clear();
    for (const Lazy<Leg>& leg : legs_) {
        if (is_first) orders_for(*leg.get()).add(Order::Open);
        orders_for(*leg.get()).add(Order::Contend).signed_integer(stop);
        send(*leg.get());
    }
    collect_all();
    const uint64_t spent = is_first ? 0 : cast().statistics().work - work_before;
    if (spent >= budget_) return false;

    std::ranges::sort(contenders_, {}, &Contender::index);
    Array<uint64_t> shares(legs_.heap());
    for (const Contender& contender : contenders_) shares.push(contender.weight);
    if (!shares.empty()) cast().divide(budget_ - spent, shares);
    for (const Lazy<Leg>& leg : legs_) {
        Array<uint64_t> own(legs_.heap());
        for (uint32_t i = 0; i < shares.size(); ++i) {
            if (absentees_[contenders_[i].index].leg == leg.get()) own.push(shares[i]);
        }
        CallWriter{orders_for(*leg.get()).add(Order::Share)}.put_all(std::span<const uint64_t>(own),
                                                                     stop);
        leg->clock = stop;
        send(*leg.get());
    }
    cast().skip_to(stop);
    collect_all();
    return true;
}

// A troupe crosses the beat by itself, unless the world has something to say there.
void Tour::cross_beat() {
    const bool has_a_say = budget_ != 0 || cast().claims().changed;
    for (const Lazy<Leg>& leg : legs_) {
        if (!has_a_say) break;
        orders_for(*leg.get()).add(Order::Cross);
        ++leg->clock;
    }
    cast().skip_to(cast().now() + 1);
    if (!has_a_say) return;
    answer_bids();
    for (const Lazy<Leg>& leg : legs_) leg->orders.add(Order::Look);
}

// A troupe that is late keeps its places in the queues, and is answered when it has been heard.
void Tour::answer_bids() {
    Claims& claims = cast().claims();
    if (!claims.changed) return;
    cast().decide_claims();
    const auto place = [](const Bid& bid) { return std::pair(bid.index, bid.row); };
    std::ranges::sort(claims.distant, {}, place);
    for (Bid bid : claims.bids) {
        Leg& leg = *absentees_[bid.index].leg;
        claims.changed |= leg.is_busy;
        if (leg.is_busy) continue;
        bid.is_answered = true;
        *std::ranges::lower_bound(claims.distant, place(bid), {}, place) = bid;
        orders_for(leg).add(Order::Answer, kControl, cast(), nullptr)(bid);
    }
}

void Tour::take_replies_so_far() {
    is_prompt_ = true;
    for (const Lazy<Leg>& leg : legs_) {
        if (!leg->is_busy) continue;
        const bool has_come = collect(*leg.get(), leg->orders.size() > kMostUnsent);
        if (has_come && owner_.recorder) owner_.recorder->add(Call::Arrived, leg->id);
        is_prompt_ &= has_come;
    }
    relay_posts();
}

void Tour::go_ahead(Time end) {
    answer_new_sensors();
    answer_bids();
    cast().forget_openings();
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->is_busy || !leg->has_begun) continue;
        leg->meter.release(leg->size, cast(), leg->orders);
        order_to_live(*leg.get(), end);
        send(*leg.get());
    }
    cast().skip_to(end);
    is_gathered_ = false;
}

// An index may have passed from one troupe's mind to another's, and the earlier goes first.
void Tour::give_out() {
    Backlog& backlog = cast().backlog();
    for (Output& output : std::span(backlog.outbox.outputs).subspan(backlog.unread)) {
        if (is_in_real_time() && output.kind <= GR_OUTPUT_ERROR)
            digest_ = combine(digest_, hash_of_output(backlog.outbox, output, backlog.terms));
    }
    cast().give_out_backlog();
    if (std::exchange(has_posted_, false) && !later_.outbox.outputs.empty())
        std::swap(backlog, later_);
    cast().outbox().posts.clear();

    const auto place = [](const Output& output) {
        return std::tuple(output.time, Entities::index_of(output.who), output.who.handle(),
                          output.first_value);
    };
    Array<Output>& outputs = cast().outbox().outputs;
    if (!std::ranges::is_sorted(outputs, {}, place)) std::ranges::sort(outputs, {}, place);
}

}  // namespace gr
