// The custom properties that say how a layer, a tile or an object gets in the way.
#pragma once

#include "stage/maps/tiled/element.h"
#include "stage/maps/tiles.h"

namespace greenroom::stage::maps {

/// Each is empty where the author has not said.
struct Traits {
    std::optional<bool> is_solid;
    std::optional<bool> is_opaque;
    std::optional<double> height;
    std::optional<uint32_t> colour;

    /// These, with the gaps filled from `outer`.
    Traits over(const Traits& outer) const;
    /// Nothing if it would stop neither walking nor seeing.
    std::optional<Substance> substance(const MapOptions& options) const;
};

/// A game may mean something else by these names, so a value that makes no sense is only warned of.
Traits traits_of(Reading& reading, const Place& place, const Element& element);

}  // namespace greenroom::stage::maps
