// The project's own scripts, as material for tests.
#pragma once

#include <string>
#include <vector>

namespace engine_test {

struct Sample {
    /// As a module would be named, or for an example, its page and number.
    std::string name;
    std::string text;
};

/// The `.role` files under a folder of the project, in order of name.
std::vector<Sample> scripts_under(const char* folder);
/// Each `role` block in the README and the manual.
std::vector<Sample> manual_examples();

}  // namespace engine_test
