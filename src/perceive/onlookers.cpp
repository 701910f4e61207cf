#include "perceive/onlookers.h"

#include "base/entities.h"

namespace gr {

std::span<const Id> Onlookers::of(Value what) {
    if (!std::exchange(is_kept_, true)) {
        for (Id who = 0; who < perceivers_.size(); ++who) {
            if (!perceivers_[who]) continue;
            for (const Memory& memory : perceivers_[who]->memories) {
                if (memory.senses != 0) add(who, memory.what);
            }
        }
    }
    if (Entities::index_of(what) >= lists_.size()) return {};
    Array<Id>& list = lists_[Entities::index_of(what)];
    prune(list, what);
    return list;
}

void Onlookers::note(std::span<const Glimpse> glimpses) {
    if (!is_kept_) return;
    for (const Glimpse& each : glimpses) add(Entities::index_of(each.who), each.what);
}

void Onlookers::add(Id who, Value what) {
    // A loaded mind may remember a stranger, whose index means nothing.
    const Id index = Entities::index_of(what);
    if (index >= perceivers_.size()) return;
    while (lists_.size() <= index) lists_.push(Array<Id>(lists_.heap()));
    Array<Id>& list = lists_[index];
    if (std::ranges::binary_search(list, who)) return;
    list.push(who);
    std::rotate(std::lower_bound(list.begin(), list.end() - 1, who), list.end() - 1, list.end());
}

void Onlookers::prune(Array<Id>& list, Value what) const {
    list.erase_if([&](Id who) {
        const Memory* memory = perceivers_[who] ? perceivers_[who]->find(what) : nullptr;
        return !memory || memory->senses == 0;
    });
}

}  // namespace gr
