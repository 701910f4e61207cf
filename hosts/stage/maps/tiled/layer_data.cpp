#include "stage/maps/tiled/layer_data.h"

#include <fmt/core.h>
#include <zstd.h>

#include <charconv>
#include <memory>

#define ZLIB_CONST
#include <zlib.h>

namespace greenroom::stage::maps {
namespace {

using Bytes = std::vector<uint8_t>;

constexpr size_t kTileBytes = 4;
/// How much is inflated between one look at the size and the next.
constexpr size_t kPieceBytes = 4096;

void check_count(const Place& place, size_t found, size_t declared) {
    if (found == declared) return;
    place.refuse(found > declared
                     ? fmt::format("it has more tiles than its declared {}", declared)
                     : fmt::format("it has {} tiles, not its declared {}", found, declared));
}

std::vector<uint32_t> from_csv(const Place& place, std::string_view text, size_t count) {
    std::vector<uint32_t> tiles;
    for (text = trimmed(text); !text.empty() && tiles.size() <= count;) {
        const size_t comma = std::min(text.find(','), text.size());
        const std::string_view field = trimmed(text.substr(0, comma));
        const char* last = field.data() + field.size();
        const auto [end, error] = std::from_chars(field.data(), last, tiles.emplace_back());
        if (error != std::errc() || end != last) {
            place.refuse(
                fmt::format("tile {} is {}, not a tile's number", tiles.size(), quote(field)));
        }
        text.remove_prefix(std::min(comma + 1, text.size()));
    }
    check_count(place, tiles.size(), count);
    return tiles;
}

Bytes from_base64(const Place& place, std::string_view text) {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    constexpr std::string_view kPadding = "= \t\r\n";
    Bytes bytes;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char c : text) {
        const size_t digit = kDigits.find(c);
        if (digit == std::string_view::npos) {
            if (kPadding.find(c) != std::string_view::npos) continue;
            place.refuse(fmt::format("{} has no place in base64", quote({&c, 1})));
        }
        bits = bits << 6 | static_cast<uint32_t>(digit);
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes.push_back(static_cast<uint8_t>(bits >> bit_count));
    }
    return bytes;
}

void check_inflation(const Place& place, uint64_t size, size_t count) {
    if (size <= count * kTileBytes) return;
    place.refuse(fmt::format("it inflates past its declared size of {} tiles", count));
}

void append(const Place& place, Bytes& bytes, const uint8_t* piece, size_t size, size_t count) {
    check_inflation(place, bytes.size() + size, count);
    bytes.insert(bytes.end(), piece, piece + size);
}

Bytes from_zlib(const Place& place, const Bytes& packed, size_t count) {
    constexpr int kZlibOrGzip = 32;
    z_stream stream{.next_in = packed.data(), .avail_in = static_cast<uInt>(packed.size())};
    int status = inflateInit2(&stream, MAX_WBITS + kZlibOrGzip);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> ending(&stream, inflateEnd);
    Bytes bytes;
    while (status == Z_OK) {
        uint8_t piece[kPieceBytes];
        stream.next_out = piece;
        stream.avail_out = kPieceBytes;
        status = inflate(&stream, Z_NO_FLUSH);
        append(place, bytes, piece, kPieceBytes - stream.avail_out, count);
    }
    if (status != Z_STREAM_END) {
        place.refuse(fmt::format("it cannot be inflated: {}",
                                 stream.msg != nullptr ? stream.msg : "it is cut short"));
    }
    return bytes;
}

Bytes from_zstd(const Place& place, const Bytes& packed, size_t count) {
    // Zstandard would make room for as much as its frame claims to hold.
    const unsigned long long claim = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (claim < ZSTD_CONTENTSIZE_ERROR) check_inflation(place, claim, count);

    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(),
                                                                      ZSTD_freeDCtx);
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    Bytes bytes;
    while (true) {
        uint8_t piece[kPieceBytes];
        ZSTD_outBuffer out{piece, kPieceBytes, 0};
        const size_t status = ZSTD_decompressStream(stream.get(), &out, &in);
        if (ZSTD_isError(status)) {
            place.refuse("it cannot be inflated: " + lower_case(ZSTD_getErrorName(status)));
        }
        append(place, bytes, piece, out.pos, count);
        if (in.pos < in.size) continue;
        if (status == 0) return bytes;
        if (out.pos < out.size) place.refuse("it cannot be inflated: it is cut short");
    }
}

}  // namespace

std::vector<uint32_t> decode_tiles(const Place& place, const Element& data, std::string_view text,
                                   size_t count) {
    const std::string_view encoding = data["encoding"];
    if (encoding.empty() || encoding == "csv") return from_csv(place, text, count);
    if (encoding != "base64") {
        place.refuse(fmt::format("the encoding {} is not supported", quote(encoding)));
    }

    Bytes bytes = from_base64(place, text);
    const std::string_view compression = data["compression"];
    if (compression == "zlib" || compression == "gzip") {
        bytes = from_zlib(place, bytes, count);
    } else if (compression == "zstd") {
        bytes = from_zstd(place, bytes, count);
    } else if (!compression.empty()) {
        place.refuse(fmt::format("the compression {} is not supported", quote(compression)));
    }
    check_count(place, bytes.size() / kTileBytes, count);
    if (bytes.size() % kTileBytes != 0) place.refuse("it ends with part of a tile");

    std::vector<uint32_t> tiles(count);
    for (size_t i = 0; i < count; ++i) {
        const uint8_t* tile = &bytes[i * kTileBytes];
        tiles[i] = tile[0] | tile[1] << 8 | tile[2] << 16 | uint32_t{tile[3]} << 24;
    }
    return tiles;
}

}  // namespace greenroom::stage::maps
