#include "hosting.h"

#include <string>
#include <utility>

namespace bench {

greenroom::Program compile(const std::vector<gr_source>& sources) {
    greenroom::Compiled compiled = greenroom::compile(sources);
    std::string complaints;
    for (size_t i = 0; const auto* found = gr_diagnostic_at(compiled.diagnostics.get(), i); ++i) {
        complaints += found->rendered;
    }
    if (!compiled.program || !complaints.empty()) throw std::runtime_error(complaints);
    return std::move(compiled.program);
}

}  // namespace bench
