#pragma once

#include "base/array.h"
#include "program/program.h"

namespace gr {

/// An `if`, a choice or a reaction that must go one way for some step to be reached.
struct Gate {
    Id step = kNone;
    /// Whether its condition must be false.
    bool otherwise = false;
};

/// Those between the start of a passage and one of its steps, in the order written.
Array<Gate> find_gates(const Program& program, const Passage& passage, const Body& entry, Id site,
                       Heap& heap);

}  // namespace gr
