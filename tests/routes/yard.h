// Worlds to find routes in, and slow, plain ways to check those routes.
#pragma once

#include "sight/world.h"
#include "space/router.h"

namespace gr::space {

using Aim = Journey::Aim;
using Progress = Journey::Progress;

inline constexpr double kNoWay = 1e30;
inline constexpr double kHair = 1e-3;

struct Yard : World {
    /// Empty, with cells a metre wide.
    Yard(uint32_t columns, uint32_t rows);

    Atlas atlas{heap, scenery};
    Router router{heap, atlas};
    Lattice& lattice = scenery.lattice;

    /// Each of these gives it a new lattice, fills that, and indexes it.
    void scatter_tiles(Dreamer& dreamer, uint32_t most_columns, uint32_t most_rows);
    void scatter_shapes(Dreamer& dreamer);

    Vec any_centre(Dreamer& dreamer) const;
    Vec any_point(Dreamer& dreamer) const;
    /// For one who knows the whole map. It is not smoothed.
    Journey journey(Vec from, Vec to, double radius = 0);
    /// Has any aim, and any of the things that a journey can have.
    Journey any_journey(Dreamer& dreamer);
    Progress settle(Journey& journey, const Wanted* wanted = nullptr);

    /// How near a line comes to any solid obstacle or to the edge. Negative if it crosses one.
    double room_along(Vec from, Vec to) const;
    double room_along(const Journey& journey) const;

private:
    void lay_lattice(Dreamer& dreamer, uint32_t most_columns, uint32_t most_rows);
};

double length_of(const Journey& journey);
std::vector<Vec> points_of(const Journey& journey);
/// How near its route comes to a point.
double nearest_pass(const Journey& journey, Vec point);

using Weight = std::function<double(Vec)>;

/// Dijkstra's algorithm, from one centre to all those that have `room` round them.
class Costs {
public:
    Costs(const Yard& yard, Vec start, double room, const Weight& weight = {});

    /// Or kNoWay.
    double to(Vec centre) const { return costs_[index_of(centre)]; }
    double least_where(const std::function<bool(Vec)>& is_wanted) const;

private:
    int index_of(Vec centre) const;

    Lattice lattice_;
    std::vector<double> costs_;
};

struct Spots final : Wanted {
    explicit Spots(std::function<bool(Vec)> is_wanted) : test(std::move(is_wanted)) {}
    bool includes(Vec spot) const override { return test(spot); }

    std::function<bool(Vec)> test;
};

}  // namespace gr::space
