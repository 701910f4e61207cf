#include <fmt/core.h>

#include <memory>
#include <optional>
#include <utility>

#include "changes.h"
#include "commands.h"
#include "files.h"
#include "interruption.h"
#include "opening.h"
#include "playing/controls.h"
#include "playing/typing.h"
#include "reporter.h"
#include "staging.h"
#include "talking/conversation.h"

namespace greenroom::tools {
namespace {

/// Throws a Mistake unless there is just one.
std::string part_in(const TalkCommand& command, const gr_program* program,
                    const stage::Layout& layout) {
    stage::Words names;
    if (command.player) {
        const stage::Index who = member_called(layout, *command.player);
        names.emplace_back(who == stage::kNobody ? *command.player : layout.members[who].name);
    } else {
        for (const stage::Member& member : layout.members) {
            if (is_a_player(program, member)) names.emplace_back(member.name);
        }
    }
    if (names.empty()) refuse("nobody is cast as a 'Player'", "say whom to play with --as NAME");
    if (names.size() > 1) {
        refuse("several are cast as a 'Player'",
               fmt::format("choose {} with --as", stage::any_one_of(names)));
    }
    if (const auto objection = objection_to_playing(names[0], layout))
        throw stage::Mistake(*objection);
    return std::string(names[0]);
}

stage::Index first_hearer(const TalkCommand& command, const Speaker& speaker) {
    if (command.hearer) return speaker.hearer_called(*command.hearer);
    const std::vector<stage::Index> hearers = speaker.hearers();
    if (hearers.empty()) {
        throw Refusal(command.path, "there is nobody to talk to",
                      "cast someone whose role extends 'Talker'");
    }
    return hearers.front();
}

// Standard output is only for what is said.
void warn_of_fitting(gr_cast* cast, Console& console) {
    ChangeSummary summary;
    size_t count = 0;
    for (; const gr_change* change = gr_change_at(cast, count); ++count) {
        summary.add(change->who_name, *change);
    }
    if (count == 0) return;
    console.complain(fmt::format("Loaded under other scripts, with {}.\n{}",
                                 counted(count, "change"), summary.rows()));
}

Exit talk_on(const TalkCommand& command, const gr_program* program, stage::Layout layout,
             Console& console) {
    const std::string part = part_in(command, program, layout);
    // It is never opened, so it prints nothing but errors.
    const Telling telling{.follows_nobody = true};
    Transcript transcript(telling, Detail::Story, console);
    Reporter reporter(transcript, console);
    const std::unique_ptr<stage::Stage> stage = raise_the_curtain(
        program, handed_over(std::move(layout), part),
        {.load = command.load, .seed = command.seed, .save = command.save}, reporter, console);
    const stage::Index me = stage->layout().find(part);
    const stage::Index hearer = first_hearer(command, Speaker(*stage, me));
    if (command.load) warn_of_fitting(stage->company().cast(), console);

    std::optional<StageRecorder> recorder;
    if (command.record) recorder.emplace(*command.record, *stage, Detail::Story);
    reporter.watch(*stage, recorder ? &*recorder : nullptr, nullptr);
    hand_over(*stage, me);
    catch_interruptions();
    Turns turns(*stage, me, recorder ? &*recorder : nullptr, console);
    Conversation(*stage, me, hearer, turns, console).hold();

    const bool is_kept = keep_the_run(*stage, command.save, recorder, console);
    return is_kept && !transcript.had_errors() ? Exit::Fine : Exit::InputAtFault;
}

}  // namespace

Exit execute(const TalkCommand& command, Console& console) {
    Production production(command.path, command.stage);
    std::optional<stage::Layout> layout = set_the_stage(production, console);
    if (!layout) return Exit::InputAtFault;
    if (!has_talk(production.program())) {
        throw Refusal(command.path, "nobody here can talk",
                      "add 'use std.talk' to the scripts, and a role that extends 'Talker'");
    }
    if (command.save) check_writable(*command.save, FileKind::Save);
    try {
        return talk_on(command, production.program(), std::move(*layout), console);
    } catch (const stage::Mistake& mistake) {
        console.complain(error_at({}, mistake.message, mistake.help).rendered);
        return Exit::WrongUsage;
    }
}

}  // namespace greenroom::tools
