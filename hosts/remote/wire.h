// The letters that pass between a world and the troupes on its workers, and the frames that carry
// them. docs/remote-wire.md gives the layout.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "remote/broker.h"

namespace greenroom::remote {

/// Raised by any change to what is in this file, or to what a letter means.
inline constexpr uint8_t kProtocol = 1;
/// It bounds what a receiver may be made to hold, for each troupe and kind of letter.
inline constexpr size_t kLargestBody = size_t{1} << 30;
/// The least max_payload that has room for a hello.
inline constexpr size_t kSmallestPayload = 4096;

using Clock = std::chrono::steady_clock;
using Duration = Clock::duration;

enum class Kind : uint8_t {
    // To a troupe.
    Make,    ///< From the checkpoint that the body describes.
    Replay,  ///< Earlier orders, from `round` on. Their replies are not wanted.
    Orders,
    Ask,     ///< For gr_ask_troupe.
    Answer,  ///< To a Question.
    Save,
    Drop,
    // To the world.
    Ready,  ///< After Make or Replay: it has run up to `round`.
    Reply,
    Result,    ///< Of an Ask: a byte for the status, and then the answer.
    Question,  ///< For gr_answer_troupe.
    Saved,
    NotSaved,  ///< This and the next two have the reason as their body.
    NotLoaded,
    Failed,
    Missing  ///< The worker has no such troupe.
};

constexpr bool is_for_world(Kind kind) { return kind >= Kind::Ready; }

struct Header {
    Kind kind = Kind::Make;
    uint64_t run = 0;  ///< Tells a world from the others that have had its name.
    gr_troupe_id troupe = 0;
    uint32_t epoch = 0;
    uint64_t round = 0;   ///< The first orders are those of round 1.
    uint64_t serial = 0;  ///< Pairs an Ask, a Question or a Save with what answers it.

    bool operator==(const Header&) const = default;
};

/// It is shared by whoever keeps, queues and sends it.
using Body = std::shared_ptr<const std::string>;
inline Body make_body(std::string bytes) { return std::make_shared<std::string>(std::move(bytes)); }

struct Letter {
    Header header;
    Body body;  ///< May be null, for an empty one.

    std::string_view bytes() const { return body ? std::string_view(*body) : std::string_view(); }
};

/// As gr::ByteReader reads them.
void append_integer(std::string& out, uint64_t number);
void append_word(std::string& out, uint64_t bits);
uint64_t checksum_of(std::string_view bytes);

/// The body of Orders or of a Reply. The smallest parcels come first, and so are sent first.
std::string pack_parcels(gr_message message);
void append_parcel(std::string& body, const gr_parcel& parcel);
/// They point into `body`.
std::optional<std::vector<gr_parcel>> unpack_parcels(std::string_view body);

/// Gives `take` each frame with its subject, until it returns false.
void cut_into_frames(const std::string& address, const Letter& letter, size_t max_payload,
                     const std::function<bool(const std::string&, std::string_view)>& take);
/// Returns how many bytes went.
size_t publish_letter(Broker& broker, const std::string& address, const Letter& letter);

struct Frame {
    Header header;
    size_t size = 0;  ///< Of the whole body.
    size_t offset = 0;
    std::string_view chunk;
};

/// Nothing if it is malformed.
std::optional<Frame> read_frame(std::string_view bytes);

/// Puts one troupe's letters together again. NATS keeps a sender's messages in order, so a frame
/// that comes after a gap is ignored, and a resending carries on from the gap.
class Assembler {
public:
    /// Returns the letter that this frame completes, if it does.
    std::optional<Letter> add(const Frame& frame);

private:
    struct Partial {
        Header header;
        size_t size = 0;
        std::string body;
    };
    std::map<Kind, Partial> partials_;
};

}  // namespace greenroom::remote
