#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <thread>
#include <utility>

#include "commands.h"
#include "files.h"
#include "interruption.h"
#include "jobs/thread_pool.h"
#include "opening.h"
#include "plan.h"
#include "playing/player.h"
#include "production.h"
#include "reporter.h"
#include "stage/file/mistake.h"
#include "stage/stage.h"
#include "watcher.h"

namespace greenroom::tools {
namespace {

constexpr gr_time kUsualLength = 60 * GR_SECOND;
// For a play whose curtain never comes, perhaps because it is waiting for an answer.
constexpr gr_time kLongestPlay = 600 * GR_SECOND;
// How much game time passes between looks at the clock, the output, the scripts and Ctrl-C.
constexpr gr_time kSlice = 20 * GR_MILLISECOND;
// Scripts shorter than this do little enough that every action can be told.
constexpr size_t kShortScriptLines = 150;

bool knows_everyone(const Telling& telling, const stage::Layout& layout, Console& console) {
    stage::Words names;
    for (const stage::Member& member : layout.members) {
        if (can_act(member)) names.emplace_back(member.name);
    }
    for (const std::string& name : telling.who) {
        if (std::ranges::find(names, name) != names.end()) continue;
        const std::string help = suggest_one_of(name, names);
        console.complain(error_at({}, fmt::format("nobody is called '{}'", name), help).rendered);
        return false;
    }
    return true;
}

bool can_be_played(const std::string& name, const stage::Layout& layout, Console& console) {
    const std::optional<stage::Mistake> objection = objection_to_playing(name, layout);
    if (objection) console.complain(error_at({}, objection->message, objection->help).rendered);
    return !objection;
}

Telling telling_for(const RunCommand& command) {
    Telling telling = command.telling;
    telling.follows_nobody = command.player && !telling.json;
    return telling;
}

stage::Options with_choices(stage::Options options, const RunCommand& command, gr_job_system jobs) {
    if (command.lead) options.lead = command.lead;
    options.budget = command.budget.value_or(options.budget);
    options.jobs = jobs;
    return options;
}

std::string read_save(const std::string& path) {
    const InputFile file(path);
    const FileKind kind = file.kind();
    if (kind == FileKind::PackedRecording) throw Refusal(path, mismatch(kind, FileKind::Save));
    // The start of some other file is enough for the engine to refuse it by.
    constexpr uint64_t kEnoughToRefuse = 64;
    return file.read(0, kind == FileKind::Save ? file.size() : kEnoughToRefuse);
}

/// One run, from the moment that its production is known to be sound.
class Performance {
public:
    Performance(const RunCommand& command, Production production, stage::Layout layout,
                Console& console)
        : command_(command),
          console_(console),
          usual_detail_(production.line_count() < kShortScriptLines ? Detail::Actions
                                                                    : Detail::Story),
          threads_(command.threads),
          telling_(telling_for(command)),
          transcript_(telling_, usual_detail_, console),
          reporter_(transcript_, console) {
        if (command.load) {
            resume(production.program(), std::move(layout));
        } else {
            const stage::Options options =
                with_choices({.seed = command.seed.value_or(0)}, command, threads_.job_system());
            stage_.emplace(production.program(), std::move(layout), options, reporter_);
        }
        if (command.record) recorder_.emplace(*command.record, *stage_, usual_detail_);
        if (command.player) {
            viewpoint_.emplace(*command.player, *stage_, transcript_, console, telling_.json);
            player_.emplace(*stage_, *viewpoint_, console,
                            Keyboard::is_attached() && command.realtime != false);
        }
        reporter_.watch(*stage_, recorder_ ? &*recorder_ : nullptr,
                        viewpoint_ ? &*viewpoint_ : nullptr);
        if (command.watch) watcher_.emplace(std::move(production));
    }

    Exit play() {
        if (command_.load) transcript_.tell_of_fitting();
        hand_over();
        advance(0);
        transcript_.open();
        play_to_the_end();
        if (player_) player_->finish();

        // Neither file is lost because the other has failed.
        const bool is_saved = !command_.save || attempt([this] {
            write_atomically(*command_.save, FileKind::Save, stage_->save());
        });
        const bool is_recorded = !recorder_ || attempt([this] { recorder_->finish(); });
        transcript_.close(stage_->now(), stage_->hash());
        if (command_.draws_plan) {
            for (const std::string& line : draw_plan(*stage_, everything_on(*stage_), tracks_)) {
                console_.print(line + "\n");
            }
        }
        return is_saved && is_recorded && !transcript_.had_errors() ? Exit::Fine
                                                                    : Exit::InputAtFault;
    }

private:
    bool attempt(const auto& write) {
        try {
            write();
            return true;
        } catch (const Refusal& refusal) {
            console_.complain(refusal.what());
            return false;
        }
    }

