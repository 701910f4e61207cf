#pragma once

#include <memory>
#include <optional>
#include <string>

#include "commands.h"
#include "greenroom/remote.h"
#include "remote/agency.h"

namespace greenroom::tools {

/// The world's side of --nats. It must outlast the casts that it takes on.
class Host final : public Agency {
public:
    /// Keeps both. Throws if the broker cannot be had.
    Host(const Hosting& hosting, gr_job_system jobs);

    void wait_for_workers(const gr_program* program) override;
    void take_on(gr_cast* cast, gr_pace pace) override;
    bool has_given_up() const override { return *gr_world_error(world_.get()) != 0; }
    std::optional<std::string> trouble_with(const gr_cast* cast) const override;

    /// Empty if the character thinks in this process.
    std::string worker_of(const gr_cast* cast, gr_entity who) const;
    /// Call once the cast has been stepped.
    void tell_where_they_are(const gr_cast* cast) const;
    /// Tells of whatever went wrong and was got over.
    void sum_up() const;

private:
    const Hosting& hosting_;
    std::unique_ptr<gr_world, void (*)(gr_world*)> world_{nullptr, gr_close_world};
};

}  // namespace greenroom::tools
