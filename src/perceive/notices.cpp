#include "perceive/notices.h"

#include "base/copy_value.h"

namespace gr {

Notices::Notices(Heap& heap, const Program& program)
    : program_(program), own_(heap), prints_(heap) {
    published.need(heap);
}

Value Notices::own_word(Value who, Id field) const {
    return own_.count(field) > 0 ? own_.value(own_.find(field, {&who, 1})) : Value();
}

Value Notices::value(Value who, Id field) const {
    const Value own = own_word(who, field);
    const Facts& given = published->facts;
    if (own.is_known() || given.count(field) == 0) return own;
    return given.value(given.find(field, {&who, 1}));
}

bool Notices::publish(Value who, Id field, Value value) {
    const bool changed = set(published->facts, who, field, value);
    reprint(who);
    return changed;
}

bool Notices::take_from(Value who, const Knowledge* knowledge) {
    bool changed = false;
    for (const Id field : program_.percept_fields) {
        Value value;
        if (knowledge && knowledge->facts.count(field) > 0)
            value = knowledge->facts.value(knowledge->facts.find(field, {&who, 1}));
        if (value.is_term()) {
            // Whoever has thought is asked on every beat, and seldom has anything new to show.
            if (knowledge->terms.content_hash(value) == terms().content_hash(own_word(who, field)))
                continue;
            value = copy_value(value, &knowledge->terms, published->terms, prints_.heap());
        }
        changed |= set(own_, who, field, value);
    }
    if (changed) reprint(who);
    return changed;
}

bool Notices::take_word(Value who, Id field, Value value) {
    const bool changed = set(own_, who, field, value);
    if (changed) reprint(who);
    return changed;
}

void Notices::remove(Value who) {
    for (const Id field : program_.percept_fields) {
        set(own_, who, field, {});
        set(published->facts, who, field, {});
    }
    reprint(who);
}

bool Notices::index(const Entities& entities) {
    const Facts& facts = published->facts;
    bool is_sound = true;
    facts.for_each([&](Id row) {
        const Id field = facts[row].relation;
        is_sound = is_sound && field < program_.relations.size() &&
                   program_.relations[field].carriers != 0 && facts.key(row)[0].is_entity() &&
                   entities.exists(facts.key(row)[0]);
    });
    for (Id at = 0; is_sound && at < entities.index_limit(); ++at) reprint(entities.at(at));
    return is_sound;
}

bool Notices::set(Facts& facts, Value who, Id field, Value value) {
    const Id row = facts.count(field) > 0 ? facts.find(field, {&who, 1}) : kNone;
    if (facts.value(row) == value) return false;
    if (row == kNone) {
        facts.add(field, program_.relations[field], {&who, 1}, value, 0, {});
    } else if (value.is_known()) {
        facts.set(row, value, 0, {});
    } else {
        facts.erase(row);
    }
    return true;
}

void Notices::reprint(Value who) {
    uint64_t print = 0;
    for (const Id field : program_.percept_fields) {
        const Value shown = value(who, field);
        if (shown.is_known()) print = combine(combine(print, field), terms().content_hash(shown));
    }
    prints_.grow_to(Entities::index_of(who) + 1);
    prints_[Entities::index_of(who)] = print;

    if (!terms().wants_collecting()) return;
    Visitor<KeepingTerms> keep;
    keep.terms = &published->terms;
    keep(published->facts, own_);
    published->terms.sweep(keep.roots);
}

}  // namespace gr
