// What the C++ from `greenroom bind` is built on. docs/binding.md is the manual.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <map>
#include <optional>
#include <type_traits>
#include <vector>

#include "greenroom/greenroom.hpp"

namespace greenroom {

using Time = std::chrono::microseconds;

/// Such as "sensor distance(to: Thing) -> Number". Every binding spells these alike.
inline std::string signature_of(const gr_program* program, const gr_declaration& declaration) {
    constexpr std::array kWords{"kind", "role", "action", "sensor", "event",
                                "fact", "enum", "sense",  "percept"};
    const auto kind = static_cast<size_t>(declaration.kind);
    std::string text = std::string(kind < kWords.size() ? kWords[kind] : "declaration") + " " +
                       gr_name_text(program, declaration.name) + "(";
    for (const gr_parameter& each :
         std::span(declaration.parameters, declaration.parameter_count)) {
        text += std::string(&each == declaration.parameters ? "" : ", ") + each.name;
        if (declaration.kind != GR_DECLARES_ENUMERATION) text += std::string(": ") + each.type_name;
    }
    return text + (declaration.result.type == GR_UNKNOWN
                       ? ")"
                       : std::string(") -> ") + declaration.result.type_name);
}

/// Owns what values point to.
class Packer {
public:
    gr_value pack(bool value) { return boolean(value); }
    gr_value pack(double value) { return number(value); }
    gr_value pack(Time value) { return time(value.count()); }
    gr_value pack(gr_entity value) { return value.bits == 0 ? unknown() : entity(value); }
    gr_value pack(gr_vector value) { return vector(value); }
    gr_value pack(const std::string& value) { return text(texts_.emplace_back(value).c_str()); }
    template <typename Enum>
    requires std::is_enum_v<Enum> gr_value pack(Enum value) {
        const auto members = members_of(value);
        return static_cast<size_t>(value) < members.size()
                   ? text(members[static_cast<size_t>(value)])
                   : unknown();
    }
    template <typename T>
    gr_value pack(const std::optional<T>& value) {
        return value ? pack(*value) : unknown();
    }
    template <typename T>
    gr_value pack(const std::vector<T>& items) {
        std::vector<gr_value>& packed = lists_.emplace_back();
        for (size_t i = 0; i < items.size(); ++i)
            packed.push_back(pack(static_cast<const T&>(items[i])));
        return list(packed);
    }
    /// A copy that lasts as long as this does.
    gr_value pack(const gr_value& value) {
        if (value.type == GR_TEXT) return pack(std::string(value.as.text));
        if (value.type != GR_LIST) return value;
        return pack(std::vector(value.as.list.items, value.as.list.items + value.as.list.count));
    }

    void clear() {
        texts_.clear();
        lists_.clear();
    }

private:
    std::deque<std::string> texts_;
    std::deque<std::vector<gr_value>> lists_;
};

/// What is unknown comes out as `T{}`, which for a std::optional is nothing.
template <typename T>
T unpack(const gr_value& value) {
    if (value.type == GR_UNKNOWN) return T{};
    if constexpr (std::is_same_v<T, bool>) {
        return value.as.boolean;
    } else if constexpr (std::is_same_v<T, double>) {
        return value.as.number;
    } else if constexpr (std::is_same_v<T, Time>) {
        return Time(value.as.time);
    } else if constexpr (std::is_same_v<T, gr_entity>) {
        return value.as.entity;
    } else if constexpr (std::is_same_v<T, gr_vector>) {
        return value.as.vector;
    } else if constexpr (std::is_same_v<T, std::string>) {
        return value.as.text;
    } else if constexpr (std::is_enum_v<T>) {
        const auto members = members_of(T{});
        return static_cast<T>(std::ranges::find(members, std::string_view(value.as.text)) -
                              members.begin());
    } else if constexpr (requires(T optional) { optional.has_value(); }) {
        return unpack<typename T::value_type>(value);
    } else {
        T items;
        for (const gr_value& item : std::span(value.as.list.items, value.as.list.count))
            items.push_back(unpack<typename T::value_type>(item));
        return items;
    }
}

inline bool is_same_value(const gr_value& one, const gr_value& other) {
    if (one.type != other.type) return false;
    const auto& a = one.as;
    const auto& b = other.as;
    switch (one.type) {
        case GR_BOOLEAN: return a.boolean == b.boolean;
        case GR_NUMBER: return a.number == b.number;
        case GR_TIME: return a.time == b.time;
        case GR_TEXT: return std::string_view(a.text) == b.text;
        case GR_ENTITY: return a.entity.bits == b.entity.bits;
        case GR_VECTOR:
            return a.vector.x == b.vector.x && a.vector.y == b.vector.y && a.vector.z == b.vector.z;
        case GR_LIST:
            return std::ranges::equal(std::span(a.list.items, a.list.count),
                                      std::span(b.list.items, b.list.count), is_same_value);
        default: return true;
    }
}

/// One performance of an action. Keep a copy, and end it when the body has finished. A report on
/// one that is over is ignored.
template <typename... Result>
class Act {
public:
    Act() = default;
    Act(gr_cast* cast, const gr_output& start)
        : who(start.who), ticket(start.ticket), place(start.place), cast_(cast) {}

