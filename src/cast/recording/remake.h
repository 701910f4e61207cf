// Doing again what a game once did. Replays and troupes both do.
#pragma once

#include "cast/recording/calls.h"

namespace gr {

/// Reads the arguments of one of the game's calls, other than a step, and makes it.
gr_status remake(Call call, CallReader& reader, gr_cast* cast);

/// What read_sensor gave, to be given again to each character in the same order.
class RecordedAnswers {
public:
    explicit RecordedAnswers(Heap& heap) : reader_(heap), answers_(heap) {}

    /// Keeps `bytes`. Returns false if they make no sense.
    bool read(std::string_view bytes);
    /// Lanes call this at the same time, each for other characters.
    bool give(gr_entity who, gr_value* value);

private:
    struct Answer {
        uint64_t who = 0;
        uint32_t position = 0;
        /// In a character's first: how many of its answers have been given.
        uint32_t taken = 0;
        const gr_value* value = nullptr;
    };

    CallReader reader_;
    Array<Answer> answers_;
};

}  // namespace gr
