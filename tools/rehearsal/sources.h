// What a rehearsal needs of the scripts' text, which a program does not keep.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "rehearsal/finding.h"

namespace greenroom::rehearsal {

class Sources {
public:
    /// Whether that line has the comment `# rehearse: expected`.
    bool expects(const Place& place);
    /// Without its indentation. Empty if there is no such line.
    std::string text_of(const Place& place);
    /// The first line of the outermost declaration that it is in.
    uint32_t heading_of(const Place& place);

private:
    /// There are none for the standard library, which is not on disk.
    const std::vector<std::string>& lines_of(const std::string& file);

    std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace greenroom::rehearsal
