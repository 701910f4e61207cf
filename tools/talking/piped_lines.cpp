#include "talking/piped_lines.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <string_view>

#include "greenroom/talk.h"
#include "interruption.h"

namespace greenroom::tools {

std::optional<std::string> PipedLines::next() {
    constexpr std::string_view kMarkOfUtf8 = "\xef\xbb\xbf";
    constexpr size_t kLongestKept = 2 * GR_MAX_SENTENCE_BYTES;
    size_t end = 0;
    while ((end = unread_.find('\n')) == std::string::npos) {
        if (unread_.size() > kLongestKept) unread_.resize(kLongestKept);
        if (read_more()) continue;
        if (unread_.empty() || is_interrupted()) return std::nullopt;
        unread_ += '\n';
    }
    std::string line = unread_.substr(0, end);
    unread_.erase(0, end + 1);
    if (line.starts_with(kMarkOfUtf8)) line.erase(0, kMarkOfUtf8.size());
    if (line.ends_with('\r')) line.pop_back();
    return line;
}

// A plain read would sleep through a signal, and the talk would not be saved.
bool PipedLines::read_more() {
    constexpr int kMillisecondsBetweenLooks = 100;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    while (poll(&input, 1, kMillisecondsBetweenLooks) <= 0) {
        if (is_interrupted()) return false;
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count <= 0) return false;
    unread_.append(bytes.data(), static_cast<size_t>(count));
    return true;
}

}  // namespace greenroom::tools
