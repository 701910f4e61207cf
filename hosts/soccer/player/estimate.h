// A few numbers that are believed with some doubt: a normal distribution, as in a Kalman filter.
#pragma once

#include <array>
#include <cstddef>

namespace greenroom::soccer {

struct Spread {
    double mean = 0;
    double variance = 0;
};

/// What is left of a distribution that is known to lie between two bounds.
Spread confined(Spread spread, double low, double high);

template <size_t N>
struct Estimate {
    using Row = std::array<double, N>;

    Row mean{};
    std::array<Row, N> covariance{};

    /// Of the sum of the numbers, each times its weight.
    Spread along(const Row& weights) const {
        return {sum(weights, mean), sum(weights, times(weights))};
    }

    /// Gives that sum a new spread, and moves whatever goes with it.
    void reshape(const Row& weights, Spread to) {
        const Row pull = times(weights);
        const Spread from{sum(weights, mean), sum(weights, pull)};
        if (!(from.variance > 0)) return;
        const double shift = (to.mean - from.mean) / from.variance;
        const double shrink = (from.variance - to.variance) / (from.variance * from.variance);
        for (size_t i = 0; i < N; ++i) {
            mean[i] += pull[i] * shift;
            for (size_t j = 0; j < N; ++j) covariance[i][j] -= pull[i] * pull[j] * shrink;
        }
    }

    void observe(const Row& weights, Spread reading) {
        const Spread prior = along(weights);
        const double gain = prior.variance / (prior.variance + reading.variance);
        reshape(weights,
                {prior.mean + gain * (reading.mean - prior.mean), prior.variance * (1 - gain)});
    }

    /// The square of how many standard deviations a reading is from what was expected.
    double surprise(const Row& weights, Spread reading) const {
        const Spread prior = along(weights);
        const double miss = reading.mean - prior.mean;
        return miss * miss / (prior.variance + reading.variance);
    }

    /// Allows for one unknown disturbance, which moves each number by its share.
    void disturb(const Row& shares, double variance) {
        for (size_t i = 0; i < N; ++i) {
            for (size_t j = 0; j < N; ++j) covariance[i][j] += shares[i] * shares[j] * variance;
        }
    }

    /// Carries the doubt through a change in which each number becomes a sum of the old ones.
    void carry_doubt(const std::array<Row, N>& change) {
        std::array<Row, N> carried{};
        for (size_t i = 0; i < N; ++i) {
            const Row pull = times(change[i]);
            for (size_t j = 0; j <= i; ++j) carried[i][j] = carried[j][i] = sum(change[j], pull);
        }
        covariance = carried;
    }

private:
    static double sum(const Row& a, const Row& b) {
        double total = 0;
        for (size_t i = 0; i < N; ++i) total += a[i] * b[i];
        return total;
    }

    Row times(const Row& weights) const {
        Row product{};
        for (size_t i = 0; i < N; ++i) product[i] = sum(covariance[i], weights);
        return product;
    }
};

inline double squared(double x) { return x * x; }

}  // namespace greenroom::soccer
