#include "speech/dialogue.h"

#include <algorithm>

#include "speech/speech.h"

namespace gr::speech {

void list_things(const Terms& terms, Value value, Array<Value>& things) {
    if (value.is_entity() && std::ranges::count(things, value) == 0) things.push(value);
    for (const Value item : terms.items(value)) list_things(terms, item, things);
}

void Dialogue::begin(const grammar::Language& spoken, Value speaker, Value hearer) {
    language_ = &spoken;
    store.speaker = speaker;
    store.hearer = hearer;
    roster.refresh();
    work = 0;
    work_limit = limits::kSpeech;
    is_suggesting = false;
    acquaintance.things.clear();
    acquaintance.examples.clear();
    // What is said to nobody in particular is kept as if said to oneself.
    conversation_ = judge.innate(Innate::Conversation,
                                 std::array{speaker, hearer.is_known() ? hearer : speaker});
    mentions.clear();
    met_.clear();
    Array<Value> things(heap());
    things.append(std::array{speaker, hearer});
    for (uint32_t age = 0; age < cost::kUnmentioned - 1 && utterance(age).is_known(); ++age) {
        const uint32_t first = things.size();
        list_things(formulas.terms(), utterance(age), things);
        for (const Value thing : std::span(things).subspan(first)) {
            if (entities.exists(thing)) mentions.push({thing, age});
        }
    }
}

Value Dialogue::utterance(uint32_t age) const {
    return formulas.item(conversation_, formulas.length(conversation_) - size_t{1} - age);
}

bool Dialogue::believes(Id relation, Key key) {
    const Facts* facts = situation_.facts();
    return facts && relation != kNone && facts->value(facts->find(relation, key)).is_true();
}

bool Dialogue::has_met(Value thing) {
    return believes(program.innate(Innate::Met), {&thing, 1}) ||
           believes(program.innate(Innate::Seen), {&thing, 1});
}

std::span<const Value> Dialogue::things_met() {
    const Facts* facts = situation_.facts();
    if (!facts || !met_.empty()) return met_;
    for (const Innate word : {Innate::Met, Innate::Seen}) {
        for (Id row = facts->first(program.innate(word)); row != kNone; row = facts->next(row)) {
            const Value thing = facts->key(row)[0];
            if (facts->value(row).is_true() && entities.exists(thing)) met_.push(thing);
        }
    }
    std::ranges::sort(met_, {}, &Value::bits);
    met_.truncate(std::unique(met_.begin(), met_.end()) - met_.begin());
    return met_;
}

void Dialogue::list_acquaintance() {
    // One may have no name, and a sentence may need two.
    constexpr uint32_t kExamples = 3;
    for (const Value thing : things_met()) {
        const bool has_place = thing == store.speaker || thing == store.hearer ||
                               std::ranges::count(mentions, thing, &Mention::thing) > 0;
        acquaintance.things.push(
            {roster.words_for(thing), thing,
             has_place ? kNone : language().kind_peers[entities.kind_of(thing)]});
    }
    std::ranges::sort(acquaintance.things, {}, [](const Acquaintance::Known& each) {
        return std::pair(each.words, each.thing.bits());
    });
    Array<uint32_t> counts(heap());
    // Those with no name come first in the order, and are the least use.
    for (uint32_t i = acquaintance.things.size(); i-- > 0;) {
        const Acquaintance::Known& each = acquaintance.things[i];
        if (each.peers != kNone) counts.grow_to(each.peers + 1);
        if (each.peers == kNone || counts[each.peers]++ < kExamples)
            acquaintance.examples.push(each.thing);
    }
}

std::string_view Dialogue::text_of(Value text) const {
    return gr::text_of(program, formulas.terms(), text);
}

Value Dialogue::make_text(std::string_view text) {
    return gr::make_text(program, formulas.terms(), text);
}

}  // namespace gr::speech