    void resume(const gr_program* program, stage::Layout layout) {
        const std::string& path = *command_.load;
        const std::string save = read_save(path);
        try {
            const stage::Options options =
                with_choices(stage::options_of(save), command_, threads_.job_system());
            stage_.emplace(program, std::move(layout), options, reporter_, save);
            if (stage_->has_ended()) {
                console_.complain(warning_at({path.c_str(), 0, 0},
                                             "the curtain has already fallen in this save", "")
                                      .rendered);
            }
            if (command_.seed.value_or(options.seed) == options.seed) return;
            const std::string reason =
                fmt::format("the save goes on with its own, {}", options.seed);
            console_.complain(
                warning_at({path.c_str(), 0, 0}, "--seed has no effect: " + reason, "").rendered);
        } catch (const stage::BadSave& refusal) {
            throw Refusal(path, refusal.what());
        }
    }

    // A save may have been made while someone else was being played.
    void hand_over() {
        const stage::Index mine =
            viewpoint_ ? stage_->layout().find(*command_.player) : stage::kNobody;
        for (stage::Index who = 0; who < stage_->layout().members.size(); ++who) {
            if (who != mine && stage_->is_avatar(who)) stage_->release(who);
        }
        if (viewpoint_) stage_->take_over(mine);
    }

    void play_to_the_end() {
        const bool is_realtime =
            command_.realtime.value_or(command_.watch || (player_ && Keyboard::is_attached()));
        const bool is_endless = is_realtime && !command_.length;
        const gr_time start = stage_->now();
        // A file must hold all that was asked for, even if nobody reads the story to its end.
        const bool needs_reader = is_endless || !(command_.save || command_.record);
        const auto opening = std::chrono::steady_clock::now();
        while (!stage_->has_ended() && !is_interrupted() && (console_.is_open() || !needs_reader) &&
               !(recorder_ && recorder_->has_failed())) {
            const gr_time now = stage_->now();
            const gr_time end = is_endless ? stage::kNever : end_of_run(start);
            if (now >= end) return;
            if (watcher_) take_in_edits();
            const gr_time next = std::min(now - now % kSlice + kSlice, end);
            const auto due = opening + std::chrono::microseconds(next - start);
            if (player_) player_->take_commands(due);
            if (player_ && player_->has_quit()) return;
            if (is_realtime) {
                console_.flush();
                std::this_thread::sleep_until(due);
            }
            advance(next - now);
        }
    }

    gr_time end_of_run(gr_time start) const {
        if (command_.length) return start + *command_.length;
        const gr_program* program = stage_->company().program();
        const bool is_a_play =
            stage::body_action_for(program, gr_find_name(program, "curtain")) != nullptr;
        return (player_ ? player_->busy_until() : start) +
               (is_a_play ? kLongestPlay : kUsualLength);
    }

    void advance(gr_time elapsed) {
        stage_->advance(elapsed);
        if (recorder_) recorder_->catch_up();
        if (viewpoint_) viewpoint_->catch_up();
        if (command_.draws_plan) tracks_.note(*stage_, telling_.who);
    }

    void take_in_edits() {
        Production* edited = watcher_->poll();
        if (edited == nullptr) return;
        if (std::optional<stage::Layout> layout = set_the_stage(*edited, console_)) {
            stage_->reload(edited->program(), handed_over(std::move(*layout), command_.player));
            if (recorder_) recorder_->note_edit();
        } else {
            console_.complain("greenroom: note: not reloaded; the last good version plays on\n");
        }
    }

    const RunCommand& command_;
    Console& console_;
    Detail usual_detail_;
    jobs::ThreadPool threads_;
    Telling telling_;
    Transcript transcript_;
    Reporter reporter_;
    std::optional<stage::Stage> stage_;
    std::optional<Recorder> recorder_;
    std::optional<Watcher> watcher_;
    std::optional<Viewpoint> viewpoint_;
    std::optional<Player> player_;
    Tracks tracks_;
};

}  // namespace

Exit execute(const RunCommand& command, Console& console) {
    Production production(command.path, command.stage);
    std::optional<stage::Layout> layout = set_the_stage(production, console);
    if (!layout) return Exit::InputAtFault;
    if (!knows_everyone(command.telling, *layout, console)) return Exit::WrongUsage;
    if (command.player && !can_be_played(*command.player, *layout, console))
        return Exit::WrongUsage;
    if (command.save) check_writable(*command.save, FileKind::Save);

    catch_interruptions();
    return Performance(command, std::move(production),
                       handed_over(std::move(*layout), command.player), console)
        .play();
}

}  // namespace greenroom::tools
