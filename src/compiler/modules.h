#pragma once

#include <deque>
#include <unordered_map>

#include "compiler/diagnostics.h"
#include "compiler/syntax.h"
#include "greenroom/greenroom.h"

namespace gr::compiler {

struct Module {
    Source source;
    syntax::Script script;
    std::vector<Module*> uses;

    explicit Module(Source read) : source(std::move(read)) {}

    /// How many `use` lines lead from here to `other`, or -1 if none do.
    int distance_to(const Module& other);

private:
    std::unordered_map<const Module*, int> distances_;
};

/// The standard module that declares this kind, action, sensor, event or fact; otherwise empty.
std::string_view standard_module_with(std::string_view name);

/// Reads and parses the sources and all that they use. Returns false if any could not be read,
/// since checking the rest without it would report mistakes that are not there.
bool load_modules(const gr_compile_options& options, std::deque<Module>& modules,
                  Diagnostics& diagnostics);

}  // namespace gr::compiler
