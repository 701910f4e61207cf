#include "playing/viewpoint.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace greenroom::tools {
namespace {

using stage::Business;
using stage::Index;
using stage::kNobody;
using Kind = stage::Happening::Kind;

// Someone who keeps shuffling after the player is news again only after a pause this long.
constexpr gr_time kMovementLapses = 5 * GR_SECOND;
constexpr double kNearAPlace = 1.5;

std::string words_for(const stage::Light& light, double level) {
    constexpr std::array kLevels{"dark", "dim", "half light", "bright"};
    const char* word = kLevels.at(level < 0.05 ? 0 : level < 0.4 ? 1 : level < 0.75 ? 2 : 3);
    return light.name.empty() ? word : fmt::format("{}, {}", light.name, word);
}

}  // namespace

Index Viewpoint::me() const {
    const Index who = stage_.layout().find(name_);
    const bool is_mine =
        who != kNobody && stage_.layout().members[who].has_body && stage_.world()[who].present;
    return is_mine ? who : kNobody;
}

void Viewpoint::become(std::string name) {
    name_ = std::move(name);
    impressions_.clear();
    ear_.clear();
}

void Viewpoint::catch_up() {
    if (me() == kNobody || !stage_.has_senses(me())) return;
    for (const std::string& news : impressions_.news_for(me())) tell_direction(news);
    for (const Sound& sound : ear_.catch_up(me())) tell_of(sound);
}

void Viewpoint::listen_for(const Sound& sound) {
    if (ear_.listen_for(me(), sound)) tell_of(sound);
}

void Viewpoint::tell_of(const Sound& sound) {
    const Index from = stage_.layout().find(sound.from);
    const bool is_seen = stage_.can_see(me(), from) || stage_.layout().members[from].is_bodiless();
    const char* remark = is_seen ? "" : " (unseen)";
    if (sound.is_speech) {
        tell(fmt::format("{}{}: {}", sound.from, remark, sound.words));
    } else {
        tell_direction(fmt::format("{}{}: {}", name_of(from), remark, sound.words));
    }
}

void Viewpoint::show(const stage::Happening& happening) {
    const Index who = happening.who;
    const stage::Light& light = stage_.world().light();
    if (happening.kind == Kind::Curtain) tell_direction("curtain");
    if (me() == kNobody) return;
    const bool is_seen = stage_.can_see(me(), who);
    switch (happening.kind) {
        case Kind::Speaks:
            listen_for({stage_.layout().members[who].name,
                        transcript_.narrator().line(happening.text), true});
            break;
        case Kind::BreaksOff:
            if (stage_.can_hear(me(), who)) tell_direction(doing(who, "break off", "breaks off"));
            break;
        case Kind::Acts: show_act(happening); break;
        case Kind::Offers:
            if (happening.offer.to == me()) show(happening.offer);
            break;
        case Kind::Lapses:
            if (happening.offer.to == me()) tell_direction("the moment to choose has passed");
            break;
        case Kind::Enters:
            if (who == me()) tell_direction("you enter " + name_of(happening.other));
            break;
        case Kind::Leaves:
            if (who == me()) tell_direction("you leave " + name_of(happening.other));
            break;
        case Kind::IsPut:
            if (!is_seen) break;
            tell_direction(doing(who, "find yourself", "appears") +
                           (happening.other != kNobody ? " at " + name_of(happening.other)
                            : who == me()              ? " somewhere else"
                                                       : ""));
            break;
        case Kind::ComesOn:
            if (is_seen) tell_direction(doing(who, "come on stage", "appears"));
            break;
        case Kind::GoesOff:
            if (is_seen) tell_direction(doing(who, "go off stage", "is gone"));
            break;
        case Kind::Light:
            tell_direction(fmt::format("the light {}: {}",
                                       light.ends > light.begins ? "slowly changes" : "changes",
                                       words_for(light, light.to)));
            break;
        default: break;
    }
}

