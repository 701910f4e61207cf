#include <fmt/core.h>

#include "space/scenery.h"
#include "stage/maps/tiled/layer_data.h"
#include "stage/maps/tiled/sheet.h"

namespace greenroom::stage::maps {
namespace {

constexpr int64_t kLongestSide = gr::space::Lattice::kMostCells;
/// A few bytes can inflate to a whole layer, so a file's size sets no limit on the work.
constexpr int64_t kMostTiles = 16 * kLongestSide * kLongestSide;

/// Is given a tile's number, and its column and row from Tiled's origin.
using TileVisitor = std::function<void(uint32_t number, Vec cell)>;

void count_tiles(Sheet& sheet, const Place& place, size_t count) {
    sheet.tile_count += static_cast<int64_t>(count);
    if (sheet.tile_count <= kMostTiles) return;
    place.refuse(fmt::format("the map's layers come to more than {} tiles", kMostTiles));
}

/// To the nearest whole tile: a wall nudged by a pixel would close a passage one tile wide.
Vec shift_of(const Sheet& sheet, const Layer& layer) {
    const Vec exact = sheet.in_tiles(layer.offset);
    return {std::round(exact.x), std::round(exact.y)};
}

void for_each_tile(Sheet& sheet, const Layer& layer, const TileVisitor& visit) {
    const Place layer_place = sheet.place_of(layer, *layer.element);
    const Element* data = layer.element->child("data");
    if (data == nullptr) layer_place.refuse("it has no 'data'");

    const auto visit_patch = [&](const Place& place, const Element& patch, std::string_view text,
                                 Vec corner) {
        const Vec size = patch.whole_pair(place, "width", "height");
        if (std::min(size.x, size.y) < 0 || std::max(size.x, size.y) > kLongestSide) {
            place.refuse(fmt::format("it is {} by {} tiles, and each side must be from 0 to {}",
                                     size.x, size.y, kLongestSide));
        }
        const auto count = static_cast<size_t>(size.x * size.y);
        count_tiles(sheet, place, count);
        Vec cell;
        for (const uint32_t number : decode_tiles(place, *data, text, count)) {
            if ((number & Stamp::kIdBits) != 0) visit(number, corner + cell);
            if (++cell.x == size.x) cell = {0, cell.y + 1};
        }
    };
    const Vec shift = shift_of(sheet, layer);
    for (const Element& chunk : data->children) {
        const Place place = sheet.place_of(layer, chunk);
        const Vec corner = chunk.whole_pair(place, "x", "y");
        visit_patch(place.within(fmt::format("chunk ({}, {})", corner.x, corner.y)), chunk,
                    chunk.text, corner + shift);
    }
    const bool is_unpainted = sheet.is_infinite && trimmed(data->text).empty();
    if (data->children.empty() && !is_unpainted) {
        visit_patch(layer_place, *layer.element, data->text, shift);
    }
}

class TileLayer {
public:
    TileLayer(Sheet& sheet, const Layer& layer)
        : sheet_(sheet), layer_(layer), place_(sheet.place_of(layer, *layer.element)) {}

    void add() {
        Reading& reading = sheet_.reading;
        const size_t count_before = reading.map.obstacles.size();
        for_each_tile(sheet_, layer_, [this](uint32_t number, Vec cell) { put(number, cell); });
        if (filled_) add_boxes(reading, place_, std::move(*filled_));
        if (is_clipped_) reading.warn(place_, "its tiles beyond the map's edge are left out");
        if (reading.map.obstacles.size() > count_before &&
            shift_of(sheet_, layer_) != sheet_.in_tiles(layer_.offset)) {
            reading.warn(place_, fmt::format("its offset of ({}, {}) is rounded to whole tiles",
                                             layer_.offset.x, layer_.offset.y));
        }
    }

private:
    /// What a tile does, wherever it is.
    struct Effect {
        std::optional<Substance> substance;
        /// From the bottom left of its cell. If there are none, it fills the cell.
        std::vector<Outline> shapes;
    };

    bool fills_cell(const std::vector<Outline>& shapes) const {
        if (shapes.size() != 1 || !shapes[0].is_upright_rectangle()) return false;
        const Bounds bounds(shapes[0].points);
        return bounds.least == Vec{0, -sheet_.grid.y} && bounds.most == Vec{sheet_.grid.x, 0};
    }

    Effect effect_of(uint32_t number) {
        const std::optional<Stamp> stamp = sheet_.stamp_of(layer_, place_, sheet_.palette, number);
        if (!stamp) return {};
        Effect effect{stamp->traits(layer_.traits).substance(sheet_.reading.options)};
        if (!effect.substance) return {};
        effect.shapes =
            stamp->shapes(stamp->tileset->is_fitted_to_grid ? sheet_.grid : stamp->tile->size);
        if (fills_cell(effect.shapes)) effect.shapes.clear();
        return effect;
    }

    void put(uint32_t number, Vec cell) {
        if (number != latest_number_) effect_ = effect_of(number);
        latest_number_ = number;
        if (!effect_.substance) return;

        const Map& map = sheet_.reading.map;
        const Vec at = cell - sheet_.top_left;
        if (at.x < 0 || at.y < 0 || at.x >= map.columns || at.y >= map.rows) {
            is_clipped_ = true;
        } else if (effect_.shapes.empty()) {
            fill(static_cast<uint32_t>(at.x), map.rows - 1 - static_cast<uint32_t>(at.y));
        } else {
            const Vec foot{cell.x * sheet_.grid.x, (cell.y + 1) * sheet_.grid.y};
            const auto move = [&](Vec point) { return sheet_.in_metres(foot + point); };
            for (const Outline& shape : effect_.shapes) {
                add_outline(sheet_.reading, place_, shape.moved(move), *effect_.substance);
            }
        }
    }

    void fill(uint32_t column, uint32_t row) {
        if (!filled_) {
            const Map& map = sheet_.reading.map;
            count_tiles(sheet_, place_, size_t{map.columns} * map.rows);
            filled_.emplace(map.columns, map.rows);
        }
        filled_->at(column, row) = filled_->kind_of(*effect_.substance);
    }

    Sheet& sheet_;
    const Layer& layer_;
    Place place_;
    /// Tiles come in runs, so the latest one's effect is kept.
    uint32_t latest_number_ = 0;
    Effect effect_;
    std::optional<Tiles> filled_;
    bool is_clipped_ = false;
};

}  // namespace

void measure_tiles(Sheet& sheet, const Layer& layer, Bounds& used) {
    for_each_tile(sheet, layer, [&](uint32_t, Vec cell) {
        used.include(cell);
        used.include(cell + Vec{1, 1});
    });
}

void add_tiles(Sheet& sheet, const Layer& layer) { TileLayer(sheet, layer).add(); }

}  // namespace greenroom::stage::maps
