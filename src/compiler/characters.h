// Which characters a script may contain, and what to tell an author about the others.
#pragma once

#include <string>

#include "compiler/diagnostics.h"

namespace gr::compiler {

/// Reports a file that is not UTF-8 text, and returns whether it is.
bool check_encoding(const Source& source, Diagnostics& diagnostics);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
/// Letters, digits and marks of any alphabet, and '_'.
bool is_name_character(char32_t code);
/// A separate accent, or part of a syllable, as in Unicode's form NFD. A name with one would look
/// like another and not be it.
bool is_decomposed(char32_t code);
bool is_curly_quote(char32_t code);

struct Complaint {
    std::string message;
    std::string help;
};
/// For `rest` of a line, which starts with something that is no part of the language.
Complaint complain_of(std::string_view rest);

}  // namespace gr::compiler
