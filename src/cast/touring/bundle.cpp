#include "cast/touring/bundle.h"

namespace gr {

Bundle::Bundle(Heap& heap) : lanes_(heap), answers_(heap), parcels_(heap) {
    lanes_.push({}).need(heap).name << kControl.name;
}

// A lane is named where it is first used.
ByteWriter& Bundle::next_in(std::string_view name) {
    if (name == GR_ANSWERS) name = kCues.name;
    uint32_t number = 0;
    while (number < lanes_used_ && lanes_[number]->name.view() != name) ++number;
    lanes_[0]->bytes.unsigned_integer(number);
    if (number == lanes_used_) {
        if (lanes_used_++ == lanes_.size()) lanes_.push({});
        lanes_[number].need(lanes_.heap()).name.clear() << name;
        lanes_[0]->bytes.text(name);
    }
    return lanes_[number]->bytes;
}

ValueWriter& Bundle::writer_for(ByteWriter& out, const Cast& cast, const Terms* terms) {
    if (!writer_) writer_.emplace(out, lanes_.heap(), cast, false);
    writer_->into(out);
    writer_->use(terms);
    return *writer_;
}

size_t Bundle::size() const {
    size_t bytes = 0;
    for (const Lazy<Lane>& lane : lanes_) bytes += lane->bytes.view().size();
    return bytes;
}

gr_message Bundle::message() {
    parcels_.clear();
    for (const Lazy<Lane>& lane : std::span(lanes_).first(lanes_used_))
        parcels_.push({lane->name.c_str(), bytes_of(lane->bytes.view())});
    if (!answers_.view().empty()) parcels_.push({GR_ANSWERS, bytes_of(answers_.view())});
    return {parcels_.data(), parcels_.size()};
}

void Bundle::clear() {
    for (const Lazy<Lane>& lane : lanes_) lane->bytes.clear();
    lanes_used_ = 1;
    answers_.clear();
    writer_.reset();
}

Unbundler::Unbundler(Heap& heap, gr_message message)
    : parcels_(message.parcels, message.parcels ? message.count : 0), lanes_(heap) {
    const std::optional<std::string_view> control = parcel(kControl.name);
    lanes_.push(ByteReader(control.value_or("")));
    if (!control) lanes_[0].fail();
}

std::optional<std::string_view> Unbundler::parcel(std::string_view name) const {
    for (const gr_parcel& each : parcels_) {
        if (each.modality && each.modality == name) return view_of(each.bytes);
    }
    return std::nullopt;
}

ByteReader* Unbundler::next() {
    if (lanes_[present_].failed() || lanes_[0].rest().empty()) return nullptr;
    present_ = static_cast<uint32_t>(lanes_[0].below(lanes_.size() + 1));
    if (present_ == lanes_.size()) lanes_.push(ByteReader(parcel(lanes_[0].text()).value_or("")));
    return lanes_[0].failed() ? nullptr : &lanes_[present_];
}

}  // namespace gr
