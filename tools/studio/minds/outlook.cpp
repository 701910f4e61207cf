#include "studio/minds/outlook.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>
#include <vector>

#include "studio/minds/visiting.h"

namespace greenroom::studio {
namespace {

// Each spot costs a line of sight to every watcher, several times a second.
constexpr size_t kMostSpots = 4096;
constexpr size_t kMostWatchers = 8;

/// One for each spot.
using Flags = std::array<bool, kMostSpots>;

Json vector_in(gr_vector vector) { return vector_of({vector.x, vector.y, vector.z}); }

/// The centres of square cells that cover the scenery.
struct Spots {
    explicit Spots(const gr_scenery& scenery) : origin(scenery.origin) {
        const double cells = static_cast<double>(scenery.columns) * scenery.rows;
        if (cells == 0) return;
        // The rounding up of a long thin world is what would overrun the limit.
        double stride = std::ceil(std::sqrt(cells / kMostSpots));
        const auto count = [&stride](uint32_t side) {
            return static_cast<size_t>(std::ceil(side / stride));
        };
        while (count(scenery.columns) * count(scenery.rows) > kMostSpots) stride += 1;
        cell = scenery.cell * stride;
        columns = count(scenery.columns);
        for (size_t row = 0; row < count(scenery.rows); ++row) {
            for (size_t column = 0; column < columns; ++column) {
                centres.push_back({origin.x + (static_cast<double>(column) + 0.5) * cell,
                                   origin.y + (static_cast<double>(row) + 0.5) * cell, 0});
            }
        }
    }

    Json grid_of(Json values) const {
        return {{"origin", point_of({origin.x, origin.y})},
                {"cell", cell},
                {"columns", columns},
                {"values", std::move(values)}};
    }

    Json grid_of(const Flags& flags) const {
        return grid_of(Json(std::vector<int>(flags.begin(), flags.begin() + centres.size())));
    }

    gr_vector origin;
    double cell = 0;
    size_t columns = 0;
    std::vector<gr_vector> centres;
};

class Surveyor {
public:
    Surveyor(Playbill& playbill, gr_entity who)
        : playbill_(playbill), cast_(playbill.cast()), who_(who) {
        visit_each(gr_for_each_sense, cast_, who,
                   [this](const gr_sense_setting& sense) { senses_.push_back(sense); });
        gr_get_scenery(cast_, &scenery_);
    }

    Json describe(const std::optional<std::string>& hiding_from) {
        if (senses_.empty()) return nullptr;
        const Spots spots(scenery_);
        return {{"senses", senses()},
                {"memories", memories()},
                {"obstacles", obstacles()},
                {"walls", walls(spots)},
                {"path", path()},
                {"field", field(spots)},
                {"hidden", cover(spots, watchers(hiding_from))},
                {"image", image()}};
    }

private:
    const std::string& name_of(gr_name name) { return playbill_.narrator().name_of(name); }

    Json senses() {
        Json all = Json::array();
        for (const gr_sense_setting& sense : senses_) {
            if (sense.range < 0) continue;
            all.push_back({{"name", name_of(sense.name)},
                           {"range", rounded(sense.range)},
                           {"angle", rounded(sense.angle)}});
        }
        return all;
    }

    std::vector<gr_memory> remembered() const {
        std::vector<gr_memory> all;
        while (const gr_memory* memory = gr_memory_at(cast_, who_, all.size()))
            all.push_back(*memory);
        std::erase_if(all, [this](const gr_memory& memory) {
            return memory.appearance.entity.bits == who_.bits;
        });
        return all;
    }

