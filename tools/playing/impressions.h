// What an avatar with senses of its own has noticed, for its player to be told.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "plan.h"
#include "stage/stage.h"

namespace greenroom::tools {

class Impressions {
public:
    struct Memory {
        stage::Index what = stage::kNobody;
        gr_memory details{};
    };

    /// Keeps `stage`.
    explicit Impressions(const stage::Stage& stage) : stage_(stage) {}

    /// Each thing that has come into view, or has been missed, since the last call: a sentence
    /// each.
    std::vector<std::string> news_for(stage::Index me);
    /// All that it remembers but itself, in the order of the layout.
    std::vector<Memory> recall(stage::Index me) const;
    /// A line for each thing that it remembers.
    std::vector<std::string> memories_of(stage::Index me) const;
    /// Itself, and whatever it can place. With no senses, that is whatever the stage lets it see.
    std::vector<Sighting> sightings_of(stage::Index me) const;
    void clear() { things_.clear(); }

private:
    struct Impression {
        gr_time last_in_view = stage::kNever;
        bool has_vanished = false;
    };

    const stage::Stage& stage_;
    std::map<std::string, Impression> things_;  ///< By name, which outlasts an edit.
};

}  // namespace greenroom::tools
