// Statements that differ in only one thing are better said as one: "Ann and Bob are here".
#pragma once

#include "belief/formulas.h"

namespace gr::speech {

/// The same, with each junction of such statements made into one about a group. In that the
/// speaker comes last.
Value factored(Formulas& formulas, const Program& program, Value value, Value speaker);
/// The first group that factoring would make, or unknown.
Value group_in(Formulas& formulas, const Program& program, Value value);

}  // namespace gr::speech
