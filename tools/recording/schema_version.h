#pragma once

#include <cstdint>

namespace greenroom::tools {

/// Of a recording in SQLite. Raised by any change to the tables or to Notes. Each earlier version
/// must still be read.
inline constexpr int64_t kSchemaVersion = 1;

}  // namespace greenroom::tools
