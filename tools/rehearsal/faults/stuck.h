// Finding characters who cannot go on with what they have set out to do. docs/rehearsing.md gives
// the five ways of being stuck, and why each is not merely waiting.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "rehearsal/faults/claims.h"
#include "rehearsal/faults/log.h"
#include "rehearsal/faults/tree.h"
#include "rehearsal/programme.h"

namespace greenroom::rehearsal {

class StuckWatch {
public:
    /// Keeps both.
    StuckWatch(const Programme& programme, Log& log);

    void hear(stage::Index who, const gr_output& output);
    /// Call each time that the stage has advanced.
    void catch_up();
    /// Reports the waits that never came to an end.
    void finish();

private:
    /// A wait that has been seen at every look since it began.
    struct Suspicion {
        gr_time since = 0;
        gr_time last_seen = 0;
        std::vector<gr_name> signs;        ///< If any of these begins or resumes, the wait is over.
        std::optional<Incident> incident;  ///< Once it has lasted too long.
    };

    /// Failures of one goal or action, each soon after the last.
    struct Streak {
        gr_time since = 0;
        gr_time latest = 0;
        size_t count = 0;
        stage::Vec where;
        std::string reason;
    };

    struct Character {
        std::map<std::string, Suspicion> suspicions;
        std::map<gr_name, Streak> setbacks;   ///< Of its body.
        std::map<gr_name, Streak> dead_ends;  ///< Of its top-level goals.
        /// Where the author last called on each goal.
        std::map<gr_name, gr_place> calls;
        /// The innermost of those that a setback last brought down.
        std::optional<std::pair<gr_name, gr_place>> last_failed_call;
        gr_time last_setback = -1;  ///< Until that call is known.
    };

    void hear_of_failure(stage::Index who, const gr_output& output);
    Streak& extend(std::map<gr_name, Streak>& streaks, stage::Index who, const gr_output& output);
    void report_setbacks(stage::Index who, const gr_output& output, const Streak& streak);

    void look_at(stage::Index who);
    void look_for_lacks(stage::Index who, const Tree& tree);
    void look_for_holdups(stage::Index who, const Tree& tree);
    void look_for_dead_ends(stage::Index who, const Tree& tree);
    void suspect(const Deadlock& deadlock);
    Suspicion& suspect(stage::Index who, const std::string& what);
    bool is_due(const Suspicion& suspicion) const;
    bool has_an_end(const Branch& step) const;
    gr_place place_of(stage::Index who, const Tree& tree, const Branch& branch) const;
    Incident incident_for(stage::Index who, gr_place place, std::string subject,
                          const std::string& predicate, std::string help) const;
    gr_time now() const { return log_.stage().world().now(); }

    const Programme& programme_;
    gr_time patience_;
    gr_time between_looks_;
    Log& log_;
    std::vector<Character> characters_;
    gr_time last_look_ = 0;
};

}  // namespace greenroom::rehearsal
