// What a world and a worker have in common: the way to the broker, and telling a person its news.
#pragma once

#include <string_view>

#include "commands.h"
#include "greenroom/remote.h"

namespace greenroom::tools {

/// It points into `broking`. Notes are printed, and Ctrl-C ends any wait.
gr_nats_options nats_options_for(const Broking& broking);

/// To standard error, from any thread.
void print_note(std::string_view text);

}  // namespace greenroom::tools
