#pragma once

#include "gettext/plurals.h"
#include "gettext/po.h"
#include "lines/finding.h"

namespace gr::lines {

class Translation {
public:
    struct Verdict {
        gr_translation_state state = GR_TRANSLATED;
        std::string note;
    };

    /// Returns what is wrong with the file, if anything.
    std::string read(std::string_view po);

    const std::string& language() const { return language_; }
    Verdict check(const gr_line& line) const;
    /// `depth` counts the placeholders that the text is within.
    std::string translate(const LineBook& book, std::string_view text, gr_place place,
                          int depth = 0) const;

private:
    const gettext::Message* message_for(const gr_line& line) const;
    std::string objection_to_forms(const gettext::Message& message) const;
    const std::string& form_for(const gettext::Message& message, const Finding& finding) const;

    std::string language_;
    std::optional<gettext::PluralRule> plurals_;
    /// Another tool may leave two with one id, for different words.
    std::multimap<std::string, gettext::Message, std::less<>> by_id_;
    /// Those with no id, which are of names and other whole texts.
    std::map<std::string, std::string, std::less<>> names_;
};

}  // namespace gr::lines

struct gr_translation : gr::lines::Translation {};
