// The files of a production, as the Studio's page may read and write them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "problem.h"
#include "studio/api.h"

namespace greenroom::studio {

class Workspace {
public:
    /// `path` and `stage` are as for a Production. With no path, there is only the standard
    /// library.
    Workspace(std::optional<std::filesystem::path> path, std::optional<std::string> stage);

    /// Answers the protocol's `EditCalls`. It must outlast `api`.
    void serve(Api& api);
    /// Counts up when any file changes, whoever changed it. It is cheap enough for every frame.
    uint64_t revision();
    /// What the page calls the file that a program calls `path`.
    std::string name_of(std::string_view path) const;
    /// The protocol's `Problem`.
    Json describe(const tools::Problem& problem) const;

private:
    std::optional<std::filesystem::path> path_;
    std::optional<std::string> stage_;
};

}  // namespace greenroom::studio
