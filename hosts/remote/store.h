// A world's stream in JetStream, which holds its checkpoints. Whoever has made the stream also has
// the world's name. Every call waits for the broker, and any thread may make one.
#pragma once

#include <atomic>

#include "remote/wire.h"

struct __jsCtx;  // NOLINT(readability-identifier-naming): it is libnats's name.

namespace greenroom::remote {

/// The broker deletes a checkpoint of this age, so that a crashed world's do not stay for ever.
inline constexpr std::chrono::hours kCheckpointLifetime{24};

/// Where to find one. With no chunks, it stands for a troupe that has run nothing.
struct Checkpoint {
    uint64_t epoch = 0;  ///< This and `serial` are those of the Save that asked for it.
    uint64_t serial = 0;
    uint64_t round = 0;  ///< The last that it had run.
    uint64_t chunks = 0;
    uint64_t size = 0;
    uint64_t checksum = 0;
    uint64_t sequence = 0;  ///< Of its first chunk in the stream.
};

std::string write_checkpoint(const Checkpoint& checkpoint);
std::optional<Checkpoint> read_checkpoint(std::string_view bytes);

/// A call that fails throws a Failure. Its status is GR_UNREACHABLE if it is worth trying again.
class Store {
public:
    explicit Store(Broker& broker);
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store();

    /// Makes the stream for `run`, unless there is one. Returns the run that has it, or zero if
    /// the stream is no world's.
    uint64_t claim(uint64_t run);
    /// Deletes the stream, if `run` has it.
    void release(uint64_t run);

    /// `save` is the header of the Save, with the round that `bytes` are from.
    Checkpoint put(const Header& save, std::string_view bytes, const std::atomic<bool>& cancelled);
    std::string get(const Header& troupe, const Checkpoint& checkpoint,
                    const std::atomic<bool>& cancelled);
    /// Deletes a troupe's chunks from before that sequence number, or with zero, all of them.
    void purge(uint64_t run, gr_troupe_id troupe, uint64_t before);

private:
    std::optional<uint64_t> owner();
    std::string stem(uint64_t run, gr_troupe_id troupe) const;
    std::string subject_of(const Header& troupe, const Checkpoint& checkpoint,
                           uint64_t chunk) const;
    void require_broker() const;

    Broker& broker_;
    std::string stream_;
    __jsCtx* context_ = nullptr;
};

}  // namespace greenroom::remote
