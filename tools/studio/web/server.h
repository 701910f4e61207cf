// Serves the Studio's page and its calls over HTTP, on the caller's thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "studio/api.h"

namespace greenroom::studio {

struct Listening {
    std::string host = "127.0.0.1";
    uint16_t port = 0;  ///< Zero for any that is free.
};

class Server {
public:
    /// Keeps `api`. Throws std::runtime_error if it cannot listen, or cannot find the page.
    Server(const Listening& listening, const Api& api);
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;
    ~Server();

    /// What to open in a browser: `http://127.0.0.1:PORT/#token=...`.
    std::string address() const;
    /// Leads to address(), once. It is for a browser's command line, which other users can read.
    std::string invitation() const;
    /// Answers what comes until then, and if that has passed, whatever is waiting. It never waits
    /// for a browser to read or to write.
    void serve_until(std::chrono::steady_clock::time_point deadline);

private:
    class Listener;

    std::unique_ptr<Listener> listener_;
};

}  // namespace greenroom::studio
