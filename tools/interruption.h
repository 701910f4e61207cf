// Ctrl-C and SIGTERM, as a request to finish.
#pragma once

namespace greenroom::tools {

/// From now on the first is only noted. A second ends the program at once.
void catch_interruptions();
bool is_interrupted();

}  // namespace greenroom::tools
