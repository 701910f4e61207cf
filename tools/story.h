// Decides which outputs are worth a row of the transcript.
#pragma once

#include <cstdint>
#include <map>
#include <tuple>

#include "greenroom/greenroom.h"

namespace greenroom::tools {

enum class Detail : uint8_t { Story, Actions, All };

class Story {
public:
    explicit Story(Detail detail) : detail_(detail) {}

    /// Show it every output, in order, because it remembers what has become a habit.
    bool includes(const gr_output& output);

private:
    bool is_habit(const gr_output& output);

    Detail detail_;
    std::map<std::tuple<uint64_t, gr_output_kind, gr_name, uint64_t>, gr_time> last_seen_;
};

}  // namespace greenroom::tools
