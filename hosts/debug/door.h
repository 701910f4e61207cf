// Admits Studios that know the token, and sends them a spool's records from a thread of its own.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "debug/spool.h"

namespace greenroom::debug {

class Door {
public:
    /// Keeps `spool`. Throws std::runtime_error if it cannot listen there.
    Door(const std::string& host, uint16_t port, const Spool& spool);
    Door(const Door&) = delete;
    Door& operator=(const Door&) = delete;
    /// Waits a moment at most for Studios to be sent the rest.
    ~Door();

    /// `HOST:PORT/TOKEN`
    const std::string& address() const;
    /// Says that the spool has more. It never waits.
    void knock();

private:
    class Keeper;

    std::unique_ptr<Keeper> keeper_;
};

}  // namespace greenroom::debug
