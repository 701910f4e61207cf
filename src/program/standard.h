// What the compiler and the runtime both know of the standard library by name.
#pragma once

#include <string_view>

namespace gr {

/// Begins the names of its own workings, so that it can gain more without taking an author's.
inline constexpr std::string_view kLibraryPrefix = "std_";

/// The goals of std.reasoning that `achieve` and `maintain` stand for, where no plan is written.
inline constexpr std::string_view kBringAbout = "bring_about";
inline constexpr std::string_view kKeepSo = "keep_so";

inline bool is_standard_path(std::string_view path) { return path.starts_with("std/"); }

}  // namespace gr
