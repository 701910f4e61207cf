// A TCP connection that never waits longer than it is told to.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace greenroom::tools {

class Connection {
public:
    enum class Received : uint8_t { Some, Nothing, TheEnd };

    Connection() = default;
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { close(); }

    /// Connects, and sends a few bytes. Returns why it could not, or else nothing.
    std::string open(const std::string& host, const std::string& port, std::string_view greeting);
    /// Appends to `bytes`.
    Received receive(std::string& bytes, std::chrono::milliseconds patience) const;
    void close();

private:
    bool is_ready(short event, std::chrono::milliseconds patience) const;

    int socket_ = -1;
};

}  // namespace greenroom::tools
