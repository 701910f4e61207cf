// What a benchmark tells the harness about itself.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// What an engine computed. Its time counts only if this is right.
struct Answer {
    int64_t count = 0;
    int64_t checksum = 0;

    bool operator==(const Answer&) const = default;
};

/// One run, in the units that its workload names.
struct Measurement {
    Answer answer;
    double time = 0;
    double setup = 0;
    double bytes = 0;
};

enum class Length { Quick, Full };

struct Engine {
    std::string name;
    /// Empty if the engine was not installed when this program was built.
    std::function<Measurement(int variant, Length length)> run;
    std::string package;  ///< The Debian package that supplies it, if it is not ours.
};

/// One value of a workload's parameter, and the right answers for it.
struct Variant {
    int value = 0;
    Answer quick;
    Answer full;
};

struct Workload {
    std::string name;
    std::string summary;
    std::string parameter;  ///< What the variants are values of.
    std::string time_unit;
    std::string setup_unit;
    std::string bytes_unit;
    std::string yardstick;  ///< The engine that speeds are compared with.
    std::vector<Variant> variants;
    std::vector<Engine> engines;
};

}  // namespace bench
