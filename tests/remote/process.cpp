#include "remote/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

namespace greenroom::testing {

bool eventually(const std::function<bool()>& condition) {
    const auto end = std::chrono::steady_clock::now() + kLongestWait;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > end) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

Process::Process(std::vector<std::string> command, const std::string& log) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const pid_t parent = getpid();
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("could not start " + command[0]);
    if (id_ > 0) return;

    // The test has threads, so the child may only make system calls.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    if (!log.empty()) {
        const int file = open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        dup2(file, STDOUT_FILENO);
        dup2(file, STDERR_FILENO);
    }
    execv(arguments[0], arguments.data());
    _exit(127);
}

void Process::signal(int number) const {
    if (id_ > 0) ::kill(id_, number);
}

void Process::kill() {
    if (id_ <= 0) return;
    signal(SIGKILL);
    waitpid(id_, &status_, 0);
    id_ = 0;
}

void Process::suspend() {
    if (id_ <= 0) return;
    signal(SIGSTOP);
    if (waitpid(id_, &status_, WUNTRACED) == id_ && !WIFSTOPPED(status_)) id_ = 0;
}

void Process::resume() const { signal(SIGCONT); }

bool Process::has_ended() {
    if (id_ > 0 && waitpid(id_, &status_, WNOHANG) == id_) id_ = 0;
    return id_ == 0;
}

int Process::exit_code() {
    if (!eventually([this] { return has_ended(); })) return -1;
    return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
}

}  // namespace greenroom::testing
