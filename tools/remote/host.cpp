#include "remote/host.h"

#include <fmt/core.h>

#include <set>
#include <stdexcept>

#include "interruption.h"
#include "narrator.h"
#include "remote/exchange.h"

namespace greenroom::tools {

Host::Host(const Hosting& hosting, gr_job_system jobs) : hosting_(hosting) {
    const gr_nats_options nats = nats_options_for(hosting.nats);
    const gr_world_options options{
        .size = sizeof options, .timeout = hosting.timeout.value_or(0), .jobs = jobs};
    gr_world* world = nullptr;
    gr_error error{};
    if (gr_open_world(&nats, &options, &world, &error) != GR_OK)
        throw std::runtime_error(error.message);
    world_.reset(world);
}

void Host::wait_for_workers(const gr_program* program) {
    const auto wait = [&] {
        return gr_wait_for_workers(world_.get(), program, hosting_.workers, 2 * GR_SECOND) ==
                   GR_PENDING &&
               !is_interrupted();
    };
    if (hosting_.workers == 0 || !wait()) return;
    print_note(fmt::format("waiting for {}; 'greenroom worker --nats URL{}' starts one",
                           counted(hosting_.workers, "worker"),
                           hosting_.nats.world ? " --world " + *hosting_.nats.world : ""));
    while (wait()) {
    }
}

void Host::take_on(gr_cast* cast, gr_pace pace) {
    if (!gr_is_touring(cast) && gr_host_cast(world_.get(), cast, pace) != GR_OK)
        throw std::runtime_error(gr_last_error(cast));
}

std::optional<std::string> Host::trouble_with(const gr_cast* cast) const {
    if (gr_tour_status(cast) == GR_OK) return std::nullopt;
    const std::string_view why = gr_world_error(world_.get());
    return fmt::format("the minds can no longer be reached: {}",
                       why.empty() ? "a worker has sent what makes no sense" : why);
}

std::string Host::worker_of(const gr_cast* cast, gr_entity who) const {
    const gr_troupe_id troupe = gr_troupe_of(cast, who);
    return troupe == 0 ? "" : gr_worker_of(world_.get(), troupe);
}

void Host::tell_where_they_are(const gr_cast* cast) const {
    std::set<gr_troupe_id> troupes;
    for (gr_entity who = gr_next_entity(cast, {}); who.bits != 0; who = gr_next_entity(cast, who))
        troupes.insert(gr_troupe_of(cast, who));
    std::erase_if(troupes, [this](gr_troupe_id troupe) {
        return troupe == 0 || *gr_worker_of(world_.get(), troupe) == 0;
    });
    size_t minds = 0;
    for (const gr_troupe_id troupe : troupes) minds += gr_troupe_size(cast, troupe);
    print_note(troupes.empty()
                   ? "the minds are thinking in this process until a worker joins"
                   : fmt::format("{} {} thinking in {}", counted(minds, "mind"),
                                 minds == 1 ? "is" : "are", counted(troupes.size(), "worker")));
}

void Host::sum_up() const {
    const gr_world_statistics& totals = *gr_get_world_statistics(world_.get());
    if (totals.takeovers + totals.reconnects + totals.stale + totals.malformed == 0) return;
    print_note(
        fmt::format("takeovers: {}, reconnections: {}, late messages ignored: {}, malformed "
                    "messages dropped: {}",
                    totals.takeovers, totals.reconnects, totals.stale, totals.malformed));
}

}  // namespace greenroom::tools
