// A courier whose troupes are in this process, and to which anything may happen.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "base/random.h"
#include "greenroom/tour.h"

namespace engine_test {

/// It must outlast its cast.
class Circuit {
public:
    using Parcels = std::map<std::string, std::string>;

    /// Each is a chance, as one in so many. Zero is never.
    struct Mishaps {
        uint32_t change_of_troupes = 0;  ///< At each step.
        uint32_t loss = 0;               ///< Of a troupe, at each message to it.
        uint32_t lateness = 0;           ///< Of a reply that is not waited for.
    };

    Circuit() : Circuit(0, {}) {}
    Circuit(uint64_t seed, Mishaps mishaps) : dice_{gr::scramble(seed)}, mishaps_(mishaps) {}

    /// Does nothing if the cast is on tour already.
    void take_on(gr_cast* cast, gr_pace pace = GR_LOCKSTEP);

    std::vector<gr_troupe_id> listed{1, 2};
    /// They reply to nothing unless they are waited for.
    std::set<gr_troupe_id> stalled;
    bool has_given_up = false;
    /// Each may change what it is given.
    std::function<void(gr_troupe_id, Parcels&)> on_orders;
    std::function<void(gr_troupe_id, Parcels&)> on_reply;
    gr_job_system jobs{};

    size_t messages = 0;
    size_t questions = 0;
    size_t waits = 0;
    size_t losses = 0;
    bool has_ended = false;
    size_t open_troupes() const { return venues_.size(); }

private:
    struct Venue {
        std::unique_ptr<gr_troupe, void (*)(gr_troupe*)> troupe{nullptr, gr_destroy_troupe};
        std::string checkpoint;
        std::vector<Parcels> since;
        /// Not yet run.
        Parcels orders;
        Parcels reply;
        gr_status status = GR_OK;
    };

    bool happens(uint32_t chance) { return chance != 0 && dice_.below(chance) == 0; }
    void change_troupes();
    void make_again(Venue& venue);
    gr_status run(Venue& venue, const Parcels& orders);
    void catch_up(gr_troupe_id id);
    gr_status receive(gr_troupe_id id, bool wait, gr_message& reply);

    gr::Random dice_;
    Mishaps mishaps_;
    gr_cast* cast_ = nullptr;
    std::map<gr_troupe_id, Venue> venues_;
    gr_troupe_id last_id_ = 2;
    std::vector<gr_parcel> lent_;
    std::mutex asking_;
};

}  // namespace engine_test
