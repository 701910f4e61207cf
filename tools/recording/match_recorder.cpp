#include "recording/match_recorder.h"

#include <utility>

#include "json.h"
#include "soccer/refereeing.h"

namespace greenroom::tools {

MatchRecorder::MatchRecorder(const std::string& path, const soccer::Team& team,
                             const soccer::Truth* truth)
    : Recorder(path, team.cast(), Detail::Story, gr_now(team.cast()),
               {.cycles = {sketch_match(team, truth)}}),
      team_(team) {}

void MatchRecorder::note_cycle(const soccer::Truth* truth) {
    if (has_failed()) return;
    notes().cycles.push_back(sketch_match(team_, truth));
    side_ = notes().cycles.back().side;
    note_calls();
    store_what_is_due(gr_now(team_.cast()));
}

void MatchRecorder::finish() {
    note_calls();
    store_the_rest(gr_now(team_.cast()));
}

// They are put before the step that answers them.
void MatchRecorder::note_calls() {
    const gr_time now = gr_now(team_.cast());
    for (const std::string& word : std::exchange(calls_, {})) {
        notes().asides.push_back(
            {Step{now},
             {now, kReferee, words_of_referee(word, side_), json::cue(now, kReferee, word)}});
    }
}

}  // namespace greenroom::tools
