#include "problem.h"

#include <fmt/core.h>

namespace greenroom::tools {
namespace {

Problem problem_at(bool is_error, gr_place place, std::string_view message, std::string_view help) {
    Problem problem{.is_error = is_error,
                    .path = place.path != nullptr && *place.path != 0 ? place.path : "greenroom",
                    .line = place.line,
                    .column = place.column,
                    .message = std::string(message),
                    .help = std::string(help)};
    const std::string position =
        place.line == 0 ? "" : fmt::format(":{}:{}", place.line, place.column);
    problem.rendered = fmt::format("{}{}: {}: {}\n", problem.path, position,
                                   is_error ? "error" : "warning", message);
    if (!help.empty()) problem.rendered += fmt::format("    {}\n", help);
    return problem;
}

}  // namespace

std::vector<Problem> problems_in(const gr_diagnostics* diagnostics) {
    std::vector<Problem> problems;
    for (size_t i = 0; const gr_diagnostic* each = gr_diagnostic_at(diagnostics, i); ++i) {
        problems.push_back({each->is_error, each->place.path, each->place.line, each->place.column,
                            each->code, each->message, each->help, each->rendered});
        if (!problems.back().rendered.ends_with('\n')) problems.back().rendered += '\n';
    }
    return problems;
}

Problem error_at(gr_place place, std::string_view message, std::string_view help) {
    return problem_at(true, place, message, help);
}

Problem warning_at(gr_place place, std::string_view message, std::string_view help) {
    return problem_at(false, place, message, help);
}

std::string suggest_one_of(std::string_view name, stage::Words names) {
    constexpr size_t kMostListed = 10;
    std::string likely = stage::suggest(name, names);
    if (!likely.empty() || names.empty()) return likely;
    if (names.size() <= kMostListed) return "choose " + stage::any_one_of(names);
    names.resize(kMostListed);
    return "choose a name such as " + stage::any_one_of(names);
}

}  // namespace greenroom::tools
