#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <optional>
#include <thread>
#include <utility>

#include "commands.h"
#include "production.h"
#include "stage/file/mistake.h"
#include "stage/stage.h"
#include "transcript.h"

namespace greenroom::tools {
namespace {

constexpr gr_time kUsualLength = 60 * GR_SECOND;
// How much game time passes between looks at the clock, the output and Ctrl-C.
constexpr gr_time kSlice = 20 * GR_MILLISECOND;
// Scripts shorter than this do little enough that every action can be told.
constexpr size_t kShortScriptLines = 150;

volatile std::sig_atomic_t interrupted = 0;

void stop_politely(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);  // A second one ends the program at once.
}

std::optional<stage::Layout> set_the_stage(const RunCommand& command, Production& production,
                                           Console& console) {
    std::optional<stage::Layout> layout = production.read_stage_file();
    for (const Problem& problem : production.problems()) console.complain(problem.rendered);
    if (production.error_count() > 0) return std::nullopt;

    if (!layout) layout = stage::bare_layout(production.program());
    if (command.lead) layout->physics.lead = *command.lead;
    if (std::ranges::any_of(layout->members, &stage::Member::has_body)) return layout;

    const char* help = production.has_stage_file()
                           ? "add a line such as 'cast pip: Frog' to the stage file"
                           : "write a role that needs no arguments and that no other role extends, "
                             "or a .stage file with a line such as 'cast pip: Frog(nerve: 0.5)'";
    console.complain(
        error_at({command.path.c_str(), 0, 0}, "there is nobody to cast", help).rendered);
    return std::nullopt;
}

bool knows_everyone(const RunCommand& command, const stage::Layout& layout, Console& console) {
    stage::Words names;
    for (const stage::Member& member : layout.members) {
        if (member.has_body) names.emplace_back(member.name);
    }
    for (const std::string& name : command.who) {
        if (std::ranges::find(names, name) != names.end()) continue;
        const std::string help = stage::suggest(name, names, "choose " + stage::any_one_of(names));
        console.complain(error_at({}, fmt::format("nobody is called '{}'", name), help).rendered);
        return false;
    }
    return true;
}

void play(const RunCommand& command, stage::Stage& stage, Console& console) {
    std::signal(SIGINT, stop_politely);
    std::signal(SIGTERM, stop_politely);
    const gr_time end = command.length.value_or(command.realtime ? stage::kNever : kUsualLength);
    const auto opening = std::chrono::steady_clock::now();
    while (stage.now() < end && interrupted == 0 && console.is_open()) {
        const gr_time slice = std::min(kSlice, end - stage.now());
        if (command.realtime) {
            console.flush();
            std::this_thread::sleep_until(opening + std::chrono::microseconds(stage.now() + slice));
        }
        stage.advance(slice);
    }
}

}  // namespace

Exit execute(const RunCommand& command, Console& console) {
    Production production(command.path);
    std::optional<stage::Layout> layout = set_the_stage(command, production, console);
    if (!layout) return Exit::InputAtFault;
    if (!knows_everyone(command, *layout, console)) return Exit::WrongUsage;

    const Detail usual =
        production.line_count() < kShortScriptLines ? Detail::Actions : Detail::Story;
    Transcript transcript(command, command.detail.value_or(usual), console);
    stage::Stage stage(production.program(), std::move(*layout), {command.seed, command.budget},
                       transcript);
    transcript.watch(stage);
    stage.advance(0);
    transcript.open();
    play(command, stage, console);
    transcript.close();
    return transcript.had_errors() ? Exit::InputAtFault : Exit::Fine;
}

}  // namespace greenroom::tools
