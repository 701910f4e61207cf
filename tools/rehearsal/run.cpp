#include "rehearsal/run.h"

#include <algorithm>
#include <memory>

#include "interruption.h"
#include "playing/controls.h"
#include "rehearsal/faults/lookout.h"
#include "rehearsal/players/stand_in.h"
#include "rehearsal/visiting.h"
#include "reporter.h"

namespace greenroom::rehearsal {
namespace {

// As in `run`, so that a file of commands is timed the same in both.
constexpr gr_time kSlice = 20 * GR_MILLISECOND;

/// The stage and its stand-in player. Whoever watches is admitted as the stage's guest.
class RunThrough final : private stage::Audience {
public:
    /// Keeps both.
    RunThrough(const Programme& programme, size_t run, Progress& progress)
        : programme_(programme),
          run_(run),
          progress_(progress),
          part_(programme.player_of(run).manner == Manner::Nobody ? std::nullopt : programme.part),
          stage_(programme.program, tools::handed_over(programme.layout, part_),
                 {.seed = programme.seed_of(run)}, *this) {}

    stage::Stage& stage() { return stage_; }
    const StandIn* stand_in() const { return stand_in_.get(); }

    /// Calls `after_slice` each time that the stage has advanced. Returns false after Ctrl-C.
    template <typename Callback>
    bool play(gr_time until, Callback after_slice) {
        take_the_part_if_due();
        stage_.advance(0);
        after_slice();
        gr_time told = 0;
        while (stage_.now() < until && !stage_.has_ended()) {
            if (tools::is_interrupted()) return false;
            take_the_part_if_due();
            if (stand_in_) stand_in_->act();
            if (stand_in_ && stand_in_->has_quit()) break;
            stage_.advance(std::min(kSlice, until - stage_.now()));
            after_slice();
            if (stage_.now() >= told + GR_SECOND) {
                progress_.add(stage_.now() - told);
                told = stage_.now();
            }
        }
        progress_.finish_a_run(programme_.end - told);
        return true;
    }

private:
    // Nobody plays before the time at which the production opens.
    void take_the_part_if_due() {
        if (!part_ || has_taken_part_ || stage_.now() < programme_.settings.start) return;
        has_taken_part_ = true;
        const stage::Index me = stage_.layout().find(*part_);
        stage_.take_over(me);
        const Understudy& player = programme_.player_of(run_);
        const Casting casting{programme_, stage_, me, programme_.seed_of(run_)};
        if (player.manner == Manner::Random) stand_in_ = cast_random(casting);
        if (player.manner == Manner::Contrary) stand_in_ = cast_contrary(casting);
        if (player.manner == Manner::Scripted) stand_in_ = cast_scripted(casting, player.script);
    }

    void on_happening(const stage::Happening& happening) override {
        if (stand_in_) stand_in_->notice(happening);
    }

    void on_output(const gr_output& /*output*/) override {}
    void on_cue(const stage::Cue& /*cue*/) override {}
    void on_warning(gr_place /*place*/, std::string_view /*message*/,
                    std::string_view /*help*/) override {}

    const Programme& programme_;
    size_t run_;
    Progress& progress_;
    std::optional<std::string> part_;
    stage::Stage stage_;
    bool has_taken_part_ = false;
    std::unique_ptr<StandIn> stand_in_;  ///< Null for one who does nothing.
};

void read_the_profile(gr_cast* cast, Outcome& outcome) {
    Visit landmarks([&](const gr_landmark& each) { outcome.reached.push_back(each.reached > 0); });
    gr_for_each_landmark(cast, landmarks.each(), &landmarks);
    Visit costs([&](const gr_cost& each) {
        outcome.costs.push_back(
            {each.kind, kept(each.place), each.name, each.evaluations, each.work});
    });
    gr_for_each_cost(cast, costs.each(), &costs);
}

Incident incident_of(const std::string& refusal, const Understudy& player) {
    Incident incident{.kind = Kind::Warning, .is_fault = false};
    incident.place.file = player.name;
    incident.subject = refusal;
    incident.text = "a command was refused: " + refusal;
    return incident;
}

}  // namespace

std::optional<Outcome> play_run(const Programme& programme, size_t run, Progress& progress) {
    RunThrough through(programme, run, progress);
    stage::Stage& stage = through.stage();
    gr_start_profiling(stage.company().cast());
    Lookout lookout(programme, stage);
    stage.admit(&lookout);

    Outcome outcome;
    size_t samples = 0;
    const bool is_whole = through.play(programme.end, [&] {
        lookout.catch_up();
        while (samples <= kSampledParts && stage.now() * gr_time{kSampledParts} >=
                                               programme.end * static_cast<gr_time>(samples))
            outcome.shown.sample(stage, samples++);
    });
    if (!is_whole) return std::nullopt;

    outcome.length = stage.now();
    outcome.has_curtain = stage.has_ended();
    outcome.incidents = lookout.finish();
    outcome.records = lookout.records();
    read_the_profile(stage.company().cast(), outcome);
    if (const StandIn* player = through.stand_in()) {
        for (const std::string& refusal : player->refusals())
            outcome.incidents.push_back(incident_of(refusal, programme.player_of(run)));
    }
    return outcome;
}

bool record_run(const Programme& programme, size_t run, gr_time until, const std::string& path,
                Progress& progress) {
    RunThrough through(programme, run, progress);
    tools::Console console = tools::Console::muted();
    const tools::Telling telling{.follows_nobody = true};
    tools::Transcript transcript(telling, tools::Detail::Story, console);
    tools::Reporter reporter(transcript, console);
    tools::StageRecorder recorder(path, through.stage(), tools::Detail::Story);
    reporter.watch(through.stage(), &recorder, nullptr);
    through.stage().admit(&reporter);
    const bool is_whole = through.play(until, [&] { recorder.catch_up(); });
    recorder.finish();
    return is_whole;
}

}  // namespace greenroom::rehearsal
