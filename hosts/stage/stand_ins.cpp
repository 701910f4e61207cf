#include "stage/stand_ins.h"

#include <algorithm>

namespace greenroom::stage {

void StandIns::begin(Index who, gr_name action, gr_ticket ticket, gr_time at, gr_time usual) {
    Performance performance{who, action, ticket};
    const Assumption* assumption = layout_.assumption_for(action);
    if (const gr_time takes = assumption != nullptr ? assumption->takes : usual; takes != kNever) {
        const Physics& physics = layout_.physics;
        // What takes no time must not wait for a tick.
        performance.ends = takes == 0 ? at : physics.fitted(at + takes);
        performance.nearly_done = std::min(
            performance.ends, physics.fitted(std::max(at, performance.ends - physics.lead)));
    }
    running_.push_back(performance);
}

void StandIns::cancel(Index who, gr_ticket ticket) {
    std::erase_if(running_, [=](const Performance& performance) {
        return performance.who == who && performance.ticket == ticket;
    });
}

gr_time StandIns::next_due() const {
    gr_time due = kNever;
    for (const Performance& performance : running_) {
        due = std::min({due, performance.nearly_done, performance.ends});
    }
    return due;
}

gr_time StandIns::last_end(Index who, gr_name action) const {
    gr_time last = 0;
    for (const Performance& each : running_) {
        if (each.who == who && each.action == action && each.ends != kNever)
            last = std::max(last, each.ends);
    }
    return last;
}

std::vector<Report> StandIns::take_due(gr_time now) {
    std::vector<Report> due;
    for (Performance& performance : running_) {
        if (performance.nearly_done <= now) {
            performance.nearly_done = kNever;
            due.push_back({performance.who, performance.ticket, GR_NEARLY_DONE});
        }
        if (performance.ends <= now) due.push_back(outcome_of(performance));
    }
    std::erase_if(running_, [now](const Performance& done) { return done.ends <= now; });
    return due;
}

void StandIns::refit(const Renumbering& renumbering) {
    for (Performance& performance : running_) renumbering.apply(performance.who);
}

bool StandIns::is_sound(size_t members) const {
    return std::ranges::all_of(running_, [members](const Performance& performance) {
        return performance.who < members && is_sound_time(performance.nearly_done) &&
               is_sound_time(performance.ends);
    });
}

Report StandIns::outcome_of(const Performance& performance) const {
    Report report{performance.who, performance.ticket, GR_DONE};
    if (const Assumption* assumption = layout_.assumption_for(performance.action)) {
        if (assumption->failure) report.progress = GR_FAILED;
        report.value =
            assumption->failure ? Value::of_text(*assumption->failure) : assumption->result;
    }
    return report;
}

}  // namespace greenroom::stage
