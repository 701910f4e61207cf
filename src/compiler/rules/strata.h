#pragma once

#include "compiler/rules/rule_builder.h"

namespace gr::compiler {

/// Gives each rule its stratum: the facts that follow from each other share one, above those of
/// all else that they follow from. Reports any circle in which more is not always better.
void stratify(const std::vector<RuleBuilder*>& rules, Compilation& compilation);

}  // namespace gr::compiler
