// Writing gettext's PO files.
#pragma once

#include "gettext/po.h"
#include "lines/script_lines.h"

namespace greenroom::lines {

/// Throws a Refusal that names the line at fault.
gr::gettext::Catalogue read_catalogue(const std::string& path, std::string_view bytes);
/// One with only a header: for a language such as "pt_BR", or with none, for the template.
gr::gettext::Catalogue new_catalogue(std::string_view project, std::string_view language);

/// `earlier`, brought up to date. A translation of words that have changed is marked fuzzy, and one
/// of a line that is gone is kept as obsolete.
std::string merged(const gr::gettext::Catalogue& earlier, const std::vector<ScriptLine>& lines,
                   const std::set<std::string>& names);

}  // namespace greenroom::lines
