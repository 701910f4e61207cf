#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "hosting.h"
#include "paths/scenario.h"
#include "suites/suites.h"

namespace bench::suites {

File File::read(const std::string& path) {
    std::optional<std::string> text = paths::read_from_disk(path);
    if (!text) throw std::runtime_error(fmt::format("cannot read '{}'", path));
    return {path, std::move(*text)};
}

void File::refuse(size_t offset, std::string_view why) const {
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, offset), '\n');
    throw std::runtime_error(fmt::format("{}:{}: {}", path, line, why));
}

// A search shares out its limit among its ways of looking, so that must not be far past the time.
std::string solver_heading(double seconds) {
    constexpr double kWorkInASecond = 30e6;
    return fmt::format(
        "role Solver:\n"
        "    believe thinking_speed = 2e6\n"
        "    believe thinking_limit = {:.0f}\n"
        "    goal solve()\n",
        seconds * kWorkInASecond);
}

std::string solve(const std::string& source, double seconds,
                  const std::function<void(const char*, const gr_term&)>& on_action) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + std::chrono::duration<double>(seconds);
    const greenroom::Program program = compile({script("problem", source)});
    const greenroom::Cast owner = greenroom::make_cast(program.get());
    gr_cast* cast = owner.get();
    gr_entity solver{};
    require(cast,
            gr_spawn(cast, gr_find_name(program.get(), "Solver"), nullptr, nullptr, 0, &solver));
    while (Clock::now() < deadline) {
        require(cast, gr_step(cast, GR_SECOND / 10, GR_UNLIMITED));
        gr_ticket ticket = 0;
        while (const gr_output* output = gr_next_output(cast)) {
            if (output->kind == GR_OUTPUT_ERROR) throw std::runtime_error(output->text);
            if (output->kind == GR_OUTPUT_LINE) return output->text;
            if (output->kind != GR_ACTION_START) continue;
            ticket = output->ticket;
            on_action(gr_name_text(program.get(), output->term.name), output->term);
        }
        if (ticket != 0) require(cast, gr_report(cast, solver, ticket, GR_DONE, nullptr, GR_NOW));
    }
    return {};
}

}  // namespace bench::suites
