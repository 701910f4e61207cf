// A real nats-server for one test, on loopback.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "remote/process.h"

namespace greenroom::testing {

/// A new folder, which is removed with all that is in it.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::string operator/(const std::string& name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

struct ServerOptions {
    bool has_jetstream = true;
    /// Lines for its configuration file, such as "max_payload: 4096".
    std::string configuration;
};

/// Use it from a thread that lasts as long as it does: see Process. A failure to start throws.
class NatsServer {
public:
    /// Returns once it is listening, on a port that the system has chosen.
    explicit NatsServer(ServerOptions options = {});
    NatsServer(const NatsServer&) = delete;
    NatsServer& operator=(const NatsServer&) = delete;
    ~NatsServer();

    int port() const { return port_; }
    std::string url() const { return "nats://127.0.0.1:" + std::to_string(port_); }

    /// With SIGKILL.
    void kill();
    /// Kills it if need be, and starts it on the same port with the same store.
    void restart();
    /// Only while it is down.
    void erase_store();
    /// Only while it is up.
    Process& process() { return *process_; }

private:
    void start();
    void hold_port();

    ServerOptions options_;
    TemporaryFolder folder_;
    int port_ = -1;
    int holder_ = -1;
    std::optional<Process> process_;
};

}  // namespace greenroom::testing
