#include "speech/roster.h"

#include <algorithm>

#include "program/spelling.h"

namespace gr::speech {

void Roster::refresh() {
    if (std::exchange(revision_, entities_.revision()) == entities_.revision()) return;
    texts_.clear();
    starts_.clear();
    names_.clear();
    words_.clear();
    kinds_.clear();
    for (Id index = 0; index < entities_.index_limit(); ++index) {
        starts_.push(static_cast<uint32_t>(texts_.view().size()));
        spelling::normalise(entities_.name_of(entities_.at(index)),
                            [this](std::string_view piece) { texts_ << piece; });
    }
    starts_.push(static_cast<uint32_t>(texts_.view().size()));
    for (Id index = 0; index < entities_.index_limit(); ++index) {
        const Value entity = entities_.at(index);
        if (!entities_.exists(entity)) continue;
        for (const Id kind : program_.kinds[entities_.kind_of(entity)].ancestors)
            kinds_.push({kind, entity});
        std::string_view words = words_for(entity);
        if (!words.empty()) names_.push({words, entity});
        for (; !words.empty(); words.remove_prefix(words_.back().size() + 1))
            words_.push(words.substr(0, words.find(' ')));
    }
    std::ranges::sort(names_, {},
                      [](const Named& each) { return std::pair(each.words, each.entity.bits()); });
    std::ranges::sort(kinds_, {},
                      [](const Sorted& each) { return std::pair(each.kind, each.entity.bits()); });
    std::ranges::sort(words_);
    words_.truncate(std::unique(words_.begin(), words_.end()) - words_.begin());
    letters_.clear();
    for (const std::string_view word : words_) letters_.push(spelling::letter_bits(word));
}

std::span<const Roster::Sorted> Roster::of_kind(Id kind) const {
    return with_key<Sorted>(kinds_, kind, &Sorted::kind);
}

std::string_view Roster::words_for(Value entity) const {
    if (!entity.is_entity() || !entities_.exists(entity)) return {};
    const Id index = Entities::index_of(entity);
    return texts_.view().substr(starts_[index], starts_[index + 1] - starts_[index]);
}

}  // namespace gr::speech
