#include "stage/maps/tiled/layers.h"

#include <fmt/core.h>

#include <span>

namespace greenroom::stage::maps {
namespace {

/// How plainly a layer's name says that it blocks. Only the plainest in a map are believed: beside
/// a collision layer, one called "Walls" is a picture, with doorways and overhangs painted on it.
enum class Hint { None, Walls, Collision };

constexpr std::string_view kCollisionWords[] = {"blocked", "blocker",   "blocking",  "collidable",
                                                "collide", "collider",  "collision", "impassable",
                                                "solid",   "unwalkable"};
constexpr std::string_view kWallWords[] = {"barrier", "fence", "obstacle", "wall"};
constexpr std::string_view kDenials[] = {"no", "non", "not"};
constexpr std::string_view kIdleWords[] = {"layer", "object", "tile"};

bool is_among(std::string_view word, std::span<const std::string_view> words) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return std::ranges::find(words, word) != words.end();
}

/// "OuterWalls_2" gives "outer walls".
std::string words_in(std::string_view name) {
    std::string words;
    bool follows_small = false;
    for (const char c : name) {
        const bool is_small = c >= 'a' && c <= 'z';
        const bool is_capital = c >= 'A' && c <= 'Z';
        if (is_capital && follows_small) words += ' ';
        words += is_small || is_capital ? c : ' ';
        follows_small = is_small;
    }
    return lower_case(words);
}

Hint hint_in(std::string_view name) {
    const std::string words = words_in(name);
    std::string_view rest = words;
    Hint hint = Hint::None;
    for (std::string_view word; !(word = take_word(rest)).empty();) {
        if (is_among(word, kDenials)) return Hint::None;
        if (hint == Hint::Collision || is_among(word, kIdleWords)) continue;
        // The last word counts, so "Stone walls" block and "Wall shadows" do not.
        hint = is_among(word, kCollisionWords) ? Hint::Collision
               : is_among(word, kWallWords)    ? Hint::Walls
                                               : Hint::None;
    }
    return hint;
}

bool is_layer(const Element& element) {
    return element.tag == "layer" || element.tag == "objectgroup" || element.tag == "group";
}

Hint plainest_hint(const Element& group) {
    Hint hint = Hint::None;
    for (const Element& child : group.children) {
        if (is_layer(child)) hint = std::max({hint, hint_in(child["name"]), plainest_hint(child)});
    }
    return hint;
}

class Gatherer {
public:
    Gatherer(Reading& reading, const Element& map)
        : reading_(reading), believed_(plainest_hint(map)), unfound_(reading.options.layers) {
        Layer top{.element = &map};
        if (!unfound_.empty()) top.traits.is_solid = false;
        gather(top);
    }

    std::vector<Layer> finish() {
        if (unfound_.empty()) return std::move(layers_);
        reading_.file().refuse(fmt::format("no layer of tiles or objects is called {}; {}",
                                           quote(unfound_.front()), list_layers(layers_)));
    }

private:
    void gather(const Layer& group) {
        for (const Element& element : group.element->children) {
            const std::string title = "layer " + quote(element["name"]);
            const Place place = element.in(reading_.file()).within(title);
            if (!is_layer(element)) {
                if (element.tag == "imagelayer" && hint_in(element["name"]) == Hint::Collision) {
                    reading_.warn(place, "it is left out: an image layer cannot block");
                }
                continue;
            }
            Traits traits = traits_of(reading_, place, element);
            traits.is_solid = is_solid(element["name"], traits.is_solid);
            const Vec offset{element.number(place, "offsetx", 0),
                             element.number(place, "offsety", 0)};
            const Layer layer{&element, title, group.offset + offset, traits.over(group.traits)};
            if (element.tag == "group") {
                gather(layer);
            } else {
                layers_.push_back(layer);
            }
        }
    }

    /// Nothing leaves it to the layer's group.
    std::optional<bool> is_solid(std::string_view name, std::optional<bool> property) {
        const std::vector<std::string>& chosen = reading_.options.layers;
        if (chosen.empty()) {
            if (property || believed_ == Hint::None) return property;
            return hint_in(name) == believed_ ? std::optional(true) : std::nullopt;
        }
        const auto is_this = [&](std::string_view other) {
            return lower_case(trimmed(other)) == lower_case(trimmed(name));
        };
        std::erase_if(unfound_, is_this);
        return std::ranges::any_of(chosen, is_this) ? std::optional(true) : std::nullopt;
    }

    Reading& reading_;
    Hint believed_;
    std::vector<std::string> unfound_;
    std::vector<Layer> layers_;
};

}  // namespace

std::vector<Layer> layers_of(Reading& reading, const Element& map) {
    return Gatherer(reading, map).finish();
}

std::string list_layers(const std::vector<Layer>& layers) {
    constexpr size_t kMostListed = 30;
    if (layers.empty()) return "it has no layers";
    std::string list = "its layers are ";
    for (size_t i = 0; i < layers.size(); ++i) {
        if (i == kMostListed) return list + fmt::format(" and {} more", layers.size() - i);
        list += (i == 0 ? "" : ", ") + quote((*layers[i].element)["name"]);
    }
    return list;
}

}  // namespace greenroom::stage::maps
