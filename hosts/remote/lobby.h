// How workers and worlds find each other. These messages are lines of text, and a reader skips the
// lines that it does not know. They and their subjects must stay the same in every protocol, so
// that any release can tell any other why it is refused.
#pragma once

#include "remote/wire.h"

namespace greenroom::remote {

using WorkerId = uint64_t;

/// For a worker or a run. Never zero.
uint64_t random_id();
/// Sixteen digits.
std::string to_hex(uint64_t number);
std::optional<uint64_t> from_hex(std::string_view text);
/// Text from elsewhere, made fit for one line of a note.
std::string printable(std::string_view text, size_t most = 200);

struct Subjects {
    explicit Subjects(const std::string& start)
        : prefix(start),
          world(start + ".world"),
          hello(start + ".lobby.hello"),
          echo(start + ".lobby.echo"),
          call(start + ".call") {}

    std::string worker(WorkerId id) const { return prefix + ".worker." + to_hex(id); }
    std::string verdict(WorkerId id) const { return worker(id) + ".verdict"; }
    std::string alive(uint64_t run) const { return prefix + ".alive." + to_hex(run); }

    std::string prefix;
    std::string world;
    std::string hello;
    std::string echo;
    std::string call;
};

/// A troupe that a worker has.
struct Holding {
    gr_troupe_id troupe = 0;
    uint32_t epoch = 0;
    bool is_busy = false;
};

/// A worker says it over and over, so it is also the heartbeat.
struct Hello {
    uint64_t protocol = kProtocol;
    std::string release = gr_version();
    WorkerId worker = 0;
    std::string name;
    std::optional<uint64_t> fingerprint;  ///< Of the only scripts that it will run.
    uint64_t run = 0;                     ///< That has welcomed it, if any.
    bool is_leaving = false;
    uint64_t malformed = 0;  ///< Messages that it has dropped since that welcome.
    std::vector<Holding> holdings;
};

/// What a world says to each hello, or on the subject `call`, to every worker.
struct Verdict {
    enum class Word { Welcome, Refused, Farewell, Opened, Closed };

    Word word = Word::Welcome;
    uint64_t run = 0;
    std::chrono::milliseconds beat{};  ///< With a welcome, how often to say hello.
    std::string reason;
};

std::string write_hello(const Hello& hello);
std::optional<Hello> read_hello(std::string_view text);
std::string write_verdict(const Verdict& verdict);
std::optional<Verdict> read_verdict(std::string_view text);

}  // namespace greenroom::remote
