#include "console.h"

#include <fmt/core.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

namespace greenroom::tools {

Console::Console() {
    // These would end the program on the spot. Ignored, they show up as writes that fail.
#ifdef SIGPIPE
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

Console Console::muted() {
    Console console;
    console.is_muted_ = true;
    return console;
}

void Console::print(std::string_view text) {
    if (is_muted_) return;
    if (make_way_) make_way_();
    if (is_open() && std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        error_ = errno;
}

void Console::complain(std::string_view text) {
    if (is_muted_) return;
    if (make_way_) make_way_();
    flush();
    std::fwrite(text.data(), 1, text.size(), stderr);
}

void Console::flush() {
    if (!is_muted_ && is_open() && std::fflush(stdout) != 0) error_ = errno;
}

bool Console::finish() {
    flush();
    if (is_open() || error_ == EPIPE) return true;
    complain(fmt::format("greenroom: error: cannot write the output: {}\n", std::strerror(error_)));
    return false;
}

}  // namespace greenroom::tools
