#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>

#include "commands.h"
#include "files.h"
#include "interruption.h"
#include "jobs/thread_pool.h"
#include "logon/logons.h"
#include "opening.h"
#include "plan.h"
#include "playing/player.h"
#include "production.h"
#include "remote/exchange.h"
#include "remote/host.h"
#include "reporter.h"
#include "soccer/teams.h"
#include "stage/file/mistake.h"
#include "stage/stage.h"
#include "staging.h"
#include "translations.h"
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
          translation_(open_translation(command.translation, production.program(), console)),
          transcript_(telling_, usual_detail_, console, translation_.get()),
          reporter_(transcript_, console) {
        const Staging staging{command.load, command.seed,          command.budget,
                              command.lead, threads_.job_system(), command.save};
        stage_ =
            raise_the_curtain(production.program(), std::move(layout), staging, reporter_, console);
        if (command.hosting.nats.url) {
            host_.emplace(command.hosting, threads_.job_system());
            host_->wait_for_workers(production.program());
            logons_.emplace(nats_options_for(command.hosting.nats), *stage_, console);
        }
        if (command.record) recorder_.emplace(*command.record, *stage_, usual_detail_);
        if (command.player) {
            transcript_.watch(cast());  // A save may have a choice open, to be shown at once.
            viewpoint_.emplace(*command.player, *stage_, transcript_, console, telling_.json);
            const bool is_typing = Keyboard::is_attached() && command.realtime != false;
            player_.emplace(*stage_, *viewpoint_, console,
                            is_typing ? std::nullopt : std::optional(InputLines()));
        }
        reporter_.watch(*stage_, recorder_ ? &*recorder_ : nullptr,
                        viewpoint_ ? &*viewpoint_ : nullptr);
        if (command.watch) watcher_.emplace(std::move(production));
    }

    Exit play() {
        if (command_.load) transcript_.tell_of_fitting();
        hand_over(*stage_,
                  command_.player ? stage_->layout().find(*command_.player) : stage::kNobody);
        advance(0);
        transcript_.open();
        // Only now, since the opening is told as a whole, and in real time it would come in parts.
        if (host_)
            host_->take_on(
                cast(), is_realtime() && !command_.stays_in_lockstep ? GR_REAL_TIME : GR_LOCKSTEP);
        play_to_the_end();
        if (player_) player_->finish();

        // If the minds are out of reach, this is the time to find out and to say why.
        const uint64_t hash = stage_->hash();
        check_on_the_minds();
        const bool is_kept = keep_the_run(*stage_, command_.save, recorder_, console_);
        transcript_.close(stage_->now(), hash);
        if (host_) host_->sum_up();
        if (command_.draws) {
            for (const std::string& line : draw_plan(*stage_, everything_on(*stage_), tracks_)) {
                console_.print(line + "\n");
            }
        }
        return is_kept && !transcript_.had_errors() ? Exit::Fine : Exit::InputAtFault;
    }

private:
    gr_cast* cast() const { return stage_->company().cast(); }

    bool is_realtime() const {
        return command_.realtime.value_or(command_.watch ||
                                          (command_.player && Keyboard::is_attached()));
    }

    void play_to_the_end() {
        const bool is_endless = is_realtime() && !command_.length;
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
            if (is_realtime()) {
                console_.flush();
                std::this_thread::sleep_until(due);
            }
            if (logons_) logons_->poll(viewpoint_ ? viewpoint_->me() : stage::kNobody);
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
        const gr_time before = gr_now(cast());
        stage_->advance(elapsed);
        if (host_ && gr_now(cast()) > before && !std::exchange(has_told_where_, true))
            host_->tell_where_they_are(cast());
        check_on_the_minds();
        if (recorder_) recorder_->catch_up();
        if (viewpoint_) viewpoint_->catch_up();
        if (command_.draws) tracks_.note(*stage_, telling_.who);
    }

    void check_on_the_minds() const {
        const auto trouble = host_ ? host_->trouble_with(cast()) : std::nullopt;
        if (trouble)
            throw std::runtime_error(*trouble +
                                     (command_.save ? "; so nothing has been saved" : ""));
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
    Translation translation_;
    Transcript transcript_;
    Reporter reporter_;
    std::optional<Host> host_;
    std::unique_ptr<stage::Stage> stage_;
    std::optional<StageRecorder> recorder_;
    std::optional<Watcher> watcher_;
    std::optional<Viewpoint> viewpoint_;
    std::optional<Player> player_;
    Tracks tracks_;
    bool has_told_where_ = false;
    std::optional<logon::Logons> logons_;
};

}  // namespace

Exit execute(const RunCommand& command, Console& console) {
    Production production(command.path, command.stage);
    if (is_a_team(production)) {
        throw Refusal(command.path, "this is a soccer team, which does not play on the stage",
                      "use 'greenroom soccer', or 'greenroom studio'");
    }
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
