// Reading gettext's PO files, with everything that a translator may have put in one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gr::gettext {

struct Message {
    uint32_t line = 0;  ///< Of its `msgid`.
    /// The translator's own, each a whole line with its '#'.
    std::vector<std::string> comments;
    std::vector<std::string> flags;
    std::optional<std::string> context;
    std::string source;
    std::optional<std::string> plural_source;
    std::vector<std::string> forms;
    /// What a fuzzy one was translated from.
    std::optional<std::string> previous_context;
    std::optional<std::string> previous_source;
    bool is_obsolete = false;

    bool is_header() const { return source.empty() && !context && !is_obsolete; }
    bool is_fuzzy() const;
    /// Whether no form has any text.
    bool is_blank() const;
};

struct Catalogue {
    std::vector<Message> messages;
    /// If it is not empty, the messages stop short.
    std::string problem;
    uint32_t problem_line = 0;

    /// A field of the header, such as "Language". Empty if there is none.
    std::string_view field(std::string_view name) const;
};

Catalogue read_po(std::string_view bytes);

}  // namespace gr::gettext
