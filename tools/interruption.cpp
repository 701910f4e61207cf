#include "interruption.h"

#include <atomic>
#include <csignal>

namespace greenroom::tools {
namespace {

std::atomic<bool> interrupted = false;  // Other threads ask too.

void stop_politely(int signal) {
    interrupted = true;
    std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interruptions() {
    std::signal(SIGINT, stop_politely);
    std::signal(SIGTERM, stop_politely);
}

bool is_interrupted() { return interrupted; }

}  // namespace greenroom::tools
