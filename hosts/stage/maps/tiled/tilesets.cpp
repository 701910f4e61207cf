#include "stage/maps/tiled/tilesets.h"

#include <fmt/core.h>

namespace greenroom::stage::maps {
namespace {

constexpr uint32_t kFlippedAcross = 1U << 31;
constexpr uint32_t kFlippedDown = 1U << 30;
constexpr uint32_t kFlippedDiagonally = 1U << 29;

/// Stands in for a tileset that is not there: any number of tiles, with nothing said of them.
Tileset blank_tileset(Vec grid) {
    return {.plain = {.size = grid}, .count = Stamp::kIdBits, .anchor = {0, 1}};
}

Vec anchor_called(std::string_view name) {
    if (name.empty() || name == "unspecified") return {0, 1};
    return {name.ends_with("left")    ? 0
            : name.ends_with("right") ? 1
                                      : 0.5,
            name.starts_with("top")      ? 0
            : name.starts_with("bottom") ? 1
                                         : 0.5};
}

/// In a collection of images, each tile has a size of its own.
Vec picture_size(const Place& place, const Element& tile, Vec usual) {
    usual = {tile.number(place, "imagewidth", usual.x), tile.number(place, "imageheight", usual.y)};
    if (const Element* image = tile.child("image")) usual = size_of(place, *image, usual);
    const Vec size = size_of(place, tile, usual);
    return size.x > 0 && size.y > 0 ? size : Vec{1, 1};
}

}  // namespace

Traits Stamp::traits(const Traits& layer) const {
    Traits own = tile->traits;
    if (!own.is_solid && !tile->shapes.empty()) own.is_solid = true;
    // The same tile may be a wall on one layer and the top of an arch on another.
    if (layer.is_solid == false) own.is_solid = false;
    return own.over(layer);
}

std::vector<Outline> Stamp::shapes(Vec size) const {
    const Vec stretch{size.x / tile->size.x, size.y / tile->size.y};
    const Vec shift{tileset->offset.x * stretch.x, tileset->offset.y * stretch.y};
    if (number & kFlippedDiagonally) std::swap(size.x, size.y);
    std::vector<Outline> outlines;
    for (const Outline& shape : tile->shapes) {
        outlines.push_back(shape.moved([&](Vec point) {
            point = {point.x * stretch.x, point.y * stretch.y};
            if (number & kFlippedDiagonally) std::swap(point.x, point.y);
            if (number & kFlippedAcross) point.x = size.x - point.x;
            if (number & kFlippedDown) point.y = size.y - point.y;
            return point + shift - Vec{0, size.y};
        }));
    }
    return outlines;
}

void Palette::add(int64_t first, std::shared_ptr<const Tileset> tileset) {
    tilesets_[first] = std::move(tileset);
}

std::optional<Stamp> Palette::find(uint32_t number) const {
    const int64_t id = number & Stamp::kIdBits;
    auto owner = tilesets_.upper_bound(id);
    if (owner == tilesets_.begin()) return std::nullopt;
    const auto& [first, tileset] = *--owner;
    const auto listed = tileset->tiles.find(id - first);
    if (listed != tileset->tiles.end()) return Stamp{tileset.get(), &listed->second, number};
    if (id - first >= tileset->count) return std::nullopt;
    return Stamp{tileset.get(), &tileset->plain, number};
}

Palette Library::palette_of(const std::string& path, const Element& holder) {
    const Place file(path);
    Palette palette;
    if (!holder.child("tileset")) palette.add(1, std::make_shared<Tileset>(blank_tileset(grid_)));
    for (const Element& tileset : holder.children) {
        if (tileset.tag != "tileset") continue;
        const Place place = tileset.in(file);
        palette.add(tileset.whole(place, "firstgid"),
                    tileset.has("source") ? fetch(place, beside(path, tileset["source"]))
                                          : std::make_shared<Tileset>(read_tileset(file, tileset)));
    }
    return palette;
}

std::optional<Library::Instance> Library::instantiate(const Element& object) {
    if (!object.has("template")) return Instance{object};
    const std::string path = beside(reading_.path, object["template"]);
    const std::optional<std::string> text = reading_.load(path);
    if (!text) return std::nullopt;
    const Element holder = parse_tiled(Place(path), *text, "template");
    const Element* model = holder.child("object");
    if (model == nullptr) Place(path).refuse("the template has no object");

    Instance instance{object};
    if (!object.has("gid") && model->has("gid")) instance.palette = palette_of(path, holder);
    // Whatever the object says for itself is found first.
    instance.object.attributes.insert(model->attributes.begin(), model->attributes.end());
    std::vector<Element>& children = instance.object.children;
    children.insert(children.end(), model->children.begin(), model->children.end());
    return instance;
}

std::shared_ptr<const Tileset> Library::fetch(const Place& user, const std::string& path) {
    std::shared_ptr<const Tileset>& tileset = fetched_[path];
    if (tileset) return tileset;
    const std::optional<std::string> text = reading_.load(path);
    if (!text) {
        reading_.warn(user, fmt::format("the tileset {} cannot be read, so its tiles' properties "
                                        "and collision shapes are left out",
                                        quote(path)));
    }
    const Place file(path);
    tileset = std::make_shared<Tileset>(
        text ? read_tileset(file, parse_tiled(file, *text, "tileset")) : blank_tileset(grid_));
    return tileset;
}

Tileset Library::read_tileset(const Place& file, const Element& element) {
    const std::string name = "tileset " + quote(element["name"]);
    const Place place = element.in(file).within(name);
    Tileset tileset{
        .plain = {.traits = traits_of(reading_, place, element),
                  .size = {element.number(place, "tilewidth", grid_.x),
                           element.number(place, "tileheight", grid_.y)}},
        .count = element.whole(place, "tilecount", Stamp::kIdBits),
        .anchor = anchor_called(element["objectalignment"]),
        .is_fitted_to_grid = element["tilerendersize"] == "grid",
    };
    if (const Element* offset = element.child("tileoffset")) {
        tileset.offset = {offset->number(place, "x", 0), offset->number(place, "y", 0)};
    }
    for (const Element& entry : element.children) {
        if (entry.tag != "tile") continue;
        const Place at = entry.in(file).within(name).within("tile " + quote(entry["id"]));
        Tile& tile = tileset.tiles.try_emplace(entry.whole(at, "id"), tileset.plain).first->second;
        tile.traits = traits_of(reading_, at, entry).over(tile.traits);
        tile.size = picture_size(at, entry, tile.size);
        const Element* shapes = entry.child("objectgroup");
        if (shapes == nullptr) continue;
        for (const Element& object : shapes->children) {
            if (object.tag != "object") continue;
            const Outline outline = placed(at, object, outline_of(at, object));
            if (!outline.is_spot()) tile.shapes.push_back(outline);
        }
    }
    return tileset;
}

}  // namespace greenroom::stage::maps
