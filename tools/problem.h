#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/file/mistake.h"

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

std::vector<Problem> problems_in(const gr_diagnostics* diagnostics);
Problem error_at(gr_place place, std::string_view message, std::string_view help = "");
Problem warning_at(gr_place place, std::string_view message, std::string_view help);

/// Ends the command, because a file is at fault. what() is ready to print.
class Refusal : public std::runtime_error {
public:
    Refusal(const std::string& path, std::string_view message, std::string_view help = "")
        : std::runtime_error(error_at({path.c_str(), 0, 0}, message, help).rendered),
          reason_(message) {}

    /// The message alone.
    const std::string& reason() const { return reason_; }

private:
    std::string reason_;
};

/// Help for a name that is not among `names`: the likely one, or else some to choose from.
std::string suggest_one_of(std::string_view name, stage::Words names);

}  // namespace greenroom::tools
