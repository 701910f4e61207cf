// The Language Server Protocol's messages on standard input and output, and its names for files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace greenroom::lsp {

class Inbox {
public:
    /// Waits for the body of the next message. Gives nothing at the end of the input, and throws
    /// if what comes is not the protocol's.
    std::optional<std::string> next();
    /// Whether more has come, or comes within this many milliseconds.
    bool has_more(int patience) const;

private:
    bool fill();

    std::string buffer_;
};

std::string framed(const std::string& body);

/// Gives nothing unless it is a `file:` URI on this machine.
std::optional<std::filesystem::path> path_in(std::string_view uri);
std::string uri_for(const std::filesystem::path& path);

}  // namespace greenroom::lsp
