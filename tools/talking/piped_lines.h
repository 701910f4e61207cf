// Standard input, when it is not a terminal, as lines of a bounded length.
#pragma once

#include <optional>
#include <string>

namespace greenroom::tools {

class PipedLines {
public:
    /// Without its ending or a byte order mark. Of a very long one it keeps only enough to be too
    /// long for a sentence. Nothing at the end of the input, or after Ctrl-C.
    std::optional<std::string> next();

private:
    bool read_more();

    std::string unread_;
};

}  // namespace greenroom::tools
