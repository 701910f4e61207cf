#pragma once

namespace gr::compiler {

class Compilation;

/// Compiles every `words` block. It comes after the roles, since a word may mean one of their
/// goals.
void compile_languages(Compilation& compilation);

}  // namespace gr::compiler
