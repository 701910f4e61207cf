#include "stage/maps/tiled/element.h"

#include <fmt/core.h>

namespace greenroom::stage::maps {

std::string_view Element::operator[](std::string_view attribute) const {
    const auto found = attributes.find(attribute);
    return found == attributes.end() ? std::string_view() : found->second;
}

bool Element::is_set(std::string_view attribute) const {
    return (*this)[attribute] == "1" || (*this)[attribute] == "true";
}

double Element::number(const Place& place, std::string_view attribute,
                       std::optional<double> usual) const {
    if (!has(attribute)) {
        if (!usual) place.refuse(fmt::format("the {} has no '{}'", tag, attribute));
        return *usual;
    }
    const std::optional<double> value = number_in((*this)[attribute]);
    if (!value) {
        place.refuse(
            fmt::format("'{}' is {}, not a finite number", attribute, quote((*this)[attribute])));
    }
    return *value;
}

int64_t Element::whole(const Place& place, std::string_view attribute,
                       std::optional<double> usual) const {
    const double value = number(place, attribute, usual);
    if (value != std::floor(value) || std::abs(value) > UINT32_MAX) {
        place.refuse(fmt::format("'{}' is {}, not a whole number of 32 bits", attribute, value));
    }
    return static_cast<int64_t>(value);
}

Vec Element::whole_pair(const Place& place, std::string_view x, std::string_view y) const {
    return {static_cast<double>(whole(place, x)), static_cast<double>(whole(place, y))};
}

const Element* Element::child(std::string_view child_tag) const {
    const auto found = std::ranges::find(children, child_tag, &Element::tag);
    return found == children.end() ? nullptr : &*found;
}

void check_growth(const Place& place, size_t depth, size_t element_count) {
    constexpr size_t kDeepest = 100;
    constexpr size_t kMostElements = 2 * kMostObstacles;
    if (depth > kDeepest) place.refuse(fmt::format("it is nested more than {} deep", kDeepest));
    if (element_count > kMostElements) {
        place.refuse(fmt::format("it has more than {} elements", kMostElements));
    }
}

Element parse_tiled(const Place& file, std::string_view text, std::string_view tag) {
    const char first = trimmed(text).front();
    if (first != '<' && first != '{') {
        file.refuse(fmt::format("a Tiled {} begins with '<' or '{{', not with {}", tag,
                                quote(*Lines(trimmed(text)).next())));
    }
    Element root = first == '<' ? parse_xml(file, text) : parse_json(file, text);
    // Early JSON does not say what it is.
    if (root.tag.empty()) root.tag = tag;
    if (root.tag != tag) {
        root.in(file).refuse(fmt::format("it holds a {}, not a Tiled {}", quote(root.tag), tag));
    }
    return root;
}

}  // namespace greenroom::stage::maps
