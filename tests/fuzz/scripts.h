// The project's own scripts, as material for tests.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "greenroom/greenroom.hpp"

namespace fuzz {

struct Script {
    std::string name;
    std::string text;
};

/// The test scripts, the manual's examples, the woggles, and `generated` random ones.
std::vector<Script> project_scripts(uint64_t generated);

/// As the module `main`. Whatever follows a form feed is the module `other`, and the woggles'
/// modules may be used too.
greenroom::Compiled compile(std::string_view text);

std::string saved(const gr_program* program);

}  // namespace fuzz
