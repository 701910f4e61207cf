// Where the incidents of one run are written down.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "narrator.h"
#include "rehearsal/finding.h"
#include "stage/stage.h"

namespace greenroom::rehearsal {

class Log {
public:
    /// Keeps it.
    explicit Log(const stage::Stage& stage) : stage_(stage), narrator_(stage.company().cast()) {
        narrator_.meet_everyone();
    }

    /// Of those that are alike, it keeps only each character's first.
    void add(Incident incident) {
        const auto is_repeat = [&](const Incident& earlier) {
            return earlier.is_like(incident) && earlier.who == incident.who;
        };
        if (std::ranges::none_of(incidents_, is_repeat)) incidents_.push_back(std::move(incident));
    }

    /// In order of time.
    std::vector<Incident> take() {
        std::ranges::stable_sort(incidents_, {}, &Incident::time);
        return std::move(incidents_);
    }

    const stage::Stage& stage() const { return stage_; }
    tools::Narrator& narrator() { return narrator_; }
    const std::string& name_of(stage::Index who) const { return stage_.layout().members[who].name; }

private:
    const stage::Stage& stage_;
    tools::Narrator narrator_;
    std::vector<Incident> incidents_;
};

}  // namespace greenroom::rehearsal
