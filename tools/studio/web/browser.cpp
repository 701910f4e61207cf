#include "studio/web/browser.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <vector>

namespace greenroom::studio {
namespace {

using Words = std::vector<std::string>;

// A descriptor takes the lowest number that is free, and we hold a handful.
constexpr int kMostDescriptors = 1024;

std::string setting(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

Words split(const std::string& text, char separator) {
    Words words;
    std::istringstream stream(text);
    for (std::string word; std::getline(stream, word, separator);)
        if (!word.empty()) words.push_back(word);
    return words;
}

// Empty if there is none.
std::string find_program(const std::string& name) {
    const auto can_run = [](const std::string& path) {
        std::error_code error;
        return std::filesystem::is_regular_file(path, error) && access(path.c_str(), X_OK) == 0;
    };
    if (name.find('/') != std::string::npos) return can_run(name) ? name : "";
    for (const std::string& folder : split(setting("PATH"), ':')) {
        std::string path = std::filesystem::path(folder) / name;
        if (can_run(path)) return path;
    }
    return "";
}

// By custom $BROWSER is a list of commands, with `%s` where the address goes if not at the end.
Words browser_commands() {
    if (!setting("BROWSER").empty()) return split(setting("BROWSER"), ':');
#ifdef __APPLE__
    return {"open"};
#else
    if (setting("DISPLAY").empty() && setting("WAYLAND_DISPLAY").empty()) return {};
    return {"xdg-open"};
#endif
}

Words words_of(const std::string& command, const std::string& address) {
    // A program's own path may have spaces in it.
    if (!find_program(command).empty()) return {command, address};
    Words words = split(command, ' ');
    for (std::string& word : words)
        if (const size_t at = word.find("%s"); at != std::string::npos)
            word.replace(at, 2, address);
    if (command.find("%s") == std::string::npos) words.push_back(address);
    return words;
}

// It may outlive us, so it keeps neither our terminal nor our port. After a fork among threads,
// only the simplest calls are safe.
[[noreturn]] void become(const char* program, char* const* arguments) {
    setsid();
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::signal(SIGPIPE, SIG_DFL);
    const int nowhere = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
    for (int other = STDERR_FILENO + 1; other < kMostDescriptors; ++other) close(other);
    execv(program, arguments);
    _exit(EXIT_FAILURE);
}

// Its parent ends at once, which leaves the system to wait for it.
bool start_orphan(Words words) {
    const std::string program = find_program(words.front());
    if (program.empty()) return false;
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const pid_t parent = fork();
    if (parent < 0) return false;
    if (parent == 0) {
        const pid_t orphan = fork();
        if (orphan == 0) become(program.c_str(), arguments.data());
        _exit(orphan > 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    while (waitpid(parent, &status, 0) < 0 && errno == EINTR) continue;
    return status == 0;
}

}  // namespace

bool open_in_browser(const std::string& address) {
    for (const std::string& command : browser_commands())
        if (start_orphan(words_of(command, address))) return true;
    return false;
}

}  // namespace greenroom::studio
