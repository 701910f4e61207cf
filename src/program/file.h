// A compiled program as bytes. docs/formats.md gives the layout.
#pragma once

#include "base/bytes.h"
#include "base/text.h"
#include "program/program.h"

namespace gr {

/// Replaces what `out` holds with the program, in its envelope.
void write_program(const Program& program, ByteWriter& out);

/// Fills and seals a new program, or says what is wrong in `problem`.
gr_status read_program(std::string_view bytes, Program& program, TextBuilder& problem);

uint64_t fingerprint_of(const Program& program);

}  // namespace gr
