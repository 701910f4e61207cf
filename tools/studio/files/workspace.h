// The files of a production, as the Studio's page may read and write them.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "problem.h"
#include "production.h"
#include "studio/api.h"
#include "studio/files/folder.h"

namespace greenroom::studio {

class Workspace {
public:
    /// `path` and `stage` are as for a Production. With no path, there is only the standard
    /// library.
    Workspace(std::optional<std::filesystem::path> path, std::optional<std::string> stage);

    const std::optional<std::filesystem::path>& path() const { return path_; }
    /// Answers the protocol's `EditCalls`. It must outlast `api`.
    void serve(Api& api);
    /// Counts up when any file changes, whoever changed it. It is cheap enough for every frame.
    uint64_t revision();
    /// What the page calls the file that a program calls `path`. The program may have been compiled
    /// in another folder.
    std::string name_of(std::string_view path) const;
    /// The protocol's `Problem`.
    Json describe(const tools::Problem& problem) const;
    /// Compiles it afresh, reading nothing outside it. There must be a path.
    tools::Production open(tools::Drafts drafts = {}) const;

private:
    Json list();
    Json read(const std::string& name);
    std::string write(const std::string& name, std::string_view text,
                      const std::optional<std::string>& version);
    /// Leaves out the settings.
    tools::Drafts drafts_in(const Request& request);
    Json check(const Request& request, bool gives_syntax);
    void serve_the_language(Api& api);
    void place(const Request& placing);

    const Folder& folder() const;
    /// As it is on disk.
    const tools::Production& saved();
    const gr_program* saved_program();
    std::string stage_file_to_edit();
    void look();
    bool may_have(const std::string& name);
    std::string match(std::string_view path) const;

    std::optional<std::filesystem::path> path_;
    std::optional<std::string> stage_;
    std::optional<Folder> folder_;
    std::optional<tools::Production> saved_;
    bool has_written_ =
        false;  ///< Since `saved_` was read. Stamps are too coarse to be sure of it.

    tools::Survey seen_;
    std::chrono::steady_clock::time_point last_look_;
    uint64_t revision_ = 0;
    /// Of the files in `seen_`, some of which were looked for and are not there.
    std::set<std::string, std::less<>> names_;
    mutable std::map<std::string, std::string, std::less<>> names_by_path_;
};

}  // namespace greenroom::studio
