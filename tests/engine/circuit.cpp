#include "engine/circuit.h"

#include <gtest/gtest.h>

#include "greenroom/greenroom.hpp"

namespace engine_test {
namespace {

Circuit::Parcels keep(gr_message message) {
    Circuit::Parcels kept;
    for (const gr_parcel& parcel : std::span(message.parcels, message.count))
        EXPECT_TRUE(kept.emplace(parcel.modality, greenroom::view(parcel.bytes)).second);
    return kept;
}

gr_message lend(const Circuit::Parcels& kept, std::vector<gr_parcel>& parcels) {
    parcels.clear();
    for (const auto& [modality, bytes] : kept)
        parcels.push_back({modality.c_str(), greenroom::bytes(bytes)});
    return {parcels.data(), parcels.size()};
}

Circuit& circuit_at(void* user) { return *static_cast<Circuit*>(user); }

}  // namespace

void Circuit::take_on(gr_cast* cast, gr_pace pace) {
    if (gr_is_touring(cast)) return;
    cast_ = cast;
    gr_courier courier{.size = sizeof courier, .user = this};
    courier.list = [](void* user, const gr_troupe_id** troupes, size_t* count) {
        Circuit& self = circuit_at(user);
        if (self.happens(self.mishaps_.change_of_troupes)) self.change_troupes();
        *troupes = self.listed.data();
        *count = self.listed.size();
        return GR_OK;
    };
    courier.send = [](void* user, gr_troupe_id id, gr_message orders) {
        Circuit& self = circuit_at(user);
        Venue& venue = self.venues_[id];
        EXPECT_TRUE(venue.orders.empty()) << "a troupe was sent two messages at once";
        ++self.messages;
        venue.orders = keep(orders);
        if (self.on_orders) self.on_orders(id, venue.orders);
    };
    courier.receive = [](void* user, gr_troupe_id id, bool wait, gr_message* reply) {
        return circuit_at(user).receive(id, wait, *reply);
    };
    courier.ask = [](void* user, gr_troupe_id id, gr_bytes question, bool wait, gr_bytes* answer) {
        Circuit& self = circuit_at(user);
        if (!wait && self.stalled.contains(id)) return GR_PENDING;
        ++self.questions;
        self.waits += wait;
        self.catch_up(id);
        return self.has_given_up
                   ? GR_UNREACHABLE
                   : gr_ask_troupe(self.venues_[id].troupe.get(), question, answer, nullptr);
    };
    courier.close = [](void* user, gr_troupe_id id) { circuit_at(user).venues_.erase(id); };
    courier.end = [](void* user) { circuit_at(user).has_ended = true; };
    ASSERT_EQ(gr_start_tour(cast, pace, &courier), GR_OK) << gr_last_error(cast);
}

void Circuit::change_troupes() {
    if (happens(2))
        listed.erase(listed.begin() + dice_.below(static_cast<uint32_t>(listed.size())));
    if (listed.empty() || (listed.size() < 4 && happens(2))) listed.push_back(++last_id_);
}

void Circuit::make_again(Venue& venue) {
    const gr_ask_world ask = [](void* user, gr_bytes question, gr_bytes* answer) {
        Circuit& self = circuit_at(user);
        const std::scoped_lock lock(self.asking_);
        thread_local std::string kept;
        if (gr_answer_troupe(self.cast_, question, answer) != GR_OK) return false;
        *answer = greenroom::bytes(kept = greenroom::view(*answer));
        return true;
    };
    const gr_troupe_options options{sizeof options, ask, this, {}, jobs};
    gr_troupe* troupe = nullptr;
    gr_error error{};
    ASSERT_EQ(gr_create_troupe(greenroom::bytes(venue.checkpoint), &options, &troupe, &error),
              GR_OK)
        << error.message;
    venue.troupe.reset(troupe);
    for (const Parcels& orders : venue.since) ASSERT_EQ(run(venue, orders), GR_OK);
}

gr_status Circuit::run(Venue& venue, const Parcels& orders) {
    std::vector<gr_parcel> parcels;
    gr_message reply{};
    const gr_status status =
        gr_run_troupe(venue.troupe.get(), lend(orders, parcels), &reply, nullptr);
    venue.reply = keep(reply);
    return status;
}

void Circuit::catch_up(gr_troupe_id id) {
    Venue& venue = venues_[id];
    if (venue.orders.empty()) return;
    const bool is_lost = venue.troupe && happens(mishaps_.loss);
    losses += is_lost;
    if (is_lost || !venue.troupe) make_again(venue);
    venue.status = run(venue, venue.orders);
    venue.since.push_back(std::exchange(venue.orders, {}));
    if (venue.reply.contains(GR_ANSWERS)) venue.since.back()[GR_ANSWERS] = venue.reply[GR_ANSWERS];
    if (on_reply) on_reply(id, venue.reply);
    if (!happens(mishaps_.loss)) return;
    venue.since.clear();
    venue.checkpoint.clear();
    EXPECT_EQ(gr_save_troupe(venue.troupe.get(), greenroom::sink(venue.checkpoint), nullptr),
              GR_OK);
}

gr_status Circuit::receive(gr_troupe_id id, bool wait, gr_message& reply) {
    if (has_given_up) return GR_UNREACHABLE;
    if (!wait && (stalled.contains(id) || happens(mishaps_.lateness))) return GR_PENDING;
    waits += wait;
    catch_up(id);
    reply = lend(venues_[id].reply, lent_);
    return venues_[id].status;
}

}  // namespace engine_test
