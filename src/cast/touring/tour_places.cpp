// Which troupe each mind is with, and moving them about.
#include "base/envelope.h"
#include "cast/handle.h"
#include "cast/touring/handover.h"
#include "cast/touring/leg.h"
#include "perceive/surroundings.h"

namespace gr {
namespace {

// In real time the world waits while minds move, so only a few do in each step.
constexpr uint32_t kMostMovedInRealTime = 256;

void drop_bids_of(Id index, Claims& claims) {
    claims.changed |= !claims.distant.empty();
    claims.distant.erase_if([index](const Bid& bid) { return bid.index == index; });
}

}  // namespace

Tour::Tour(Heap& heap, gr_cast& owner, gr_pace pace, const gr_courier& courier)
    : owner_(owner),
      pace_(pace),
      courier_(courier),
      wants_sensing_(pace == GR_REAL_TIME),
      legs_(heap),
      absentees_(heap),
      at_home_(heap),
      mailbag_(heap),
      contenders_(heap),
      later_(heap),
      scratch_(heap),
      spelling_(heap),
      question_(heap),
      exporter_(heap) {
    start_again();
}

Tour::~Tour() {
    const gr_cast::Busy busy(owner_);
    if (owner_.recorder && is_in_real_time()) owner_.recorder->add(Call::EndTour);
    for (const Lazy<Leg>& leg : legs_) courier_.close(courier_.user, leg->id);
    if (courier_.end) courier_.end(courier_.user);
}

Cast& Tour::cast() const { return owner_.core(); }

Tour::Absentee& Tour::absentee(Id index) {
    while (absentees_.size() <= index) absentees_.push(Absentee(absentees_.heap()));
    return absentees_[index];
}

Tour::Leg* Tour::leg_of(Value who) const {
    const Id index = Entities::index_of(who);
    return index < absentees_.size() && cast().entities().exists(who) ? absentees_[index].leg
                                                                      : nullptr;
}

gr_troupe_id Tour::troupe_of(Value who) const {
    const Leg* leg = leg_of(who);
    return leg ? leg->id : 0;
}

Tour::Leg* Tour::find_leg(gr_troupe_id id) const {
    const Lazy<Leg>* found =
        std::ranges::find(legs_, id, [](const Lazy<Leg>& leg) { return leg->id; });
    return found == legs_.end() ? nullptr : found->get();
}

uint32_t Tour::size_of(gr_troupe_id troupe) const {
    const Leg* leg = find_leg(troupe);
    return leg ? leg->size : 0;
}

Tour::Leg& Tour::need_leg(gr_troupe_id id) {
    if (Leg* found = find_leg(id)) return *found;
    Leg& made = legs_.push({}).need(legs_.heap(), id);
    std::ranges::sort(legs_, {}, [](const Lazy<Leg>& leg) { return leg->id; });
    return made;
}

void Tour::start_again() {
    absentees_.clear();
    at_home_.clear();
    for (Id index = 0; index < cast().entities().index_limit(); ++index) at_home_.push(index);
    for (const Lazy<Leg>& leg : legs_) {
        leg->has_begun = false;
        leg->size = 0;
        leg->orders.clear();
        leg->meter.clear();
    }
    scratch_ = Mind(legs_.heap());
    is_gathered_ = true;
}

void Tour::take_list() {
    const gr_troupe_id* ids = nullptr;
    size_t count = 0;
    if (courier_.list(courier_.user, &ids, &count) != GR_OK || !ids || count == 0 ||
        std::find(ids, ids + count, 0) != ids + count) {
        give_up(GR_UNREACHABLE, "the courier has no troupe for the minds to think in");
        return;
    }
    const std::span listed(ids, count);
    for (const gr_troupe_id id : listed) need_leg(id);
    for (const Lazy<Leg>& leg : legs_) {
        const bool is_listed = std::ranges::find(listed, leg->id) != listed.end();
        has_recorded_list_ &= std::exchange(leg->is_listed, is_listed) == is_listed;
    }
    if (!owner_.recorder || !is_in_real_time() || std::exchange(has_recorded_list_, true)) return;
    Array<uint64_t> wide(legs_.heap());
    for (const gr_troupe_id id : listed) wide.push(id);
    owner_.recorder->add(Call::Troupes, std::span<const uint64_t>(wide));
}

void Tour::begin_legs() {
    const auto is_to_begin = [](const Lazy<Leg>& leg) { return leg->is_listed && !leg->has_begun; };
    if (std::ranges::none_of(legs_, is_to_begin)) return;
    Heap& heap = legs_.heap();
    ByteWriter program(heap);
    const auto keep = [](void* user, gr_bytes bytes) {
        return static_cast<ByteWriter*>(user)->raw(view_of(bytes)), true;
    };
    gr_save_program(owner_.program.get(), {keep, &program});
    ByteWriter content(heap);
    ByteWriter save(heap);
    save::write_empty_cast(cast(), heap, content);
    seal_envelope(kSaveFormat, {content.view()}, save);
    ByteWriter handover(heap);
    const bool asks_world = owner_.options.read_sensor && !is_in_real_time();
    seal_handover({program.view(), owner_.options.trace, asks_world, wants_sensing_,
                   cast().setting().beat, save.view()},
                  cast(), heap, handover);

    for (const Lazy<Leg>& leg : legs_) {
        if (!is_to_begin(leg)) continue;
        leg->has_begun = true;
        leg->clock = cast().now();
        orders_for(*leg.get()).add(Order::Begin, kMinds).text(handover.view());
    }
}

Tour::Leg* Tour::smallest_leg() const {
    Leg* smallest = nullptr;
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->is_listed && leg->has_begun && (!smallest || leg->size < smallest->size))
            smallest = leg.get();
    }
    return smallest;
}

