// Finding what a mind holds about one fact, deed or type.
#include "base/table.h"
#include "reason/judge.h"

namespace gr {

const Facts& Judge::facts() {
    const Facts* facts = situation_.facts();
    return facts ? *facts : no_facts_;
}

Value Judge::innate(Innate word, Key key) {
    const Id relation = program_.innate(word);
    if (relation == kNone) return {};
    note_reading(relation);
    return facts().value(facts().find(relation, key));
}

Id Judge::relation_of(Value subject) const {
    if (formulas_.op(subject) != Logic::Fact) return kNone;
    return program_.fact_named(formulas_.part(subject, 0), formulas_.count(subject) - size_t{1});
}

Key Judge::key_of(Value subject) {
    key_.clear();
    for (uint32_t i = 1; i < formulas_.count(subject); ++i)
        key_.push(formulas_.unquoted(formulas_.part(subject, i)));
    return key_;
}

bool Judge::is_starting(Value basis) const {
    return basis == Value::index(basis.id()) &&
           std::ranges::count(subject_.role->first_steps, basis.id()) > 0;
}

Value Judge::entries_of(Value subject) {
    const Id relation = relation_of(subject);
    if (relation == kNone) return {};
    note_reading(relation);
    if (const Value kept = innate(Innate::Chronicle, {&subject, 1}); kept.is_known()) return kept;
    const Id row = facts().find(relation, key_of(subject));
    if (row == kNone || facts()[row].is_concluded()) return {};
    const Value basis = facts()[row].basis;
    const Time since = is_starting(basis) ? kAlways : facts()[row].since;
    const Entry only{formulas_.make(Logic::Equal, {subject, formulas_.quoted(facts().value(row))}),
                     since, since,
                     basis.is_known() && !basis.is_entity() ? Value::boolean(true) : basis};
    return formulas_.list(std::array{only.write(formulas_)});
}

Account Judge::account_of(Value subject, const Viewpoint& view) {
    const Value entries = entries_of(subject);
    if (!entries.is_known()) return {};
    work += formulas_.length(entries) / 2;
    return read_chronicle(formulas_, entries, program_.relations[relation_of(subject)].mutability,
                          view, beat_);
}

bool Judge::is_firm(const Account& account, Mutability mutability, Time time) const {
    if (account.informant.is_known()) return false;
    return mutability == Mutability::Never ||
           (!account.is_hindsight &&
            (mutability == Mutability::ByActions || time - account.latest.to <= beat_));
}

Value Judge::fact_value(Value subject, const Viewpoint& view) {
    const Id relation = relation_of(subject);
    if (relation == kNone) return {};
    if (view.time == subject_.now && !view.holders.is_known() && !view.is_firm) {
        note_reading(relation);
        return facts().value(facts().find(relation, key_of(subject)));
    }
    const Account account = account_of(subject, view);
    const bool counts =
        !view.is_firm || is_firm(account, program_.relations[relation].mutability, view.time);
    return counts ? account.value : Value();
}

// An undated deed is any that is over, and a dated one is under way or just ending.
Entry Judge::report_of(Value what, const Viewpoint& view, bool is_dated) {
    const Value entries = innate(Innate::Reported, {&what, 1});
    for (uint32_t i = formulas_.length(entries); i-- > 0;) {
        const Entry entry = Entry::read(formulas_, formulas_.item(entries, i));
        const bool is_then =
            is_dated ? entry.from <= view.time && view.time <= entry.to : entry.to <= view.time;
        if (is_then && entry.is_visible(formulas_, view.holders) &&
            !(view.is_firm && entry.is_hearsay()))
            return entry;
    }
    return {};
}

Value Judge::schema_part(Value deed, SchemaPart which) {
    const Value name = formulas_.part(deed, 0);
    const Lore* lore = subject_.role->find_lore(Lore::Kind::Schema, name.id());
    if (formulas_.op(deed) != Logic::Does || !name.is_symbol() || !lore) return {};
    const Value schema = formula_of(*lore);
    const Value pattern = formulas_.part(schema, SchemaPart::Deed);
    if (formulas_.count(pattern) != formulas_.count(deed)) return {};
    Value part = formulas_.part(schema, which);
    for (uint32_t i = 1; i < formulas_.count(pattern); ++i)
        part = formulas_.replace(part, formulas_.part(pattern, i), formulas_.part(deed, i));
    return part;
}

bool Judge::fits(Value value, Type type) const {
    const TermKind kind = formulas_.terms().kind(value);
    if (type.lists > 0) return false;
    switch (type.base) {
        case Type::Base::Entity:
            return value.is_entity() && entities_.exists(value) &&
                   program_.is_kind_of(entities_.kind_of(value), type.id);
        case Type::Base::Number: return value.is_number();
        case Type::Base::Timespan: return value.is_time();
        case Type::Base::Text: return value.is_symbol() || kind == TermKind::Text;
        case Type::Base::Vector: return kind == TermKind::Vector;
        default: return false;
    }
}

// A character can think only of what is in its beliefs, its variables or the question.
void Judge::list_things(Type type, Value formula, Array<Value>& things) {
    if (type.is(Type::Base::Boolean))
        return things.append(std::array{Value::boolean(false), Value::boolean(true)});
    if (type.is(Type::Base::Enumeration)) {
        for (const Symbol member : program_.enumerations[type.id].members)
            things.push(Value::symbol(member));
        return;
    }
    Table<bool> listed(things.heap());
    const auto note = [&](Value value) {
        if (fits(value, type) && !std::exchange(listed[listed.find_or_add(0, value)].payload, true))
            things.push(value);
        return false;
    };
    const auto may_hold_one = [&](Type held) {
        return held.lists == 0 && (held.base == type.base || held.base == Type::Base::Formula);
    };
    const auto note_within = [&](Value value) {
        // The names in a formula would pass for text.
        type.is(Type::Base::Text) ? note(value) : formulas_.has(value, note);
    };
    note(subject_.self);
    if (type.is(Type::Base::Entity)) {
        dependencies.reads |= reads_of(read_bit::kEntities);
        for (const Value cell : std::span(subject_.cells, subject_.role->cell_count)) {
            note(cell);
            for (const Value item : formulas_.terms().items(cell)) note(item);
        }
    }
    note_within(formula);
    for (Id id = 0; id < program_.relations.size(); ++id) {
        const Relation& relation = program_.relations[id];
        const bool is_of_them =
            may_hold_one(relation.result) ||
            std::ranges::any_of(relation.parameters, may_hold_one, &Parameter::type);
        if (!is_of_them || !relation.is_stored()) continue;
        note_reading(id);
        for (Id row = facts().first(id); row != kNone; row = facts().next(row), ++work) {
            for (uint32_t i = 0; i < relation.arity(); ++i) {
                if (may_hold_one(relation.parameters[i].type)) note_within(facts().key(row)[i]);
            }
            if (may_hold_one(relation.result)) note_within(facts().value(row));
        }
    }
}

}  // namespace gr
