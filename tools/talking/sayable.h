// Whatever bytes a player sends, made fit to be spoken and shown.
#pragma once

#include <string>
#include <string_view>

namespace greenroom::tools {

/// Valid UTF-8, with a space for each tab and U+FFFD for any other control character or bad byte.
/// What is longer than a sentence may be is cut where it first is, so it is still too long.
std::string sayable(std::string_view bytes);

/// Only the start of what is too long to be a sentence. `text` is sayable.
std::string abridged(std::string_view text);

}  // namespace greenroom::tools
