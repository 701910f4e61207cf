#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "stage/layout.h"

namespace greenroom::stage {

/// Something wrong in a stage file. Throwing one abandons its line, and reading goes on with the
/// next. None leaves read_stage_file.
struct Mistake {
    Span span;
    std::string message;
    std::string help;
};

using Mistakes = std::vector<Mistake>;
using Words = std::vector<std::string_view>;

/// "did you mean ...?" if one of `choices` is a slip of the fingers from `word`, else `otherwise`.
std::string suggest(std::string_view word, const Words& choices, std::string otherwise = "");

/// "'a', 'b' or 'c'"
std::string any_one_of(const Words& choices);

}  // namespace greenroom::stage
