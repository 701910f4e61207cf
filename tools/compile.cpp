#include <fmt/core.h>

#include <string>

#include "commands.h"
#include "files.h"
#include "narrator.h"
#include "production.h"

namespace greenroom::tools {

Exit execute(const CompileCommand& command, Console& console) {
    const Production production(command.path);
    for (const Problem& problem : production.problems()) console.complain(problem.rendered);
    if (production.program() == nullptr) return Exit::InputAtFault;

    std::string compiled;
    if (gr_save_program(production.program(), sink(compiled)) != GR_OK) {
        throw Refusal(command.path, "cannot store the compiled program");
    }
    write_atomically(command.output, FileKind::Program, compiled);
    console.print(fmt::format("{} compiled into {}: {}\n",
                              counted(production.script_count(), "script"), command.output,
                              counted(compiled.size(), "byte")));
    return Exit::Fine;
}

}  // namespace greenroom::tools
