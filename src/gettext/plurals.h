#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace gr::gettext {

/// Which of a language's forms goes with each number.
class PluralRule {
public:
    /// From such as "nplurals=2; plural=(n != 1);". Gives nothing if it is not like that.
    static std::optional<PluralRule> read(std::string_view header);

    size_t form_count() const { return form_count_; }
    /// Always below form_count().
    size_t form_for(uint64_t n) const;

private:
    size_t form_count_ = 1;
    std::string formula_;
};

}  // namespace gr::gettext
