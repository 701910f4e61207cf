// Sending troupes their orders, and taking in what they reply.
#include "cast/handle.h"
#include "cast/saves/fit_backlog.h"
#include "cast/touring/handover.h"
#include "cast/touring/leg.h"

namespace gr {
namespace {

constexpr std::string_view kCourierFailed = "the minds are on tour, and can no longer be reached";

}  // namespace

gr_status Tour::give_up(gr_status status, std::string_view why) {
    if (status_ == GR_OK) std::tie(status_, failure_) = std::pair(status, why);
    return check();
}

gr_status Tour::check() { return status_ ? owner_.fail(status_, failure_) : GR_OK; }

// In lockstep a troupe is behind only while it has nothing to do, so catching up changes no mind.
Bundle& Tour::orders_for(Leg& leg, bool on_time) {
    is_gathered_ = false;
    if (!is_in_real_time()) leg.revision = ++revisions_;
    if (leg.clock < cast().now() && (on_time || !is_in_real_time()))
        order_to_live(leg, cast().now());
    return leg.orders;
}

void Tour::order_to_live(Leg& leg, Time until) {
    uint64_t share = 0;
    if (budget_ != 0 && is_in_real_time()) {
        uint64_t minds = 0;
        for (const Lazy<Leg>& each : legs_) minds += each->size;
        share = std::max<uint64_t>(1, std::min<uint64_t>(budget_, uint64_t{1} << 39) * leg.size /
                                          std::max<uint64_t>(minds, 1));
    }
    CallWriter{leg.orders.add(Order::Live)}.put_all(until, share);
    leg.clock = until;
}

void Tour::send(Leg& leg) {
    if (status_) return;
    courier_.send(courier_.user, leg.id, leg.orders.message());
    leg.orders.clear();
    leg.is_busy = true;
    leg.revision = ++revisions_;
}

bool Tour::collect(Leg& leg, bool wait) {
    if (!leg.is_busy || status_) return true;
    gr_message message{};
    is_receiving_ = true;
    const gr_status status = courier_.receive(courier_.user, leg.id, wait, &message);
    is_receiving_ = false;
    if (status == GR_PENDING && !wait) return false;
    if (status != GR_OK) return give_up(GR_UNREACHABLE, kCourierFailed), true;

    leg.is_busy = false;
    Unbundler reply(legs_.heap(), message);
    while (ByteReader* in = reply.next())
        take_word(leg, static_cast<Word>(in->below(kWords)), *in, reply);
    if (!reply.finished()) give_up(GR_BAD_DATA, "a troupe has sent a reply that is not valid");
    if (owner_.recorder && !owner_.enquirers.empty())
        owner_.enquirers[0]->answers.raw(reply.parcel(GR_ANSWERS).value_or(""));
    return true;
}

void Tour::collect_all() {
    for (const Lazy<Leg>& leg : legs_) collect(*leg.get(), true);
    relay_posts();
}

void Tour::flush(Leg& leg) {
    if (leg.orders.empty()) return;
    const gr_cast::Busy busy(owner_);
    send(leg);
    collect(leg, true);
}

// What one troupe replies may give the others orders.
void Tour::flush_all() {
    const auto has_orders = [](const Lazy<Leg>& leg) { return !leg->orders.empty(); };
    while (!status_ && std::ranges::any_of(legs_, has_orders)) {
        for (const Lazy<Leg>& leg : legs_) {
            if (has_orders(leg)) send(*leg.get());
        }
        collect_all();
    }
}

// In real time it changes what happens next, so a replay does it only when the recording did.
gr_status Tour::gather() {
    if (is_gathered_ || status_ || owner_.belongs_to_replay) return check();
    if (owner_.recorder && is_in_real_time()) owner_.recorder->add(Call::Gather);
    return gather_as_recorded();
}

gr_status Tour::gather_as_recorded() {
    const gr_cast::Busy busy(owner_);
    gather_now();
    return check();
}

void Tour::gather_now() {
    if (is_gathered_) return;
    if (is_in_real_time() && smallest_leg()) {
        // A step of no length, so that no troupe is left with something that the rest have done.
        collect_all();
        send_away_those_at_home();
        for (const Lazy<Leg>& leg : legs_) {
            if (!leg->has_begun) continue;
            leg->meter.release_all(cast(), leg->orders);
            order_to_live(*leg.get(), cast().now());
        }
        cast().forget_openings();
    }
    flush_all();
    is_gathered_ = true;
}

std::optional<std::string_view> Tour::ask(Leg& leg, Enquiry what, std::span<const Id> indices,
                                          bool wait) {
    if (status_) return std::nullopt;
    spell(static_cast<uint32_t>(what));
    for (const Id index : indices) spelling_.unsigned_integer(cast().entities().at(index).handle());
    gr_bytes answer{};
    const gr_status status =
        courier_.ask(courier_.user, leg.id, bytes_of(spelling_.view()), wait, &answer);
    if (status == GR_OK) return view_of(answer);
    if (status != GR_PENDING || wait) give_up(GR_UNREACHABLE, kCourierFailed);
    return std::nullopt;
}

uint64_t Tour::hash() {
    if (gather() != GR_OK) return 0;
    const gr_cast::Busy busy(owner_);
    uint64_t minds = 0;
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->size > 0)
            minds += ByteReader(ask(*leg.get(), Enquiry::Hash, {}, true).value_or("")).word();
    }
    for (Id index = 0; !at_home_.empty() && index < cast().entities().index_limit(); ++index) {
        const Value who = cast().entities().at(index);
        if (cast().role_of(who) != kNone && !leg_of(who)) minds += cast().hash_of_mind(index);
    }
    return status_ ? 0 : cast().hash_with(minds);
}

