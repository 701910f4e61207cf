// What the `greenroom` program can be asked to do. docs/command.md is the manual.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "console.h"
#include "greenroom/greenroom.h"
#include "story.h"

namespace greenroom::tools {

enum class Exit : uint8_t { Fine = 0, InputAtFault = 1, WrongUsage = 2 };

struct CheckCommand {
    std::string path;
    bool json = false;
};

struct TestCommand {
    std::string path;
    std::string filter;
    uint64_t seed = 0;
    bool json = false;
};

struct RunCommand {
    std::string path;
    std::optional<gr_time> length;
    uint64_t seed = 0;
    uint64_t budget = GR_UNLIMITED;
    std::optional<gr_time> lead;
    std::vector<std::string> who;
    std::optional<Detail> detail;
    bool realtime = false;
    bool json = false;
};

struct CompileCommand {
    std::string path;
    std::string output;
};

struct NewCommand {
    std::string folder;
};

Exit execute(const CheckCommand& command, Console& console);
Exit execute(const TestCommand& command, Console& console);
Exit execute(const RunCommand& command, Console& console);
Exit execute(const CompileCommand& command, Console& console);
Exit execute(const NewCommand& command, Console& console);

}  // namespace greenroom::tools