void Tour::announce_mind(Value who, bool has_one) {
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->has_begun)
            CallWriter{orders_for(*leg.get()).add(Order::HasMind)}.put_all(gr_entity{who.handle()},
                                                                           has_one);
    }
}

void Tour::note_arrival(Value who) {
    if (cast().role_of(who) == kNone) return;
    at_home_.push(Entities::index_of(who));
    announce_mind(who, true);
}

// Neighbours go together, so that the troupes' outputs come nearly in order.
void Tour::send_away_those_at_home() {
    if (at_home_.empty() || !smallest_leg()) return;
    std::ranges::sort(at_home_);
    at_home_.truncate(std::unique(at_home_.begin(), at_home_.end()) - at_home_.begin());
    at_home_.erase_if([this](Id index) {
        const Value who = cast().entities().at(index);
        return cast().role_of(who) == kNone || leg_of(who);
    });
    Array<uint32_t> before(legs_.heap());
    for (const Lazy<Leg>& leg : legs_) before.push(leg->size);
    for (uint32_t left = at_home_.size(); left > 0; --left) ++smallest_leg()->size;

    std::span<const Id> rest(at_home_);
    for (uint32_t i = 0; i < legs_.size(); ++i) {
        Leg& leg = *legs_[i].get();
        const uint32_t count = std::exchange(leg.size, before[i]) - before[i];
        send_away(rest.first(count), leg);
        rest = rest.subspan(count);
    }
    at_home_.clear();
}

void Tour::send_away(std::span<const Id> indices, Leg& leg) {
    if (indices.empty()) return;
    for (const Id index : indices) {
        absentee(index).leg = &leg;
        note_what_the_world_needs(index);
    }
    Claims& claims = cast().claims();
    cast().gather_bids();
    for (const Bid& bid : claims.bids) {
        if (std::ranges::binary_search(indices, bid.index)) claims.distant.push(bid);
    }
    claims.claimants.erase_if([&](Id index) { return std::ranges::binary_search(indices, index); });

    ByteWriter minds(legs_.heap());
    save::write_minds(cast(), indices, legs_.heap(), minds);
    orders_for(leg, true).add(Order::Adopt, kMinds).text(minds.view());
    // While it waits for a troupe that is late, there is nowhere else to look at it.
    for (const Id index : indices)
        leg.is_busy ? void(absentee(index).copy = ++revisions_) : cast().vacate(index, true);
    leg.size += static_cast<uint32_t>(indices.size());
}

void Tour::note_what_the_world_needs(Id index) {
    const Value who = cast().entities().at(index);
    const Program& program = cast().program();
    const Mind& mind = cast().mind_of(who);
    const auto note = [&](gr_output_kind kind, Id step, Ticket ticket) {
        note_errand(
            {.name = program.steps[step].called.name, .ticket = ticket, .kind = kind, .who = who});
    };
    for (const Node& node : mind.nodes) {
        if (node.kind == StepKind::Action && node.step != kNone && node.ticket() != 0)
            note(GR_ACTION_START, node.step, node.ticket());
    }
    if (mind.agenda) {
        for (const Forecast& forecast : mind.agenda->forecasts)
            note(GR_ACTION_ANNOUNCE, forecast.step, forecast.ticket);
    }
    if (!cast().surroundings()) return;
    for (const Memory& memory : cast().surroundings()->perceiver_of(who)->memories) {
        if (memory.senses != 0) absentee(index).sensed.push({memory.what.handle(), memory.senses});
    }
    if (cast().take_notices(index)) relay_shown(who, nullptr);
}

