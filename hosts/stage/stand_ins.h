// Actions that no body can perform. They just take their time and end, so any script can be run.
#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

#include "stage/company.h"
#include "stage/layout.h"
#include "stage/renumbering.h"

namespace greenroom::stage {

class StandIns {
public:
    /// Keeps both.
    StandIns(const Layout& layout, const Company& company) : layout_(layout), company_(company) {}

    void begin(Index who, gr_name action, gr_ticket ticket, gr_time at);
    void cancel(Index who, gr_ticket ticket);
    gr_time next_due() const;
    /// Sends the reports that have fallen due.
    void report(gr_time now);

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

    Assumption assumption_for(gr_name action) const;
    void send(const Performance& performance, gr_progress progress, const Value& value,
              gr_time at) const;

    const Layout& layout_;
    const Company& company_;
    std::vector<Performance> running_;
};

}  // namespace greenroom::stage
