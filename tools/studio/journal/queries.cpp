#include "studio/journal/queries.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <sstream>
#include <unordered_set>

namespace greenroom::studio {
namespace {

using tools::in_seconds;

constexpr size_t kMostLanes = 64;
constexpr double kMostRowsFound = 500;
// However fine a grain is asked for.
constexpr gr_time kMostGrains = 4000;

constexpr gr_time kTimeToNotice = 1800 * GR_MILLISECOND;
constexpr gr_time kTimeToReadAByte = GR_SECOND / 14;
constexpr gr_time kLongestReading = 15 * GR_SECOND;
constexpr size_t kMostSpeakers = 24;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json describe(const Row& row, const Playbill& playbill) {
    return {{"time", in_seconds(row.time)},
            {"who", row.who},
            {"text", row.text},
            {"kind", name_of(row.kind)},
            {"about", or_null(row.about)},
            {"place", playbill.place_of(row.place)},
            {"depth", row.depth}};
}

Json ending_of(const Span& span) {
    switch (span.ending) {
        case GR_GOAL_SUCCEEDED: return "succeeded";
        case GR_GOAL_FAILED: return "failed";
        case GR_GOAL_DROPPED: return "dropped";
        case GR_GOAL_SUSPENDED: return "suspended";
        default: return nullptr;
    }
}

Json describe(const Span& span) {
    return {{"from", in_seconds(span.from)},
            {"to", span.to == stage::kNever ? Json() : Json(in_seconds(span.to))},
            {"goal", span.goal},
            {"text", span.text},
            {"ending", ending_of(span)},
            {"tier", span.tier}};
}

bool contains_in_either_case(std::string_view text, std::string_view word) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return std::search(text.begin(), text.end(), word.begin(), word.end(),
                       [&](char a, char b) { return lower(a) == lower(b); }) != text.end();
}

std::vector<std::string> words_in(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

Json search(const Journal& journal, const Request& request, const Playbill& playbill) {
    const std::array details{&journal.story(), &journal.actions(), &journal.troubles()};
    const std::deque<Row>& rows =
        *details.at(request.one_of("detail", {"story", "actions", "troubles"}));
    const auto limit = static_cast<size_t>(request.number("limit", 1, kMostRowsFound));
    const gr_time until = request.has("until") ? request.time("until") : stage::kNever;
    const std::optional<std::string> who = request.optional_text("who");
    const std::vector<std::string> words = words_in(request.optional_text("words").value_or(""));
    const auto is_wanted = [&](const Row& row) {
        return (!who || row.who == *who) &&
               std::ranges::all_of(words, [&](const std::string& word) {
                   return contains_in_either_case(row.text, word) ||
                          contains_in_either_case(row.who, word);
               });
    };

    Json found = Json::array();
    auto row = std::make_reverse_iterator(std::ranges::upper_bound(rows, until, {}, &Row::time));
    for (; (row = std::find_if(row, rows.rend(), is_wanted)) != rows.rend() && found.size() < limit;
         ++row) {
        found.push_back(describe(*row, playbill));
    }
    std::reverse(found.begin(), found.end());
    return {{"rows", std::move(found)}, {"more", row != rows.rend()}};
}

Json conversation(const Journal& journal, const Request& request) {
    const std::string who = request.text("who");
    const auto limit = static_cast<size_t>(request.number("limit", 1, kMostRowsFound));
    const gr_time until = request.has("until") ? request.time("until") : stage::kNever;
    const std::deque<Journal::Line>& lines = journal.lines();
    Json found = Json::array();
    for (auto line = std::make_reverse_iterator(
             std::ranges::upper_bound(lines, until, {}, &Journal::Line::time));
         line != lines.rend() && found.size() < limit; ++line) {
        if (line->who != who && line->hearer != who) continue;
        found.push_back({{"time", in_seconds(line->time)},
                         {"who", line->who},
                         {"to", or_null(line->hearer)},
                         {"line", line->words}});
    }
    std::reverse(found.begin(), found.end());
    return {{"lines", std::move(found)}};
}

Json lanes(const Journal& journal, const Request& request, const Playbill& playbill) {
    const gr_time from = request.time("from");
    const gr_time to = request.time("to");
    const gr_time grain = std::max(request.time("grain"), (to - from) / kMostGrains);
    Json all = Json::array();
    for (const std::string& who : request.texts("who", kMostLanes)) {
        Json spans = Json::array();
        Json marks = Json::array();
        if (const Lane* lane = journal.lane_of(who)) {
            for (const Span* span : lane->spans(from, to, grain)) spans.push_back(describe(*span));
            for (const Row* mark : lane->marks(from, to, grain))
                marks.push_back(describe(*mark, playbill));
        }
        all.push_back({{"who", who}, {"spans", std::move(spans)}, {"marks", std::move(marks)}});
    }
    return {{"lanes", std::move(all)}};
}

// A failure is part of any story, so the others come first.
Json troubles(const Journal& journal) {
    constexpr std::array kWorstFirst{Row::Kind::Error, Row::Kind::Stuck, Row::Kind::Dithering,
                                     Row::Kind::Failure};
    using Tally = std::array<size_t, kWorstFirst.size()>;
    std::map<std::string_view, Tally> tallies;
    for (const Row& row : journal.troubles())
        ++tallies[row.who][std::ranges::find(kWorstFirst, row.kind) - kWorstFirst.begin()];
    std::vector<std::pair<std::string_view, Tally>> ranked(tallies.begin(), tallies.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.second; });

    Json all = Json::array();
    for (const auto& [who, tally] : ranked) {
        Json& character = all.emplace_back();
        character["who"] = who;
        for (size_t i = 0; i < tally.size(); ++i) character[name_of(kWorstFirst[i])] = tally[i];
    }
    return {{"characters", std::move(all)}};
}

}  // namespace

