// Carrying on under an edited layout. Loading a save and reloading both come here.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "stage/fields.h"
#include "stage/renumbering.h"
#include "stage/stage.h"

namespace greenroom::stage {
namespace {

// Whoever has no counterpart in `layout` is added to it, written out. They can then leave as if by
// a cue, and whatever mentions them stays valid.
Renumbering match_by_name(const std::vector<Member>& before, Layout& layout) {
    Renumbering renumbering;
    std::vector<bool> is_matched(layout.members.size());
    for (const Member& was : before) {
        Index who = was.is_written_out ? kNobody : layout.find(was.name);
        if (who < is_matched.size() && !is_matched[who] && layout.members[who].kind == was.kind &&
            layout.members[who].has_mind == was.has_mind) {
            is_matched[who] = true;
        } else {
            who = static_cast<Index>(layout.members.size());
            layout.members.push_back({.name = was.name,
                                      .kind = was.kind,
                                      .has_mind = was.has_mind,
                                      .has_body = was.has_body,
                                      .is_placed = true,
                                      .is_written_out = true});
        }
        renumbering.new_indices.push_back(who);
    }
    renumbering.new_count = layout.members.size();
    return renumbering;
}

void settle_on(const Terrain& terrain, Figure& body) {
    const auto settle = [&](Vec& point) {
        point = terrain.on_ground(terrain.keep_inside(point, body.build.margin()));
    };
    settle(body.pose.position);
    if (Act& legs = body.act(Part::Legs); legs.verb != Verb::None) {
        settle(legs.from);
        settle(legs.to);
    }
}

// A body stays where it has got to, as does a thing that has been handled. Any other is where the
// layout now says.
std::vector<Figure> refit_figures(const World& world, const Layout& layout,
                                  const std::vector<Member>& before, const Renumbering& renumbering,
                                  bool has_new_terrain) {
    std::vector<Figure> figures;
    for (const Member& member : layout.members) {
        figures.push_back(member.figure());
        figures.back().present = false;
        figures.back().pose.position = layout.terrain.on_ground(member.pose.position);
    }
    for (Index was = 0; was < world.figures().size(); ++was) {
        const Index who = renumbering.new_indices[was];
        const Figure fresh = std::exchange(figures[who], world[was]);
        Figure& figure = figures[who];
        for (Act& act : figure.acts) renumbering.apply(act.target);
        if (layout.members[who].is_written_out) continue;
        figure.build = fresh.build;
        const Member& member = layout.members[who];
        const bool stays = member.has_body ? before[was].has_body
                                           : figure.has_been_handled && member.can_be_handled();
        if (!stays) {
            figure.pose = fresh.pose;
            figure.is_off = fresh.is_off;
        }
        if (has_new_terrain && (stays || member.has_body)) settle_on(layout.terrain, figure);
    }
    return figures;
}

// The layout, with each newcomer's body moved aside if someone has taken its spot.
Layout make_room(Layout layout, const World& world, const std::vector<Index>& newcomers) {
    layout.scenery = world.scenery();
    for (Index who = 0; who < layout.members.size(); ++who) {
        Member& member = layout.members[who];
        member.pose.position = world[who].landing();
        member.starts_off = world[who].is_off;
        if (!world[who].present && !std::ranges::binary_search(newcomers, who)) {
            member.build.is_solid = false;
        }
    }
    for (const Index who : newcomers) {
        Member& member = layout.members[who];
        member.is_placed = !member.has_body ||
                           (layout.overlap(member) == kNobody && !layout.is_in_an_obstacle(member));
    }
    layout.place_the_rest();
    return layout;
}

}  // namespace

Stage::Roster Stage::roster() const {
    Roster roster{.members = layout_.members, .floor = layout_.hash_of_the_floor()};
    for (Index who = 0; who < layout_.members.size(); ++who) {
        roster.entities.push_back(company_.entity(who).bits);
    }
    return roster;
}

void Stage::reload(const gr_program* program, Layout layout) {
    advance(0);
    if (gr_reload(company_.cast(), program) != GR_OK) {
        throw std::runtime_error(gr_last_error(company_.cast()));
    }
    Roster before = roster();
    layout_ = with_timing(std::move(layout), program, options_);
    fit(program, std::move(before));
    considered_for_warning_.clear();
    dismiss();          // Or they would have a moment under the new scripts.
    let_minds_think();  // Until this step, the cast could not take a newcomer in a new role.
    take_in_edits();
    senses_.send_movements();
    spread_news();
    let_minds_settle();
}

// Changes only the stage's own data, and none of that if the layout is as it was.
void Stage::fit(const gr_program* program, Roster before) {
    for (Member& member : before.members) member.kind = gr_renamed(program, member.kind);
    const Renumbering renumbering = match_by_name(before.members, layout_);
    const bool has_new_terrain = before.floor != layout_.hash_of_the_floor();
    world_.replace(layout_.terrain, layout_.physics,
                   refit_figures(world_, layout_, before.members, renumbering, has_new_terrain),
                   layout_.scenery);
    if (has_new_terrain) world_.clear_the_scenery();
    renumbering.rearrange(before.entities);
    company_.replace(program, before.entities);
    senses_.refit(renumbering);
    stand_ins_.refit(renumbering);
    appearances_.refit(renumbering);
    renumbering.rearrange(deeds_);
    for (std::vector<Deed>& all : deeds_) {
        for (Deed& deed : all) {
            renumbering.apply(deed.who);
            renumbering.apply(deed.action);
            for (Index& witness : deed.witnesses) renumbering.apply(witness);
        }
    }
    for (Avatar& avatar : avatars_) {
        renumbering.apply(avatar.who);
        renumbering.apply(avatar.command);
    }
    for (Index& who : played_) renumbering.apply(who);
    for (Index& who : lent_) renumbering.apply(who);
    for (Occupant& occupant : occupants_) {
        renumbering.apply(occupant.who);
        renumbering.apply(occupant.region);
    }

    const auto is_past = [this](const Cue& cue) { return has_opened_ && cue.at <= world_.now(); };
    next_cue_ = std::ranges::count_if(layout_.cues, is_past);

    edits_ = Edits{};
    for (Index was = 0; was < before.members.size(); ++was) {
        const Index who = renumbering.new_indices[was];
        std::vector<Argument>& old = before.members[was].arguments;
        for (Argument& argument : old) renumbering.apply(argument.value);
        for (const Argument& argument : layout_.members[who].arguments) {
            if (std::ranges::find(old, argument) != old.end()) continue;
            edits_->arguments.push_back({.kind = Cue::Kind::SetVariable,
                                         .at = world_.now(),
                                         .who = who,
                                         .term = {argument.parameter},
                                         .value = argument.value});
        }
    }
}

// Takes off the stage those who are written out, or whom the cast could not keep.
void Stage::dismiss() {
    for (Index who = 0; who < layout_.members.size(); ++who) {
        Member& member = layout_.members[who];
        const bool is_alive = gr_entity_kind(company_.cast(), company_.entity(who)) != 0;
        if (!world_[who].present || (is_alive && !member.is_written_out)) continue;
        member.is_written_out = true;
        edits_->exits.push_back(
            {.kind = Cue::Kind::Remove, .at = world_.now(), .who = who, .wording = "remove"});
        remove(who);
    }
}

// What fit() left to do, because it concerns the cast and the audience.
void Stage::take_in_edits() {
    dismiss();
    Edits edits = *std::exchange(edits_, std::nullopt);
    for (const Cue& exit : edits.exits) audience_.on_cue(exit);
    bring_on_newcomers();
    appearances_.show_layout();
    for (Cue& cue : edits.arguments) {
        cue.wording = fmt::format("{} = {}", gr_name_text(company_.program(), cue.term.name),
                                  format(company_.cast(), Loan(company_).of(cue.value)));
        take_cue(cue);
    }
    senses_.send_lists();
    if (!std::exchange(has_lost_borrowers_, false)) return;
    for (const Index who : std::vector(lent_)) take_back_body(who);
}

void Stage::bring_on_newcomers() {
    const std::vector<Index> newcomers = company_.newcomers();
    if (newcomers.empty()) return;
    for (const Company::Refusal& refusal : company_.spawn_newcomers()) {
        Member& member = layout_.members[refusal.who];
        member.is_written_out = true;
        gr_despawn(company_.cast(), company_.entity(refusal.who));
        audience_.on_warning({}, fmt::format("cannot cast {}: {}", member.name, refusal.reason),
                             "");
    }
    const Layout room = make_room(layout_, world_, newcomers);
    for (const Index who : newcomers) {
        if (layout_.members[who].is_written_out) continue;
        const Member& placed =
            room.members[who].is_placed ? room.members[who] : layout_.members[who];
        world_.enter(who, placed.pose.position);
        audience_.on_cue(
            {.kind = Cue::Kind::Enter, .at = world_.now(), .who = who, .wording = "enter"});
    }
    // Of the cues that they have missed, these still make a difference.
    for (Cue cue : std::span(layout_.cues).first(next_cue_)) {
        const bool sets_the_start = cue.wording.empty() && cue.kind != Cue::Kind::Act &&
                                    cue.kind != Cue::Kind::Choose && !cue.moves_something();
        if (!sets_the_start && cue.kind != Cue::Kind::Remove) continue;
        cue.at = world_.now();
        if (std::ranges::binary_search(newcomers, cue.who)) take_cue(cue);
    }
}

}  // namespace greenroom::stage
