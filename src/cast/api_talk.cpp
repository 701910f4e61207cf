// The part of the C API that is in talk.h.
#include "base/options.h"
#include "belief/describe.h"
#include "cast/handle.h"
#include "speech/speech.h"

namespace {

class Parley {
public:
    explicit Parley(gr_cast& cast) : cast_(cast) {}

    gr_status begin(const gr_dialogue* given, gr_bytes text, bool has_room) {
        if (const gr_status status = cast_.check_idle()) return status;
        if (!given || !has_room || (!text.data && text.size > 0))
            return cast_.fail(GR_BAD_ARGUMENT,
                              "the dialogue, the text or the place for the result is null");
        gr_dialogue dialogue{};
        if (const std::string_view problem = gr::take_options(*given, dialogue); !problem.empty())
            return cast_.fail(GR_BAD_ARGUMENT, problem);
        const gr_entity who = dialogue.mind.bits == 0 ? dialogue.speaker : dialogue.mind;
        if (const gr_status status = cast_.check_character(who)) return status;
        if (const gr_status status = cast_.check_entity(dialogue.speaker)) return status;
        if (dialogue.hearer.bits != 0) {
            if (const gr_status status = cast_.check_entity(dialogue.hearer)) return status;
            hearer_ = gr_cast::value_of(dialogue.hearer);
        }
        speaker_ = gr_cast::value_of(dialogue.speaker);
        gr::Cast& core = cast_.core();
        thinker_ = &core.attend(gr::Entities::index_of(gr_cast::value_of(who)));
        thinker_->evaluator().subject.now = core.now();
        if (!core.program().languages.empty() && speech()) return GR_OK;
        return cast_.fail(GR_UNKNOWN_NAME,
                          "there are no words for this character's language; add 'use "
                          "std.english', or check 'language'");
    }

    gr::speech::Speech* speech() const { return thinker_->attend_speech(speaker_, hearer_); }
    const gr::Terms& terms() const { return thinker_->attend_judge().formulas().terms(); }

private:
    gr_cast& cast_;
    gr::Thinker* thinker_ = nullptr;
    gr::Value speaker_;
    gr::Value hearer_;
};

std::string_view view_of(gr_bytes text) {
    return text.size == 0 ? std::string_view()
                          : std::string_view(static_cast<const char*>(text.data), text.size);
}

}  // namespace

gr_status gr_understand(gr_cast* cast, const gr_dialogue* dialogue, gr_bytes text,
                        const gr_understanding** understanding) {
    if (!cast) return GR_BAD_ARGUMENT;
    Parley parley(*cast);
    if (const gr_status status = parley.begin(dialogue, text, understanding)) return status;
    const gr::speech::Understanding& found = parley.speech()->understand(view_of(text));

    // The text may be one that was lent before, so nothing is given back until the end.
    gr::TextBuilder texts(cast->heap);
    gr::Array<size_t> starts(cast->heap);
    const auto add = [&](std::string_view each) {
        starts.push(texts.view().size());
        (texts << each).terminate();
    };
    add(found.corrected.view());
    add(found.word);
    for (const std::string_view word : found.near_words) add(word);
    const gr_verdict verdict = found.verdict;
    const size_t near_count = found.near_words.size();
    gr::Array<gr::Value> readings(cast->heap);
    readings.append(found.readings);
    for (const gr::Value reading : readings) {
        gr::TextBuilder meaning(cast->heap);
        gr::Describer{cast->core().program(), cast->core().entities(), &parley.terms(), meaning}
            .value(reading);
        add(meaning.view());
        add(parley.speech()->put_into_words(reading).text);
    }

    gr::TalkBuffer& lent = cast->talk.need(cast->heap);
    lent.texts = std::move(texts);
    lent.words.clear();
    lent.readings.clear();
    for (const size_t start : starts) lent.words.push(lent.texts.view().data() + start);
    for (size_t at = 2 + near_count; at < starts.size(); at += 2)
        lent.readings.push({lent.words[at], lent.words[at + 1]});
    lent.understanding = {verdict,       lent.readings.data(), lent.readings.size(),
                          lent.words[0], lent.words[1],        lent.words.data() + 2,
                          near_count};
    *understanding = &lent.understanding;
    return GR_OK;
}

gr_status gr_suggest(gr_cast* cast, const gr_dialogue* dialogue, gr_bytes text, size_t limit,
                     const gr_suggestions** suggestions) {
    if (!cast) return GR_BAD_ARGUMENT;
    Parley parley(*cast);
    if (const gr_status status = parley.begin(dialogue, text, suggestions)) return status;
    const gr::speech::Suggestions& found = parley.speech()->suggest(view_of(text), limit);
    gr::TalkBuffer& lent = cast->talk.need(cast->heap);
    const char* const texts = (lent.texts.clear() << found.texts.view()).view().data();
    lent.items.clear();
    for (const gr::speech::Suggestions::Item& item : found.items)
        lent.items.push({texts + item.word, texts + item.text});
    lent.suggestions = {lent.items.data(), lent.items.size(), found.has_more, found.is_sentence};
    *suggestions = &lent.suggestions;
    return GR_OK;
}
