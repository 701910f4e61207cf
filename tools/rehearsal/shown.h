// How the characters' shown variables go over the length of a run.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <map>
#include <string>

#include "stage/stage.h"

namespace greenroom::rehearsal {

/// A run is cut into this many parts, and sampled at both ends of each.
inline constexpr size_t kSampledParts = 60;

/// The values that a variable has had at one time.
struct Spread {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    double total = 0;
    size_t count = 0;

    void add(const Spread& more);
    double mean() const { return total / static_cast<double>(count); }
};

using Series = std::array<Spread, kSampledParts + 1>;

class ShownValues {
public:
    using ByCharacter = std::map<std::string, Series>;

    /// Notes those that are numbers.
    void sample(const stage::Stage& stage, size_t index);
    void add(const ShownValues& more);
    /// By name, such as `feeling(fear)`.
    const std::map<std::string, ByCharacter>& variables() const { return variables_; }

private:
    Series* series_for(const std::string& variable, const std::string& who);

    std::map<std::string, ByCharacter> variables_;
    size_t series_count_ = 0;
};

}  // namespace greenroom::rehearsal
