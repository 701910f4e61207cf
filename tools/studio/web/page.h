// The files that Vite has built from studio/.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace greenroom::studio {

class Page {
public:
    struct File {
        std::string_view media_type;
        std::string bytes;
    };

    /// Looks in $GREENROOM_STUDIO_PAGE if that is set, or else in share/greenroom/studio beside the
    /// program's own folder. Throws std::runtime_error if it is not there.
    Page();

    /// Gives nothing for a path that is not plainly one of the page's, wherever it might lead.
    std::optional<File> file(std::string_view path) const;

private:
    std::filesystem::path folder_;
};

}  // namespace greenroom::studio
