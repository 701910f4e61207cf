#include "maps/atlas.h"

#include "space/scenery.h"

namespace greenroom::stage {
namespace {

bool is_sound(const Map& map) {
    using Shape = gr::space::Obstacle::Shape;
    gr::Heap heap;
    gr::space::Scenery scenery(heap);
    scenery.lattice = {.cell = map.cell, .columns = map.columns, .rows = map.rows};
    for (const double height : map.heights) scenery.heights.push(height);
    for (const Obstacle& obstacle : map.obstacles) {
        scenery.obstacles.push({.shape = static_cast<Shape>(obstacle.shape),
                                .first_corner = scenery.corners.size(),
                                .corner_count = static_cast<uint32_t>(obstacle.corners.size()),
                                .height = obstacle.height});
        for (const Vec corner : obstacle.corners) scenery.corners.push(corner);
    }
    return scenery.is_sound();
}

bool covers(const Obstacle& obstacle, Vec point) {
    const std::vector<Vec>& corners = obstacle.corners;
    if (obstacle.shape == GR_BOX) {
        return point.x >= corners[0].x && point.x < corners[1].x && point.y >= corners[0].y &&
               point.y < corners[1].y;
    }
    bool is_inside = false;
    for (size_t i = 0; i < corners.size(); ++i) {
        const Vec a = corners[i];
        const Vec b = corners[(i + 1) % corners.size()];
        if ((a.y > point.y) == (b.y > point.y)) continue;
        is_inside ^= point.x < between(a, b, (point.y - a.y) / (b.y - a.y)).x;
    }
    return is_inside;
}

}  // namespace

MapReading read(const std::string& path, const std::string& text, const MapOptions& options,
                Files others) {
    others[path] = text;
    return read_map(path, options, [&](const std::string& wanted) {
        const auto found = others.find(wanted);
        return found == others.end() ? std::nullopt : std::optional(found->second);
    });
}

Map accepted(const MapReading& reading) {
    EXPECT_EQ(reading.error, "");
    Map map = reading.map.value_or(Map());
    EXPECT_TRUE(is_sound(map));
    return map;
}

Map clean(const MapReading& reading) {
    EXPECT_EQ(complaints(reading), "");
    return accepted(reading);
}

std::string complaints(const MapReading& reading) {
    EXPECT_EQ(reading.map.has_value(), reading.error.empty());
    std::string text = reading.error;
    for (const std::string& warning : reading.warnings) text += "warning: " + warning + "\n";
    return text;
}

bool is_blocked(const Map& map, Vec point) {
    return std::ranges::any_of(map.obstacles, [&](const Obstacle& obstacle) {
        return obstacle.is_solid && covers(obstacle, point);
    });
}

std::string picture(const Map& map) {
    std::string text;
    for (uint32_t row = map.rows; row-- > 0; text += '/') {
        for (uint32_t column = 0; column < map.columns; ++column) {
            text += is_blocked(map, Vec{column + 0.5, row + 0.5} * map.cell) ? '#' : '.';
        }
    }
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const size_t start = text.find(from);
    EXPECT_NE(start, std::string::npos) << from;
    return start == std::string::npos ? text : text.replace(start, from.size(), to);
}

std::string from_windows(std::string_view text) {
    std::string saved = "\xef\xbb\xbf";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
}

const std::string kYardMovingAi = R"(type octile
height 3
width 4
map
@@@.
@@@T
.GSW
)";

const std::string kYardXml = R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16" infinite="0">
 <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="4"/>
 <layer name="Walls" width="4" height="3">
  <data encoding="csv">1,1,2,0,1,0,0,0,0,0,0,0</data>
 </layer>
 <objectgroup name="Things">
  <object id="1" name="well" x="24" y="40"><point/></object>
  <object id="2" name="hedge" x="32" y="48">
   <properties>
    <property name="solid" type="bool" value="true"/>
    <property name="height" type="float" value="1.5"/>
   </properties>
   <polygon points="0,0 32,0 32,-20"/>
  </object>
 </objectgroup>
</map>
)";

const std::string kYardJson = R"({"type": "map", "orientation": "orthogonal", "infinite": false,
 "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
 "tilesets": [{"firstgid": 1, "name": "stone", "tilewidth": 16, "tileheight": 16, "tilecount": 4}],
 "layers": [
  {"type": "tilelayer", "name": "Walls", "width": 4, "height": 3,
   "data": [1,1,2,0,1,0,0,0,0,0,0,0]},
  {"type": "objectgroup", "name": "Things", "objects": [
   {"id": 1, "name": "well", "x": 24, "y": 40, "point": true},
   {"id": 2, "name": "hedge", "x": 32, "y": 48,
    "properties": [{"name": "solid", "type": "bool", "value": true},
                   {"name": "height", "type": "float", "value": 1.5}],
    "polygon": [{"x": 0, "y": 0}, {"x": 32, "y": 0}, {"x": 32, "y": -20}]}]}]}
)";

const std::string kRoomObj =
    R"(# A floor, and a wall from its south side that stops a metre short of the north.
o floor
v 0 0 0
v 4 0 0
v 4 0 -3
v 0 0 -3
f 1 2 3 4
o wall
v 2 0 0
v 2 0 -2
v 2 2 -2
v 2 2 0
f 5 6 7 8
)";

}  // namespace greenroom::stage
