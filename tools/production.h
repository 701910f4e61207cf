// A folder of scripts, or a single one, found on disk and compiled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "greenroom/greenroom.hpp"
#include "problem.h"
#include "stage/layout.h"

namespace greenroom::tools {

/// Enough to tell that a file has been written. A missing one has the defaults.
struct Stamp {
    uintmax_t size = 0;
    std::filesystem::file_time_type written;

    bool operator==(const Stamp&) const = default;
};

Stamp stamp_of(const std::filesystem::path& path);

using Survey = std::map<std::filesystem::path, Stamp>;

/// Those that a production there would have. Throws a Refusal if there are none.
std::vector<std::string> scripts_beneath(const std::filesystem::path& folder);

/// Text to read in place of each of these files, which need not exist.
using Drafts = std::map<std::filesystem::path, std::string>;

struct ReadOptions {
    /// Refuses whatever a link or a `map` leads to outside the production, unless the path or the
    /// stage that was asked for is itself there.
    bool is_confined = false;
    Drafts drafts;
};

class Production {
public:
    /// Whatever goes wrong, here or later, is added to problems(). `stage` is as --stage gives it.
    explicit Production(const std::filesystem::path& path, std::optional<std::string> stage = {},
                        ReadOptions options = {});

    /// From its files as they are now.
    Production read_again() const { return Production(path_, chosen_stage_, options_); }
    /// The same, as if these had been saved too.
    Production read_with(const Drafts& more) const;

    const std::filesystem::path& path() const { return path_; }
    /// Null if there were errors.
    const gr_program* program() const { return program_.get(); }
    /// One that can outlast the production. Only if there were no errors.
    Program copy_program() const;
    /// What it was compiled with. It points into the production.
    gr_compile_options compile_options();
    size_t stage_count() const { return stage_files_.size(); }
    /// The one to play. Gives nothing if there is none, or no telling which.
    std::optional<std::filesystem::path> stage_file() const;
    /// Gives nothing if there is no such file or no program, or if the file is at fault.
    std::optional<stage::Layout> read_stage_file();
    void check_stage_files();
    const std::vector<std::filesystem::path>& stage_files() const { return stage_files_; }
    /// Its bytes, or its draft. It stops a little past `limit`, which is enough to refuse it by.
    std::optional<std::string> read(const std::filesystem::path& path, size_t limit);

    const std::vector<Problem>& problems() const { return problems_; }
    size_t error_count() const;
    /// These leave out the standard library, and whatever a single script uses.
    bool has_script(std::string_view path) const;
    std::span<const gr_source> sources() const { return sources_; }
    size_t script_count() const { return scripts_.size(); }
    size_t line_count() const;

    /// Every file that was found or looked for, as it was just before it was read.
    const Survey& files_as_read() const { return files_as_read_; }
    /// Differs from that if there is any reason to compile again.
    Survey files_now() const;

private:
    struct Script {
        std::string module;
        std::string path;
        std::string bytes;

        gr_source source() const {
            return {module.c_str(), path.c_str(), bytes.data(), bytes.size()};
        }
    };

    void open_script(const std::filesystem::path& path);
    void open_folder(const std::filesystem::path& folder);
    void choose_stage_file(const std::string& name);
    std::optional<stage::Layout> read_stage_file(const std::filesystem::path& path);
    bool look_for(const std::filesystem::path& path);
    const std::string* draft_of(const std::filesystem::path& path) const;
    bool is_within_bounds(const std::filesystem::path& path) const;
    void compile_scripts();
    bool find_beside(const std::string& module, gr_source& source);
    void refuse(const std::filesystem::path& path, std::string_view why,
                std::string_view help = "");

    std::filesystem::path path_;
    std::optional<std::string> chosen_stage_;
    ReadOptions options_;
    Survey files_as_read_;
    std::vector<std::filesystem::path> looked_for_;  ///< Those that were not found by a search.
    std::vector<Script> scripts_;
    std::vector<gr_source> sources_;
    std::vector<std::filesystem::path> stage_files_;
    std::optional<std::filesystem::path> neighbourhood_;  ///< The folder of a single script.
    Script neighbour_;
    Program program_;
    std::vector<Problem> problems_;
};

}  // namespace greenroom::tools
