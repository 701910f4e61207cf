// Telling of scenes in the author's terms, and not in those of the plans they are written out as.
#include <algorithm>
#include <array>

#include "cast/why/explainer.h"

namespace gr {
namespace {

constexpr std::string_view kLibrary = "std/drama.role";
constexpr std::string_view kCueGoal = "std_scene_on_cue";

/// What it means to be waiting inside one of the library's goals. A digit is that argument.
struct Wait {
    std::string_view goal;
    std::string_view meaning;
};
constexpr std::array<Wait, 5> kWaits{{
    {kCueGoal, "has a turn to come, and is waiting to hear 1 say \"2\""},
    {"std_scene_prompt", "is waiting for 0 to play a part"},
    {"std_scene_turn", "is waiting for 0, a human, to take a turn"},
    {"std_scene_choice", "is waiting for 0 to say what they chose"},
    {"std_scene_play", "is waiting for a turn"},
}};

NodeId nearest_goal(const Mind& mind, NodeId id) {
    while (id != kNoNode && mind.nodes[id].kind != StepKind::Goal) id = mind.nodes[id].parent;
    return id;
}

}  // namespace

bool is_backstage(const Program& program, Id place) {
    return program.place(place).path == kLibrary;
}

bool Phrasebook::is_backstage(const Happening& happening) const {
    if (happening.kind == Happening::Kind::Pursued || happening.step == kNone) {
        return happening.plan != kNone && is_backstage(program_.plans[happening.plan].place);
    }
    const Step& step = program_.steps[happening.step];
    if (step.kind == StepKind::Action) return false;
    return is_backstage(step.kind == StepKind::Goal ? program_.goals[step.target].place
                                                    : step.place);
}

bool Phrasebook::is_backstage_node(NodeId id) const {
    const Step& step = step_of(id);
    return step.kind != StepKind::Action &&
           is_backstage(step.kind == StepKind::Goal ? program_.goals[step.target].place
                                                    : step.place);
}

bool Phrasebook::is_part(Value name) const {
    return name.is_symbol() && program_.symbols[name.id()].find('.') != std::string::npos &&
           program_.meaning(name.id()).relation == kNone;
}

TextBuilder& Phrasebook::write_part(Symbol name) {
    const std::string_view whole = program_.symbols[name];
    const size_t dot = whole.find('.');
    const bool starts = is_starting_a_sentence();
    if (whole.substr(dot) == ".script") {
        out() << (starts ? "The" : "the") << " script of ";
    } else if (whole.substr(dot) == ".broken") {
        out() << (starts ? "The" : "the") << " 'on broken' of ";
    } else {
        out() << (starts ? "A" : "a") << " turn in ";
    }
    return out() << whole.substr(0, dot);
}

// Having the others attend, and holding them up, go on all through a scene.
bool Phrasebook::is_worth_telling(NodeId leaf) const {
    if (node(leaf).kind == StepKind::Drift) return false;
    if (!is_backstage_node(leaf) || node(leaf).kind != StepKind::Wait) return true;
    for (NodeId id = leaf; id != kNoNode; id = node(id).parent) {
        if (!is_backstage_node(id)) break;
        if (step_of(id).duty == Duty::Background) return false;
    }
    const NodeId goal = nearest_goal(mind_, leaf);
    return goal != kNoNode &&
           std::ranges::count(kWaits, program_.symbols[program_.signature_of(step_of(goal)).name],
                              &Wait::goal) > 0;
}

std::optional<Phrasebook::SceneWait> Phrasebook::scene_wait_at(NodeId id) const {
    const NodeId goal = nearest_goal(mind_, id);
    if (node(id).kind != StepKind::Wait || !is_backstage_node(id) || goal == kNoNode)
        return std::nullopt;
    const Signature& signature = program_.signature_of(step_of(goal));
    const auto wait = std::ranges::find(kWaits, program_.symbols[signature.name], &Wait::goal);
    if (wait == kWaits.end()) return std::nullopt;

    // Its place is that of the turn that it is for, or else of the nearest step that is the
    // author's.
    const std::span<const Value> arguments(mind_.cells.data() + node(goal).own_frame,
                                           signature.arity());
    NodeId written = goal;
    while (written != kNoNode && is_backstage(step_of(written).place))
        written = node(written).parent;
    Id place = written == kNoNode ? kNone : step_of(written).place;
    if (wait->goal == kCueGoal && !arguments.empty() && arguments[0].is_term()) {
        const std::span<const Value> part = mind_.terms()->items(arguments[0]);
        const Id turn = !part.empty() && part[0].is_symbol()
                            ? program_.roles[mind_.role].find(part[0].id()).goal
                            : kNone;
        if (turn != kNone) place = program_.goals[turn].place;
    }
    return SceneWait{wait->meaning, arguments, place};
}

TextBuilder& Phrasebook::write_scene_wait(const SceneWait& wait) {
    write(who_) << " ";
    for (const char& letter : wait.meaning) {
        const auto argument = static_cast<size_t>(letter - '0');
        argument < std::min<size_t>(wait.arguments.size(), 10)
            ? write(wait.arguments[argument])
            : out() << std::string_view(&letter, 1);
    }
    return out();
}

bool Explainer::tell_backstage_wait(NodeId id, uint32_t depth) {
    const std::optional<SceneWait> wait = scene_wait_at(id);
    if (!wait) return false;
    begin(GR_REASON_WAITING, depth, wait->place);
    write_scene_wait(*wait);
    return true;
}

bool Explainer::tell_backstage_cause(const Happening& cause, uint32_t depth) {
    const Id event = cause.kind == Happening::Kind::Event && cause.name.is_symbol()
                         ? program_.meaning(cause.name.id()).relation
                         : kNone;
    if (event == kNone || !cause.value.is_known() || !is_backstage(program_.relations[event].place))
        return is_backstage(cause);
    begin(GR_REASON_EVENT, depth, cause);
    write(cause.value);
    write_time(" asked for that at ", cause.time);
    return true;
}

bool Explainer::tell_backstage_ending(const Happening& ending, uint32_t depth) {
    if (!is_backstage(ending)) return false;
    if (!ending.value.is_known()) return true;
    begin(GR_REASON_ENDED, depth, kNone, ending.time);
    write_time("The scene broke off at ", ending.time);
    write_reason(ending.value);
    return true;
}

NodeId Explainer::cue_for(Id site) const {
    const Id turn = program_.passages[program_.steps[site].passage].goal;
    NodeId found = kNoNode;
    for_each_node([&](NodeId id) {
        const NodeId goal = node(id).kind == StepKind::Wait && is_backstage_node(id)
                                ? nearest_goal(mind_, id)
                                : kNoNode;
        if (turn == kNone || goal == kNoNode || program_.signature_of(step_of(goal)).arity() == 0)
            return;
        const Value awaited = mind_.cells[node(goal).own_frame];
        const std::span<const Value> part =
            awaited.is_term() ? mind_.terms()->items(awaited) : std::span<const Value>();
        if (!part.empty() && part[0] == Value::symbol(program_.goals[turn].name)) found = id;
    });
    return found;
}

}  // namespace gr
