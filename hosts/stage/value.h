// Values that the stage keeps. Unlike a gr_value, one of these owns its text and its items, and
// names an entity by its place in the layout.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "greenroom/greenroom.h"
#include "stage/figure.h"

namespace greenroom::stage {

struct Value {
    gr_type type = GR_UNKNOWN;
    double number = 0;  ///< Also a Boolean, as 0 or 1.
    gr_time time = 0;
    Vec vector;
    Index who = kNobody;
    std::string text;
    std::vector<Value> items;

    static Value of(bool truth) { return {.type = GR_BOOLEAN, .number = truth ? 1.0 : 0.0}; }
    static Value of(double amount) { return {.type = GR_NUMBER, .number = amount}; }
    static Value of(Vec point) { return {.type = GR_VECTOR, .vector = point}; }
    static Value of_time(gr_time length) { return {.type = GR_TIME, .time = length}; }
    static Value of_text(std::string words) { return {.type = GR_TEXT, .text = std::move(words)}; }
    static Value of_list(std::vector<Value> all) {
        return {.type = GR_LIST, .items = std::move(all)};
    }
    static Value of_member(Index member) {
        return member == kNobody ? Value{} : Value{.type = GR_ENTITY, .who = member};
    }

    /// Whether it names only members of a layout that has this many.
    bool is_sound(size_t members) const {
        const auto is_sound_item = [members](const Value& item) { return item.is_sound(members); };
        return (type == GR_ENTITY ? who < members : who == kNobody) &&
               std::ranges::all_of(items, is_sound_item);
    }

    bool operator==(const Value&) const = default;
    auto fields() const { return std::tie(type, number, time, vector, who, text, items); }
};

struct Term {
    gr_name name = 0;
    std::vector<Value> arguments;

    bool is_sound(size_t members) const { return Value::of_list(arguments).is_sound(members); }

    bool operator==(const Term&) const = default;
    auto fields() const { return std::tie(name, arguments); }
};

}  // namespace greenroom::stage
