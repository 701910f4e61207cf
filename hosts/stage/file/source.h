// The text of a stage file, freed of the differences between the editors that might have saved it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/utf8.h"
#include "stage/file/mistake.h"
#include "stage/file/stage_file.h"

namespace greenroom::stage {

using gr::Character;
using gr::first_character;

class Source {
public:
    explicit Source(std::string_view bytes);

    /// Why the file cannot be read at all, if that is so.
    const std::optional<Mistake>& refusal() const { return refusal_; }
    /// UTF-8 with no byte order mark, in which every line ends in '\n'. Spans refer to this.
    std::string_view text() const { return text_; }
    Diagnostic explain(std::string_view path, const Mistake& mistake,
                       std::string_view severity = "error") const;

private:
    std::string text_;
    std::optional<Mistake> refusal_;
};

}  // namespace greenroom::stage
