#include <fmt/core.h>

#include <exception>
#include <variant>

#include "command_line.h"
#include "commands.h"
#include "console.h"
#include "problem.h"

namespace greenroom::tools {
namespace {

struct Dispatch {
    Console& console;

    Exit operator()(Exit already_decided) const { return already_decided; }
    Exit operator()(const auto& command) const { return execute(command, console); }
};

Exit serve(int count, const char* const* words) {
    Console console;
    Exit status = Exit::InputAtFault;
    try {
        status = std::visit(Dispatch{console}, read_command_line(count, words, console));
    } catch (const Refusal& refusal) {
        console.complain(refusal.what());
    } catch (const std::exception& error) {
        console.complain(fmt::format("greenroom: error: {}\n", error.what()));
    }
    return console.finish() ? status : Exit::InputAtFault;
}

}  // namespace
}  // namespace greenroom::tools

int main(int argc, char** argv) { return static_cast<int>(greenroom::tools::serve(argc, argv)); }
