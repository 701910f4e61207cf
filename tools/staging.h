// Beginning and ending a run on the stage, with its saves and its recording.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "console.h"
#include "recording/stage_recorder.h"
#include "stage/stage.h"

namespace greenroom::tools {

/// What is left out is as it was in the save, or else as usual.
struct Staging {
    std::optional<std::string> load;
    std::optional<uint64_t> seed;
    std::optional<uint64_t> budget;
    std::optional<gr_time> lead;
    gr_job_system jobs{};
    /// Where the run is to be saved.
    std::optional<std::string> save;
};

/// The stage keeps `program` and `audience`. Throws a Refusal if the save will not do.
std::unique_ptr<stage::Stage> raise_the_curtain(const gr_program* program, stage::Layout layout,
                                                const Staging& staging, stage::Audience& audience,
                                                Console& console);

/// Makes `player`, who may be nobody, the only avatar. A save may have had another.
void hand_over(stage::Stage& stage, stage::Index player);

/// Writes the save and finishes the recording, if there are any. Neither is lost because the other
/// has failed. Returns false, and says why, if either has.
bool keep_the_run(const stage::Stage& stage, const std::optional<std::string>& save,
                  std::optional<StageRecorder>& recorder, Console& console);

}  // namespace greenroom::tools
