#include "reason/chronicle.h"

namespace gr {
namespace {

void take_in(const Formulas& formulas, const Entry& entry, Mutability mutability, Time moment,
             Account& account) {
    const Value value = entry.value(formulas);
    if (entry.is_change(formulas)) {
        account.value = calculate(Logic::Add, account.value, value);
        if (entry.is_hearsay()) account.informant = entry.source;
        account.latest = entry;
        return;
    }
    if (entry.is_hearsay() && entry.is_bare()) {
        const bool cannot_have_changed =
            mutability != Mutability::Free || entry.to - account.latest.to <= moment;
        // Being told what one has seen makes it no less sure.
        if (value == account.value && cannot_have_changed && !account.informant.is_known()) return;
        const bool is_against_another = account.informant.is_known() &&
                                        account.informant != entry.source &&
                                        account.value.is_known() && value != account.value;
        if (cannot_have_changed && (is_against_another || account.is_disputed)) {
            account.value = {};
            account.latest = entry;
            account.is_disputed = true;
            return;
        }
    }
    account = {value, entry, account.base, entry.is_hearsay() ? entry.source : Value()};
}

bool repeats(const Entry& a, const Entry& b) {
    return a.what == b.what && a.source == b.source && a.go_between == b.go_between &&
           a.witnesses == b.witnesses && a.holders == b.holders && a.is_bare() && b.is_bare();
}

// What the present value rests on is never lost: it is folded into the change after it, or passed
// over.
Id make_room(Formulas& formulas, Value all, Array<Value>& entries, Time now) {
    if (read_chronicle(formulas, all, Mutability::Free, {now}, 0).base != 0) return 0;
    for (Value& term : std::span(entries).subspan(1)) {
        Entry next = Entry::read(formulas, term);
        if (!next.is_change(formulas) || next.holders.is_known()) continue;
        const Value total = calculate(Logic::Add, Entry::read(formulas, entries[0]).value(formulas),
                                      next.value(formulas));
        next.what = formulas.make(Logic::Equal, {formulas.part(next.what, 0), total});
        term = next.write(formulas);
        return 0;
    }
    return 1;
}

}  // namespace

Entry Entry::read(const Formulas& formulas, Value term) {
    const auto part = [&](int which) { return formulas.part(term, which); };
    return {part(0), part(1).as_time(), part(2).as_time(), part(3),
            part(4), part(5),           part(6),           part(7)};
}

Value Entry::write(Formulas& formulas) const {
    return formulas.make(Logic::Entry, {what, Value::time(std::max(from, kAlways)),
                                        Value::time(std::max(to, kAlways)), source, witnesses,
                                        holders, cause, go_between});
}

bool Entry::is_visible(const Formulas& formulas, Value viewers) const {
    const std::span<const Value> looking = formulas.terms().items(viewers);
    const std::span<const Value> holding = formulas.terms().items(holders);
    if (looking.size() < holding.size() ||
        !std::equal(holding.begin(), holding.end(), looking.begin()))
        return false;
    return std::ranges::all_of(looking.subspan(holding.size()), [&](Value viewer) {
        return std::ranges::count(formulas.terms().items(witnesses), viewer) > 0;
    });
}

bool Entry::is_change(const Formulas& formulas) const {
    return formulas.op(formulas.part(what, 1)) == Logic::Add;
}

Value Entry::value(const Formulas& formulas) const {
    const Value right = formulas.part(what, 1);
    return is_change(formulas) ? formulas.part(right, 1) : formulas.unquoted(right);
}

Account read_chronicle(const Formulas& formulas, Value entries, Mutability mutability,
                       const Viewpoint& view, Time moment) {
    Account account;
    bool has_begun = false;
    for (Id i = 0; i < formulas.length(entries); ++i) {
        const Entry entry = Entry::read(formulas, formulas.item(entries, i));
        if (!entry.is_visible(formulas, view.holders)) continue;
        const bool is_first = !std::exchange(has_begun, true);
        if (entry.to <= view.time) {
            take_in(formulas, entry, mutability, moment, account);
            if (!entry.is_change(formulas) && account.latest.what == entry.what) account.base = i;
        } else if (entry.from < view.time && (is_first || account.latest.to <= entry.from)) {
            return {.latest = entry, .is_occluded = true};
        } else if (is_first && entry.is_bare() && mutability != Mutability::Free) {
            take_in(formulas, entry, mutability, moment, account);
            account.is_hindsight = true;
        }
    }
    return account;
}

Value add_to_chronicle(Formulas& formulas, Value entries, const Entry& entry, Time now) {
    Array<Value> all = formulas.new_array();
    all.append(formulas.terms().items(entries));
    const auto at = [&](size_t index) { return Entry::read(formulas, all[index]); };
    size_t place = all.size();
    while (place > 0 && at(place - 1).to > entry.to) --place;

    // A game may say the same on every frame. Only the first and the last times matter.
    const bool is_third =
        place >= 2 && repeats(at(place - 1), entry) && repeats(at(place - 2), entry);
    const Value term = entry.write(formulas);
    if (is_third) {
        all[place - 1] = term;
    } else {
        all.push(term);
        std::rotate(all.begin() + place, all.end() - 1, all.end());
    }
    if (all.size() > limits::kChronicle)
        all.erase(&all[make_room(formulas, formulas.list(all), all, now)]);
    return formulas.list(all);
}

}  // namespace gr
