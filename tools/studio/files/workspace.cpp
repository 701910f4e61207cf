#include "studio/files/workspace.h"

#include <nlohmann/json.hpp>

namespace greenroom::studio {

Workspace::Workspace(std::optional<std::filesystem::path> path, std::optional<std::string> stage)
    : path_(std::move(path)), stage_(std::move(stage)) {}

void Workspace::serve(Api& /*api*/) {}

uint64_t Workspace::revision() { return 0; }

std::string Workspace::name_of(std::string_view path) const {
    if (!path_ || path.starts_with("std/")) return std::string(path);
    return std::filesystem::path(path).lexically_relative(*path_).generic_string();
}

Json Workspace::describe(const tools::Problem& problem) const {
    return {{"kind", problem.is_error ? "error" : "warning"},
            {"file", name_of(problem.path)},
            {"line", problem.line},
            {"column", problem.column},
            {"code", problem.code},
            {"message", problem.message},
            {"help", problem.help}};
}

}  // namespace greenroom::studio
