#include "playing/keyboard.h"

#include <editline/readline.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <utility>

namespace greenroom::tools {
namespace {

Keyboard* the_keyboard = nullptr;

}  // namespace

Keyboard::Keyboard(Console& console, Completer completer)
    : console_(console),
      completer_(std::move(completer)),
      screen_(isatty(STDOUT_FILENO) != 0 ? stdout : stderr) {
    the_keyboard = this;
    std::setlocale(LC_CTYPE, "");  // Or libedit drops whatever is not ASCII.
    rl_catch_signals = 0;
    rl_inhibit_completion = completer_ ? 0 : 1;
    rl_attempted_completion_function = complete;
    // With nothing to break it, the whole line is the word that is completed.
    static char no_breaks = 0;
    rl_basic_word_break_characters = &no_breaks;
    rl_completer_word_break_characters = &no_breaks;
    rl_outstream = screen_;
    console_.share_with([this] { hide_prompt(); });
}

Keyboard::~Keyboard() {
    hide_prompt();
    if (is_listening_) rl_callback_handler_remove();
    rl_deprep_terminal();
    console_.share_with({});
    the_keyboard = nullptr;
}

bool Keyboard::is_attached() { return isatty(STDIN_FILENO) != 0; }

std::optional<std::string> Keyboard::read_until(std::chrono::steady_clock::time_point deadline) {
    console_.flush();
    while (!line_ && !is_closed_) {
        show_prompt();
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(
            deadline - std::chrono::steady_clock::now());
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, std::max(static_cast<int>(left.count()), 0)) <= 0) break;
        is_closed_ = (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
        if (!is_closed_) rl_callback_read_char();
        std::fflush(screen_);
    }
    return std::exchange(line_, std::nullopt);
}

// libedit starts a fresh line, and takes the terminal back, only when it is installed again.
void Keyboard::take_line(char* line) {
    rl_callback_handler_remove();
    the_keyboard->is_listening_ = false;
    if (line == nullptr) {
        the_keyboard->is_closed_ = true;
        return;
    }
    if (*line != 0) add_history(line);
    the_keyboard->line_ = line;
    std::free(line);
}

// libedit frees the list of matches, and the one that is in it.
char** Keyboard::complete(const char* typed, int /*start*/, int /*end*/) {
    rl_attempted_completion_over = 1;  // Or it goes on to the names of files.
    rl_completion_append_character = 0;
    const std::string completed = the_keyboard->completer_(typed);
    auto* matches = static_cast<char**>(std::calloc(3, sizeof(char*)));
    if (matches != nullptr) matches[0] = strdup(completed.c_str());
    return matches;
}

void Keyboard::show_prompt() {
    if (!std::exchange(is_listening_, true)) {
        rl_callback_handler_install("> ", take_line);
    } else if (!is_prompt_shown_) {
        rl_forced_update_display();
    }
    is_prompt_shown_ = true;
    std::fflush(screen_);
}

void Keyboard::hide_prompt() {
    if (!std::exchange(is_prompt_shown_, false)) return;
    std::fputs("\r\033[K", screen_);
    std::fflush(screen_);
}

}  // namespace greenroom::tools
