#include "narrator.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace greenroom::tools {
namespace {

constexpr size_t kWidestName = 16;
constexpr uint32_t kDeepestIndent = 12;

std::string rounded(double number, double per_unit) {
    const double nearest =
        std::abs(number) < 1e9 ? std::round(number * per_unit) / per_unit : number;
    return fmt::format("{}", nearest + 0.0);  // Adding zero turns -0 into 0.
}

// A line stays on its row, and cannot send escapes to the terminal.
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

size_t width_of(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

const std::string& Narrator::name_of(gr_entity entity) {
    const auto [found, is_new] = names_.try_emplace(entity.bits);
    std::string& name = found->second;
    if (is_new) {
        const char* given = gr_entity_name(cast_, entity);
        name = given != nullptr ? given : "someone";
        name_width_ = std::max(name_width_, std::min(width_of(name), kWidestName));
    }
    return name;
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
            return is_member(program_, value.as.text) ? value.as.text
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

std::string Narrator::sentence_for(const gr_output& output) {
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
        case GR_ACTION_WAITING: return "waits to " + it + ", behind " + text;
        case GR_SENSOR_ON: return "starts sensing " + it;
        case GR_SENSOR_OFF: return "stops sensing " + it;
        case GR_LINE: return "says \"" + text + "\"";
        case GR_SHOWN: return "shows " + it + " = " + value;
        case GR_ERROR: return "meets an error" + reason;
        case GR_GOAL_STARTED: return "sets out to " + it;
        case GR_GOAL_PLANNED:
            return fmt::format("plans to {} as at {}:{}", it, output.place.path, output.place.line);
        case GR_GOAL_SUCCEEDED: return "finishes " + it;
        case GR_GOAL_FAILED: return "fails to " + it + reason;
        case GR_GOAL_DROPPED: return "drops " + it;
        case GR_GOAL_SUSPENDED: return "puts " + it + " aside for " + text;
        case GR_GOAL_RESUMED: return "goes back to " + it;
        case GR_EVENT_RAISED: return "notes " + it;
        case GR_FACT_BELIEVED:
            if (output.value.type != GR_BOOLEAN) return "believes " + it + " = " + value;
            return (output.value.as.boolean ? "believes " : "believes not ") + it;
        case GR_FACT_FORGOTTEN: return "forgets " + it;
    }
    return "";
}

std::string Narrator::row(gr_time time, gr_entity who, uint32_t depth, std::string_view sentence) {
    const std::string& name = name_of(who);
    return fmt::format("{:8.3f}  {:<{}}  {:{}}{}\n", in_seconds(time), name, name_width_, "",
                       2 * std::min(depth, kDeepestIndent), on_one_line(sentence));
}

double in_seconds(gr_time time) { return static_cast<double>(time) / GR_SECOND; }

std::string counted(size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace greenroom::tools
