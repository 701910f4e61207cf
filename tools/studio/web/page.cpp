#include "studio/web/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

#include "installation.h"

namespace greenroom::studio {
namespace {

namespace fs = std::filesystem;

constexpr std::pair<std::string_view, std::string_view> kMediaTypes[] = {
    {".css", "text/css; charset=utf-8"},
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".txt", "text/plain; charset=utf-8"},
};

// Nothing is decoded, so there is no other way to spell `..` or a hidden name.
bool is_plain(std::string_view path) {
    constexpr std::string_view kAllowed =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./";
    return path.starts_with('/') && path.find_first_not_of(kAllowed) == std::string_view::npos &&
           path.find("/.") == std::string_view::npos && path.find("//") == std::string_view::npos;
}

}  // namespace

Page::Page() {
    const char* const chosen = std::getenv("GREENROOM_STUDIO_PAGE");
    const bool is_chosen = chosen != nullptr && *chosen != '\0';
    const fs::path folder = is_chosen ? chosen : tools::share_folder() / "studio";
    std::error_code error;
    folder_ = fs::canonical(folder, error);
    if (!error && file("/")) return;
    throw std::runtime_error(fmt::format(
        "the Studio's page is not in '{}'; {}", folder.string(),
        is_chosen ? "GREENROOM_STUDIO_PAGE must name the folder that holds its index.html"
                  : "build the target greenroom_page, with GREENROOM_PAGE=ON"));
}

std::optional<Page::File> Page::file(std::string_view path) const {
    if (path == "/") path = "/index.html";
    const auto kind = std::ranges::find_if(
        kMediaTypes, [path](const auto& each) { return path.ends_with(each.first); });
    if (!is_plain(path) || kind == std::end(kMediaTypes)) return std::nullopt;

    std::error_code error;
    const fs::path found = fs::canonical(folder_ / path.substr(1), error);
    if (error || !fs::is_regular_file(found, error)) return std::nullopt;
    if (*found.lexically_relative(folder_).begin() == "..") return std::nullopt;  // By a link.

    const std::ifstream stream(found, std::ios::binary);
    if (!stream) return std::nullopt;
    std::ostringstream bytes;
    bytes << stream.rdbuf();
    return File{kind->second, bytes.str()};
}

}  // namespace greenroom::studio
