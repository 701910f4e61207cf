#include "interruption.h"

#include <csignal>

namespace greenroom::tools {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void stop_politely(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interruptions() {
    std::signal(SIGINT, stop_politely);
    std::signal(SIGTERM, stop_politely);
}

bool is_interrupted() { return interrupted != 0; }

}  // namespace greenroom::tools
