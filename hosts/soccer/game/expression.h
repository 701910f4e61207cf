// Reads the bracketed text that the server and its players send each other.
#pragma once

#include <optional>
#include <string_view>

namespace greenroom::soccer {

/// Goes through a text from left to right. A call that fails uses up nothing but spaces.
class Reader {
public:
    /// A NUL ends the text.
    explicit Reader(std::string_view text) : rest_(text.substr(0, text.find('\0'))) {}

    bool open() { return take('('); }
    bool close() { return take(')'); }
    bool is_at_end();
    std::string_view rest() const { return rest_; }
    /// Up to a space, a bracket or a quote. Empty if one of those is next.
    std::string_view word();
    /// Only a whole word that is a finite number.
    std::optional<double> number();
    /// What is between double quotes, brackets and all.
    std::optional<std::string_view> quoted();
    /// Goes past the bracket that closes the present list, and gives what came before it.
    std::optional<std::string_view> rest_of_list();

private:
    bool take(char mark);
    void skip_spaces();

    std::string_view rest_;
};

}  // namespace greenroom::soccer
