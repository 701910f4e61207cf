#include "narrator.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace greenroom::tools {
namespace {

constexpr size_t kWidestName = 16;
constexpr uint32_t kDeepestIndent = 12;
// For what a save was in the middle of, and the scripts no longer have.
constexpr const char* kUnspelt = "(removed)";

std::string rounded(double number, double per_unit) {
    const double nearest =
        std::abs(number) < 1e9 ? std::round(number * per_unit) / per_unit : number;
    return fmt::format("{}", nearest + 0.0);  // Adding zero turns -0 into 0.
}

size_t width_of(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

// What comes between an emotion and whoever it is aimed at.
std::string_view preposition_for(std::string_view emotion) {
    if (emotion == "happy_for") return "";
    if (emotion == "fear") return " of";
    if (emotion == "gloating") return " over";
    if (emotion == "gratitude") return " to";
    constexpr std::array<std::string_view, 4> kFeltFor{"pity", "love", "hate", "admiration"};
    return std::ranges::find(kFeltFor, emotion) != kFeltFor.end() ? " for" : " at";
}

}  // namespace

const std::string& Narrator::name_of(gr_entity who, const char* if_gone) {
    const auto [found, is_new] = names_.try_emplace(who.bits);
    std::string& name = found->second;
    if (is_new) {
        name = gr_entity_name(cast_, who) != nullptr ? format(cast_, entity(who)) : if_gone;
        if (name.empty()) name = "someone";
        meet(name);
    }
    return name;
}

const std::string& Narrator::name_of(gr_name name) {
    const auto [found, is_new] = spellings_.try_emplace(name);
    std::string& spelling = found->second;
    if (is_new || spelling == kUnspelt) spelling = gr_name_text(gr_program_of(cast_), name);
    if (spelling.empty() && name != 0) spelling = kUnspelt;
    return spelling;
}

void Narrator::meet_everyone() {
    for (gr_entity who = gr_next_entity(cast_, {}); who.bits != 0;
         who = gr_next_entity(cast_, who)) {
        names_.erase(who.bits);
        name_of(who);
    }
}

void Narrator::meet(const std::string& name) {
    names_met_.insert(name);
    name_width_ = std::max(name_width_, std::min(width_of(name), kWidestName));
}

std::string Narrator::words_for(const gr_value& value) {
    switch (value.type) {
        case GR_BOOLEAN: return value.as.boolean ? "true" : "false";
        case GR_NUMBER: return rounded(value.as.number, 1000);
        case GR_TIME: return rounded(in_seconds(value.as.time), 1000) + "s";
        case GR_ENTITY: return name_of(value.as.entity);
        case GR_LIST: return "[" + words_for_each(value.as.list.items, value.as.list.count) + "]";
        case GR_TEXT: {
            // Members of enumerations arrive as text, and read better bare.
            return is_member(gr_program_of(cast_), value.as.text)
                       ? value.as.text
                       : fmt::format("\"{}\"", value.as.text);
        }
        case GR_VECTOR: {
            const gr_vector& point = value.as.vector;
            const std::string height = rounded(point.z, 100);
            return fmt::format("({}, {}{})", rounded(point.x, 100), rounded(point.y, 100),
                               height == "0" ? "" : ", " + height);
        }
        case GR_UNKNOWN: break;
    }
    return "unknown";
}

std::string Narrator::words_for_each(const gr_value* values, size_t count) {
    std::string words;
    for (size_t i = 0; i < count; ++i) words += (i == 0 ? "" : ", ") + words_for(values[i]);
    return words;
}

std::string Narrator::words_for(const gr_term& term) {
    if (term.count == 0) return name_of(term.name);
    return fmt::format("{}({})", name_of(term.name), words_for_each(term.arguments, term.count));
}

std::string Narrator::words_for_feeling(const gr_output& output) {
    const gr_value* parts = output.term.arguments;
    const bool is_aimed = parts[1].as.entity.bits != output.who.bits;
    std::string what = parts[0].as.text;
    std::ranges::replace(what, '_', ' ');
    if (is_aimed) {
        what += fmt::format("{} {}", preposition_for(parts[0].as.text), words_for(parts[1]));
    }
    const std::string cause = parts[3].as.text;
    return fmt::format("feels {} ({}){}", what, rounded(parts[2].as.number, 100),
                       cause.empty() ? "" : ": " + cause);
}

std::string Narrator::line(const std::string& text, gr_place place) const {
    if (translation_ == nullptr) return text;
    return translate(gr_program_of(cast_), translation_, text.c_str(), place);
}

std::string Narrator::sentence_for(const gr_output& output) {
    if (is_spoken_line(output, gr_program_of(cast_))) {
        return fmt::format("says \"{}\"", line(output.term.arguments[0].as.text, output.place));
    }
    const std::string it = words_for(output.term);
    const std::string text = output.text;
    const std::string reason = text.empty() ? "" : ": " + text;
    const std::string value = words_for(output.value);
    switch (output.kind) {
        case GR_ACTION_START: return "does " + it;
        case GR_ACTION_CANCEL: return "breaks off " + it;
        case GR_ACTION_ANNOUNCE: return "gets ready to " + it;
        case GR_ACTION_WITHDRAW: return "thinks better of " + it;
        case GR_ACTION_BEGUN: return "is under way with " + it;
        case GR_ACTION_DONE:
            return "has done " + it +
                   (output.value.type == GR_UNKNOWN ? "" : ", which gives " + value);
        case GR_ACTION_FAILED: return "cannot " + it + reason;
        case GR_ACTION_WAITING: return "waits to " + it + (text.empty() ? "" : ", behind " + text);
        case GR_SENSOR_ON: return "starts sensing " + it;
        case GR_SENSOR_OFF: return "stops sensing " + it;
        case GR_OUTPUT_LINE: return "says \"" + line(text, output.place) + "\"";
        case GR_SHOWN: return "shows " + it + " = " + value;
        case GR_OUTPUT_ERROR: return "meets an error" + reason;
        case GR_GOAL_STARTED: return "sets out to " + it;
        case GR_GOAL_PLANNED:
            return fmt::format("plans to {} as at {}:{}", it, output.place.path, output.place.line);
        case GR_GOAL_SUCCEEDED: return "finishes " + it;
        case GR_GOAL_FAILED: return "fails to " + it + reason;
        case GR_GOAL_DROPPED: return "drops " + it;
        case GR_GOAL_SUSPENDED:
            return "puts " + it + " aside" + (text.empty() ? "" : " for " + text);
        case GR_GOAL_RESUMED: return "goes back to " + it;
        case GR_EVENT_RAISED: return is_feeling(output) ? words_for_feeling(output) : "notes " + it;
        case GR_FACT_BELIEVED:
            if (output.value.type != GR_BOOLEAN) return "believes " + it + " = " + value;
            return (output.value.as.boolean ? "believes " : "believes not ") + it;
        case GR_FACT_FORGOTTEN: return "forgets " + it;
        case GR_FACT_CONTRADICTED: return "finds a contradiction over " + it;
        case GR_EVENT_LOST: return "misses " + it;
        case GR_STATE_ENTERED: return "enters the state " + text;
    }
    return "";
}

std::string Narrator::row(gr_time time, std::string_view who, uint32_t depth,
                          std::string_view sentence) const {
    return fmt::format("{:8.3f}  {:<{}}  {:{}}{}\n", in_seconds(time), who, name_width_, "",
                       2 * std::min(depth, kDeepestIndent), on_one_line(sentence));
}

bool is_feeling(const gr_output& output) {
    constexpr std::array kParts{GR_TEXT, GR_ENTITY, GR_NUMBER, GR_TEXT};
    return output.kind == GR_EVENT_RAISED && output.place.line != 0 &&
           output.place.path == kEmotionModule &&
           std::ranges::equal(arguments(output.term), kParts, {}, &gr_value::type);
}

bool is_spoken_line(const gr_output& output, const gr_program* program) {
    return output.kind == GR_ACTION_START && output.term.count > 0 &&
           output.term.arguments[0].type == GR_TEXT &&
           output.term.name == gr_find_name(program, "say");
}

bool is_addressing(const gr_output& output, const gr_program* program) {
    return output.kind == GR_ACTION_START && output.term.count > 0 &&
           output.term.arguments[0].type == GR_ENTITY &&
           output.term.name == gr_find_name(program, "address");
}

double in_seconds(gr_time time) { return static_cast<double>(time) / GR_SECOND; }

std::string words_for_time(gr_time time) {
    std::string digits = fmt::format("{}.{:06}", time / GR_SECOND, time % GR_SECOND);
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.pop_back();
    return digits + "s";
}

std::string with_place(std::string_view text, gr_place place) {
    if (place.line == 0) return std::string(text);
    return fmt::format("{} ({}:{}:{})", text, place.path, place.line, place.column);
}

std::string on_one_line(std::string_view text) {
    std::string result;
    for (const char byte : text) {
        if (byte == '\n') {
            result += "\\n";
        } else {
            result += static_cast<uint8_t>(byte) < ' ' ? ' ' : byte;
        }
    }
    return result;
}

std::string counted(size_t count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) return fmt::format("{} {}", count, plural);
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace greenroom::tools
