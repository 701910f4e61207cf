// The bracketed lists that PDDL is written in.
#pragma once

#include <span>
#include <vector>

#include "suites/suites.h"

namespace bench::suites {

struct Form {
    const File* file = nullptr;
    size_t offset = 0;
    /// In lower case. Empty for a list.
    std::string word;
    std::vector<Form> items;

    /// The first in a file, which must outlast it.
    static Form read(const File& file);

    [[noreturn]] void refuse(std::string_view why) const { file->refuse(offset, why); }
    const Form& operator[](size_t index) const;
    std::string_view head() const { return items.empty() ? "" : std::string_view(items[0].word); }
    std::span<const Form> tail() const { return std::span(items).subspan(items.empty() ? 0 : 1); }
    /// What follows the head of the list inside it that starts so. Empty if there is none.
    std::span<const Form> section(std::string_view start) const;
};

struct TypedName {
    const Form* name = nullptr;
    std::string type = "object";
};

/// Such as `a b - block c`.
std::vector<TypedName> typed_names(std::span<const Form> forms);

}  // namespace bench::suites
