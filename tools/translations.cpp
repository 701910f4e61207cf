#include "translations.h"

#include <fmt/core.h>

#include <array>

#include "files.h"
#include "problem.h"

namespace greenroom::tools {

Translation read_translation(const std::string& path, std::string_view bytes) {
    gr_error error{};
    Translation translation = load_translation(bytes, &error);
    if (!translation) throw Refusal(path, error.message);
    return translation;
}

Translation open_translation(const std::optional<std::string>& path, const gr_program* program,
                             Console& console) {
    if (!path) return nullptr;
    Translation translation = read_translation(*path, read_text_file(*path));
    std::array<size_t, GR_TRANSLATION_UNUSABLE + 1> counts{};
    size_t gaps = 0;
    for (size_t i = 0; const gr_line* line = gr_line_at(program, i); ++i) {
        if (line->kind == GR_LINE_JOINED) continue;
        const gr_translation_state state = gr_check_translation(translation.get(), line, nullptr);
        ++counts.at(state);
        gaps += state != GR_TRANSLATED;
    }
    if (gaps > 0) {
        const std::string message =
            fmt::format("not every line is translated: {} missing, {} outdated, {} unusable",
                        counts[GR_TRANSLATION_MISSING], counts[GR_TRANSLATION_OUTDATED],
                        counts[GR_TRANSLATION_UNUSABLE]);
        console.complain(
            warning_at({path->c_str(), 0, 0}, message, "'greenroom lines' lists them").rendered);
    }
    return translation;
}

}  // namespace greenroom::tools