    gr_status done(const Result&... result) const {
        Packer packer;
        const std::array<gr_value, sizeof...(Result) + 1> values{packer.pack(result)...};
        return gr_report(cast_, who, ticket, GR_DONE,
                         sizeof...(Result) > 0 ? values.data() : nullptr, GR_NOW);
    }
    gr_status fail(const char* reason) const {
        const gr_value value = text(reason);
        return gr_report(cast_, who, ticket, GR_FAILED, &value, GR_NOW);
    }
    /// Asks the character to announce what it will do next.
    gr_status nearly_done() const {
        return gr_report(cast_, who, ticket, GR_NEARLY_DONE, nullptr, GR_NOW);
    }

    gr_entity who{};
    gr_ticket ticket = 0;
    gr_place place{};  ///< For gr_find_line and gr_translate. It lasts until a reload.

private:
    gr_cast* cast_ = nullptr;
};

/// Owns a cast, hands its actions to a subclass, and keeps its sensors up to date.
class Binding {
public:
    Binding(const Binding&) = delete;
    Binding& operator=(const Binding&) = delete;
    virtual ~Binding() = default;

    /// For all other calls of the C API. Null if it could not be made.
    gr_cast* cast() const { return cast_.get(); }
    /// Why there is no cast, or why the latest call failed.
    const char* error() const { return error_.empty() ? gr_last_error(cast()) : error_.c_str(); }

    /// Reads the sensors that are on, lets time pass, and starts and cancels actions.
    gr_status step(Time elapsed, uint64_t budget = GR_UNLIMITED) {
        if (!cast_) return GR_BAD_ARGUMENT;
        error_.clear();
        for (auto& entry : sensors_) refresh(entry.second);
        const gr_status status = gr_step(cast(), elapsed.count(), budget);
        while (const gr_output* output = gr_next_output(cast())) take(*output);
        return status;
    }

    /// Drop every Act first. The next step starts again those that were under way in the save.
    gr_status load(std::string_view save) {
        const gr_status status = gr_load(cast(), bytes(save));
        if (status != GR_OK) return status;
        sensors_.clear();
        for (gr_entity who{}; (who = gr_next_entity(cast(), who)).bits != 0;)
            gr_resend(cast(), who);
        return GR_OK;
    }

    /// As gr_reload, but refuses scripts that no longer match.
    gr_status reload(const gr_program* program) {
        return matches(program) ? gr_reload(cast(), program) : GR_BAD_ARGUMENT;
    }

protected:
    /// `signatures` must last. The options' read_sensor and user are replaced.
    Binding(const gr_program* program, gr_cast_options options,
            std::span<const std::string_view> signatures)
        : signatures_(signatures) {
        if (!matches(program)) return;
        options.user = this;
        options.read_sensor_is_thread_safe = false;
        options.read_sensor = [](void* self, gr_entity who, gr_term sensor, gr_value* value) {
            *value = static_cast<Binding*>(self)->read(who, sensor);
            return true;
        };
        gr_error refusal{};
        cast_ = make_cast(program, options, &refusal);
        error_ = refusal.message;
    }

    /// The body must stop that action. It needs no report.
    virtual void cancel(gr_entity who, gr_ticket ticket) = 0;
    /// Sees every output, lines and errors among them, before anything is done about it.
    virtual void on_output(const gr_output& /*output*/) {}

    // The rest is for the code that is written. An index is a position among the signatures.
    virtual void dispatch_action(size_t index, const gr_output& output) = 0;
    virtual gr_value dispatch_sensor(size_t index, gr_entity who, const gr_value* given) = 0;

    /// Fails the action that is being dispatched, and tells on_output as of a script's mistake.
    void decline() {
        const std::string why = std::string("the game does not perform '") +
                                gr_name_text(gr_program_of(cast()), starting_.term.name) + "'";
        gr_output complaint = starting_;
        complaint.kind = GR_OUTPUT_ERROR;
        complaint.text = why.c_str();
        on_output(complaint);
        Act<>(cast(), starting_).fail(why.c_str());
    }

    gr_value pack(const auto& value) { return packer_.pack(value); }

