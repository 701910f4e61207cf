// Reads a stage file, which docs/stage.md describes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/layout.h"

namespace greenroom::stage {

/// The largest stage file that is read, so that a tool can refuse one without loading it all.
inline constexpr size_t kMaxStageBytes = size_t{4} << 20;

struct Diagnostic {
    uint32_t line = 1;
    uint32_t column = 1;  ///< In characters.
    std::string message;
    std::string help;      ///< The likely fix. May be empty.
    std::string rendered;  ///< All of the above and the source line, ready to print.
};

struct StageFile {
    std::optional<Layout> layout;  ///< Absent if there are errors.
    std::vector<Diagnostic> errors;
    std::vector<Diagnostic> warnings;  ///< About what a map has that is left out.
};

inline std::optional<std::string> no_files(const std::string& /*path*/) { return std::nullopt; }

/// `bytes` is the file as it is stored, and `path` is what messages call it. A layout that comes
/// back has been tried on a cast of `program`, so its members can be made and its cues given.
/// `files` is where any map comes from.
StageFile read_stage_file(const gr_program* program, std::string_view path, std::string_view bytes,
                          const FileSource& files = no_files);

}  // namespace greenroom::stage