void Viewpoint::show(const gr_output& output) {
    const Index who = stage_.company().index_of(output.who);
    if (output.kind == GR_OUTPUT_LINE &&
        output.ticket == 0) {  // In scripts that have no action `say`.
        show({Kind::Speaks, who, kNobody, output.text});
    }
    if (who != me() || !stage_.is_command(output)) return;
    const std::string& command = transcript_.narrator().name_of(output.term.name);
    const bool is_journey = command.starts_with("move_to");
    if (output.kind == GR_GOAL_SUCCEEDED) {
        tell_direction(is_journey ? "you arrive" : "you have done " + command);
    } else if (output.kind == GR_GOAL_FAILED) {
        tell_direction(
            fmt::format("you cannot {}: {}", is_journey ? "get there" : command, output.text));
    }
}

void Viewpoint::show_own_act(const gr_output& output) {
    if (output.kind != GR_ACTION_DONE && output.kind != GR_ACTION_FAILED) return;
    if (stage_.company().index_of(output.who) != me()) return;
    const stage::BodyAction* action =
        stage::body_action_for(stage_.company().program(), output.term.name);
    const bool is_journey = action != nullptr && (action->verb == stage::Verb::Walk ||
                                                  action->verb == stage::Verb::Slide ||
                                                  action->verb == stage::Verb::Move);
    if (output.kind == GR_ACTION_DONE) {
        if (is_journey) tell_direction("you arrive");
    } else if (std::string_view(output.text) != "interrupted") {
        tell_direction(
            fmt::format("you cannot {}: {}",
                        is_journey ? "get there" : transcript_.narrator().name_of(output.term.name),
                        output.text));
    }
}

void Viewpoint::show(const stage::Cue& cue) {
    if (cue.kind == stage::Cue::Kind::Remove) show({Kind::GoesOff, cue.who});
    if (cue.kind == stage::Cue::Kind::Enter) show({Kind::ComesOn, cue.who});
}

void Viewpoint::show(const stage::Offer& offer) {
    for (const std::string& line : lines_for(offer)) tell(line);
}

std::vector<std::string> Viewpoint::lines_for(const stage::Offer& offer) const {
    const double left =
        std::round(in_seconds(offer.made + offer.limit - stage_.world().now()) * 10) / 10;
    std::vector<std::string> lines{
        offer.limit == 0 ? "Choose:" : fmt::format("Choose, within {:g}s:", std::max(left, 0.0))};
    const stage::Offer shown = as_shown(offer);
    for (const std::string& option : shown.options)
        lines.push_back(fmt::format("    {}. {}", lines.size(), option));
    return lines;
}

stage::Offer Viewpoint::as_shown(stage::Offer offer) const {
    for (std::string& option : offer.options) option = transcript_.narrator().line(option);
    return offer;
}

void Viewpoint::show_act(const stage::Happening& happening) {
    const stage::BodyAction* action =
        stage::body_action_for(stage_.company().program(), happening.action.name);
    if (action != nullptr && stage::is_direction(action->business)) return;
    if (action != nullptr && action->business == Business::PlaySound) {
        listen_for(
            {stage_.layout().members[happening.who].name, happening.action.arguments[0].text});
        return;
    }
    if (!stage_.can_see(me(), happening.who)) return;
    const std::string words = words_for_act(happening);
    const bool is_puppet = happening.who == me() && !stage_.layout().members[me()].has_mind;
    if (action != nullptr && action->business == Business::Move && !is_puppet) {
        const gr_time now = stage_.world().now();
        const auto [last, is_new] = movements_.try_emplace(words, now);
        if (!is_new && now - std::exchange(last->second, now) < kMovementLapses) return;
    }
    tell_direction(words);
}

