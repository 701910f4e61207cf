#include "rehearsal/faults/stuck.h"

#include <fmt/core.h>

#include "rehearsal/faults/failures.h"

namespace greenroom::rehearsal {
namespace {

constexpr gr_time kLooksInPatience = 10;
constexpr gr_time kLeastBetweenLooks = 100 * GR_MILLISECOND;
// In metres. Whoever has moved this far is getting somewhere, and not just shuffling aside.
constexpr double kHeadway = 1.5;
constexpr size_t kFewestTries = 3;

bool is_in_movement(gr_place place) {
    return place.line != 0 && place.path == stage::kMovementModule;
}

// A walker of std.movement sees that its way is blocked, or that there is none, so no action fails.
bool is_a_setback(const gr_output& output) {
    const std::string_view reason = output.text;
    if (output.kind == GR_ACTION_FAILED) return !is_only_stopped(reason);
    return (reason == "held up" || reason == "unreachable") && is_in_movement(output.place);
}

bool is_a_claim(const Branch& branch) {
    return branch.kind == GR_NODE_WAIT && branch.text.starts_with("wait for the claim ");
}

}  // namespace

StuckWatch::StuckWatch(const Programme& programme, Log& log)
    : programme_(programme),
      patience_(programme.command.thresholds.stuck_after),
      between_looks_(std::max(patience_ / kLooksInPatience, kLeastBetweenLooks)),
      log_(log),
      characters_(log.stage().layout().members.size()) {}

// ---- Failing over and over ----

void StuckWatch::hear(stage::Index who, const gr_output& output) {
    Character& character = characters_[who];
    const gr_name name = output.term.name;
    switch (output.kind) {
        case GR_GOAL_STARTED:
            if (is_authors(output.place)) character.calls[name] = output.place;
            break;
        case GR_OUTPUT_LINE: character.dead_ends.clear(); break;
        case GR_ACTION_START: character.dead_ends.clear(); [[fallthrough]];
        case GR_GOAL_RESUMED:
            std::erase_if(character.suspicions, [name](const auto& entry) {
                return std::ranges::count(entry.second.signs, name) > 0;
            });
            break;
        case GR_GOAL_SUCCEEDED: character.dead_ends.erase(name); [[fallthrough]];
        case GR_ACTION_DONE: character.setbacks.erase(name); break;
        case GR_GOAL_FAILED:
        case GR_ACTION_FAILED: hear_of_failure(who, output); break;
        default: break;
    }
}

void StuckWatch::hear_of_failure(stage::Index who, const gr_output& output) {
    Character& character = characters_[who];
    const std::string_view reason = output.text;
    if (output.kind == GR_GOAL_FAILED && is_authors(output.place)) {
        if (std::exchange(character.last_setback, -1) == output.time)
            character.last_failed_call = {output.term.name, output.place};
        if (output.depth == 0 && !is_only_stopped(reason) && reason != "timed out" &&
            reason != "script error")
            extend(character.dead_ends, who, output);
    }
    if (!is_a_setback(output)) return;
    const Streak& streak = extend(character.setbacks, who, output);
    if (streak.count >= kFewestTries && output.time - streak.since >= patience_) {
        report_setbacks(who, output, streak);
        character.setbacks.clear();
    }
    character.last_setback = output.time;
}

StuckWatch::Streak& StuckWatch::extend(std::map<gr_name, Streak>& streaks, stage::Index who,
                                       const gr_output& output) {
    const stage::Vec here = log_.stage().world()[who].pose.position;
    Streak& streak = streaks[output.term.name];
    if (streak.count == 0 || output.time - streak.latest > patience_ / 2 ||
        distance(here, streak.where) > kHeadway)
        streak = {.since = output.time, .where = here};
    streak.latest = output.time;
    streak.reason = output.text;
    ++streak.count;
    return streak;
}

// What has failed may be deep in the standard library, and is then put down to the author's call.
void StuckWatch::report_setbacks(stage::Index who, const gr_output& output, const Streak& streak) {
    const Character& character = characters_[who];
    std::pair blamed(output.term.name, output.place);
    if (!is_authors(output.place)) {
        blamed = character.last_failed_call.value_or(blamed);
        const Tree tree(log_.stage(), who);
        for (const Branch& each : tree.all()) {
            const auto call = character.calls.find(each.about);
            if (call == character.calls.end() || !is_in_movement(each.place) ||
                each.state == GR_NODE_IS_SUSPENDED)
                continue;
            blamed = *call;
            break;
        }
    }
    const std::string& name = log_.narrator().name_of(blamed.first);
    Incident incident = incident_for(
        who, blamed.second, "setbacks",
        fmt::format("has been failing to {} since {}, at ({:.1f}, {:.1f}): {}", name,
                    roughly(streak.since), streak.where.x, streak.where.y, streak.reason),
        "have it try something else when this fails, or give up");
    incident.about = name;
    log_.add(std::move(incident));
}

// ---- Waiting ----

void StuckWatch::catch_up() {
    if (now() < last_look_ + between_looks_) return;
    last_look_ = now();
    for (const Deadlock& deadlock : find_deadlocks(log_)) suspect(deadlock);
    for (stage::Index who = 0; who < characters_.size(); ++who) {
        if (is_its_own_master(log_.stage(), who)) look_at(who);
        std::erase_if(characters_[who].suspicions,
                      [this](const auto& entry) { return entry.second.last_seen != now(); });
    }
}

void StuckWatch::finish() {
    for (const Character& character : characters_) {
        for (const auto& entry : character.suspicions) {
            if (entry.second.incident) log_.add(*entry.second.incident);
        }
    }
}

void StuckWatch::look_at(stage::Index who) {
    const Tree tree(log_.stage(), who);
    look_for_lacks(who, tree);
    look_for_holdups(who, tree);
    look_for_dead_ends(who, tree);
}

void StuckWatch::look_for_lacks(stage::Index who, const Tree& tree) {
    using Lacks = std::vector<std::pair<std::string, std::string>>;
    const stage::Company& company = log_.stage().company();
    const gr_name planning = gr_find_name(company.program(), "bring_about");
    if (planning == 0 || std::ranges::count(tree.all(), planning, &Branch::about) == 0) return;
    std::pair<const gr_cast*, Lacks> found{company.cast(), {}};
    const auto keep = [](void* user, gr_term fact, const gr_value* value) {
        auto& into = *static_cast<std::pair<const gr_cast*, Lacks>*>(user);
        if (fact.count == 1)
            into.second.emplace_back(format(into.first, fact.arguments[0]),
                                     format(into.first, *value));
        return true;
    };
    gr_for_each_fact(company.cast(), company.entity(who), gr_find_name(company.program(), "lacks"),
                     keep, &found);
    for (const auto& lack : found.second) {
        const auto planner = std::ranges::find_if(tree.all(), [&](const Branch& each) {
            return each.about == planning && each.state == GR_NODE_IS_WAITING &&
                   each.text.find(lack.first) != std::string::npos;
        });
        if (planner == tree.all().end()) continue;
        Suspicion& suspicion = suspect(who, "plan " + lack.first);
        if (!is_due(suspicion)) continue;
        suspicion.incident =
            incident_for(who, place_of(who, tree, *planner), "no plan",
                         fmt::format("has had no plan for {} since {}, for want of {}", lack.first,
                                     roughly(suspicion.since), lack.second),
                         "give it a deed or a belief that leads there, or a limit with 'within'");
    }
}

// To give way to a higher priority, for however long, is what priorities are for.
void StuckWatch::look_for_holdups(stage::Index who, const Tree& tree) {
    const auto is_a_task = [](const Branch& it) {
        return it.kind == GR_NODE_GOAL || it.kind == GR_NODE_ACTION;
    };
    for (const Branch& waiter : tree.all()) {
        const Branch* winner = waiter.winner != 0 ? tree.find(waiter.winner) : nullptr;
        if (winner == nullptr || !is_a_task(waiter) || !is_a_task(*winner) ||
            winner->priority > waiter.priority)
            continue;
        const std::span<const Branch> task = tree.from(*winner);
        if (std::ranges::any_of(task, [this](const Branch& it) { return has_an_end(it); }))
            continue;
        Suspicion& suspicion = suspect(who, fmt::format("turn {}", waiter.id));
        suspicion.signs = {waiter.about};
        for (const Branch& step : task) suspicion.signs.push_back(step.about);
        if (!is_due(suspicion)) continue;
        const std::string& name = log_.narrator().name_of(waiter.about);
        suspicion.incident =
            incident_for(who, place_of(who, tree, waiter), "held up",
                         fmt::format("has been waiting to {} since {}, behind {}, which {}", name,
                                     roughly(suspicion.since), winner->text,
                                     waiter.channel.empty() ? "conflicts with it"
                                                            : "has the channel " + waiter.channel),
                         "an equal never gives way: give one of the two a higher priority");
        suspicion.incident->about = name;
    }
}

void StuckWatch::look_for_dead_ends(stage::Index who, const Tree& tree) {
    Character& character = characters_[who];
    const auto is_occupation = [](const Branch& it) {
        return (it.kind == GR_NODE_WAIT || it.kind == GR_NODE_ACTION) &&
               it.state != GR_NODE_IS_SUSPENDED;
    };
    if (character.dead_ends.empty() || std::ranges::any_of(tree.all(), is_occupation)) return;
    for (const auto& [goal, streak] : character.dead_ends) {
        if (streak.count < kFewestTries || now() - streak.latest > patience_ / 2) continue;
        const std::string& name = log_.narrator().name_of(goal);
        Suspicion& suspicion = suspect(who, fmt::format("goal {} {}", name, streak.since));
        if (!is_due(suspicion)) continue;
        suspicion.incident =
            incident_for(who, character.calls[goal], "dead end",
                         fmt::format("has done nothing since {} but fail to {}: {}",
                                     roughly(streak.since), name, streak.reason),
                         "give it a plan to fall back on, or if it is meant to wait, 'wait until'");
        suspicion.incident->about = name;
    }
}

// A deadlock is a fault even if something breaks it in the end.
void StuckWatch::suspect(const Deadlock& deadlock) {
    Suspicion& suspicion = suspect(deadlock.who, "claim " + deadlock.claim);
    if (!is_due(suspicion)) return;
    const Tree tree(log_.stage(), deadlock.who);
    const std::string& name = log_.narrator().name_of(deadlock.name);
    const auto wait = std::ranges::find_if(tree.all(), [&](const Branch& each) {
        return is_a_claim(each) && each.text.find(name) != std::string::npos;
    });
    suspicion.incident = incident_for(
        deadlock.who, wait == tree.all().end() ? gr_place{} : place_of(deadlock.who, tree, *wait),
        "claim",
        fmt::format("has been waiting for the claim {} since {}: {}", deadlock.claim,
                    roughly(suspicion.since), deadlock.why),
        "have everyone take claims in the same order, or give one a limit with 'within'");
    log_.add(*suspicion.incident);
}

StuckWatch::Suspicion& StuckWatch::suspect(stage::Index who, const std::string& what) {
    Suspicion& suspicion =
        characters_[who].suspicions.try_emplace(what, Suspicion{now()}).first->second;
    suspicion.last_seen = now();
    return suspicion;
}

bool StuckWatch::is_due(const Suspicion& suspicion) const {
    return !suspicion.incident && now() - suspicion.since >= patience_;
}

// Scenes and claims have their own ways of going wrong, which are reported as such.
bool StuckWatch::has_an_end(const Branch& step) const {
    if (step.until != GR_NEVER || programme_.scenes.contains(step.about) || is_a_claim(step))
        return true;
    if (step.kind != GR_NODE_ACTION || step.state == GR_NODE_IS_SUSPENDED) return false;
    if (const stage::Assumption* assumed = programme_.layout.assumption_for(step.about))
        return assumed->takes != stage::kNever;
    const stage::BodyAction* action = stage::body_action_for(programme_.program, step.about);
    return action == nullptr || action->verb != stage::Verb::Track;
}

// The nearest line of the author's that has led to it.
gr_place StuckWatch::place_of(stage::Index who, const Tree& tree, const Branch& branch) const {
    const std::map<gr_name, gr_place>& calls = characters_[who].calls;
    for (const Branch* each = &branch; each != nullptr; each = tree.parent_of(*each)) {
        if (is_authors(each->place)) return each->place;
        if (const auto call = calls.find(each->about); call != calls.end()) return call->second;
    }
    return branch.place;
}

Incident StuckWatch::incident_for(stage::Index who, gr_place place, std::string subject,
                                  const std::string& predicate, std::string help) const {
    return {.kind = Kind::Stuck,
            .place = kept(place),
            .subject = std::move(subject),
            .who = log_.name_of(who),
            .time = now(),
            .text = log_.name_of(who) + " " + predicate,
            .help = std::move(help)};
}

}  // namespace greenroom::rehearsal
