// Characters whom the player has taken over. The engine sets their own goals aside, and the stage
// keeps them to one command or movement at a time.
#include <algorithm>
#include <utility>

#include "stage/stage.h"

namespace greenroom::stage {

bool Stage::is_avatar(Index who) const {
    return std::ranges::count(avatars_, who, &Avatar::who) > 0 && world_[who].present;
}

bool Stage::take_over(Index who) {
    if (edits_) take_in_edits();
    if (who >= layout_.members.size() || !world_[who].present) return false;
    if (!company_.member(who).has_mind || !company_.member(who).has_body) return false;
    if (is_avatar(who)) return true;
    gr_take_over(company_.cast(), company_.entity(who), world_.now());
    avatars_.push_back({who});
    return true;
}

void Stage::release(Index who) {
    if (edits_) take_in_edits();
    if (!is_avatar(who)) return;
    for (const Deed& deed : std::vector(deeds_[who])) {
        if (deed.is_direct) cancel(who, deed.ticket);
    }
    std::erase_if(avatars_, [who](const Avatar& avatar) { return avatar.who == who; });
    gr_hand_back(company_.cast(), company_.entity(who), world_.now());
}

std::optional<std::string> Stage::command(Index who, Term goal) {
    if (!is_avatar(who) || has_ended_) return "only an avatar takes commands";
    if (!goal.is_sound(layout_.members.size())) return "this names nothing on the stage";

    Avatar& avatar = *std::ranges::find(avatars_, who, &Avatar::who);
    if (goal.name != 0 && goal == avatar.command) return std::nullopt;
    // It is given first, so that one which is refused does not end the one before.
    const Cue cue{.kind = Cue::Kind::AddGoal, .at = world_.now(), .who = who, .term = goal};
    if (company_.deliver(cue) != GR_OK) return gr_last_error(company_.cast());
    halt(who);
    avatar.command = std::move(goal);
    return std::nullopt;
}

void Stage::halt(Index who) {
    if (who >= deeds_.size()) return;
    drop_command(who);
    for (const Deed& deed : std::vector(deeds_[who])) {
        if (deed.is_direct && deed.business == Business::Move) cancel(who, deed.ticket);
    }
}

void Stage::call_off(Index who, gr_ticket ticket) {
    const Deed* deed = who < deeds_.size() ? find_deed(who, ticket) : nullptr;
    if (deed != nullptr && deed->is_direct) cancel(who, ticket);
}

void Stage::set_played(Index who, bool is_played) {
    std::erase(played_, who);
    if (is_played && who < layout_.members.size()) played_.push_back(who);
}

bool Stage::has_command(Index who) const {
    const auto avatar = std::ranges::find(avatars_, who, &Avatar::who);
    return avatar != avatars_.end() && avatar->command.name != 0;
}

void Stage::drop_command(Index who) {
    const auto avatar = std::ranges::find(avatars_, who, &Avatar::who);
    if (avatar == avatars_.end() || avatar->command.name == 0) return;
    company_.deliver({.kind = Cue::Kind::DropGoal,
                      .at = world_.now(),
                      .who = who,
                      .term = std::exchange(avatar->command, {})});
}

bool Stage::is_command(const gr_output& output) const {
    const auto avatar = std::ranges::find(avatars_, company_.index_of(output.who), &Avatar::who);
    if (avatar == avatars_.end() || output.depth != 0 || output.term.name == 0) return false;
    const Term& command = avatar->command;
    if (output.term.name != command.name || output.term.count < command.arguments.size())
        return false;
    // The engine has added any defaults.
    const auto given = static_cast<uint32_t>(command.arguments.size());
    return company_.keep(gr_term{output.term.name, given, output.term.arguments}) == command;
}

// Dropping a command that has ended would drop any goal of the character's own that is like it.
void Stage::note_end_of_goal(Index who, const gr_output& output) {
    if (is_command(output)) std::ranges::find(avatars_, who, &Avatar::who)->command = {};
}

}  // namespace greenroom::stage
