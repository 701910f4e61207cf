#pragma once

#include <filesystem>

namespace greenroom::tools {

/// Where the Studio's page and std/ are, in a build or wherever the command has been installed.
std::filesystem::path share_folder();

}  // namespace greenroom::tools
