#include "stage/maps/tiled/traits.h"

#include <fmt/core.h>

#include <charconv>

#include "space/block.h"

namespace greenroom::stage::maps {
namespace {

std::optional<bool> truth_in(std::string_view text) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    return std::nullopt;
}

std::optional<double> height_in(std::string_view text) {
    const std::optional<double> height = number_in(text);
    return height && *height >= 0 && *height <= gr::space::kFarthest ? height : std::nullopt;
}

/// Tiled puts the alpha first.
std::optional<uint32_t> colour_in(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    if (text.size() != 6 && text.size() != 8) return std::nullopt;
    uint32_t colour = 0;
    const char* last = text.data() + text.size();
    if (std::from_chars(text.data(), last, colour, 16).ptr != last) return std::nullopt;
    return colour & 0xffffff;
}

Traits traits_in(Reading& reading, const Place& place, const Element& properties) {
    Traits traits;
    for (const Element& property : properties.children) {
        const std::string name = lower_case(trimmed(property["name"]));
        const std::string_view value = trimmed(property["value"]);
        if (value.empty()) continue;
        const auto set = [&](auto& trait, auto read, std::string_view wanted) {
            trait = read(value);
            if (trait) return;
            reading.warn(place, fmt::format("the property '{}' is left out: {} is not {}", name,
                                            quote(value), wanted));
        };
        if (name == "solid" || name == "collides" || name == "collidable") {
            set(traits.is_solid, truth_in, "true or false");
        } else if (name == "opaque") {
            set(traits.is_opaque, truth_in, "true or false");
        } else if (name == "height") {
            set(traits.height, height_in, "a height in metres");
        } else if (name == "colour" || name == "color") {
            set(traits.colour, colour_in, "a colour such as #8b5a2b");
        }
    }
    return traits;
}

}  // namespace

Traits Traits::over(const Traits& outer) const {
    return {is_solid ? is_solid : outer.is_solid, is_opaque ? is_opaque : outer.is_opaque,
            height ? height : outer.height, colour ? colour : outer.colour};
}

std::optional<Substance> Traits::substance(const MapOptions& options) const {
    Substance made{.height = height.value_or(options.wall_height)};
    made.is_solid = is_solid.value_or(false);
    made.is_opaque = is_opaque.value_or(made.is_solid) && made.height > 0;
    made.colour = colour.value_or(made.colour);
    if (!made.is_solid && !made.is_opaque) return std::nullopt;
    return made;
}

Traits traits_of(Reading& reading, const Place& place, const Element& element) {
    Traits traits;
    // An object's own properties are followed by its template's.
    for (const Element& child : element.children) {
        if (child.tag == "properties") traits = traits.over(traits_in(reading, place, child));
    }
    return traits;
}

}  // namespace greenroom::stage::maps
