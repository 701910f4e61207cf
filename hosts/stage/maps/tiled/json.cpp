#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "stage/maps/tiled/element.h"

namespace greenroom::stage::maps {
namespace {

/// Makes an element of each object and array, tagged with its key. An object's plain values become
/// attributes, and an array's a text with commas.
class Builder final : public nlohmann::json::json_sax_t {
public:
    Builder(const Place& file, std::string_view text) : file_(file), text_(text) {}

    Element root;

    // JavaScript writes NaN as null, so it must not pass for a value that was left out.
    bool null() override { return add("null"); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(int64_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(uint64_t value) override { return add(std::to_string(value)); }
    bool number_float(double value, const std::string&) override {
        return add(fmt::format("{}", value));
    }
    bool string(std::string& value) override { return add(std::move(value)); }
    bool binary(binary_t&) override { return false; }
    bool key(std::string& name) override {
        key_ = std::move(name);
        return true;
    }
    bool start_object(size_t) override { return open(false); }
    bool start_array(size_t) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(size_t offset, const std::string& token,
                     const nlohmann::json::exception& error) override {
        // Its message begins with a code and a position, and may end with a token of any length.
        std::string_view why = error.what();
        const size_t dash = why.find(" - ");
        why = dash == std::string_view::npos ? "a number is too large" : why.substr(dash + 3);
        file_.at_line(line_at(text_, offset - 1))
            .refuse(fmt::format("the JSON is malformed at {}: {}", quote(trimmed(token)),
                                why.substr(0, why.find("; last read"))));
    }

private:
    struct Open {
        Element element;
        bool is_array = false;
    };

    bool add(std::string value) {
        Open& top = open_.back();
        if (top.is_array) {
            top.element.text.append(value) += ',';
        } else {
            top.element.attributes[key_] = std::move(value);
        }
        return true;
    }
    bool open(bool is_array) {
        check_growth(file_, open_.size() + 1, ++element_count_);
        const bool has_key = !open_.empty() && !open_.back().is_array;
        open_.push_back({{.tag = has_key ? key_ : ""}, is_array});
        return true;
    }
    bool close() {
        Element element = std::move(open_.back().element);
        open_.pop_back();
        (open_.empty() ? root : open_.back().element.children.emplace_back()) = std::move(element);
        return true;
    }

    const Place& file_;
    std::string_view text_;
    std::vector<Open> open_;
    std::string key_;
    size_t element_count_ = 0;
};

/// Before Tiled 1.2, properties were the members of an object.
void reshape_properties(Element& properties) {
    properties.tag = "properties";
    for (const auto& [name, value] : properties.attributes) {
        properties.children.push_back({.attributes = {{"name", name}, {"value", value}}});
    }
    for (Element& property : properties.children) property.tag = "property";
}

void reshape_points(Element& shape) {
    std::string& points = shape.attributes["points"];
    for (const Element& point : shape.children) {
        points += fmt::format("{},{} ", point["x"], point["y"]);
    }
    shape.children.clear();
}

/// The tiles of a layer or a chunk, which are an array or else a string of base64.
std::string take_tiles(Element& holder) {
    for (Element& child : holder.children) {
        if (child.tag == "data") return std::move(child.text);
    }
    return std::move(holder.attributes["data"]);
}

void reshape_tile_layer(Element& layer) {
    Element data{.tag = "data", .text = take_tiles(layer)};
    for (const char* name : {"encoding", "compression"}) data.attributes[name] = layer[name];
    for (Element& child : layer.children) {
        if (child.tag == "chunks") data.children = std::move(child.children);
    }
    for (Element& chunk : data.children) {
        chunk.tag = "chunk";
        chunk.text = take_tiles(chunk);
    }
    std::erase_if(layer.children, [](const Element& child) { return child.tag == "data"; });
    layer.children.push_back(std::move(data));
    layer.tag = "layer";
}

/// The XML has no element for these lists, only for what is in them.
bool is_list(std::string_view key) {
    return key == "layers" || key == "objects" || key == "tilesets" || key == "tiles" ||
           key == "tileproperties";
}

Element as_item_of(const std::string& list, Element item) {
    // Before Tiled 1.2, tiles and their properties were the members of objects, keyed by id.
    const std::string key = item.tag;
    if (list == "tileproperties") {
        item.tag = "properties";
        return {.tag = "tile", .attributes = {{"id", key}}, .children = {std::move(item)}};
    }
    if (!key.empty()) item.attributes["id"] = key;
    item.tag = list == "layers" ? std::string(item["type"]) : list.substr(0, list.size() - 1);
    return item;
}

void reshape(Element& element) {
    if (element.tag == "properties") return reshape_properties(element);
    if (element.tag == "polygon" || element.tag == "polyline") return reshape_points(element);
    if (element.tag == "tilelayer") reshape_tile_layer(element);

    std::vector<Element> children;
    for (Element& child : element.children) {
        if (!is_list(child.tag)) {
            children.push_back(std::move(child));
            continue;
        }
        for (Element& item : child.children) {
            children.push_back(as_item_of(child.tag, std::move(item)));
        }
    }
    for (const char* shape : {"ellipse", "capsule", "point"}) {
        if (element.is_set(shape)) children.push_back({.tag = shape});
    }
    element.children = std::move(children);
    for (Element& child : element.children) reshape(child);
}

}  // namespace

Element parse_json(const Place& file, std::string_view text) {
    Builder builder(file, text);
    nlohmann::json::sax_parse(text, &builder);
    builder.root.tag = builder.root["type"];
    reshape(builder.root);
    return std::move(builder.root);
}

}  // namespace greenroom::stage::maps
