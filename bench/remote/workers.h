#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <vector>

#include "greenroom/remote.h"

namespace bench::remote {

/// Child processes that serve a world of their own. They end with this, or with this process.
class Workers {
public:
    Workers(std::string url, uint32_t count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    uint32_t count() const { return static_cast<uint32_t>(ids_.size()); }
    /// It points to this.
    gr_nats_options nats() const;
    /// Of them all together.
    int64_t cpu_nanoseconds() const;

private:
    std::string url_;
    std::string world_;
    std::vector<pid_t> ids_;
};

}  // namespace bench::remote
