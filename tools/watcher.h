// Notices when a production's files have been saved.
#pragma once

#include <chrono>

#include "production.h"

namespace greenroom::tools {

/// It looks at the files instead of asking to be told of them, which works with any editor's way
/// of saving, and on shared and virtual file systems.
class Watcher {
public:
    explicit Watcher(Production production);

    /// Call often. Once the files have changed and come to rest, it compiles them again. The result
    /// may have errors, and lasts until the next call.
    Production* poll();

private:
    using Clock = std::chrono::steady_clock;

    Production latest_;
    Survey seen_;
    Clock::time_point last_look_;
    Clock::time_point last_change_;
};

}  // namespace greenroom::tools
