#include "recording/live.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

#include "debug/wire.h"
#include "greenroom/greenroom.hpp"
#include "narrator.h"
#include "problem.h"
#include "stage/figure.h"

namespace greenroom::tools {
namespace {

namespace wire = debug::wire;

// A game that keeps very little may have no state to send until its next snapshot.
constexpr std::chrono::seconds kTimeToBegin{15};
constexpr size_t kLargestRecord = size_t{256} << 20;
constexpr const char* kCopyTheCommand = "copy the whole command that the game printed";

struct GameAddress {
    std::string host;
    std::string port;
    std::string token;
};

// The token is a secret, so messages leave it out.
std::string without_token(const std::string& address) {
    return address.substr(0, address.find('/'));
}

GameAddress parse_game_address(const std::string& address) {
    const std::string place = without_token(address);
    const size_t colon = place.rfind(':');
    GameAddress parts;
    if (colon != std::string::npos && place != address)
        parts = {place.substr(0, colon), place.substr(colon + 1), address.substr(place.size() + 1)};
    if (parts.host.starts_with('[') && parts.host.ends_with(']'))
        parts.host = parts.host.substr(1, parts.host.size() - 2);

    uint16_t port = 0;
    const char* end = parts.port.data() + parts.port.size();
    const bool has_port = std::from_chars(parts.port.data(), end, port).ptr == end && port != 0;
    const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0; };
    if (parts.host.empty() || !has_port || parts.token.empty() ||
        !std::ranges::all_of(parts.token, is_plain)) {
        throw Refusal(place, "the address of a game is HOST:PORT/TOKEN", kCopyTheCommand);
    }
    return parts;
}

}  // namespace

LiveRecording::LiveRecording(const std::string& address) : Recording(without_token(address)) {
    const GameAddress parts = parse_game_address(address);
    const std::string failure =
        connection_.open(parts.host, parts.port,
                         fmt::format("{}{}{}\n", wire::kGreeting, wire::kVersion, parts.token));
    if (!failure.empty()) {
        throw Refusal(path(), "cannot reach the game: " + failure,
                      "it must be running, and has a new address each time that it starts");
    }
    contents_to_fill().is_growing = true;
    while (contents().records.size() < 2 && contents().is_growing) {
        if (receive(kTimeToBegin)) continue;
        throw Refusal(path(), "the game has not answered",
                      "it may be stopped in a debugger, or this may not be its port");
    }
    if (contents().records.size() >= 2) return;
    if (contents().fault) throw Refusal(*contents().fault);
    throw Refusal(path(), "the game has ended");
}

std::string LiveRecording::record(size_t index) const {
    const size_t first = contents().first_kept;
    return index < first ? forgotten_program_ : kept_[index - first].bytes;
}

bool LiveRecording::take_in() { return contents().is_growing && receive({}); }

size_t LiveRecording::bytes_from(size_t index) const {
    const size_t position = index - std::min(index, contents().first_kept);
    return position < kept_.size() ? bytes_received_ - kept_[position].offset : 0;
}

void LiveRecording::forget_before(size_t index) {
    for (size_t& first = contents_to_fill().first_kept; first < index; ++first) {
        if (contents().records[first].kind == GR_RECORD_PROGRAM)
            forgotten_program_ = std::move(kept_.front().bytes);
        kept_.pop_front();
    }
}

bool LiveRecording::receive(std::chrono::milliseconds patience) {
    const Connection::Received received = connection_.receive(unread_, patience);
    if (received == Connection::Received::Nothing) return false;
    try {
        if (received == Connection::Received::TheEnd) {
            if (!is_welcome_) refuse_as_a_stranger();
            throw Refusal(path(), "the game has gone, without saying that it was ending");
        }
        std::string_view rest = unread_;
        for (size_t used = 1; used > 0 && !rest.empty() && contents().is_growing;) {
            used =
                rest[0] == wire::kRecordMark && is_welcome_ ? read_record(rest) : read_line(rest);
            rest.remove_prefix(used);
        }
        unread_.erase(0, unread_.size() - rest.size());
    } catch (const Refusal& refusal) {
        contents_to_fill().fault = refusal;
        contents_to_fill().is_growing = false;
    }
    if (!contents().is_growing) connection_.close();
    return true;
}

size_t LiveRecording::read_line(std::string_view unread) {
    const size_t end = unread.substr(0, wire::kLongestLine).find('\n');
    if (end == std::string_view::npos && unread.size() < wire::kLongestLine) return 0;
    const std::string_view line = unread.substr(0, end);
    if (end != std::string_view::npos && line.starts_with(wire::kError)) {
        throw Refusal(path(), "the game says: " + on_one_line(line.substr(wire::kError.size())),
                      is_welcome_ ? "" : kCopyTheCommand);
    }
    if (line != (is_welcome_ ? wire::kEnd : wire::kWelcome)) refuse_as_a_stranger();
    if (std::exchange(is_welcome_, true)) contents_to_fill().is_growing = false;
    return end + 1;
}

size_t LiveRecording::read_record(std::string_view unread) {
    gr_record_info info{};
    gr_error error{};
    const gr_status status = gr_inspect_record(bytes(unread), &info, &error);
    if (info.size > kLargestRecord) {
        throw Refusal(path(), fmt::format("the game has sent a record of more than {} MiB",
                                          kLargestRecord >> 20));
    }
    if (info.size > unread.size()) return 0;
    if (status != GR_OK) throw Refusal(path(), error.message);

    std::vector<gr_record_info>& records = contents_to_fill().records;
    // The program of a reload is always followed by calls.
    if (info.kind == GR_RECORD_SNAPSHOT && !records.empty() &&
        records.back().kind == GR_RECORD_PROGRAM) {
        info.kind = GR_RECORD_START;
    }
    const bool is_in_order =
        records.size() > 1 || info.kind == (records.empty() ? GR_RECORD_PROGRAM : GR_RECORD_START);
    if (!is_in_order || !stage::is_sound_time(info.time)) refuse_as_a_stranger();
    records.push_back(info);
    kept_.push_back({std::string(unread.substr(0, info.size)), bytes_received_});
    bytes_received_ += info.size;
    return info.size;
}

void LiveRecording::refuse_as_a_stranger() const {
    if (is_welcome_) throw Refusal(path(), "the game has sent something that makes no sense");
    throw Refusal(path(), "what listens there is not a game's Greenroom::debug", kCopyTheCommand);
}

}  // namespace greenroom::tools
