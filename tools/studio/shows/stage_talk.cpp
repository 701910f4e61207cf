#include "studio/shows/stage_talk.h"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <utility>

#include "playing/controls.h"
#include "talking/sayable.h"
#include "talking/speaker.h"

namespace greenroom::studio {
namespace {

// More than this are found sooner by typing a letter than by looking.
constexpr size_t kMostWordsOffered = 120;

Json describe_understanding(const gr_understanding& found) {
    constexpr std::array kVerdicts{"understood",   "ambiguous",  "unknown word", "not a sentence",
                                   "nothing said", "unreadable", "too long",     "too tangled"};
    static_assert(kVerdicts.size() == GR_VERDICT_TOO_TANGLED + 1);
    Json readings = Json::array();
    for (const gr_reading& each : std::span(found.readings, found.reading_count))
        readings.push_back({{"meaning", each.meaning}, {"sentence", each.sentence}});
    Json near_words = Json::array();
    for (const char* word : std::span(found.near_words, found.near_word_count))
        near_words.push_back(word);
    return {{"verdict", kVerdicts.at(found.verdict)},
            {"readings", std::move(readings)},
            {"corrected", found.corrected},
            {"word", found.word},
            {"nearWords", std::move(near_words)}};
}

Json describe_suggestions(const gr_suggestions& found) {
    Json all = Json::array();
    for (const gr_suggestion& each : std::span(found.items, found.count))
        all.push_back({{"word", each.word}, {"text", each.text}});
    return all;
}

template <typename Answer>
const Answer& worded(const Answer* answer, const std::string& who) {
    if (answer != nullptr) return *answer;
    throw Rejection(fmt::format("the scripts have no words for the language of '{}'", who),
                    "add 'use std.english'");
}

}  // namespace

Json describe_draft(stage::Stage& stage, const Request& request) {
    const std::string who = request.text("who");
    const std::string to = request.text("to");
    if (const auto objection = tools::objection_to_playing(who, stage.layout()))
        throw stage::Mistake(*objection);
    const tools::Speaker speaker(stage, stage.layout().find(who));
    const stage::Index hearer = speaker.hearer_called(to);
    const std::string typed = request.text("text");
    const std::string text = tools::sayable(typed);

    // Each answer is spoilt by the next call, so it is copied first.
    Json draft = describe_understanding(worded(speaker.understand(hearer, text), to));
    const gr_suggestions& next = worded(speaker.suggest(hearer, text, kMostWordsOffered), who);
    draft["text"] = typed;
    draft["suggestions"] = describe_suggestions(next);
    draft["hasMore"] = next.has_more;
    return draft;
}

}  // namespace greenroom::studio
