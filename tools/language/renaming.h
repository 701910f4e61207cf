#pragma once

#include <map>

#include "language/index.h"

namespace greenroom::language {

struct Revision {
    Text before;
    std::vector<Edit> edits;
};

/// Throws a stage::Mistake if it cannot be given any other name.
void check_renamable(const Index& index, const Mention& mention);

/// The edits to scripts and stage files, by path. They are tried first, and it throws a
/// stage::Mistake if they would bring in an error or make any name mean something else.
std::map<std::string, Revision> rename(const tools::Production& production, const Index& index,
                                       const Mention& mention, std::string name);

}  // namespace greenroom::language
