// `greenroom-bench stories`. A character reads each story, and answers the questions in it. All the
// words and rules are in the suite's script.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suites/suites.h"

namespace bench::suites {

struct Answers {
    /// A line for each question, which is "unknown" if it was not understood.
    std::string text;
    /// One for each line that was not understood, with its place.
    std::vector<std::string> complaints;
};

std::vector<std::string> story_suites();

/// A file that is not made of numbered lines is thrown, as is a suite that is not one of those.
Answers answer_stories(std::string_view suite, const File& stories);

}  // namespace bench::suites
