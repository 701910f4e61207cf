#include "cast/exporter.h"

namespace gr {

const gr_value* Exporter::convert(std::span<const Value> values) {
    if (values.empty()) return nullptr;
    if (lists_used_ == lists_.size()) lists_.push(Array<gr_value>(lists_.heap()));
    Array<gr_value>& list = lists_[lists_used_++];
    list.grow_to(values.size());
    gr_value* const items = list.data();
    for (size_t i = 0; i < values.size(); ++i) convert(values[i], items[i]);
    return items;
}

gr_value Exporter::convert_other(Value value) {
    if (value.is_time()) return {GR_TIME, {.time = value.as_time()}};
    if (value.is_boolean()) return {GR_BOOLEAN, {.boolean = value.is_true()}};
    if (value.is_entity()) return {GR_ENTITY, {.entity = {value.handle()}}};
    if (value.is_symbol()) return {GR_TEXT, {.text = text_of(value)}};
    if (!value.is_term()) return {};

    const Terms& terms = *terms_;
    if (terms.kind(value) == TermKind::Vector) {
        const std::span<const Value> v = terms.items(value);
        return {GR_VECTOR, {.vector = {v[0].as_number(), v[1].as_number(), v[2].as_number()}}};
    }
    if (terms.kind(value) == TermKind::List) {
        return {GR_LIST, {.list = {convert(terms.items(value)), terms.items(value).size()}}};
    }
    return {GR_TEXT, {.text = text_of(value)}};
}

const char* Exporter::text_of(Value value) {
    if (value.is_symbol()) return cast_->program().symbols[value.id()].c_str();
    if (texts_used_ == texts_.size()) texts_.push(TextBuilder(texts_.heap()));
    TextBuilder& text = texts_[texts_used_++].clear();
    Describer{cast_->program(), cast_->entities(), terms_, text}.value(value);
    return text.c_str();
}

const gr_output* Exporter::convert(Cast& cast, const Output& output) {
    reset(cast, cast.terms_of(output));
    output_.kind = output.kind;
    output_.time = output.time;
    output_.who = {output.who.handle()};
    output_.term = {output.name, output.count, convert(cast.outbox().arguments(output))};
    output_.ticket = output.ticket;
    output_.after = output.after;
    output_.place = cast.program().place(output.place);
    output_.depth = output.depth;
    output_.priority = output.priority / kRankScale;
    output_.importance = output.importance / kRankScale;

    output_.text = "";
    output_.value.type = GR_UNKNOWN;
    const Value value = cast.outbox().value(output);
    if (!value.is_known()) return &output_;
    if (output.kind == GR_SHOWN || output.kind == GR_ACTION_DONE ||
        output.kind == GR_FACT_BELIEVED) {
        convert(value, output_.value);
    } else {
        output_.text = text_of(value);
    }
    return &output_;
}

}  // namespace gr