void serve_journal(Api& api, Journal& journal, const Playbill& playbill) {
    api.on("search", [&](const Request& request) { return search(journal, request, playbill); });
    api.on("conversation", [&](const Request& request) { return conversation(journal, request); });
    api.on("lanes", [&](const Request& request) { return lanes(journal, request, playbill); });
    api.on("troubles", [&](const Request& /*request*/) { return troubles(journal); });
    api.on("plots", [&](const Request& request) -> Json {
        return {{"plots", journal.plots().describe(request.text("who"), request.time("from"),
                                                   request.time("to"))}};
    });
}

Json speech_at(const Journal& journal, gr_time now, const Json& figures) {
    std::unordered_set<std::string_view> yet_to_speak;
    for (const Json& figure : figures)
        yet_to_speak.insert(figure["name"].get_ref<const std::string&>());

    const std::deque<Journal::Line>& lines = journal.lines();
    Json speech = Json::array();
    for (auto line = std::make_reverse_iterator(
             std::ranges::upper_bound(lines, now, {}, &Journal::Line::time));
         line != lines.rend() && now - line->time < kLongestReading &&
         speech.size() < kMostSpeakers;
         ++line) {
        const gr_time reading =
            kTimeToNotice + kTimeToReadAByte * static_cast<gr_time>(line->words.size());
        if (yet_to_speak.erase(line->who) == 0 || now - line->time >= reading) continue;
        speech.push_back(
            {{"who", line->who}, {"line", line->words}, {"begins", in_seconds(line->time)}});
    }
    return speech;
}

bool has_news(const Journal& journal, gr_time from, gr_time to,
              const std::optional<std::string>& who) {
    const auto after = [&](gr_time time) {
        return std::ranges::upper_bound(journal.story(), time, {}, &Row::time);
    };
    return std::any_of(after(from), after(to),
                       [&](const Row& row) { return !who || row.who == *who; });
}

}  // namespace greenroom::studio
