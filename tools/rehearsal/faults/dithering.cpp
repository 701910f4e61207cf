#include "rehearsal/faults/dithering.h"

#include <fmt/core.h>

#include <cstdlib>

#include "rehearsal/faults/failures.h"
#include "rehearsal/faults/tree.h"
#include "story.h"

namespace greenroom::rehearsal {
namespace {

// One thing takes the place of another if it begins this near to the other's end. A persistent
// goal starts again only on the next beat.
constexpr gr_time kHandover = 200 * GR_MILLISECOND;

enum class Turn : uint8_t { None, TakesUp, BreaksOff, Finishes };

Turn turn_in(const gr_output& output) {
    switch (output.kind) {
        case GR_ACTION_START:
        case GR_GOAL_STARTED:
        case GR_GOAL_RESUMED: return Turn::TakesUp;
        case GR_ACTION_CANCEL:
        case GR_GOAL_DROPPED:
        case GR_GOAL_SUSPENDED: return Turn::BreaksOff;
        case GR_ACTION_DONE:
        case GR_GOAL_SUCCEEDED: return Turn::Finishes;
        case GR_GOAL_FAILED: return is_only_stopped(output.text) ? Turn::BreaksOff : Turn::Finishes;
        default: return Turn::None;
    }
}

uint64_t first_entity_in(const gr_term& term) {
    for (const gr_value& argument : arguments(term)) {
        if (argument.type == GR_ENTITY) return argument.as.entity.bits;
    }
    return 0;
}

}  // namespace

DitherWatch::DitherWatch(const tools::Thresholds& thresholds, Log& log)
    : thresholds_(thresholds), log_(log), characters_(log.stage().layout().members.size()) {}

void DitherWatch::hear(stage::Index who, const gr_output& output) {
    const Turn turn = turn_in(output);
    if (turn == Turn::None || !is_authors(output.place) ||
        tools::is_backstage(output, log_.stage().company().program()))
        return;
    const Key key{output.term.name, output.place.line, first_entity_in(output.term)};
    if (turn == Turn::TakesUp) take_up(characters_[who], key, output);
    if (turn == Turn::BreaksOff) break_off(who, key, output.time);
    if (turn == Turn::Finishes) finish(characters_[who], key, output);
}

void DitherWatch::take_up(Character& character, const Key& key, const gr_output& output) {
    tidy(character, output.time);
    Pursuit& pursuit = character.pursuits[key];
    pursuit = {output.place, output.depth, output.time, std::nullopt,
               pursuit.left ? pursuit.left : pursuit.left_before};
}

// Only now is it known that what took the other's place has not been finished either.
void DitherWatch::break_off(stage::Index who, const Key& key, gr_time time) {
    Character& character = characters_[who];
    const auto found = character.pursuits.find(key);
    if (found == character.pursuits.end() || found->second.left) return;
    Pursuit& pursuit = found->second;
    pursuit.left = time;
    for (const auto& [rival_key, rival] : character.pursuits) {
        // The rival may have been taken up again a moment before this gave way to it.
        const auto left = !rival.left && rival.taken_up == time ? rival.left_before : rival.left;
        if (!left || *left == time || std::abs(*left - pursuit.taken_up) > kHandover) continue;
        const std::pair<Key, Key> rivals = std::minmax(key, rival_key);
        Rivalry& rivalry = character.rivalries[rivals];
        if (std::exchange(rivalry.last_left, key) == key) rivalry.switches.clear();
        rivalry.switches.push_back(time);
        while (rivalry.switches.front() < time - thresholds_.dither_window)
            rivalry.switches.pop_front();
        if (rivalry.switches.size() < thresholds_.dither_switches) continue;
        if (!is_on_a_schedule(who, rivals)) {
            // The steps of two goals are rivals too, but one bout is one finding.
            const std::optional<gr_time> before = std::exchange(character.last_dithered, time);
            if (!before || time - *before > 2 * thresholds_.dither_window)
                report(who, rivals, rivalry.switches.front(), time);
        }
        character.rivalries.clear();
        return;
    }
}

// What a goal cuts short by succeeding has served its purpose.
void DitherWatch::finish(Character& character, const Key& key, const gr_output& output) {
    std::erase_if(character.pursuits, [&](const auto& entry) {
        return entry.first == key ||
               (output.kind == GR_GOAL_SUCCEEDED && entry.second.left == output.time &&
                entry.second.depth > output.depth);
    });
    std::erase_if(character.rivalries, [&](const auto& entry) {
        return !character.pursuits.contains(entry.first.first) ||
               !character.pursuits.contains(entry.first.second);
    });
}

void DitherWatch::tidy(Character& character, gr_time time) const {
    const gr_time long_ago = time - thresholds_.dither_window;
    if (character.last_tidied > long_ago) return;
    character.last_tidied = time;
    std::erase_if(character.pursuits,
                  [&](const auto& entry) { return entry.second.left.value_or(time) < long_ago; });
    std::erase_if(character.rivalries,
                  [&](const auto& entry) { return entry.second.switches.back() < long_ago; });
}

// Looking left `for 1s` and then right `for 1s` is just what the author asked for.
bool DitherWatch::is_on_a_schedule(stage::Index who, const std::pair<Key, Key>& rivals) const {
    const Tree tree(log_.stage(), who);
    const gr_time soon = log_.stage().world().now() + thresholds_.dither_window;
    for (const Branch& branch : tree.all()) {
        if (branch.state == GR_NODE_IS_IDLE || (branch.about != std::get<0>(rivals.first) &&
                                                branch.about != std::get<0>(rivals.second)))
            continue;
        for (const Branch* each = &branch; each != nullptr; each = tree.parent_of(*each)) {
            if (each->until <= soon) return true;
        }
    }
    return false;
}

void DitherWatch::report(stage::Index who, const std::pair<Key, Key>& rivals, gr_time since,
                         gr_time time) {
    const std::map<Key, Pursuit>& pursuits = characters_[who].pursuits;
    Key one = rivals.first;
    Key other = rivals.second;
    if (kept(pursuits.at(other).place) < kept(pursuits.at(one).place)) std::swap(one, other);
    const Place there = kept(pursuits.at(other).place);
    log_.add(
        {.kind = Kind::Dithering,
         .place = kept(pursuits.at(one).place),
         .subject = fmt::format("{}:{}", there.file, there.line),
         .who = log_.name_of(who),
         .time = time,
         .text = fmt::format("{} has turned {} times in {} between {} and {} ({}:{}), and "
                             "finished neither",
                             log_.name_of(who), thresholds_.dither_switches, roughly(time - since),
                             words_for(one), words_for(other), there.file, there.line),
         .help = "let one hold its place for longer, with 'inhibition', 'cooldown', a "
                 "condition held 'for' a time, or a gap between two thresholds"});
}

std::string DitherWatch::words_for(const Key& key) {
    const std::string& name = log_.narrator().name_of(std::get<0>(key));
    const gr_entity whom{std::get<2>(key)};
    return whom.bits == 0 ? name : fmt::format("{}({})", name, log_.narrator().name_of(whom));
}

}  // namespace greenroom::rehearsal
