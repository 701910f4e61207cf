// Lines typed at a terminal while a play goes on around them.
#pragma once

#include <chrono>
#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "console.h"

namespace greenroom::tools {

/// There can be only one at a time, since libedit's callbacks carry no context.
class Keyboard {
public:
    /// Is given what comes before the cursor when Tab is pressed, and returns what takes its place.
    using Completer = std::function<std::string(std::string_view)>;

    /// Keeps `console`, whose output then goes above the line that is being typed.
    explicit Keyboard(Console& console, Completer completer = {});
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    static bool is_attached();

    /// Returns as soon as a line has been typed, or with nothing at the deadline.
    std::optional<std::string> read_until(std::chrono::steady_clock::time_point deadline);
    /// Whether Ctrl-D has been pressed, or the terminal has gone.
    bool is_closed() const { return is_closed_; }

private:
    static void take_line(char* line);
    static char** complete(const char* typed, int start, int end);
    void show_prompt();
    void hide_prompt();

    Console& console_;
    Completer completer_;
    FILE* screen_;
    std::optional<std::string> line_;
    bool is_listening_ = false;
    bool is_prompt_shown_ = false;
    bool is_closed_ = false;
};

}  // namespace greenroom::tools
