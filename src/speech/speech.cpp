#include "speech/speech.h"

#include <algorithm>

#include "speech/groups.h"
#include "speech/interpreter.h"
#include "speech/suggester.h"

namespace gr::speech {

namespace {

// Words lose a time's seconds, a number's last places, a quotation's capitals and a variable's
// kind.
bool is_as_meant(const Terms& terms, Value taken, Value meant, bool is_in_formula = false) {
    if (taken == meant) return true;
    const TermKind kind = terms.kind(meant);
    const auto is_text = [&](Value value) {
        return value.is_symbol() || terms.kind(value) == TermKind::Text;
    };
    if (kind <= TermKind::Text) {
        return (taken.is_time() && meant.is_time()) || (taken.is_number() && meant.is_number()) ||
               (!is_in_formula && is_text(taken) && is_text(meant));
    }
    const std::span<const Value> a = terms.items(taken);
    const std::span<const Value> b = terms.items(meant);
    if (terms.kind(taken) != kind || a.size() != b.size() ||
        (kind != TermKind::List && !a.empty() && a[0] != b[0]))
        return false;
    if (logic_of(terms, meant) == Logic::Variable) return a.size() > 1 && a[1] == b[1];
    return std::ranges::equal(a, b, [&](Value x, Value y) {
        return is_as_meant(terms, x, y, kind == TermKind::Formula);
    });
}

// How a wording would go down with its hearer, from the worst.
enum class Reception : uint8_t { Mistaken, Puzzling, Ambiguous, Plain };

}  // namespace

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

// It is the first wording of those that would go down best, and never one that would mislead.
Sentence Speech::put_into_words(Value goal) {
    constexpr uint32_t kMostWordings = 24;
    Parts& own = *parts_.get();
    const Terms& terms = own.dialogue.formulas.terms();
    own.sentence.clear();
    Symbol line = 0;
    uint32_t tried = 0;
    Reception best = Reception::Mistaken;
    Value meant;
    const auto reception_of = [&](std::string_view text) {
        const std::span<const Value> readings = own.interpreter.readings_of(text);
        if (own.dialogue.is_spent()) return Reception::Mistaken;
        if (readings.empty()) return Reception::Puzzling;
        if (std::ranges::none_of(readings,
                                 [&](Value each) { return is_as_meant(terms, each, meant); }))
            return Reception::Mistaken;
        return readings.size() == 1 ? Reception::Plain : Reception::Ambiguous;
    };
    const auto weigh = [&](std::string_view text, Symbol id) {
        if (const Reception reception = id != 0 ? Reception::Plain : reception_of(text);
            reception > best) {
            best = reception;
            own.sentence.clear() << text;
            line = id;
        }
        return ++tried == kMostWordings || best == Reception::Plain;
    };
    const auto say = [&](Value meaning, Meanings::Outermost outermost) {
        const Store::Trial trial(own.dialogue.store);
        meant = own.meanings.to_mind(
            own.meanings.to_grammar(meaning, outermost, Meanings::Variables::Open));
        tried = 0;
        own.generator.each_sentence(own.meanings.to_grammar(meaning, outermost), weigh);
        return best == Reception::Plain;
    };
    const auto say_either_way = [&](Value meaning) {
        return say(meaning, Meanings::Outermost::Dropped) ||
               say(meaning, Meanings::Outermost::Kept);
    };
    const Value shorter =
        factored(own.dialogue.formulas, own.dialogue.program, goal, own.dialogue.store.speaker);
    if (shorter == goal || !say_either_way(shorter)) say_either_way(goal);
    return {own.sentence.view(), line};
}

}  // namespace gr::speech
