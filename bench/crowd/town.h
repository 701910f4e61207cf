// The world of the crowd workload. docs/performance.md gives its rules.
#pragma once

#include <vector>

#include "harness/numbers.h"

namespace bench::crowd {

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

struct Box {
    Point low;
    Point high;
};

/// An opaque cylinder that stands on the ground.
struct Person {
    static constexpr double kRadius = 0.25;

    double x = 0;
    double y = 0;
    double height = 0;
    /// In degrees.
    double heading = 0;
    bool is_speaking = false;
};

/// A square of plots, each with a house and a garden wall, and people who stroll among them.
class Town {
public:
    static constexpr uint32_t kStepsASecond = 10;

    explicit Town(uint32_t population);

    const std::vector<Box>& obstacles() const { return obstacles_; }
    const std::vector<Person>& people() const { return people_; }
    void step();

private:
    double draw_between(double least, double most);
    void build_plot(double west, double south);
    bool is_open(double x, double y) const;

    Dice dice_{6};
    double side_;
    uint32_t plots_along_;
    /// Plot by plot, in rows from the south.
    std::vector<Box> obstacles_;
    std::vector<Person> people_;
};

}  // namespace bench::crowd
