#include "studio/shows/replay_reel.h"

#include <algorithm>
#include <string>
#include <utility>

#include "greenroom/inspect.h"
#include "problem.h"
#include "studio/shows/reloads.h"

namespace greenroom::studio {
namespace {

// For each name, stance or deed that a checkpoint holds.
constexpr size_t kBytesOfAnEntry = 250;

bool ends_an_action(gr_output_kind kind) {
    return kind == GR_ACTION_CANCEL || kind == GR_ACTION_DONE || kind == GR_ACTION_FAILED;
}

}  // namespace

size_t ReplayReel::Checkpoint::size() const {
    const size_t entries = names.size() + sights.deeds.size() + sights.stage.whole.stances.size();
    return sizeof *this + bookmark.state.size() + entries * kBytesOfAnEntry;
}

ReplayReel::ReplayReel(const tools::Recording& recording, size_t state, gr_job_system jobs,
                       Playbill& playbill)
    : recording_(recording),
      playbill_(playbill),
      playback_(recording, state, jobs),
      now_(gr_now(cast())),
      notes_(recording, now_),
      step_{now_} {
    follow_the_stage();
    playbill.watch(cast());
    if (is_of_a_game()) look_for_deeds();
}

ReplayReel::ReplayReel(const tools::Recording& recording, const Checkpoint& checkpoint,
                       gr_job_system jobs, Playbill& playbill)
    : recording_(recording),
      playbill_(playbill),
      playback_(recording, checkpoint.bookmark, jobs),
      now_(checkpoint.time),
      notes_(recording, now_),
      step_(checkpoint.step),
      sights_(checkpoint.sights) {
    follow_the_stage();
    playbill.watch(cast(), checkpoint.names);
}

ReplayReel::Checkpoint ReplayReel::checkpoint() const {
    return {now_, playback_.bookmark(), step_, sights_, playbill_.names_of_the_living()};
}

void ReplayReel::play(gr_time until, size_t end, Spectator* spectator) {
    const gr_time began = now_;
    const gr_program* program = gr_program_of(cast());
    while (playback_.step(until, end)) {
        const bool is_reloaded = std::exchange(program, gr_program_of(cast())) != program;
        if (is_reloaded && spectator != nullptr) tell_of_reload(cast(), step_.time, *spectator);
        step_ = step_.next(gr_now(cast()));
        tell_asides_before(step_, spectator);
        while (const gr_output* output = gr_next_output(cast())) {
            note(*output);
            if (spectator != nullptr) spectator->on_output(playbill_, *output);
        }
    }
    now_ = playback_.is_between_records() ? gr_now(cast()) : std::max(until, now_);
    tell_asides_before(step_.next(step_.time), spectator);
    follow_the_stage();
    if (spectator != nullptr && now_ / kMoment != began / kMoment) spectator->on_moment(playbill_);
}

// Those that began before the take did.
void ReplayReel::look_for_deeds() {
    for (gr_entity who = gr_next_entity(cast(), {}); who.bits != 0;
         who = gr_next_entity(cast(), who)) {
        std::vector<tools::Doing> deeds;
        const auto visit = [](void* found, const gr_node* node) {
            if (node->kind == GR_NODE_ACTION && node->state == GR_NODE_IS_RUNNING)
                static_cast<decltype(deeds)*>(found)->push_back({node->about, node->text});
            return true;
        };
        if (playbill_.has_mind(who)) gr_for_each_node(cast(), who, visit, &deeds);
        for (tools::Doing& deed : deeds) deed.begins = now_;
        if (!deeds.empty()) sights_.deeds[who.bits] = std::move(deeds);
    }
}

void ReplayReel::note(const gr_output& output) {
    if (!is_of_a_game()) return;
    const auto given = arguments(output.term);
    const gr_value first = given.empty() ? unknown() : given[0];
    if (output.kind == GR_ACTION_START) {
        sights_.deeds[output.who.bits].push_back(
            {output.term.name,
             first.type == GR_TEXT ? first.as.text : playbill_.narrator().words_for(output.term),
             output.time});
    } else if (ends_an_action(output.kind)) {
        std::vector<tools::Doing>& deeds = sights_.deeds[output.who.bits];
        const auto ended = std::ranges::find(deeds, output.term.name, &tools::Doing::action);
        if (ended != deeds.end()) deeds.erase(ended);
        if (deeds.empty()) sights_.deeds.erase(output.who.bits);
    }
}

void ReplayReel::tell_asides_before(tools::Step step, Spectator* spectator) {
    auto& asides = notes_.covering(step.time).asides;
    for (; !asides.empty() && asides.front().after < step; asides.pop_front()) {
        const tools::Aside& aside = asides.front().note;
        // A cue is noted before the step that reaches its time.
        if (aside.time > step.time) break;
        if (spectator == nullptr || aside.sentence.empty() || aside.is_small_print) continue;
        const gr_entity speaker = aside.line.empty() ? gr_entity{} : playbill_.find(aside.who);
        if (speaker.bits == 0) {
            spectator->on_aside(aside.time, aside.who, aside.sentence);
            continue;
        }
        spectator->on_output(playbill_, {.kind = GR_OUTPUT_LINE,
                                         .time = aside.time,
                                         .who = speaker,
                                         .text = aside.line.c_str(),
                                         .place = {.path = ""}});
    }
}

void ReplayReel::follow_the_stage() {
    next_tableau_ = nullptr;
    tools::Notes& notes = notes_.covering(now_ + tools::kBetweenTableaux);
    notes.positions.clear();
    notes.marks.clear();
    for (; !notes.cycles.empty() && notes.cycles.front().time <= now_; notes.cycles.pop_front())
        sights_.match = std::make_shared<tools::MatchTableau>(std::move(notes.cycles.front()));
    auto& tableaux = notes.tableaux;
    for (; !tableaux.empty() && tableaux.front().time <= now_; tableaux.pop_front()) {
        if (tableaux.front().time <= sights_.stage.whole.time) continue;
        if (sights_.stage.add(tableaux.front())) continue;
        throw tools::Refusal(recording_.path(),
                             "the recording is damaged: the stage's notes make no sense");
    }
    if (!tableaux.empty()) next_tableau_ = &tableaux.front();
}

}  // namespace greenroom::studio
