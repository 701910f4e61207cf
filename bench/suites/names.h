// A script knows nobody by name, so a story's people and things are made as they come up.
#pragma once

#include <string>

#include "greenroom/talk.h"

namespace bench::suites {

/// Spawns a Person or an Object for as few of the words as give the sentence one reading. If none
/// do, it spawns nothing and returns false.
bool introduce_names(gr_cast* cast, const gr_dialogue& dialogue, const std::string& sentence);

}  // namespace bench::suites
