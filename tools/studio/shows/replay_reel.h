// Plays one take of a recording to a spectator, and keeps track of what there is to see.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "recording/note_reader.h"
#include "recording/playback.h"
#include "studio/shows/show.h"

namespace greenroom::studio {

/// What a cast does not hold, and can only be known by having watched.
struct Sights {
    tools::NotedStage stage;
    std::shared_ptr<const tools::MatchTableau> match;  ///< Null unless it is of soccer.
    /// Of a game's characters, by entity. The stage notes its own.
    std::unordered_map<uint64_t, std::vector<tools::Doing>> deeds;
};

class ReplayReel {
public:
    /// All that it takes to go on from between two records.
    struct Checkpoint {
        gr_time time = 0;
        tools::Playback::Bookmark bookmark;
        tools::Step step;
        Sights sights;
        Playbill::Names names;

        /// Roughly, in memory.
        size_t size() const;
    };

    /// Each keeps `recording`, `jobs` and `playbill`, which it sets watching its cast. They and
    /// play() throw a tools::Refusal if the recording is at fault.
    ReplayReel(const tools::Recording& recording, size_t state, gr_job_system jobs,
               Playbill& playbill);
    ReplayReel(const tools::Recording& recording, const Checkpoint& checkpoint, gr_job_system jobs,
               Playbill& playbill);

    /// The cast's own time is earlier in the middle of a step that has a budget.
    gr_time now() const { return now_; }
    tools::Playback& playback() { return playback_; }
    const Sights& sights() const { return sights_; }
    /// The one after the present, if the recording is of the stage.
    const tools::Tableau* next_tableau() const { return next_tableau_; }

    /// As far as that time, reading no record from `end` on. `spectator` may be null.
    void play(gr_time until, size_t end, Spectator* spectator);
    /// Only when the playback is between two records.
    Checkpoint checkpoint() const;

private:
    gr_cast* cast() const { return playback_.cast(); }
    bool is_of_a_game() const { return !recording_.contents().usual_detail; }
    void look_for_deeds();
    void note(const gr_output& output);
    void tell_asides_before(tools::Step step, Spectator* spectator);
    void follow_the_stage();

    const tools::Recording& recording_;
    Playbill& playbill_;
    tools::Playback playback_;
    gr_time now_;
    tools::NoteReader notes_;
    tools::Step step_;
    Sights sights_;
    const tools::Tableau* next_tableau_ = nullptr;
};

}  // namespace greenroom::studio
