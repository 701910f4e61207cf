// A message as one series of entries, spread over a parcel for each modality. The control parcel
// says which parcel each entry is in, so their order survives.
#pragma once

#include <optional>

#include "cast/saves/reader.h"
#include "cast/saves/writer.h"
#include "cast/touring/protocol.h"
#include "greenroom/tour.h"

namespace gr {

using ValueWriter = Visitor<save::Writing>;
using ValueReader = Visitor<save::Reading>;

class Bundle {
public:
    explicit Bundle(Heap& heap);

    /// Begins an entry, whose fields are then to be written to what this returns.
    template <typename Entry>
    ByteWriter& add(Entry entry, Modality by = kControl) {
        ByteWriter& out = next_in(by.name);
        out.unsigned_integer(static_cast<uint8_t>(entry));
        return out;
    }
    /// The same, for an entry that has a mind's values in it. `terms` may be null if none is a
    /// term.
    template <typename Entry>
    ValueWriter& add(Entry entry, Modality by, const Cast& cast, const Terms* terms) {
        return writer_for(add(entry, by), cast, terms);
    }
    /// GR_ANSWERS, which stands apart from the entries.
    ByteWriter& answers() { return answers_; }

    bool empty() const { return lanes_[0]->bytes.view().empty(); }
    size_t size() const;
    /// Lasts until the bundle changes.
    gr_message message();
    void clear();

private:
    struct Lane {
        TextBuilder name;
        ByteWriter bytes;

        explicit Lane(Heap& heap) : name(heap), bytes(heap) {}
    };

    ByteWriter& next_in(std::string_view name);
    ValueWriter& writer_for(ByteWriter& out, const Cast& cast, const Terms* terms);

    /// Those past `lanes_used_` are kept for their memory.
    Array<Lazy<Lane>> lanes_;
    uint32_t lanes_used_ = 1;
    ByteWriter answers_;
    Array<gr_parcel> parcels_;
    std::optional<ValueWriter> writer_;
};

class Unbundler {
public:
    /// Keeps what `message` points to.
    Unbundler(Heap& heap, gr_message message);

    /// Where the next entry is. Null after the last, or if anything has failed.
    ByteReader* next();
    /// Calls `read` with a reader of the values in the present entry.
    template <typename Read>
    void read_values(const Program& program, Read read) {
        if (!reader_)
            reader_.emplace(std::string_view(), lanes_.heap(), program).is_same_program = true;
        reader_->in = lanes_[present_];
        read(*reader_);
        lanes_[present_] = reader_->in;
    }
    std::optional<std::string_view> parcel(std::string_view name) const;
    /// Whether all has been read, and well.
    bool finished() const { return std::ranges::all_of(lanes_, &ByteReader::finished); }

private:
    std::span<const gr_parcel> parcels_;
    Array<ByteReader> lanes_;
    uint32_t present_ = 0;
    std::optional<ValueReader> reader_;
};

}  // namespace gr
