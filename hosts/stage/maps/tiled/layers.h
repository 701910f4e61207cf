// Finds a Tiled map's layers, and works out which of them block.
#pragma once

#include "stage/maps/tiled/traits.h"

namespace greenroom::stage::maps {

/// A layer of tiles or of objects, with all that its groups give it.
struct Layer {
    const Element* element = nullptr;
    /// "layer 'Walls'".
    std::string title;
    /// In pixels.
    Vec offset;
    Traits traits;

    bool holds_tiles() const { return element->tag == "layer"; }
    bool blocks() const { return traits.is_solid == true; }
};

/// Refuses the map if it lacks a layer that the options ask for.
std::vector<Layer> layers_of(Reading& reading, const Element& map);

/// "its layers are 'Ground', 'Trees'".
std::string list_layers(const std::vector<Layer>& layers);

}  // namespace greenroom::stage::maps
