#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "greenroom/greenroom.h"

namespace greenroom::tools {

/// An error or a warning, from the compiler, the stage or the file system.
struct Problem {
    bool is_error = true;
    std::string path;
    uint32_t line = 0;  ///< Zero if it concerns the whole file or folder.
    uint32_t column = 0;
    std::string code;
    std::string message;
    std::string help;
    std::string rendered;  ///< Ready to print.
};

Problem error_at(gr_place place, std::string_view message, std::string_view help = "");
Problem warning_at(gr_place place, std::string_view message, std::string_view help);

}  // namespace greenroom::tools