std::string Viewpoint::words_for_act(const stage::Happening& happening) const {
    const Index who = happening.who;
    const std::vector<stage::Value>& arguments = happening.action.arguments;
    const stage::BodyAction* action =
        stage::body_action_for(stage_.company().program(), happening.action.name);
    const std::string_view name = action != nullptr ? action->name : "";
    const bool has_object = !arguments.empty() && arguments[0].type == GR_ENTITY;
    const std::string object = has_object ? " " + name_of(arguments[0].who) : "";
    if (name == "emote") return doing(who, "look ", "looks ") + arguments[0].text;
    if (name == "move") return doing(who, "set off", "is on the move");
    if (name == "turn") return doing(who, "turn", "turns");
    if (name == "walk_to" || name == "navigate") return words_for_walk(who, arguments[0].vector);
    if (name == "walk_up_to") return doing(who, "make for", "makes for") + object;
    if (name == "shove") return doing(who, "shove", "shoves") + object;
    if (name == "turn_to") return doing(who, "face", "faces") + object;
    std::string act = happening.text;
    std::ranges::replace(act, '_', ' ');
    return fmt::format("{}: {}{}", name_of(who), act, object);
}

std::string Viewpoint::words_for_walk(Index who, stage::Vec to) const {
    for (Index place = 0; place < stage_.layout().members.size(); ++place) {
        const stage::Figure& figure = stage_.world()[place];
        if (!stage_.layout().members[place].has_body && figure.is_on_stage() &&
            distance(figure.pose.position, to) < kNearAPlace &&
            distance(stage_.world()[who].pose.position, to) > 2 * kNearAPlace) {
            return doing(who, "make for ", "makes for ") + name_of(place);
        }
    }
    if (who == me()) return "you set off";
    const stage::Vec here = stage_.world()[me()].pose.position;
    const bool nears = distance(here, to) <= distance(here, stage_.world()[who].pose.position);
    if (distance(here, to) < 2 * kNearAPlace) return name_of(who) + " moves in beside you";
    return name_of(who) + (nears ? " comes nearer" : " moves away");
}

void Viewpoint::look() {
    const stage::World& world = stage_.world();
    const stage::Vec here = world[me()].pose.position;
    std::string where = fmt::format("at ({:.1f}, {:.1f})", here.x, here.y);
    if (stage_.has_senses(me()))
        where += fmt::format(", facing {}", std::lround(world[me()].pose.heading));
    for (const stage::Member& region : stage_.layout().members) {
        if (region.contains(here)) where += ", in " + region.name;
    }
    reply(fmt::format("You are {}. The light: {}.", world[me()].is_off ? "off stage" : where,
                      words_for(world.light(), world.light().level(world.now()))));
    if (stage_.has_senses(me())) {
        for (const std::string& line : impressions_.memories_of(me())) reply(line);
    } else {
        for (const Sighting& each : impressions_.sightings_of(me())) {
            if (each.who == me() || stage_.layout().members[each.who].contains(here)) continue;
            reply(words_for_sight(each.who));
        }
    }
    if (const auto offer = stage_.offer_to(me())) {
        for (const std::string& line : lines_for(*offer)) reply(line);
    }
}

void Viewpoint::draw() {
    const Index onlooker = stage_.has_senses(me()) ? me() : stage::kNobody;
    for (const std::string& line : draw_plan(stage_, impressions_.sightings_of(me()), {}, onlooker))
        reply(line);
}

std::string Viewpoint::words_for_sight(Index what) const {
    const stage::Figure& figure = stage_.world()[what];
    const stage::Vec there = figure.pose.position;
    return fmt::format("    {}, {:.1f} m away at ({:.1f}, {:.1f}){}", name_of(what),
                       distance(stage_.world()[me()].pose.position, there), there.x, there.y,
                       figure.mask.empty() ? "" : ", looking " + figure.mask);
}

std::string Viewpoint::doing(Index who, std::string_view mine, std::string_view theirs) const {
    return fmt::format("{} {}", name_of(who), who == me() ? mine : theirs);
}

std::string Viewpoint::name_of(Index who) const {
    return who == me() ? "you" : stage_.layout().members[who].name;
}

void Viewpoint::tell_direction(std::string_view sentence) {
    tell(fmt::format("    ({})", sentence));
}

void Viewpoint::tell(std::string_view line) {
    if (!is_json_) reply(line);
}

void Viewpoint::reply(std::string_view line) {
    const std::string text = on_one_line(line) + "\n";
    if (is_json_) {
        console_.complain(text);
    } else {
        console_.print(text);
    }
}

}  // namespace greenroom::tools
