#include <fmt/core.h>

#include "commands.h"
#include "json.h"
#include "narrator.h"
#include "production.h"

namespace greenroom::tools {

Exit execute(const CheckCommand& command, Console& console) {
    Production production(command.path, command.stage);
    production.check_stage_files();
    const size_t errors = production.error_count();
    const size_t warnings = production.problems().size() - errors;

    if (command.json) {
        for (const Problem& problem : production.problems()) console.print(json::problem(problem));
        console.print(json::totals({{"errors", errors}, {"warnings", warnings}}));
    } else {
        for (const Problem& problem : production.problems()) console.complain(problem.rendered);
        const std::string verdict =
            production.problems().empty()
                ? "no mistakes found"
                : counted(errors, "error") + ", " + counted(warnings, "warning");
        const size_t stages = production.program() != nullptr ? production.stage_count() : 0;
        const std::string others = stages == 1 ? "a stage" : counted(stages, "stage");
        console.print(fmt::format("{}{}: {}\n", counted(production.script_count(), "script"),
                                  stages > 0 ? " and " + others : "", verdict));
    }
    return errors == 0 ? Exit::Fine : Exit::InputAtFault;
}

}  // namespace greenroom::tools
