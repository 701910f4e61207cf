// The lines of a stage file that describe the ground and its laws.
#pragma once

#include <string_view>
#include <utility>

#include "stage/file/cursor.h"
#include "stage/layout.h"

namespace greenroom::stage {

/// No length in a stage file is more. A slide feels the ground every few centimetres of its way.
inline constexpr double kLongestSide = 1000;
inline constexpr double kSmallestSize = 0.01;

/// The words that a setting can begin with.
const Words& setting_words();
/// Reads what follows one of those words.
void read_setting(std::string_view word, Cursor& cursor, Layout& layout);

/// Reads `(x, y) to (x, y)`. Gives the corner nearest to (0, 0), and then the one opposite.
std::pair<Vec, Vec> read_corners(std::string_view what, Cursor& cursor, const Layout& layout);
/// Reads what follows the name of a region.
void read_area(Cursor& cursor, const Layout& layout, Member& region);

/// Reads one line of the `terrain:` block.
void read_landform(Cursor& cursor, Layout& layout);

}  // namespace greenroom::stage
