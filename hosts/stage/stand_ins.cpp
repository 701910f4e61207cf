#include "stage/stand_ins.h"

#include <algorithm>

namespace greenroom::stage {

void StandIns::begin(Index who, gr_name action, gr_ticket ticket, gr_time at) {
    Performance performance{who, action, ticket};
    if (const gr_time takes = assumption_for(action).takes; takes != kNever) {
        performance.ends = at + takes;
        performance.nearly_done = std::max(at, performance.ends - layout_.physics.lead);
    }
    running_.push_back(performance);
    send(performance, GR_STARTED, {}, at);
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

void StandIns::report(gr_time now) {
    for (Performance& performance : running_) {
        if (performance.nearly_done <= now) {
            performance.nearly_done = kNever;
            send(performance, GR_NEARLY_DONE, {}, now);
        }
        if (performance.ends > now) continue;
        const Assumption assumption = assumption_for(performance.action);
        if (assumption.failure) {
            send(performance, GR_FAILED, Value::of_text(*assumption.failure), now);
        } else {
            send(performance, GR_DONE, assumption.result, now);
        }
    }
    std::erase_if(running_, [now](const Performance& done) { return done.ends <= now; });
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

Assumption StandIns::assumption_for(gr_name action) const {
    const Assumption* stated = layout_.assumption_for(action);
    return stated != nullptr ? *stated : Assumption{};
}

void StandIns::send(const Performance& performance, gr_progress progress, const Value& value,
                    gr_time at) const {
    Loan loan(company_);
    const gr_value lent = loan.of(value);
    const auto report = [&](const gr_value* result) {
        return gr_report(company_.cast(), company_.entity(performance.who), performance.ticket,
                         progress, result, at);
    };
    // A result is refused if it names someone who has since left. The action must still end.
    if (value.type == GR_UNKNOWN || report(&lent) != GR_OK) report(nullptr);
}

}  // namespace greenroom::stage
