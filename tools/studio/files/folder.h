// The only way from a name that the page has sent to a file on disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "settings.h"

namespace greenroom::studio {

using tools::kSettingsFile;

struct StoredText {
    std::string text;     ///< As plain_text() gives it.
    std::string version;  ///< It depends only on the bytes, so it outlasts a launch.
    std::string why_read_only;
};

/// Holds scripts, stage files and the settings. Whatever it refuses is a Rejection with the reason.
class Folder {
public:
    /// `path` is a production's: a folder, or a script in one.
    explicit Folder(const std::filesystem::path& path);

    /// As the production spells it.
    const std::filesystem::path& path() const { return path_; }
    bool is_for_one_script() const { return !script_.empty(); }
    /// Nothing if it is elsewhere, or is not a file that a Folder holds.
    std::optional<std::string> name_of(const std::filesystem::path& file) const;
    /// Refuses a name that could be of anything else, or that leads to anything else.
    std::filesystem::path locate(const std::string& name) const;

    /// Nothing if there is no such file.
    std::optional<StoredText> read(const std::string& name) const;
    /// Takes the place of that version or, with none, makes a new file. Gives the new version.
    std::string write(const std::string& name, std::string_view text,
                      const std::optional<std::string>& version) const;

private:
    std::filesystem::path path_;
    std::string script_;
};

/// Refuses a name that could be of anything but a Folder's files. It does not look at the disk.
void check_name(const std::string& name);

}  // namespace greenroom::studio
