#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "greenroom/greenroom.hpp"

namespace greenroom::stage {

/// Throws the diagnostics if the script does not compile.
inline Program compiled(const std::string& script) {
    const gr_source source{"play", "play.role", script.data(), script.size()};
    Compiled result = compile({&source, 1});
    if (result.program) return std::move(result.program);
    std::string errors;
    for (size_t i = 0; const gr_diagnostic* each = gr_diagnostic_at(result.diagnostics.get(), i);
         ++i) {
        errors += each->rendered;
    }
    throw std::runtime_error(errors);
}

}  // namespace greenroom::stage
