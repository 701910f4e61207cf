#include "remote/wire.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "base/bytes.h"
#include "base/hash.h"

namespace greenroom::remote {
namespace {

constexpr char kSignature = 'G';
constexpr size_t kCheckedFrom = 10;  // After the signature, the protocol and the checksum.
constexpr size_t kLargestHeader = 64;
// One frame holds the connection, and with it any heartbeat, for as long as it takes to write.
constexpr size_t kLargestFrame = 256 << 10;
// The server closes a connection that sends a line above max_control_line, 4096 bytes by default.
// Escaping may treble a name. Its whole is in the body.
constexpr size_t kLongestModalityInSubject = 128;
// A frame's claim to be part of something huge is not taken on trust.
constexpr size_t kMostReserved = 16 << 20;

constexpr std::array kKindNames{"make",      "replay",     "orders", "ask",    "answer",   "save",
                                "drop",      "ready",      "reply",  "result", "question", "saved",
                                "not-saved", "not-loaded", "failed", "missing"};
static_assert(kKindNames.size() == static_cast<size_t>(Kind::Missing) + 1);

uint64_t word_at(const char* bytes) {
    if constexpr (std::endian::native != std::endian::little)
        return gr::ByteReader({bytes, 8}).word();
    uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

void write_frame(std::string& out, const Letter& letter, size_t offset, size_t length) {
    const Header& header = letter.header;
    out.assign(kCheckedFrom, '\0');
    out += static_cast<char>(header.kind);
    append_word(out, header.run);
    for (const uint64_t number :
         std::initializer_list<uint64_t>{header.troupe, header.epoch, header.round, header.serial,
                                         letter.bytes().size(), offset})
        append_integer(out, number);
    out += letter.bytes().substr(offset, length);

    std::string start{kSignature, static_cast<char>(kProtocol)};
    append_word(start, checksum_of(std::string_view(out).substr(kCheckedFrom)));
    start.copy(out.data(), kCheckedFrom);
}

}  // namespace

void append_integer(std::string& out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
    out += static_cast<char>(number);
}

void append_word(std::string& out, uint64_t bits) {
    for (int i = 0; i < 8; ++i) out += static_cast<char>(bits >> (8 * i));
}

// A shared runtime does not export its own. Four lanes let the multiplications overlap.
uint64_t checksum_of(std::string_view bytes) {
    uint64_t sum = bytes.size();
    std::array<uint64_t, 4> lanes{1, 2, 3, 4};
    for (; bytes.size() >= sizeof lanes; bytes.remove_prefix(sizeof lanes)) {
        for (size_t i = 0; i < lanes.size(); ++i)
            lanes[i] = gr::scramble(lanes[i] + gr::kGoldenRatio) ^ word_at(bytes.data() + 8 * i);
    }
    for (const uint64_t lane : lanes) sum = gr::combine(sum, lane);
    return gr::combine(sum, gr::hash_text(bytes));
}

void append_parcel(std::string& body, const gr_parcel& parcel) {
    body += parcel.modality;
    body += '\0';
    append_integer(body, gr::view_of(parcel.bytes).size());
    body += gr::view_of(parcel.bytes);
}

std::string pack_parcels(gr_message message) {
    std::vector<gr_parcel> parcels(message.parcels, message.parcels + message.count);
    std::ranges::sort(parcels, {}, [](const gr_parcel& parcel) {
        return std::pair{parcel.bytes.size, std::string_view(parcel.modality)};
    });
    size_t most = 0;
    for (const gr_parcel& parcel : parcels)
        most += std::strlen(parcel.modality) + parcel.bytes.size + 8;
    std::string body;
    body.reserve(most);
    for (const gr_parcel& parcel : parcels) append_parcel(body, parcel);
    return body;
}

std::optional<std::vector<gr_parcel>> unpack_parcels(std::string_view body) {
    std::vector<gr_parcel> parcels;
    while (!body.empty()) {
        const size_t end = body.find('\0');
        if (end == std::string_view::npos) return std::nullopt;
        gr::ByteReader reader(body.substr(end + 1));
        parcels.push_back({body.data(), gr::bytes_of(reader.text())});
        if (reader.failed()) return std::nullopt;
        body = reader.rest();
    }
    return parcels;
}

void cut_into_frames(const std::string& address, const Letter& letter, size_t max_payload,
                     const std::function<bool(const std::string&, std::string_view)>& take) {
    const Kind kind = letter.header.kind;
    const std::string stem = address + '.' + std::to_string(letter.header.troupe) + '.' +
                             kKindNames[static_cast<size_t>(kind)];
    const size_t room = std::clamp(max_payload, kSmallestPayload, kLargestFrame) - kLargestHeader;
    std::string frame;
    size_t offset = 0;
    const auto cut_up_to = [&](size_t end, const std::string& subject) {
        do {
            const size_t length = std::min(room, end - offset);
            write_frame(frame, letter, offset, length);
            if (!take(subject, frame)) return false;
            offset += length;
        } while (offset < end);
        return true;
    };

    const std::string_view body = letter.bytes();
    const auto parcels =
        kind == Kind::Orders || kind == Kind::Reply ? unpack_parcels(body) : std::nullopt;
    if (!parcels || parcels->empty()) {
        cut_up_to(body.size(), stem);
        return;
    }
    for (const gr_parcel& parcel : *parcels) {
        const auto* start = static_cast<const char*>(parcel.bytes.data);
        const auto name = std::string_view(parcel.modality).substr(0, kLongestModalityInSubject);
        if (!cut_up_to(start - body.data() + parcel.bytes.size, stem + '.' + escape_token(name)))
            return;
    }
}

size_t publish_letter(Broker& broker, const std::string& address, const Letter& letter) {
    size_t sent = 0;
    cut_into_frames(address, letter, broker.max_payload(),
                    [&](const std::string& subject, std::string_view frame) {
                        if (!broker.publish(subject, frame)) return false;
                        sent += frame.size();
                        return true;
                    });
    return sent;
}

std::optional<Frame> read_frame(std::string_view bytes) {
    if (bytes.size() < kCheckedFrom || bytes[0] != kSignature || bytes[1] != kProtocol)
        return std::nullopt;
    gr::ByteReader reader(bytes.substr(2));
    if (reader.word() != checksum_of(bytes.substr(kCheckedFrom))) return std::nullopt;
    Frame frame;
    frame.header.kind = static_cast<Kind>(reader.below(kKindNames.size()));
    frame.header.run = reader.word();
    frame.header.troupe = static_cast<gr_troupe_id>(reader.below(uint64_t{1} << 32));
    frame.header.epoch = static_cast<uint32_t>(reader.below(uint64_t{1} << 32));
    frame.header.round = reader.unsigned_integer();
    frame.header.serial = reader.unsigned_integer();
    frame.size = reader.below(kLargestBody + 1);
    frame.offset = reader.below(frame.size + 1);
    frame.chunk = reader.rest();
    if (reader.failed() || frame.chunk.size() > frame.size - frame.offset) return std::nullopt;
    return frame;
}

std::optional<Letter> Assembler::add(const Frame& frame) {
    const Kind kind = frame.header.kind;
    if (frame.chunk.size() == frame.size)
        return Letter{frame.header, make_body(std::string(frame.chunk))};

    Partial& partial = partials_[kind];
    if (partial.header != frame.header || partial.size != frame.size) {
        if (frame.offset != 0) return std::nullopt;
        partial = {frame.header, frame.size, {}};
        partial.body.reserve(std::min(frame.size, kMostReserved));
    }
    // A broker may come back with another max_payload, so a resending's frames may overlap these.
    const size_t had = partial.body.size();
    if (frame.offset > had || frame.offset + frame.chunk.size() <= had) return std::nullopt;
    partial.body += frame.chunk.substr(had - frame.offset);
    if (partial.body.size() < partial.size) return std::nullopt;
    return Letter{frame.header, make_body(std::exchange(partial, {}).body)};
}

}  // namespace greenroom::remote
