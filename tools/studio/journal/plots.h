// The variables of characters, over time.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "studio/playbill.h"

namespace greenroom::studio {

class Plots {
public:
    /// Call often.
    void sample(Playbill& playbill);
    void forget_after(gr_time time);
    /// The protocol's `Plot`s. In a large cast, asking is what has a character sampled.
    Json describe(const std::string& who, gr_time from, gr_time to);

private:
    struct Sample {
        gr_time time = 0;
        double value = 0;
    };

    struct Plot {
        std::optional<std::pair<double, double>> bounds;
        std::deque<Sample> samples;

        void add(Sample sample);
        Json points(gr_time from, gr_time to) const;
    };

    std::vector<gr_entity> subjects(Playbill& playbill) const;

    std::map<std::string, std::map<std::string, Plot>> plots_;  ///< By character, and variable.
    std::deque<std::string> followed_;                          ///< The latest first.
    gr_time next_sample_ = 0;
};

}  // namespace greenroom::studio
