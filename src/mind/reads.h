#pragma once

#include "program/program.h"

namespace gr {

/// Whether a routine, or a function not far below it, reads this relation or this variable. The
/// bits that wake a condition are shared, so they cannot say.
bool reads(const Program& program, Id routine, Id relation, const Variable* variable = nullptr);

}  // namespace gr
