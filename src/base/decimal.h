#pragma once

#include <charconv>

namespace gr {

/// As std::from_chars, which some standard libraries lack for doubles, but never "inf" or "nan".
std::from_chars_result read_decimal(const char* first, const char* last, double& number);

}  // namespace gr
