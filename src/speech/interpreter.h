#pragma once

#include "speech/chart.h"
#include "speech/speech.h"
#include "speech/typing.h"

namespace gr::speech {

/// Finds the readings of a line, mending it if it has none as it stands.
class Interpreter {
public:
    Interpreter(Dialogue& dialogue, Chart& chart, Meanings& meanings);

    const Understanding& understand(std::string_view text);
    /// Only as it stands.
    std::span<const Value> readings_of(std::string_view text);

private:
    /// A word of the line, with a run of the guesses.
    struct Doubt {
        uint32_t first = 0;
        uint32_t count = 0;
        uint32_t taken = 0;
    };

    /// Returns whether it has added a reading.
    bool attempt(std::string_view words, uint32_t slips);
    /// Returns false if some word is like none that is known.
    bool list_doubts();
    bool try_guesses(std::string_view text);
    void note_correction(std::string_view text);
    void explain_failure();
    const Typing::Guess& guess_for(size_t word) const {
        return guesses_[doubts_[word].first + doubts_[word].taken];
    }

    Dialogue& dialogue_;
    Chart& chart_;
    Meanings& meanings_;
    Typing typing_;
    Understanding result_;
    char mark_ = 0;
    uint32_t least_cost_ = 0;
    Array<Doubt> doubts_;
    Array<Typing::Guess> guesses_;
    TextBuilder variant_;
};

}  // namespace gr::speech
