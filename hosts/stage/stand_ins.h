// Actions that move no body. They just take their time and end, so any script can be run.
#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

#include "stage/layout.h"
#include "stage/renumbering.h"

namespace greenroom::stage {

/// How an action is getting on, as for gr_report.
struct Report {
    Index who = kNobody;
    gr_ticket ticket = 0;
    gr_progress progress = GR_STARTED;
    Value value;
};

class StandIns {
public:
    /// Keeps it.
    explicit StandIns(const Layout& layout) : layout_(layout) {}

    /// It takes the `usual` time, unless the layout has an assumption about it.
    void begin(Index who, gr_name action, gr_ticket ticket, gr_time at, gr_time usual);
    void cancel(Index who, gr_ticket ticket);
    gr_time next_due() const;
    /// When the last of those that `who` is in the middle of will end, or else zero.
    gr_time last_end(Index who, gr_name action) const;
    std::vector<Report> take_due(gr_time now);

    void refit(const Renumbering& renumbering);
    bool is_sound(size_t members) const;
    auto fields() const { return std::tie(running_); }

private:
    struct Performance {
        Index who = kNobody;
        gr_name action = 0;
        gr_ticket ticket = 0;
        gr_time nearly_done = kNever;  ///< Goes back to kNever once reported.
        gr_time ends = kNever;

        auto fields() const { return std::tie(who, action, ticket, nearly_done, ends); }
    };

    Report outcome_of(const Performance& performance) const;

    const Layout& layout_;
    std::vector<Performance> running_;
};

}  // namespace greenroom::stage