void Tour::disown(Value who) {
    const Id index = Entities::index_of(who);
    --leg_of(who)->size;
    absentee(index) = Absentee(legs_.heap());
    cast().vacate(index, false);
    drop_bids_of(index, cast().claims());
}

void Tour::note_unloading(Value who) {
    if (Leg* leg = leg_of(who)) {
        const Id index = Entities::index_of(who);
        release(*leg, {&index, 1});
        absentee(index) = Absentee(legs_.heap());
        drop_bids_of(index, cast().claims());
    }
    announce_mind(who, false);
}

void Tour::release(Leg& leg, std::span<const Id> indices) {
    ByteWriter& out = orders_for(leg).add(Order::Release, kMinds);
    for (const Id index : indices) out.unsigned_integer(uint64_t{index} + 1);
    out.unsigned_integer(0);
    leg.size -= static_cast<uint32_t>(indices.size());
}

void Tour::rebalance() {
    uint32_t allowance = is_in_real_time() ? kMostMovedInRealTime : UINT32_MAX;
    while (allowance > 0 && is_prompt_ && !status_) {
        Leg& to = *smallest_leg();
        // A little unevenness is cheaper than moving a mind at every spawn.
        const auto surplus = [&](const Lazy<Leg>& leg) {
            if (!leg->is_listed) return leg->size;
            return leg->size > to.size + std::max(1U, to.size / 16) ? (leg->size - to.size) / 2 : 0;
        };
        const Lazy<Leg>& from = *std::ranges::max_element(legs_, {}, surplus);
        const uint32_t count = std::min(surplus(from), allowance);
        if (count == 0) return;
        move(*from.get(), to, count);
        allowance -= count;
    }
}

void Tour::move(Leg& from, Leg& to, uint32_t count) {
    gather_now();
    Array<Id> moving(legs_.heap());
    for (Id index = absentees_.size(); index-- > 0 && moving.size() < count;) {
        if (absentees_[index].leg == &from) moving.push(index);
    }
    const std::optional<std::string_view> minds = ask(from, Enquiry::Minds, moving, true);
    if (!minds) return;
    orders_for(to, true).add(Order::Adopt, kMinds).text(*minds);
    release(from, moving);
    to.size += moving.size();
    for (const Id index : moving) absentees_[index].leg = &to;
}

// One that has let its last mind be despawned may still have cancels to send.
void Tour::close_empty_legs() {
    const auto is_spent = [](const Lazy<Leg>& leg) { return !leg->is_listed && leg->size == 0; };
    if (!is_prompt_ || std::ranges::none_of(legs_, is_spent)) return;
    gather_now();
    for (const Lazy<Leg>& leg : legs_) {
        if (is_spent(leg)) courier_.close(courier_.user, leg->id);
    }
    legs_.erase_if(is_spent);
}

// First the troupes, each as twice its id, plus one if it is listed. Then a zero, and each
// entity's.
void Tour::record_places() {
    if (!owner_.recorder || !is_in_real_time() || owner_.belongs_to_replay) return;
    Array<uint64_t> places(legs_.heap());
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->has_begun) places.push(uint64_t{leg->id} * 2 + leg->is_listed);
    }
    places.push(0);
    for (const Absentee& each : absentees_) places.push(each.leg ? each.leg->id : 0);
    owner_.recorder->add(Call::StartTour, std::span<const uint64_t>(places), budget_);
    has_recorded_list_ = false;
    digest_ = 0;
}

gr_status Tour::take_places(std::span<const uint64_t> places, uint64_t budget) {
    budget_ = budget;
    const gr_cast::Busy busy(owner_);
    const auto troupes = places.first(std::ranges::find(places, 0) - places.begin());
    places = places.subspan(std::min(places.size(), troupes.size() + 1));
    for (const uint64_t each : troupes)
        need_leg(static_cast<gr_troupe_id>(each / 2)).is_listed = true;
    begin_legs();
    for (const uint64_t each : troupes) {
        Leg& leg = need_leg(static_cast<gr_troupe_id>(each / 2));
        leg.is_listed = each % 2 != 0;
        Array<Id> indices(legs_.heap());
        for (Id index = 0; index < places.size() && index < cast().entities().index_limit();
             ++index) {
            const Value who = cast().entities().at(index);
            if (places[index] == leg.id && cast().role_of(who) != kNone && !leg_of(who))
                indices.push(index);
        }
        send_away(indices, leg);
    }
    flush_all();
    is_gathered_ = true;
    return check();
}

}  // namespace gr
