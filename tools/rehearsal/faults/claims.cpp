#include "rehearsal/faults/claims.h"

#include <fmt/core.h>

#include <map>

#include "rehearsal/faults/tree.h"
#include "rehearsal/visiting.h"

namespace greenroom::rehearsal {
namespace {

// Nothing but a bare `wait` is under way, and nothing is set to end that.
bool waits_for_ever(const stage::Stage& stage, stage::Index who) {
    if (stage.is_avatar(who)) return false;
    return std::ranges::all_of(Tree(stage, who).all(), [](const Branch& each) {
        if (each.kind == GR_NODE_WAIT) return each.text == "wait";
        const auto has = [&](const char* word) {
            return each.text.find(word) != std::string::npos;
        };
        return (each.kind == GR_NODE_GOAL || each.kind == GR_NODE_BLOCK) &&
               each.until == GR_NEVER && !has(" until ") && !has(" while ") && !has(" within ");
    });
}

}  // namespace

std::vector<Deadlock> find_deadlocks(Log& log) {
    const stage::Stage& stage = log.stage();
    std::vector<Deadlock> waits;
    std::map<std::string, std::vector<stage::Index>> holders;
    for (stage::Index who = 0; who < stage.layout().members.size(); ++who) {
        if (!stage.company().member(who).has_mind || !stage.world()[who].present) continue;
        Visit visit([&](const gr_sensor& each) {
            if (!each.is_claim) return;
            std::string claim = log.narrator().words_for(each.term);
            if (each.is_answered) {
                holders[claim].push_back(who);
            } else if (!stage.is_avatar(who)) {
                waits.push_back({who, each.term.name, std::move(claim)});
            }
        });
        gr_for_each_sensor(stage.company().cast(), stage.company().entity(who), visit.each(),
                           &visit);
    }

    const auto wait_of = [&](stage::Index who) {
        return std::ranges::find(waits, who, &Deadlock::who);
    };
    const auto may_let_go = [&](stage::Index holder) {
        return wait_of(holder) == waits.end() && !waits_for_ever(stage, holder);
    };
    // Whoever may be served may then let go in turn, so this goes on until nothing changes.
    for (auto wait = waits.begin(); wait != waits.end();) {
        const std::vector<stage::Index>& theirs = holders[wait->claim];
        if (theirs.empty() || std::ranges::any_of(theirs, may_let_go)) {
            waits.erase(wait);
            wait = waits.begin();
        } else {
            ++wait;
        }
    }
    for (Deadlock& wait : waits) {
        const stage::Index holder = holders[wait.claim].front();
        const auto next = wait_of(holder);
        wait.why = fmt::format("{} holds it, and is waiting for {}", log.name_of(holder),
                               next == waits.end() ? "ever" : next->claim);
    }
    return waits;
}

}  // namespace greenroom::rehearsal
