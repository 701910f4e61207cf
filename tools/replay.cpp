#include <fmt/core.h>

#include <optional>

#include "commands.h"
#include "jobs/thread_pool.h"
#include "json.h"
#include "problem.h"
#include "recording/note_reader.h"
#include "recording/playback.h"
#include "recording/timeline.h"
#include "stage/stage.h"
#include "transcript.h"

namespace greenroom::tools {
namespace {

/// Tells the part of a recording between two points.
class Screening {
public:
    Screening(const Recording& recording, const Timeline& timeline, Point from, Point to,
              const ReplayCommand& command, Console& console)
        : recording_(recording),
          timeline_(timeline),
          from_(from),
          to_(to),
          command_(command),
          console_(console),
          threads_(command.threads),
          playback_(recording, timeline.state_before(from), threads_.job_system()),
          notes_(recording, gr_now(playback_.cast())),
          transcript_(command.telling, recording.contents().usual_detail.value_or(Detail::Story),
                      console),
          step_{gr_now(playback_.cast())} {}

    void play() {
        transcript_.watch(playback_.cast());
        for (take_ = from_.take; take_ <= to_.take && console_.is_open(); ++take_) play_take();
        if (!console_.is_open()) return;

        notes_.covering(to_.time);
        tell_asides_before(step_.next(step_.time));
        // At the very end, there may be inputs that no step followed.
        if (to_.time == timeline_[to_.take].ends) look_for_the_mark();
        const uint64_t hash = hash_of_run_.value_or(gr_hash(playback_.cast()));
        playback_.check_the_rest();
        check_names();
        const Recording::Contents& contents = recording_.contents();
        transcript_.close(to_.time, hash, contents.usual_detail && !hash_of_run_);

        const size_t hashes = playback_.hashes_checked();
        console_.complain(hashes == 0 && contents.is_cut_short
                              ? "There was no hash to check.\n"
                              : fmt::format("The replay matches the recording: {} checked.\n",
                                            counted(hashes, "hash", "hashes")));
        if (contents.is_cut_short && !command_.to &&
            timeline_[to_.take].end == contents.records.size()) {
            console_.complain("It was cut short there, or is still being made.\n");
        }
    }

private:
    void play_take() {
        const Take& take = timeline_[take_];
        if (take_ != from_.take) {
            playback_.step(stage::kNever, take.first + 1);
            transcript_.open();
            transcript_.watch(playback_.cast());
            transcript_.tell_of_take(timeline_[take_ - 1].ends, take_ + 1);
        }
        look_for_the_mark();
        const gr_time until = take_ == to_.take ? to_.time : stage::kNever;
        while (console_.is_open() && playback_.step(until, take.end)) tell_step();
    }

    bool is_shown(gr_time time) const {
        return (take_ > from_.take || time >= from_.time) && (take_ < to_.take || time <= to_.time);
    }

    void tell_step() {
        gr_cast* cast = playback_.cast();
        step_ = step_.next(gr_now(cast));
        if (step_.time > from_.time) transcript_.open();
        tell_asides_before(step_);
        transcript_.begin_step(is_shown(step_.time));

        Notes& notes = notes_.covering(step_.time);
        notes.tableaux.clear();
        notes.cycles.clear();
        auto& positions = notes.positions;
        while (!positions.empty() && positions.front().after < step_) positions.pop_front();
        while (const gr_output* output = gr_next_output(cast)) {
            std::optional<stage::Vec> position;
            if (json::has_position(*output) && !positions.empty()) {
                position = positions.front().note.position();
                positions.pop_front();
            }
            if (is_shown(output->time)) transcript_.tell(*output, position);
        }
        look_for_the_mark();
    }

    void tell_asides_before(Step step) {
        auto& asides = notes_.covering(step.time).asides;
        for (; !asides.empty() && asides.front().after < step; asides.pop_front()) {
            const Aside& aside = asides.front().note;
            if (from_.time <= aside.time && aside.time <= to_.time) transcript_.tell(aside);
        }
    }

    // If the stage noted its own hash just here and at the time of the end, that gives the run's.
    void look_for_the_mark() {
        auto& marks = notes_.covering(step_.time).marks;
        while (!marks.empty() && marks.front().after < step_) marks.pop_front();
        for (const Noted<Mark>& mark : marks) {
            if (mark.after != step_) break;
            if (mark.note.clock != to_.time) continue;
            hash_of_run_ = stage::hash_of_run(gr_hash(playback_.cast()), mark.note.stage_hash);
        }
    }

    // Only now, since anyone may come on at any time.
    void check_names() {
        Narrator& narrator = transcript_.narrator();
        narrator.meet_everyone();
        const stage::Words names(narrator.names_met().begin(), narrator.names_met().end());
        for (const std::string& name : command_.telling.who) {
            if (narrator.names_met().contains(name)) continue;
            throw Refusal(recording_.path(),
                          fmt::format("nobody is called '{}' in what was replayed", name),
                          suggest_one_of(name, names));
        }
    }

    const Recording& recording_;
    const Timeline& timeline_;
    Point from_;
    Point to_;
    const ReplayCommand& command_;
    Console& console_;
    jobs::ThreadPool threads_;
    Playback playback_;
    NoteReader notes_;
    Transcript transcript_;
    size_t take_ = 0;
    Step step_;
    std::optional<uint64_t> hash_of_run_;
};

}  // namespace

Exit execute(const ReplayCommand& command, Console& console) {
    const std::unique_ptr<Recording> recording = open_recording(command.recording);
    const Timeline timeline(*recording, command.take);
    const Point from = command.from ? timeline.find(*command.from) : timeline.beginning();
    const Point to = command.to ? timeline.find(*command.to) : timeline.end();
    if (to.take < from.take) {
        throw Refusal(
            command.recording,
            fmt::format("--from is in take {}, but --to is in take {}", from.take + 1, to.take + 1),
            "choose one with --take");
    }
    Screening(*recording, timeline, from, to, command, console).play();
    return Exit::Fine;
}

}  // namespace greenroom::tools
