// Tiled writes the same things as XML or as JSON. Both are read into one tree, shaped as the XML
// is.
#pragma once

#include <map>

#include "stage/maps/reading.h"

namespace greenroom::stage::maps {

struct Element {
    std::string tag;
    std::map<std::string, std::string, std::less<>> attributes;
    std::string text;
    std::vector<Element> children;
    /// Zero in JSON, whose parser does not tell.
    size_t line = 0;

    bool has(std::string_view attribute) const { return attributes.contains(attribute); }
    /// Empty if it has none.
    std::string_view operator[](std::string_view attribute) const;
    bool is_set(std::string_view attribute) const;
    /// These refuse anything else, and a missing attribute unless there is a `usual` value.
    double number(const Place& place, std::string_view attribute,
                  std::optional<double> usual = {}) const;
    int64_t whole(const Place& place, std::string_view attribute,
                  std::optional<double> usual = {}) const;
    Vec whole_pair(const Place& place, std::string_view x, std::string_view y) const;
    /// The first with that tag, or null.
    const Element* child(std::string_view child_tag) const;
    /// Where it is in `file`.
    Place in(const Place& file) const { return line == 0 ? file : file.at_line(line); }
};

/// Refuses a tree so deep that following it would overflow the stack, or one of absurd size.
void check_growth(const Place& place, size_t depth, size_t element_count);

/// Reads a map, a tileset or a template in either notation, and refuses it unless it is a `tag`.
Element parse_tiled(const Place& file, std::string_view text, std::string_view tag);
Element parse_xml(const Place& file, std::string_view text);
Element parse_json(const Place& file, std::string_view text);

}  // namespace greenroom::stage::maps
