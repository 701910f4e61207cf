// A child process that cannot outlive its test.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

namespace greenroom::testing {

/// Far longer than anything takes, even under a sanitizer on a loaded machine.
inline constexpr std::chrono::seconds kLongestWait{90};

/// Returns whether `condition` came true within kLongestWait.
bool eventually(const std::function<bool()>& condition);

/// It is killed when this is destroyed, or when the thread that made it ends, however that happens.
class Process {
public:
    /// `command` starts with a path. What it prints is added to the file `log`, if there is one.
    explicit Process(std::vector<std::string> command, const std::string& log = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { kill(); }

    void signal(int number) const;
    /// These two return once it has happened.
    void kill();
    void suspend();
    void resume() const;

    bool has_ended();
    /// Waits for it to end. Returns -1 if a signal ended it, or if it does not.
    int exit_code();

private:
    pid_t id_ = 0;  // Zero once it has ended.
    int status_ = 0;
};

}  // namespace greenroom::testing
