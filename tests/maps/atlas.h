// Reads maps from memory, and describes what came of it.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "stage/maps/map.h"

namespace greenroom::stage {

/// By path.
using Files = std::map<std::string, std::string>;

MapReading read(const std::string& path, const std::string& text, const MapOptions& options = {},
                Files others = {});
/// Fails the test, and gives an empty map, if it was refused or the engine would not take it.
Map accepted(const MapReading& reading);
/// The same, and there must be no warnings.
Map clean(const MapReading& reading);
/// The error, or else the warnings, one to a line.
std::string complaints(const MapReading& reading);

bool is_blocked(const Map& map, Vec point);
/// A '#' for each cell whose centre is blocked, from the north, with a '/' after each row.
std::string picture(const Map& map);

/// Fails the test if `text` does not hold `from`.
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// As Windows saves it, with a byte-order mark and two bytes to end a line.
std::string from_windows(std::string_view text);

// Our own maps.
extern const std::string kYardMovingAi;
extern const std::string kYardXml;
extern const std::string kYardJson;
extern const std::string kRoomObj;

}  // namespace greenroom::stage
