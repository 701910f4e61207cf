#include "speech/speech.h"

#include <algorithm>

#include "speech/interpreter.h"
#include "speech/suggester.h"

namespace gr::speech {

struct Speech::Parts {
    Dialogue dialogue;
    Meanings meanings{dialogue};
    Lexicon lexicon{dialogue};
    Generator generator{dialogue, lexicon, meanings};
    Chart chart{dialogue, lexicon, generator};
    Interpreter interpreter{dialogue, chart, meanings};
    Suggester suggester{dialogue, chart, lexicon, generator, meanings};
    TextBuilder sentence;

    Parts(Heap& heap, Judge& judge, Situation& situation, const Entities& entities)
        : dialogue(heap, judge, situation, entities), sentence(heap) {}

    // It need not come back as the very same goal: a time loses its seconds, for one.
    bool is_plain_from(std::string_view text, Value goal) {
        const std::span<const Value> readings = interpreter.readings_of(text);
        const Formulas& formulas = dialogue.formulas;
        if (readings.size() != 1 || formulas.item(readings[0], 0) != formulas.item(goal, 0))
            return false;
        Array<Value> meant(dialogue.heap());
        Array<Value> taken(dialogue.heap());
        list_things(formulas.terms(), goal, meant);
        list_things(formulas.terms(), readings[0], taken);
        return std::ranges::is_permutation(meant, taken);
    }
};

Speech::Speech(Heap& heap, Judge& judge, Situation& situation, const Entities& entities) {
    parts_.need(heap, judge, situation, entities);
}

Speech::~Speech() = default;

bool Speech::attend(Value speaker, Value hearer) {
    Dialogue& dialogue = parts_->dialogue;
    const Value name = dialogue.judge.innate(Innate::Language);
    for (const grammar::Language& language : dialogue.program.languages) {
        if (name.is_known() && name != Value::symbol(language.name)) continue;
        dialogue.begin(language, speaker, hearer);
        return true;
    }
    return false;
}

const Understanding& Speech::understand(std::string_view text) {
    return parts_->interpreter.understand(text);
}

const Suggestions& Speech::suggest(std::string_view text, size_t limit) {
    return parts_->suggester.suggest(text, limit);
}

uint64_t Speech::work() const { return parts_->dialogue.work; }

// It is the first wording that its hearer would take rightly, or failing that the first of all.
Sentence Speech::put_into_words(Value goal) {
    constexpr uint32_t kMostWordings = 24;
    Parts& own = *parts_.get();
    own.sentence.clear();
    Symbol line = 0;
    uint32_t tried = 0;
    const auto weigh = [&](std::string_view text, Symbol id) {
        const bool is_good = id != 0 || own.is_plain_from(text, goal);
        if (is_good || tried == 0) {
            own.sentence.clear() << text;
            line = id;
        }
        return ++tried == kMostWordings || is_good;
    };
    const auto say = [&](Value meaning, Meanings::Outermost outermost) {
        const Store::Trial trial(own.dialogue.store);
        return own.generator.each_sentence(own.meanings.to_grammar(meaning, outermost), weigh);
    };
    const auto say_either_way = [&](Value meaning) {
        return say(meaning, Meanings::Outermost::Dropped) ||
               say(meaning, Meanings::Outermost::Kept);
    };
    const Value shorter = own.meanings.factored(goal);
    if (shorter == goal || !say_either_way(shorter)) say_either_way(goal);
    return {own.sentence.view(), line};
}

}  // namespace gr::speech
