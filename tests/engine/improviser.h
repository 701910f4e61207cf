#pragma once

#include <cstdint>
#include <string>

namespace engine_test {

/// A random script that compiles and whose loops all wait. It declares the kind `Thing`, the role
/// `Actor`, and the vocabulary at the top of improviser.cpp.
std::string improvise_script(uint64_t seed);

}  // namespace engine_test
