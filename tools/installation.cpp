#include "installation.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>

#include <climits>
#endif

namespace greenroom::tools {
namespace {

std::filesystem::path this_program() {
    std::error_code unknown;
#ifdef __APPLE__
    char path[PATH_MAX] = "";
    uint32_t size = sizeof path;
    _NSGetExecutablePath(path, &size);
    return std::filesystem::canonical(path, unknown);
#else
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
#endif
}

}  // namespace

std::filesystem::path share_folder() {
    return this_program().parent_path().parent_path() / "share/greenroom";
}

}  // namespace greenroom::tools
