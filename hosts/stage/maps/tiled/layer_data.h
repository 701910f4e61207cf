// The tiles of a layer, in each of Tiled's encodings.
#pragma once

#include "stage/maps/tiled/element.h"

namespace greenroom::stage::maps {

/// Refuses `text` unless it holds just `count` tiles, written as the element `data` says. Memory is
/// taken as tiles turn up, and never for more than `count`.
std::vector<uint32_t> decode_tiles(const Place& place, const Element& data, std::string_view text,
                                   size_t count);

}  // namespace greenroom::stage::maps
