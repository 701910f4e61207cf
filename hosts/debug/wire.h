// The lines of text that a game and a Studio exchange around the records. docs/attaching.md has the
// whole conversation.
#pragma once

#include <cstddef>
#include <string_view>

namespace greenroom::debug::wire {

/// From the Studio: these two, the token and a newline.
inline constexpr std::string_view kGreeting = "greenroom attach ";
inline constexpr std::string_view kVersion = "1 ";

/// From the game, each with a newline.
inline constexpr std::string_view kWelcome = "ok";
inline constexpr std::string_view kEnd = "end";
inline constexpr std::string_view kError = "error: ";  ///< Followed by the reason.

/// With its newline, either way.
inline constexpr size_t kLongestLine = 256;
/// Every record begins with this, and no line does.
inline constexpr char kRecordMark = '\x89';

}  // namespace greenroom::debug::wire