void Tour::take_word(Leg& leg, Word word, ByteReader& in, Unbundler& reply) {
    const Program& program = cast().program();
    switch (word) {
        case Word::Output: return take_output(reply, cast().backlog());
        case Word::WaitingOutput:
            return take_output(reply, has_posted_ ? later_ : cast().backlog());
        case Word::Post:
            return reply.read_values(program,
                                     [&](ValueReader& reader) { read_post(reader, mailbag_); });
        case Word::Shown:
            return reply.read_values(program, [&](ValueReader& reader) {
                if (const Value who = read_shown(reader, cast()); who.is_known())
                    relay_shown(who, &leg);
            });
        case Word::Bids: return take_bids(leg, reply);
        case Word::Sensing: return take_sensing(leg, in);
        case Word::Contender: {
            const auto index = static_cast<Id>(in.below(absentees_.size()));
            const uint64_t weight = in.below(uint64_t{1} << 32);
            // A budget is divided by the sum of the weights.
            if (weight == 0 || absentees_[index].leg != &leg) return void(in.fail());
            return void(contenders_.push({index, weight}));
        }
        case Word::Totals: {
            gr_statistics& totals = cast().statistics();
            leg.next_activity = in.signed_integer();
            for (uint64_t* total : {&totals.visits, &totals.work, &totals.evaluations})
                *total += in.unsigned_integer();
        }
    }
}

// In real time, a late output is of the moment at which the world has it.
void Tour::take_output(Unbundler& reply, Backlog& into) {
    reply.read_values(cast().program(), [&](ValueReader& reader) {
        Output output{.first_value = into.outbox.values.size(), .detached = true};
        reader.use(nullptr, &into.terms);
        Backlog::visit_output(reader, into.outbox, output);
        if (reader.failed() || !save::fit_request(cast().program(), into, output))
            return reader.fail();
        if (is_in_real_time()) output.time = cast().now();
        note_errand(into.outbox.outputs.push(output));
    });
}

void Tour::take_bids(Leg& leg, Unbundler& reply) {
    Claims& claims = cast().claims();
    claims.changed = true;
    claims.distant.erase_if([&](const Bid& bid) { return absentees_[bid.index].leg == &leg; });
    const Program& program = cast().program();
    reply.read_values(program, [&](ValueReader& reader) {
        reader.use(&scratch());
        while (reader.presence(false)) {
            Value who;
            Bid bid;
            reader(who, bid);
            if (bid.claim >= program.relations.size() || !who.is_entity() || bid.value.is_term())
                return reader.fail();
            bid.index = Entities::index_of(who);
            if (leg_of(who) == &leg) claims.distant.push(bid);
        }
    });
}

void Tour::take_sensing(Leg& leg, ByteReader& in) {
    const Value who = Value::entity(in.below(Value::kPayloadMask + 1));
    Array<Sensed> unwanted(legs_.heap());
    Array<Sensed>& sensed =
        leg_of(who) == &leg ? absentee(Entities::index_of(who)).sensed : unwanted;
    sensed.clear();
    while (const auto senses = static_cast<Senses>(in.unsigned_integer()))
        sensed.push({in.unsigned_integer(), senses});
}

void Tour::relay_shown(Value who, const Leg* but) {
    for (const Lazy<Leg>& leg : legs_) {
        if (leg->has_begun && leg.get() != but)
            write_shown(orders_for(*leg.get()).add(Order::Shown, kAppearances, cast(), nullptr),
                        cast(), who);
    }
}

void Tour::relay_posts() {
    sort_posts(mailbag_.posts);
    for (Post post : mailbag_.posts) {
        post.time = cast().beat_after(cast().now());
        const Value key = mailbag_.keys[post.key];
        if (Leg* leg = leg_of(post.to)) {
            write_post(orders_for(*leg), true, cast(), post, key, mailbag_.terms);
        } else if (cast().entities().has_mind(post.to)) {
            cast().deliver(post, key, &mailbag_.terms);
        }
    }
    mailbag_.clear();
}

}  // namespace gr
