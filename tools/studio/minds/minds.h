// What the Studio learns of a mind by looking inside it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "studio/api.h"
#include "studio/playbill.h"

namespace greenroom::studio {

/// Answers the protocol's `MindCalls`, of whichever cast `playbill` is watching. Keeps it.
void serve_minds(Api& api, Playbill& playbill);

/// A variable that is a number, at this moment.
struct Reading {
    std::string name;  ///< With its arguments: `feeling(fear)`.
    double value = 0;
    std::optional<std::pair<double, double>> bounds;
    bool is_shown = false;
};

/// Parameters are left out. Empty for what has no mind.
std::vector<Reading> read_variables(Playbill& playbill, gr_entity who);

}  // namespace greenroom::studio
