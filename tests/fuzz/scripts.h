// The scripts that fuzzing starts from, and how they are compiled.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/samples.h"
#include "greenroom/greenroom.hpp"

namespace fuzz {

using Script = engine_test::Sample;

/// The test scripts, the manual's examples, the woggles, and `generated` random ones.
std::vector<Script> project_scripts(uint64_t generated);

/// As the module `main`. Whatever follows a form feed is the module `other`, and the woggles'
/// modules may be used too.
greenroom::Compiled compile(std::string_view text);

std::string saved(const gr_program* program);

}  // namespace fuzz
