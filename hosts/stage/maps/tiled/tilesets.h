// What Tiled's tilesets say of each tile, and the templates that objects are made from.
#pragma once

#include <memory>

#include "stage/maps/tiled/outline.h"
#include "stage/maps/tiled/traits.h"

namespace greenroom::stage::maps {

struct Tile {
    Traits traits;
    /// Of its picture, in pixels.
    Vec size;
    /// What was drawn on it in the collision editor.
    std::vector<Outline> shapes;
};

struct Tileset {
    /// What goes for the tiles that are not listed.
    Tile plain;
    std::map<int64_t, Tile> tiles;
    int64_t count = 0;
    /// How far its pictures are shifted.
    Vec offset;
    /// Where a tile object's origin is, as a fraction of its size from the top left.
    Vec anchor;
    bool is_fitted_to_grid = false;
};

/// One use of a tile.
struct Stamp {
    /// The top bits of a tile's number say how it is flipped.
    static constexpr uint32_t kIdBits = 0x0fffffff;

    const Tileset* tileset = nullptr;
    const Tile* tile = nullptr;
    uint32_t number = 0;

    /// On a layer with the traits `layer`.
    Traits traits(const Traits& layer) const;
    /// Its collision shapes, flipped, stretched to `size`, and measured from the bottom left.
    std::vector<Outline> shapes(Vec size) const;
};

/// The tilesets that one map or template refers to, each under the number of its first tile.
class Palette {
public:
    void add(int64_t first, std::shared_ptr<const Tileset> tileset);
    /// Nothing if the number falls in none of them.
    std::optional<Stamp> find(uint32_t number) const;

private:
    std::map<int64_t, std::shared_ptr<const Tileset>> tilesets_;
};

/// Fetches the files that a map refers to.
class Library {
public:
    /// `grid` is the size of the map's tiles.
    Library(Reading& reading, Vec grid) : reading_(reading), grid_(grid) {}

    /// `holder` is the map or template at `path`.
    Palette palette_of(const std::string& path, const Element& holder);

    struct Instance {
        Element object;
        /// Where its tile is to be looked up, if that came from the template.
        std::optional<Palette> palette;
    };
    /// An object of the map, with what its template adds. Nothing if that cannot be read.
    std::optional<Instance> instantiate(const Element& object);

private:
    std::shared_ptr<const Tileset> fetch(const Place& user, const std::string& path);
    Tileset read_tileset(const Place& file, const Element& element);

    Reading& reading_;
    Vec grid_;
    std::map<std::string, std::shared_ptr<const Tileset>> fetched_;
};

}  // namespace greenroom::stage::maps
