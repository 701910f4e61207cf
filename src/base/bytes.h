// Byte streams that read the same on every machine. Integers are LEB128, so small ones are short.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/array.h"

namespace gr {

inline std::string_view view_of(gr_bytes bytes) {
    return {static_cast<const char*>(bytes.data), bytes.data ? bytes.size : 0};
}
inline gr_bytes bytes_of(std::string_view view) { return {view.data(), view.size()}; }

class ByteWriter {
public:
    explicit ByteWriter(Heap& heap) : bytes_(heap) {}

    void unsigned_integer(uint64_t number) {
        for (; number >= 0x80; number >>= 7) bytes_.push(static_cast<char>(number | 0x80));
        bytes_.push(static_cast<char>(number));
    }
    void signed_integer(int64_t number) {
        unsigned_integer(static_cast<uint64_t>(number) << 1 ^ static_cast<uint64_t>(number >> 63));
    }
    /// Eight bytes, lowest first.
    void word(uint64_t bits) {
        char* out = bytes_.extend(8);
        for (int i = 0; i < 8; ++i) out[i] = static_cast<char>(bits >> (8 * i));
    }
    void raw(std::string_view bytes) { std::ranges::copy(bytes, bytes_.extend(bytes.size())); }
    /// Its length, then its bytes.
    void text(std::string_view bytes) {
        unsigned_integer(bytes.size());
        raw(bytes);
    }

    std::string_view view() const { return {bytes_.data(), bytes_.size()}; }
    void clear() { bytes_.clear(); }

private:
    Array<char> bytes_;
};

/// Never reads past the end. Once it has failed it gives only zeros and empty text, so a caller
/// can read on and ask at the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes = {}) : rest_(bytes) {}

    uint64_t unsigned_integer() {
        uint64_t number = 0;
        for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            number |= uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return number;
        }
        return fail();
    }
    int64_t signed_integer() {
        const uint64_t folded = unsigned_integer();
        return static_cast<int64_t>(folded >> 1 ^ (0 - (folded & 1)));
    }
    /// Fails unless it is below `limit`.
    uint64_t below(uint64_t limit) {
        const uint64_t number = unsigned_integer();
        return number < limit ? number : fail();
    }
    /// Of items that each take at least a byte, so a false count cannot ask for much memory.
    uint32_t count() {
        return static_cast<uint32_t>(below(std::min<uint64_t>(rest_.size(), UINT32_MAX)));
    }
    uint64_t word() {
        uint64_t bits = 0;
        const std::string_view bytes = raw(8);
        for (size_t i = 0; i < bytes.size(); ++i)
            bits |= uint64_t{static_cast<uint8_t>(bytes[i])} << (8 * i);
        return bits;
    }
    std::string_view raw(uint64_t size) {
        if (size > rest_.size()) fail();
        const std::string_view bytes = rest_.substr(0, static_cast<size_t>(size));
        rest_.remove_prefix(bytes.size());
        return bytes;
    }
    std::string_view text() { return raw(unsigned_integer()); }

    /// For a caller that has read something impossible. Returns zero.
    uint64_t fail() {
        failed_ = true;
        rest_ = {};
        return 0;
    }
    bool failed() const { return failed_; }
    std::string_view rest() const { return rest_; }
    /// Whether all has been read, and well.
    bool finished() const { return !failed_ && rest_.empty(); }

private:
    std::string_view rest_;
    bool failed_ = false;
};

}  // namespace gr
