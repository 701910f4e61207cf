// The lines of a stage file that describe the ground and its laws.
#pragma once

#include <string_view>

#include "stage/file/cursor.h"
#include "stage/layout.h"

namespace greenroom::stage {

/// The words that a setting can begin with.
const Words& setting_words();
/// Reads what follows one of those words.
void read_setting(std::string_view word, Cursor& cursor, Layout& layout);

/// Reads what follows the name of a region.
void read_area(Cursor& cursor, const Terrain& terrain, Member& region);

/// Reads one line of the `terrain:` block.
void read_landform(Cursor& cursor, Terrain& terrain);

}  // namespace greenroom::stage
