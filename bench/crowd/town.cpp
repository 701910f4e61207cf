#include "crowd/town.h"

#include <algorithm>
#include <cmath>

#include "base/maths.h"

namespace bench::crowd {
namespace {

constexpr double kSquareMetresEach = 25;
constexpr double kPlotSide = 20;
constexpr size_t kObstaclesToAPlot = 2;
constexpr double kStride = 1.4 / Town::kStepsASecond;
constexpr double kMostVeer = 5;
// Each speaks for a twentieth of the time, for two seconds on average.
constexpr uint32_t kStepsSpeaking = 20;
constexpr uint32_t kStepsSilent = 380;

}  // namespace

Town::Town(uint32_t population)
    : side_(std::sqrt(population * kSquareMetresEach)),
      plots_along_(static_cast<uint32_t>(std::lround(side_ / kPlotSide))),
      people_(population) {
    for (uint32_t row = 0; row < plots_along_; ++row) {
        for (uint32_t column = 0; column < plots_along_; ++column) {
            build_plot(side_ * column / plots_along_, side_ * row / plots_along_);
        }
    }
    for (Person& person : people_) {
        do {
            person.x = draw_between(0, side_);
            person.y = draw_between(0, side_);
        } while (!is_open(person.x, person.y));
        person.height = draw_between(1.5, 1.9);
        person.heading = draw_between(-180, 180);
        person.is_speaking = dice_.below(kStepsSpeaking + kStepsSilent) < kStepsSpeaking;
    }
}

void Town::step() {
    for (Person& person : people_) {
        const double x = person.x + kStride * gr::maths::cos(person.heading);
        const double y = person.y + kStride * gr::maths::sin(person.heading);
        double turn = 180;
        if (is_open(x, y)) {
            person.x = x;
            person.y = y;
            turn = kMostVeer;
        }
        person.heading = std::remainder(person.heading + draw_between(-turn, turn), 360);
        if (dice_.below(person.is_speaking ? kStepsSpeaking : kStepsSilent) == 0) {
            person.is_speaking = !person.is_speaking;
        }
    }
}

double Town::draw_between(double least, double most) {
    return least + (most - least) * dice_.below(kModulus) / kModulus;
}

void Town::build_plot(double west, double south) {
    const double x = west + draw_between(1, 7);
    const double y = south + draw_between(5, 8);
    const double width = draw_between(4, 8);
    const double depth = draw_between(4, 8);
    obstacles_.push_back({{x, y, 0}, {x + width, y + depth, draw_between(3, 8)}});
    obstacles_.push_back({{x, y - 4, 0}, {x + width, y - 3.7, draw_between(1, 2)}});
}

bool Town::is_open(double x, double y) const {
    if (std::min(x, y) < 0 || std::max(x, y) >= side_) return false;
    const auto plot_at = [&](double along) {
        return std::min<size_t>(static_cast<size_t>(along / side_ * plots_along_),
                                plots_along_ - 1);
    };
    const Box* first = &obstacles_[(plot_at(y) * plots_along_ + plot_at(x)) * kObstaclesToAPlot];
    return std::none_of(first, first + kObstaclesToAPlot, [&](const Box& box) {
        return x > box.low.x - Person::kRadius && x < box.high.x + Person::kRadius &&
               y > box.low.y - Person::kRadius && y < box.high.y + Person::kRadius;
    });
}

}  // namespace bench::crowd
