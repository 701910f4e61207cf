// Records a soccer team as it plays, on the practice pitch or on a server.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recording/recorder.h"
#include "soccer/team.h"

namespace greenroom::tools {

/// Each `truth` is null if it is not known.
class MatchRecorder final : public Recorder {
public:
    /// Keeps `team`. Throws a Refusal if the recording cannot be begun.
    MatchRecorder(const std::string& path, const soccer::Team& team, const soccer::Truth* truth);

    void note_call(std::string_view word) { calls_.emplace_back(word); }
    /// Call after each time that the team has thought.
    void note_cycle(const soccer::Truth* truth);
    /// Throws whatever has failed, now or earlier.
    void finish();

private:
    void note_calls();

    const soccer::Team& team_;
    soccer::Side side_ = soccer::Side::Left;
    std::vector<std::string> calls_;  ///< Since the last cycle.
};

}  // namespace greenroom::tools
