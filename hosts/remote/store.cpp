#include "remote/store.h"

#include <nats/nats.h>

#include <algorithm>

#include "base/bytes.h"
#include "remote/lobby.h"

namespace greenroom::remote {
namespace {

constexpr int64_t kJetStreamMilliseconds = 10000;
// It shares the connection with replies, which must not be held up for long.
constexpr size_t kLargestChunk = 256 << 10;
constexpr auto kNoCode = static_cast<jsErrCode>(0);

std::string describe(natsStatus status, jsErrCode code) {
    if (code == kNoCode) return natsStatus_GetText(status);
    return "JetStream's error " + std::to_string(code);
}

void require_done(natsStatus status, jsErrCode code, const std::string& problem) {
    if (status != NATS_OK)
        throw Failure(GR_UNREACHABLE, problem + " (" + describe(status, code) + ")");
}

}  // namespace

std::string write_checkpoint(const Checkpoint& checkpoint) {
    std::string out;
    for (const uint64_t number :
         {checkpoint.epoch, checkpoint.serial, checkpoint.round, checkpoint.chunks, checkpoint.size,
          checkpoint.checksum, checkpoint.sequence}) {
        append_integer(out, number);
    }
    return out;
}

std::optional<Checkpoint> read_checkpoint(std::string_view bytes) {
    gr::ByteReader reader(bytes);
    Checkpoint read;
    for (uint64_t* number : {&read.epoch, &read.serial, &read.round, &read.chunks, &read.size,
                             &read.checksum, &read.sequence}) {
        *number = reader.unsigned_integer();
    }
    if (!reader.finished() || read.chunks > read.size) return std::nullopt;
    return read;
}

Store::Store(Broker& broker) : broker_(broker), stream_("GREENROOM_" + broker.world()) {
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = kJetStreamMilliseconds;
    require_done(natsConnection_JetStream(&context_, broker.connection(), &options), kNoCode,
                 "libnats could not start JetStream");
}

Store::~Store() { jsCtx_Destroy(context_); }

uint64_t Store::claim(uint64_t run) {
    require_broker();
    const std::string description = to_hex(run);
    const std::string subjects = broker_.prefix() + ".checkpoint.>";
    const char* subject = subjects.c_str();
    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = stream_.c_str();
    config.Description = description.c_str();
    config.Subjects = &subject;
    config.SubjectsLen = 1;
    config.Storage = js_FileStorage;
    config.Discard = js_DiscardNew;  // A full store must not lose a checkpoint that is relied on.
    config.MaxAge = std::chrono::nanoseconds(kCheckpointLifetime).count();

    // The server takes the same configuration any number of times, and refuses any other.
    jsErrCode code = kNoCode;
    const natsStatus status = js_AddStream(nullptr, context_, &config, nullptr, &code);
    if (status == NATS_NO_RESPONDERS || code == JSNotEnabledErr ||
        code == JSNotEnabledForAccountErr) {
        throw Failure(GR_UNREACHABLE,
                      "the broker has no JetStream, which checkpoints need: start it as "
                      "`nats-server -js`");
    }
    if (code == JSStreamNameExistErr) return owner().value_or(0);
    require_done(status, code, "the stream " + stream_ + " could not be made");
    return run;
}

std::optional<uint64_t> Store::owner() {
    require_broker();
    jsStreamInfo* info = nullptr;
    jsErrCode code = kNoCode;
    const natsStatus status = js_GetStreamInfo(&info, context_, stream_.c_str(), nullptr, &code);
    if (status == NATS_NOT_FOUND) return std::nullopt;
    require_done(status, code, "the stream " + stream_ + " could not be looked at");
    const char* description = info->Config != nullptr ? info->Config->Description : nullptr;
    const uint64_t run = from_hex(description != nullptr ? description : "").value_or(0);
    jsStreamInfo_Destroy(info);
    return run;
}

void Store::release(uint64_t run) {
    if (owner() != run) return;
    jsErrCode code = kNoCode;
    const natsStatus status = js_DeleteStream(context_, stream_.c_str(), nullptr, &code);
    if (status != NATS_NOT_FOUND)
        require_done(status, code, "the stream " + stream_ + " could not be deleted");
}

Checkpoint Store::put(const Header& save, std::string_view bytes,
                      const std::atomic<bool>& cancelled) {
    Checkpoint checkpoint{save.epoch, save.serial, save.round, 0, bytes.size(), checksum_of(bytes)};
    // A chunk is read back as Base64 in JSON, which is a third larger.
    const size_t room = std::clamp(broker_.max_payload() / 2, kSmallestPayload / 2, kLargestChunk);
    for (; !bytes.empty(); ++checkpoint.chunks) {
        if (cancelled) throw Failure(GR_UNREACHABLE, "the troupe has been dropped");
        require_broker();
        const std::string_view chunk = bytes.substr(0, room);
        jsPubAck* receipt = nullptr;
        jsErrCode code = kNoCode;
        const natsStatus status =
            js_Publish(&receipt, context_, subject_of(save, checkpoint, checkpoint.chunks).c_str(),
                       chunk.data(), static_cast<int>(chunk.size()), nullptr, &code);
        require_done(status, code, "JetStream did not take it");
        if (checkpoint.chunks == 0) checkpoint.sequence = receipt->Sequence;
        jsPubAck_Destroy(receipt);
        bytes.remove_prefix(chunk.size());
    }
    return checkpoint;
}

std::string Store::get(const Header& troupe, const Checkpoint& checkpoint,
                       const std::atomic<bool>& cancelled) {
    std::string bytes;
    for (uint64_t i = 0; i < checkpoint.chunks && bytes.size() < checkpoint.size; ++i) {
        if (cancelled) throw Failure(GR_UNREACHABLE, "the troupe has been dropped");
        require_broker();
        natsMsg* chunk = nullptr;
        jsErrCode code = kNoCode;
        const natsStatus status =
            js_GetLastMsg(&chunk, context_, stream_.c_str(),
                          subject_of(troupe, checkpoint, i).c_str(), nullptr, &code);
        if (code == JSNoMessageFoundErr || code == JSStreamNotFoundErr || status == NATS_NOT_FOUND)
            throw Failure(GR_BAD_DATA, "the broker has lost its checkpoint");
        require_done(status, code, "its checkpoint could not be read");
        bytes += Message(chunk).data();
    }
    if (bytes.size() != checkpoint.size || checksum_of(bytes) != checkpoint.checksum)
        throw Failure(GR_BAD_DATA, "its checkpoint is damaged");
    return bytes;
}

void Store::purge(uint64_t run, gr_troupe_id troupe, uint64_t before) {
    if (before == 1) return;  // There is nothing before it, and some servers take it to mean all.
    require_broker();
    const std::string subjects = stem(run, troupe) + '>';
    jsOptions options;
    jsOptions_Init(&options);
    options.Stream.Purge.Subject = subjects.c_str();
    options.Stream.Purge.Sequence = before;
    jsErrCode code = kNoCode;
    const natsStatus status = js_PurgeStream(context_, stream_.c_str(), &options, &code);
    require_done(status, code, "an old checkpoint could not be deleted");
}

std::string Store::stem(uint64_t run, gr_troupe_id troupe) const {
    return broker_.prefix() + ".checkpoint." + to_hex(run) + '.' + std::to_string(troupe) + '.';
}

std::string Store::subject_of(const Header& troupe, const Checkpoint& checkpoint,
                              uint64_t chunk) const {
    return stem(troupe.run, troupe.troupe) + std::to_string(checkpoint.epoch) + '.' +
           std::to_string(checkpoint.serial) + '.' + std::to_string(chunk);
}

// Otherwise libnats would buffer the request, and wait out its whole time.
void Store::require_broker() const {
    if (!broker_.is_connected()) throw Failure(GR_UNREACHABLE, "the broker cannot be reached");
}

}  // namespace greenroom::remote
