#include "talking/speaker.h"

#include <fmt/core.h>

#include <algorithm>

#include "playing/typing.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

// In metres. From further off than this, the player is put beside the hearer.
constexpr double kTalkingDistance = 3;

bool is_cast_as(const gr_program* program, const stage::Member& member, const char* role) {
    const gr_name name = gr_find_name(program, role);
    return name != 0 && member.has_mind && !member.is_written_out &&
           gr_is_kind_of(program, member.kind, name);
}

char plain_letter(char letter) {
    if (letter == '_') return ' ';
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

bool has_talk(const gr_program* program) {
    return stage::body_action_for(program, gr_find_name(program, "address")) != nullptr &&
           stage::body_action_for(program, gr_find_name(program, "say")) != nullptr;
}

bool is_a_player(const gr_program* program, const stage::Member& member) {
    return is_cast_as(program, member, "Player");
}

bool answers_talk(const gr_program* program, const stage::Member& member) {
    return is_cast_as(program, member, "Talker") && !is_a_player(program, member);
}

stage::Index member_called(const stage::Layout& layout, std::string_view name) {
    if (const stage::Index exact = layout.find(name); exact != stage::kNobody) return exact;
    for (stage::Index who = 0; who < layout.members.size(); ++who) {
        if (std::ranges::equal(layout.members[who].name, name, {}, plain_letter, plain_letter))
            return who;
    }
    return stage::kNobody;
}

std::vector<stage::Index> Speaker::hearers() const {
    const stage::World& world = stage_.world();
    std::vector<stage::Index> all;
    for (stage::Index who = 0; who < stage_.layout().members.size(); ++who) {
        if (who != me_ && world[who].present &&
            answers_talk(stage_.company().program(), stage_.layout().members[who])) {
            all.push_back(who);
        }
    }
    std::ranges::stable_sort(all, {}, [&](stage::Index who) {
        return std::pair{world[who].is_off,
                         distance(world[who].pose.position, world[me_].pose.position)};
    });
    return all;
}

stage::Index Speaker::hearer_called(std::string_view name) const {
    const stage::Index who = member_called(stage_.layout(), name);
    stage::Words names;
    for (const stage::Index each : hearers()) {
        if (each == who) return who;
        names.emplace_back(stage_.layout().members[each].name);
    }
    const std::string help = suggest_one_of(name, names);
    if (who == stage::kNobody) refuse(fmt::format("nobody is called '{}'", name), help);
    if (who == me_) refuse(fmt::format("you are '{}'", name), help);
    if (!stage_.world()[who].present) refuse(fmt::format("'{}' has left the play", name), help);
    refuse(fmt::format("'{}' does not talk", name), help);
}

void Speaker::approach(stage::Index hearer) {
    const stage::Figure& other = stage_.world()[hearer];
    if (!other.present) {
        refuse(fmt::format("'{}' has left the play", stage_.layout().members[hearer].name),
               "speak to someone else");
    }
    const double gap = distance(other.pose.position, stage_.world()[me_].pose.position);
    if (other.is_off || (gap <= kTalkingDistance && stage_.is_in_earshot(hearer, me_))) return;
    const stage::Cue cue{
        .kind = stage::Cue::Kind::Put, .who = me_, .value = stage::Value::of_member(hearer)};
    if (const auto refusal = stage_.give(cue)) refuse(*refusal);
}

void Speaker::say(stage::Index hearer, const std::string& text) {
    if (!stage_.is_in_earshot(hearer, me_)) {
        const std::string& name = stage_.layout().members[hearer].name;
        refuse(fmt::format("{} is too far away to hear", name), fmt::format("try 'go {}'", name));
    }
    const auto perform = [this](const char* action, const stage::Value& argument) {
        return stage_.perform(me_, {gr_find_name(stage_.company().program(), action), {argument}});
    };
    if (!perform("address", stage::Value::of_member(hearer)) ||
        !perform("say", stage::Value::of_text(text))) {
        refuse("you cannot speak");
    }
}

const gr_understanding* Speaker::understand(stage::Index hearer, std::string_view text) const {
    const gr_dialogue between = dialogue(hearer, hearer);
    const gr_understanding* found = nullptr;
    const gr_status status = gr_understand(stage_.company().cast(), &between, bytes(text), &found);
    return status == GR_OK ? found : nullptr;
}

// A body with no mind has met nothing, so it goes by what its hearer has.
const gr_suggestions* Speaker::suggest(stage::Index hearer, std::string_view text,
                                       size_t limit) const {
    const gr_dialogue between =
        dialogue(hearer, stage_.layout().members[me_].has_mind ? me_ : hearer);
    const gr_suggestions* found = nullptr;
    const gr_status status =
        gr_suggest(stage_.company().cast(), &between, bytes(text), limit, &found);
    return status == GR_OK ? found : nullptr;
}

gr_dialogue Speaker::dialogue(stage::Index hearer, stage::Index mind) const {
    const stage::Company& company = stage_.company();
    return {sizeof(gr_dialogue), company.entity(me_), company.entity(hearer), company.entity(mind)};
}

}  // namespace greenroom::tools
