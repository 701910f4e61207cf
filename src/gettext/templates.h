// Text with placeholders, as in "I have {count} left.", which gettext calls python-brace-format.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gr::gettext {

using Fillings = std::map<std::string, std::string, std::less<>>;

struct Template {
    explicit Template(std::string_view written);

    /// A placeholder that has no filling is left empty.
    std::string fill(const Fillings& fillings) const;

    /// There is one more of these than of names, which stand between them.
    std::vector<std::string> pieces{1};
    std::vector<std::string> names;
    /// False if a brace is neither doubled nor one of a pair.
    bool is_sound = true;
};

/// Doubles its braces.
std::string as_piece(std::string_view text);

}  // namespace gr::gettext
