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
        case GR_VECTOR: return put_all(value.as.vector.x, value.as.vector.y, value.as.vector.z);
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
        case GR_VECTOR: value.as.vector = {take<double>(), take<double>(), take<double>()}; break;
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

}  // namespace gr
