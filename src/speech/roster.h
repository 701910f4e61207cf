#pragma once

#include <algorithm>
#include <functional>

#include "base/entities.h"
#include "base/text.h"
#include "program/program.h"

namespace gr::speech {

/// Everything in a cast, found by its name or its kind. Names are common knowledge.
class Roster {
public:
    struct Named {
        /// As a grammar matches them.
        std::string_view words;
        Value entity;
    };
    struct Sorted {
        Id kind = kNone;
        Value entity;
    };

    Roster(Heap& heap, const Program& program, const Entities& entities)
        : program_(program),
          entities_(entities),
          texts_(heap),
          names_(heap),
          words_(heap),
          kinds_(heap) {}

    /// Catches up with whoever has come or gone.
    void refresh();
    /// In order.
    std::span<const Named> names() const { return names_; }
    std::span<const std::string_view> words() const { return words_; }
    /// The spelling::letter_bits of each of those.
    std::span<const uint32_t> letters() const { return letters_; }
    std::span<const Sorted> of_kind(Id kind) const;
    /// Empty if it has no name.
    std::string_view words_for(Value entity) const;

private:
    const Program& program_;
    const Entities& entities_;
    uint64_t revision_ = UINT64_MAX;
    TextBuilder texts_;
    Array<Named> names_;
    Array<std::string_view> words_;
    Array<uint32_t> letters_{words_.heap()};
    Array<Sorted> kinds_;
    /// Where each entity's name starts in the texts.
    Array<uint32_t> starts_{names_.heap()};
};

/// Those of a sorted run that have this key. Clang 14 cannot compile std::ranges::equal_range.
template <typename Item>
std::span<const Item> with_key(std::span<const Item> items, const auto& key, auto key_of) {
    return {std::ranges::lower_bound(items, key, {}, key_of),
            std::ranges::upper_bound(items, key, {}, key_of)};
}

/// Those whose words start with `stem`.
template <typename Item, typename Words>
std::span<const Item> starting_with(std::span<const Item> items, std::string_view stem,
                                    Words words_of) {
    return with_key(items, stem, [&](const Item& item) {
        return std::string_view(std::invoke(words_of, item)).substr(0, stem.size());
    });
}

}  // namespace gr::speech
