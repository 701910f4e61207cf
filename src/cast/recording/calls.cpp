#include "cast/recording/calls.h"

#include <bit>

#include "base/limits.h"

namespace gr {

void CallWriter::put(double number) { out.word(std::bit_cast<uint64_t>(number)); }
void CallReader::get(double& number) { number = std::bit_cast<double>(in.word()); }

// With its zero byte, so that it can be used where it lies.
void CallWriter::put(const char* text) {
    out.text(text ? text : "");
    out.unsigned_integer(0);
}

void CallReader::get(const char*& text) {
    text = in.text().data();
    if (!in.raw(1).starts_with('\0')) in.fail();
    if (in.failed()) text = "";
}

void CallWriter::put(const gr_value& value) {
    put(static_cast<uint32_t>(value.type));
    switch (value.type) {
        case GR_UNKNOWN: return;
        case GR_BOOLEAN: return put(uint32_t{value.as.boolean});
        case GR_NUMBER: return put(value.as.number);
        case GR_TIME: return put(value.as.time);
        case GR_TEXT: return put(value.as.text);
        case GR_ENTITY: return put(value.as.entity);
        case GR_VECTOR: return put(value.as.vector);
        case GR_LIST: return put(std::span(value.as.list.items, value.as.list.count));
    }
}

void CallReader::get(gr_value& value) {
    value.type = static_cast<gr_type>(in.below(GR_LIST + 1));
    switch (value.type) {
        case GR_UNKNOWN: break;
        case GR_BOOLEAN: value.as.boolean = in.below(2) != 0; break;
        case GR_NUMBER: value.as.number = take<double>(); break;
        case GR_TIME: value.as.time = take<gr_time>(); break;
        case GR_TEXT: value.as.text = take<const char*>(); break;
        case GR_ENTITY: value.as.entity = take<gr_entity>(); break;
        case GR_VECTOR: value.as.vector = take<gr_vector>(); break;
        case GR_LIST: {
            if (++depth_ > limits::kTermDepth) in.fail();
            const auto items = take<std::span<const gr_value>>();
            value.as.list = {items.data(), items.size()};
            --depth_;
        }
    }
}

void CallWriter::put(const gr_value* value) { put(std::span(value, value ? 1 : 0)); }

void CallReader::get(const gr_value*& value) {
    const auto values = take<std::span<const gr_value>>();
    value = values.empty() ? nullptr : values.data();
}

void CallReader::get(gr_term& term) {
    get(term.name);
    const auto arguments = take<std::span<const gr_value>>();
    term.count = static_cast<uint32_t>(arguments.size());
    term.arguments = arguments.data();
}

void CallReader::get(gr_argument& argument) {
    get(argument.parameter);
    get(argument.value);
}

void CallWriter::put(const gr_obstacle& obstacle) {
    put_all(static_cast<uint32_t>(obstacle.shape), obstacle.flags, obstacle.colour,
            std::span(obstacle.corners, obstacle.corner_count), obstacle.height);
}

void CallReader::get(gr_obstacle& obstacle) {
    obstacle.shape = static_cast<gr_shape>(in.below(GR_FACET + 1));
    get(obstacle.flags);
    get(obstacle.colour);
    const auto corners = take<std::span<const gr_vector>>();
    obstacle.corners = corners.data();
    obstacle.corner_count = static_cast<uint32_t>(corners.size());
    get(obstacle.height);
}

void CallWriter::put(const gr_scenery& scenery) {
    put_all(
        scenery.origin, scenery.cell, scenery.columns, scenery.rows,
        std::span(scenery.heights, scenery.heights ? size_t{scenery.columns} * scenery.rows : 0),
        std::span(scenery.obstacles, scenery.obstacle_count));
}

void CallReader::get(gr_scenery& scenery) {
    scenery = {sizeof scenery, take<gr_vector>(), take<double>(), take<uint32_t>(),
               take<uint32_t>()};
    const auto heights = take<std::span<const double>>();
    if (!heights.empty() && heights.size() != uint64_t{scenery.columns} * scenery.rows) in.fail();
    scenery.heights = heights.empty() ? nullptr : heights.data();
    const auto obstacles = take<std::span<const gr_obstacle>>();
    scenery.obstacles = obstacles.data();
    scenery.obstacle_count = obstacles.size();
}

void CallWriter::put(const gr_appearance& appearance) {
    put_all(appearance.entity, appearance.position, appearance.size, appearance.heading,
            appearance.loudness, appearance.flags, appearance.colour);
}

void CallReader::get(gr_appearance& appearance) {
    appearance = {take<gr_entity>(), take<gr_vector>(), take<gr_vector>(), take<double>(),
                  take<double>(),    take<uint32_t>(),  take<uint32_t>()};
}

void CallWriter::put(const gr_percept& percept) {
    put_all(percept.appearance, std::span(percept.fields, percept.field_count));
}

void CallReader::get(gr_percept& percept) {
    get(percept.appearance);
    const auto fields = take<std::span<const gr_argument>>();
    percept.fields = fields.data();
    percept.field_count = fields.size();
}

}  // namespace gr