    /// Gives nobody if it fails. An unknown argument leaves its parameter to its default.
    gr_entity spawn(size_t index, const char* name, std::initializer_list<gr_value> values) {
        gr_entity spawned{};
        if (!cast_) return spawned;
        const gr_program* program = gr_program_of(cast());
        const gr_parameter* parameter = gr_find_declaration(program, names_[index])->parameters;
        std::vector<gr_argument> given;
        for (const gr_value& value : values) {
            if (value.type != GR_UNKNOWN || !parameter->optional)
                given.push_back({gr_find_name(program, parameter->name), value});
            ++parameter;
        }
        gr_spawn(cast(), names_[index], name, given.data(), given.size(), &spawned);
        return spawned;
    }

    gr_status send_event(gr_entity who, size_t index, std::initializer_list<gr_value> values) {
        return cast_ ? gr_notify(cast(), who, term(names_[index], values), GR_NOW)
                     : GR_BAD_ARGUMENT;
    }

    gr_status send_fact(gr_entity who, size_t index, std::initializer_list<gr_value> key,
                        const gr_value& value) {
        if (!cast_) return GR_BAD_ARGUMENT;
        const gr_term fact = term(names_[index], key);
        return value.type == GR_UNKNOWN ? gr_forget(cast(), who, fact, GR_NOW)
                                        : gr_believe(cast(), who, fact, &value, GR_NOW);
    }

private:
    struct Sensor {
        gr_entity who{};
        gr_name name = 0;
        Packer key_packer;
        gr_value key{};  ///< A list of its arguments.
        Packer reading_packer;
        std::optional<gr_value> reading;
    };

    bool matches(const gr_program* program) {
        if (program == nullptr) {
            error_ = "there is no program; whatever was to load or compile it says why";
            return false;
        }
        std::vector<gr_name> names;
        for (const std::string_view expected : signatures_) {
            const size_t begin = expected.find(' ') + 1;
            const std::string name(expected.substr(begin, expected.find('(') - begin));
            const gr_declaration* found =
                gr_find_declaration(program, gr_find_name(program, name.c_str()));
            const std::string actual = found ? signature_of(program, *found) : "no such thing";
            if (actual != expected) {
                error_ = "the game was built for '" + std::string(expected) +
                         "', and the scripts have " + actual;
                return false;
            }
            names.push_back(found->name);
        }
        for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
            if ((each->kind != GR_DECLARES_ACTION && each->kind != GR_DECLARES_SENSOR) ||
                each->innate || std::ranges::count(names, each->name) > 0)
                continue;
            error_ = "the game was built without '" + signature_of(program, *each) + "'";
            return false;
        }
        names_ = std::move(names);
        return true;
    }

    size_t index_of(gr_name name) const { return std::ranges::find(names_, name) - names_.begin(); }

    gr_value read(gr_entity who, gr_term sensor) {
        packer_.clear();
        return dispatch_sensor(index_of(sensor.name), who, sensor.arguments);
    }

    // Only a change is sent, so that a character with nothing new to think about stays asleep.
    void refresh(Sensor& sensor) {
        const std::span key(sensor.key.as.list.items, sensor.key.as.list.count);
        const auto is_gone = [this](const gr_value& each) {
            return each.type == GR_ENTITY && gr_entity_kind(cast(), each.as.entity) == 0;
        };
        if (is_gone(entity(sensor.who))) return;
        const gr_value value = std::ranges::any_of(key, is_gone)
                                   ? unknown()
                                   : read(sensor.who, term(sensor.name, key));
        if (sensor.reading && is_same_value(value, *sensor.reading)) return;
        sensor.reading_packer.clear();
        sensor.reading = sensor.reading_packer.pack(value);
        gr_set_sensor(cast(), sensor.who, term(sensor.name, key), &value, GR_NOW);
    }

    void take(const gr_output& output) {
        packer_.clear();
        on_output(output);
        if (output.kind == GR_ACTION_START)
            dispatch_action(index_of(output.term.name), starting_ = output);
        if (output.kind == GR_ACTION_CANCEL) cancel(output.who, output.ticket);
        if (output.kind != GR_SENSOR_ON && output.kind != GR_SENSOR_OFF) return;
        const gr_value key = list(arguments(output.term));
        const std::pair owner(output.who.bits, output.term.name);
        const auto [first, last] = sensors_.equal_range(owner);
        const auto same = std::find_if(
            first, last, [&](const auto& entry) { return is_same_value(entry.second.key, key); });
        if (same != last) sensors_.erase(same);
        if (output.kind == GR_SENSOR_OFF) return;
        Sensor& added =
            sensors_.emplace(owner, Sensor{output.who, output.term.name, {}, {}, {}, {}})->second;
        added.key = added.key_packer.pack(key);
    }

    std::span<const std::string_view> signatures_;
    std::vector<gr_name> names_;
    std::multimap<std::pair<uint64_t, gr_name>, Sensor> sensors_;
    gr_output starting_{};
    Packer packer_;
    std::string error_;
    Cast cast_;
};

}  // namespace greenroom
