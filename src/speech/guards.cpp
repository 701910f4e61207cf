// What follows `if` in a rule. docs/grammar.md says what each aid means.
#include <algorithm>
#include <cmath>

#include "speech/generator.h"
#include "speech/groups.h"

namespace gr::speech {

bool Generator::is_ready(const grammar::Part& part, Id goal) const {
    const Id count = store_[goal].count;
    const auto has = [&](auto which) { return !store_.is_open(store_.part(goal, which)); };
    if (part.kind == grammar::Part::Kind::Entry)
        return lexicon_.has_meaning(goal) || has(grammar::Trait::Lemma);
    if (part.is(grammar::Aid::Same)) {
        // Only a kind can be narrowed, so any other type is told by a variable as well as by a
        // value.
        const Type::Base tested =
            has(1) ? Type::Base::Any : store_.type_of(store_.part(goal, 1)).base;
        const bool is_told = tested > Type::Base::Any && tested != Type::Base::Entity &&
                             store_.type_of(store_.part(goal, 0)).base > Type::Base::Any;
        return !part.is_denied || (has(0) && has(1)) || is_told;
    }
    if (part.is(grammar::Aid::Pending)) return true;
    if (const Type type =
            part.is(grammar::Aid::Character) ? store_.type_of(store_.part(goal, 0)) : Type{};
        type.is(Type::Base::Entity)) {
        const grammar::Language& language = dialogue_.language();
        return has(0) ||
               language.is_of_characters[type.id] == language.may_be_of_characters[type.id];
    }
    if (part.is(grammar::Aid::Believed) || part.is(grammar::Aid::Unlikely)) return false;
    if (part.kind != grammar::Part::Kind::Fact) return count == 0 || has(0);
    for (Id i = 0; i < count; ++i) {
        if (!has(i)) return false;
    }
    return true;
}

bool Generator::test(const grammar::Part& guard, Id goal, Next<uint32_t> next) {
    // It can be told only when the sentence is written.
    if (guard.is(grammar::Aid::Before)) return next(0);
    if (!guard.is_denied) return test_plainly(guard, goal, next);
    return !test_plainly(guard, goal, [](uint32_t /*cost*/) { return true; }) &&
           !dialogue_.is_spent() && next(0);
}

bool Generator::test_plainly(const grammar::Part& guard, Id goal, Next<uint32_t> next) {
    switch (guard.kind) {
        case grammar::Part::Kind::Phrase: {
            const grammar::Part plain{guard.kind, guard.id, true};
            return run(plain, goal, [&] { return next(0); });
        }
        case grammar::Part::Kind::Entry:
            return lexicon_.each_entry(guard.id, goal, [&](Id /*entry*/) { return next(0); });
        case grammar::Part::Kind::Fact: {
            Array<Value> key(dialogue_.heap());
            for (Id i = 0; i < store_[goal].count; ++i)
                key.push(store_.value(store_.part(goal, i)));
            dialogue_.is_particular |= !key.empty();
            return dialogue_.believes(guard.id, key) && next(0);
        }
        default: return test_aid(static_cast<grammar::Aid>(guard.id), goal, next);
    }
}

bool Generator::test_aid(grammar::Aid aid, Id goal, Next<uint32_t> next) {
    if (aid == grammar::Aid::Unlikely) return !dialogue_.is_suggesting && next(cost::kUnlikely);
    const Id subject = store_.part(goal, 0);
    if (aid == grammar::Aid::The) return each_thing(subject, next);
    if (aid == grammar::Aid::Recent) {
        return std::ranges::any_of(dialogue_.mentions, [&](const Dialogue::Mention& each) {
            const Store::Trial trial(store_);
            return store_.unify(subject, each.thing) && next(each.age * cost::kAge);
        });
    }
    if (aid == grammar::Aid::RecentGroup) return each_group(subject, next);
    const Store::Trial trial(store_);
    return holds(aid, goal) && next(0);
}

bool Generator::each_group(Id term, Next<uint32_t> next) {
    for (uint32_t age = 0; age < cost::kUnmentioned && dialogue_.utterance(age).is_known(); ++age) {
        const Store::Trial trial(store_);
        const Value group =
            group_in(dialogue_.formulas, dialogue_.program, dialogue_.utterance(age));
        if (group.is_known() &&
            store_.unify(term, meanings_.to_grammar(group, Meanings::Outermost::Dropped)) &&
            next(age * cost::kAge))
            return true;
    }
    return false;
}

bool Generator::holds(grammar::Aid aid, Id goal) {
    using enum grammar::Aid;
    const Id subject = store_.part(goal, 0);
    const Cell cell = store_[subject];
    const bool is_unnamed = cell.kind == Cell::Kind::Variable || cell.is(Logic::Variable);
    const Type type = store_.type_of(subject);
    switch (aid) {
        case Pending: {
            const Value asked = dialogue_.judge.innate(Innate::OpenQuestion,
                                                       std::array{store_.hearer, store_.speaker});
            return asked.is_known() &&
                   store_.unify(subject, meanings_.to_grammar(asked, Meanings::Outermost::Kept,
                                                              Meanings::Variables::Open));
        }
        case Some: return is_unnamed;
        case Character: {
            const grammar::Language& language = dialogue_.language();
            const bool is_settled =
                type.is(Type::Base::Entity) && language.is_of_characters[type.id];
            if (cell.kind == Cell::Kind::Variable && !is_settled) {
                return store_.unify(subject,
                                    store_.add(Cell::variable(
                                        {Type::Base::Entity, 0, language.character_kind}))) &&
                       language.may_be_of_characters[store_[subject].type().id];
            }
            return type.is(Type::Base::Entity) &&
                   (cell.kind == Cell::Kind::Constant ? language.is_of_characters
                                                      : language.may_be_of_characters)[type.id];
        }
        case Deed: return cell.is(Logic::Does);
        case Described: return cell.is_predicate();
        case Believed:
            dialogue_.is_particular = true;
            if (cell.is(Logic::Equal) && cell.count == 2 && store_.is_open(cell.data + 1)) {
                const Value value = dialogue_.judge.value_of(meanings_.to_mind(cell.data));
                return value.is_known() && store_.unify(cell.data + 1, value);
            }
            return dialogue_.judge.value_of(meanings_.to_mind(subject)).is_true();
        case Comparable:
            return store_.unify(store_.add(Cell::variable(type)), store_.part(goal, 1));
        case Multiple: return is_multiple(goal);
        case Same: return store_.unify(subject, store_.part(goal, 1));
        default: return false;
    }
}

bool Generator::each_thing(Id term, Next<uint32_t> next) {
    if (!store_.is_open(term)) return store_.value(term).is_entity() && next(0);
    const Type type = store_[term].type();
    const auto taking = [&](Value thing, uint32_t cost) {
        const Store::Trial trial(store_);
        return dialogue_.spend() && store_.unify(term, thing) && next(cost);
    };
    // More than a few could only be asked about, and those that are left out are no likelier.
    constexpr uint32_t kFew = 6;
    for (const Dialogue::Mention& each : dialogue_.mentions) {
        if (taking(each.thing, (each.age + 1) * cost::kAge)) return true;
    }
    const Id kind = type.is(Type::Base::Entity) ? type.id : kAnyKind;
    const uint32_t most_met = dialogue_.is_suggesting ? 2 : kFew;
    std::array<uint32_t, 2> counts{0, dialogue_.is_suggesting ? kFew : 0};
    uint64_t passed = 0;
    for (const Roster::Sorted& each : dialogue_.roster.of_kind(kind)) {
        if (counts[0] == most_met) return false;
        if (counts[1] == kFew) break;
        const bool is_new = !dialogue_.has_met(each.entity);
        ++counts[is_new];
        passed = each.entity.bits();
        if (taking(each.entity, cost::kUnmentioned * (1 + is_new))) return true;
    }
    // With no more strangers to try, the rest of the cast need not be gone through.
    for (const Value thing :
         counts[1] == kFew ? dialogue_.things_met() : std::span<const Value>()) {
        if (thing.bits() <= passed ||
            !dialogue_.program.is_kind_of(dialogue_.entities.kind_of(thing), kind))
            continue;
        if (counts[0]++ == most_met) break;
        if (taking(thing, cost::kUnmentioned)) return true;
    }
    return false;
}

bool Generator::is_multiple(Id goal) {
    const Id total = store_.part(goal, 0);
    const Id count = store_.part(goal, 1);
    const Value unit = store_.value(store_.part(goal, 2));
    if (store_.is_open(total)) {
        const Value product = calculate(Logic::Multiply, meanings_.to_mind(count), unit);
        return product.is_known() && store_.unify(total, product);
    }
    const Value times = calculate(Logic::Divide, store_.value(total), unit);
    return times.is_number() && times.as_number() == std::floor(times.as_number()) &&
           store_.unify(count, times);
}

}  // namespace gr::speech
