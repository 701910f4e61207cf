// Starts the user's web browser.
#pragma once

#include <string>

namespace greenroom::studio {

/// Starts $BROWSER, or else the desktop's own choice, and does not wait for it. False if there is
/// no such program, or no desktop. Other users can read `address`, so pass Server::invitation().
bool open_in_browser(const std::string& address);

}  // namespace greenroom::studio
