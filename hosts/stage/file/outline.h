// Groups the lines of a stage file into statements and their indented blocks.
#pragma once

#include <string_view>
#include <vector>

#include "stage/file/lexer.h"
#include "stage/file/mistake.h"

namespace greenroom::stage {

/// One or more tokens. It runs over several lines of text inside brackets, or after a comma.
using Line = std::vector<Token>;

struct Statement {
    Line line;
    std::vector<Line> block;  ///< Blocks do not nest.
};

std::vector<Statement> outline(std::string_view text, Mistakes& mistakes);

}  // namespace greenroom::stage