    Json memories() {
        Json all = Json::array();
        for (const gr_memory& memory : remembered()) {
            const gr_appearance& thing = memory.appearance;
            Json senses = Json::array();
            for (const gr_sense_setting& sense : senses_) {
                if (gr_is_sensing(cast_, who_, thing.entity, sense.name))
                    senses.push_back(name_of(sense.name));
            }
            const bool has_a_place = memory.is_placed || memory.has_vanished;
            all.push_back({{"name", playbill_.name_of(thing.entity)},
                           {"at", has_a_place ? vector_in(thing.position) : Json()},
                           {"size", vector_in(thing.size)},
                           {"heading", rounded(thing.heading)},
                           {"direction", rounded(memory.direction)},
                           {"age", tools::in_seconds(memory.age)},
                           {"vanished", memory.has_vanished},
                           {"senses", std::move(senses)}});
        }
        return all;
    }

    std::vector<size_t> obstacles() const {
        std::vector<size_t> known;
        for (size_t i = 0; i < scenery_.obstacle_count; ++i) {
            if (gr_knows_of_obstacle(cast_, who_, i)) known.push_back(i);
        }
        return known;
    }

    Json walls(const Spots& spots) const {
        Flags found{};
        gr_find_walls(cast_, who_, spots.centres.data(), spots.centres.size(), found.data());
        return found == Flags{} ? Json() : spots.grid_of(found);
    }

    Json path() const {
        Json points = Json::array();
        visit_each(gr_for_each_waypoint, cast_, who_,
                   [&points](const gr_vector& point) { points.push_back(vector_in(point)); });
        return points;
    }

    Json field(const Spots& spots) const {
        std::vector<double> costs(spots.centres.size(), 1);
        gr_weigh_spots(cast_, who_, spots.centres.data(), costs.size(), costs.data());
        for (double& cost : costs) cost = rounded(cost - 1);
        const bool is_plain = std::ranges::all_of(costs, [](double cost) { return cost == 0; });
        return is_plain ? Json() : spots.grid_of(costs);
    }

    std::vector<gr_entity> watchers(const std::optional<std::string>& chosen) {
        if (chosen) {
            const gr_entity watcher = playbill_.find(*chosen);
            if (watcher.bits != 0) return {watcher};
            throw Rejection(fmt::format("nobody is called '{}'", *chosen), "",
                            Rejection::Status::NotFound);
        }
        std::vector<gr_memory> others = remembered();
        std::ranges::stable_sort(others, {}, &gr_memory::age);
        const gr_name body = gr_find_name(playbill_.program(), "Body");
        std::vector<gr_entity> found;
        for (const gr_memory& memory : others) {
            const gr_entity other = memory.appearance.entity;
            if (memory.is_placed && found.size() < kMostWatchers &&
                gr_is_kind_of(playbill_.program(), gr_entity_kind(cast_, other), body)) {
                found.push_back(other);
            }
        }
        return found;
    }

    Json cover(const Spots& spots, const std::vector<gr_entity>& watchers) {
        Flags hidden{};
        const size_t count = spots.centres.size();
        if (watchers.empty() || count == 0 ||
            gr_find_cover(cast_, who_, watchers.data(), watchers.size(), spots.centres.data(),
                          count, hidden.data()) != GR_OK) {
            return nullptr;
        }
        Json names = Json::array();
        for (const gr_entity watcher : watchers) names.push_back(playbill_.name_of(watcher));

        return {{"from", std::move(names)}, {"grid", spots.grid_of(hidden)}};
    }

    Json image() {
        for (const gr_sense_setting& sense : senses_) {
            gr_image image{};
            if (!sense.is_rendered || gr_get_image(cast_, who_, sense.name, &image) != GR_OK)
                continue;
            const std::span colours(image.colours, size_t{image.columns} * image.rows);
            return {{"sense", name_of(sense.name)},
                    {"columns", image.columns},
                    {"colours", std::vector(colours.begin(), colours.end())}};
        }
        return nullptr;
    }

    Playbill& playbill_;
    gr_cast* cast_;
    gr_entity who_;
    std::vector<gr_sense_setting> senses_;
    gr_scenery scenery_{.size = sizeof(gr_scenery)};
};

}  // namespace

Json describe_outlook(Playbill& playbill, gr_entity who,
                      const std::optional<std::string>& hiding_from) {
    return Surveyor(playbill, who).describe(hiding_from);
}

}  // namespace greenroom::studio
