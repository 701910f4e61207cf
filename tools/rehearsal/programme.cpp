#include "rehearsal/programme.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "files.h"
#include "playing/controls.h"
#include "playing/typing.h"
#include "problem.h"
#include "rehearsal/sources.h"
#include "rehearsal/visiting.h"
#include "talking/speaker.h"
#include "text_form.h"

namespace greenroom::rehearsal {
namespace {

// Long enough for someone who is stuck a minute in to be noticed.
constexpr gr_time kUsualRun = 120 * GR_SECOND;
constexpr gr_time kLongestPlay = 600 * GR_SECOND;

// In the order of Manner.
constexpr std::array<std::string_view, 4> kManners{"random", "contrary", "idle", "nobody"};

template <typename Fits>
std::optional<std::string> the_only(const stage::Layout& layout, Fits fits) {
    if (std::ranges::count_if(layout.members, fits) != 1) return std::nullopt;
    return std::ranges::find_if(layout.members, fits)->name;
}

std::optional<std::string> part_in(const Programme& programme) {
    const stage::Layout& layout = programme.layout;
    if (const auto& chosen = programme.command.part) {
        if (const auto objection = tools::objection_to_playing(*chosen, layout))
            throw stage::Mistake(*objection);
        return chosen;
    }
    // The settings serve every stage file, so this one may not have their part.
    const auto& offered = programme.settings.part;
    if (offered && !tools::objection_to_playing(*offered, layout)) return offered;
    const auto player = the_only(layout, [&](const stage::Member& member) {
        return member.has_body && tools::is_a_player(programme.program, member);
    });
    return player ? player
                  : the_only(layout, [](const stage::Member& it) { return it.is_puppet(); });
}

Understudy understudy_called(const std::string& name) {
    const auto found = std::ranges::find(kManners, name);
    if (found != kManners.end()) return {static_cast<Manner>(found - kManners.begin()), name, ""};
    std::error_code ignored;
    if (!std::filesystem::exists(name, ignored)) {
        const stage::Words names(kManners.begin(), kManners.end());
        tools::refuse(fmt::format("'{}' is neither a stand-in nor a file of commands", name),
                      stage::suggest(name, names, "the stand-ins are " + stage::any_one_of(names)));
    }
    constexpr uint64_t kMostMebibytes = 1;  // Each run has its own copy.
    std::string commands = tools::read_text_file(name, kMostMebibytes);
    tools::require_text(name, commands);
    return {Manner::Scripted, name, std::move(commands)};
}

std::vector<Understudy> players_in(const Programme& programme) {
    std::vector<std::string> names = programme.command.players;
    if (names.empty())
        names.assign(programme.part ? kManners.begin() : &kManners.back(), kManners.end());
    std::vector<Understudy> players;
    for (const std::string& name : names) {
        players.push_back(understudy_called(name));
        if (programme.part || players.back().manner == Manner::Nobody) continue;
        tools::refuse(fmt::format("there is no telling which part '{}' is to play", name),
                      "name one with --as");
    }
    return players;
}

// By their files and lines.
std::map<Place, std::string> uncast_roles_in(const Programme& programme) {
    const gr_program* program = programme.program;
    std::map<Place, std::string> roles;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        const auto has_it = [&](const stage::Member& member) {
            return gr_is_kind_of(program, member.kind, each->name);
        };
        if (each->kind != GR_DECLARES_ROLE || std::ranges::any_of(programme.layout.members, has_it))
            continue;
        Place heading = kept(each->place);
        heading.column = 0;
        roles[heading] = gr_name_text(program, each->name);
    }
    return roles;
}

void find_landmarks(Programme& programme) {
    const Cast cast = make_cast(programme.program);
    gr_start_profiling(cast.get());
    const std::map<Place, std::string> uncast = uncast_roles_in(programme);
    Sources sources;
    size_t count = 0;
    Visit visit([&](const gr_landmark& each) {
        const size_t index = count++;
        if (!is_authors(each.place)) return;
        const Place heading{each.place.path, sources.heading_of(kept(each.place))};
        if (const auto role = uncast.find(heading); role != uncast.end()) {
            programme.uncast.insert(role->second);
            return;
        }
        programme.landmarks.push_back({each.kind, kept(each.place), each.name, index});
        const std::string goal(tools::verb_of(each.name));
        const gr_name name = gr_find_name(programme.program, goal.c_str());
        if (name == 0) return;
        if (each.kind == GR_LANDMARK_PLAN) programme.goals.try_emplace(name, kept(each.place));
        if (each.kind == GR_LANDMARK_SCENE) programme.scenes.insert(name);
    });
    gr_for_each_landmark(cast.get(), visit.each(), &visit);
}

}  // namespace

Programme draw_up(const tools::RehearseCommand& command, const gr_program* program,
                  stage::Layout layout) {
    Programme programme{command, program, std::move(layout), tools::read_settings(command.path)};
    programme.part = part_in(programme);
    programme.players = players_in(programme);
    const bool is_a_play =
        stage::body_action_for(program, gr_find_name(program, "curtain")) != nullptr;
    programme.end =
        programme.settings.start + command.length.value_or(is_a_play ? kLongestPlay : kUsualRun);
    find_landmarks(programme);
    return programme;
}

}  // namespace greenroom::rehearsal
