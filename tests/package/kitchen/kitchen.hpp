// Written by 'greenroom bind'. Run that again when the scripts change, and do not edit this.
//
// Units and axes: a Time is a std::chrono::microseconds.
// For the standard library, and the engine's senses and routes, lengths are in metres;
// x and y are along the ground and z is up, right-handed; and angles are in degrees,
// anticlockwise from the x axis. Any other number means what its comment says.
// clang-format off
// NOLINTBEGIN
#pragma once

#include <greenroom/binding.hpp>

namespace kitchen {

enum class Heat { low, high, default_ };
constexpr std::array<const char*, 3> members_of(Heat) { return {"low", "high", "default"}; }

class Game : public greenroom::Binding {
public:
    /// Keeps `program`. If it does not match these declarations there is no cast, and error() says why.
    explicit Game(const gr_program* program, const gr_cast_options& options = gr_default_cast_options())
        : Binding(program, options, kSignatures) {}

    /// action stir(pot: Pot, heat: Heat, how_long: Time, towards: Vector, spices: List of Text) -> Number
    virtual void stir(greenroom::Act<double> act, gr_entity pot, Heat heat, greenroom::Time how_long, gr_vector towards, const std::vector<std::string>& spices) = 0;

    /// action say(line: Text)
    virtual void say(greenroom::Act<> act, const std::string& line) = 0;

    /// action switch(new: Boolean, note: Text = unknown)
    virtual void switch_(greenroom::Act<> act, bool new_, const std::optional<std::string>& note) = 0;

    /// sensor boiling(pot: Pot)
    virtual std::optional<bool> boiling(gr_entity self, gr_entity pot) = 0;

    /// sensor menu() -> List of Heat
    virtual std::optional<std::vector<Heat>> menu(gr_entity self) = 0;

    /// Every type, each way, and names that other languages keep for themselves. A game in each language
    /// plays this, and prints kitchen.txt.
    /// kind Pot
    gr_entity spawn_Pot(const char* name) {
        return spawn(1, name, {});
    }

    /// role Cook(pot: Pot, helpings = 2)
    gr_entity spawn_Cook(const char* name, gr_entity pot, const std::optional<double>& helpings = {}) {
        return spawn(2, name, {pack(pot), pack(helpings)});
    }

    /// event ordered(dish: Text, soon: Time)
    gr_status notify_ordered(gr_entity self, const std::string& dish, greenroom::Time soon) {
        return send_event(self, 8, {pack(dish), pack(soon)});
    }

    /// fact price(dish: Text) -> Number
    gr_status believe_price(gr_entity self, const std::string& dish, const std::optional<double>& value) {
        return send_fact(self, 9, {pack(dish)}, pack(value));
    }

private:
    static constexpr std::array<std::string_view, 10> kSignatures{{
        "enum Heat(low, high, default)",
        "kind Pot()",
        "role Cook(pot: Pot, helpings: Number)",
        "action stir(pot: Pot, heat: Heat, how_long: Time, towards: Vector, spices: List of Text) -> Number",
        "action say(line: Text)",
        "action switch(new: Boolean, note: Text)",
        "sensor boiling(pot: Pot) -> Boolean",
        "sensor menu() -> List of Heat",
        "event ordered(dish: Text, soon: Time)",
        "fact price(dish: Text) -> Number",
    }};

    void dispatch_action([[maybe_unused]] size_t index, [[maybe_unused]] const gr_output& output) final {
        [[maybe_unused]] const gr_value* given = output.term.arguments;
        if (index == 3) stir(greenroom::Act<double>(cast(), output), greenroom::unpack<gr_entity>(given[0]), greenroom::unpack<Heat>(given[1]), greenroom::unpack<greenroom::Time>(given[2]), greenroom::unpack<gr_vector>(given[3]), greenroom::unpack<std::vector<std::string>>(given[4]));
        if (index == 4) say(greenroom::Act<>(cast(), output), greenroom::unpack<std::string>(given[0]));
        if (index == 5) switch_(greenroom::Act<>(cast(), output), greenroom::unpack<bool>(given[0]), greenroom::unpack<std::optional<std::string>>(given[1]));
    }

    gr_value dispatch_sensor([[maybe_unused]] size_t index, [[maybe_unused]] gr_entity self,
                             [[maybe_unused]] const gr_value* given) final {
        if (index == 6) return pack(boiling(self, greenroom::unpack<gr_entity>(given[0])));
        if (index == 7) return pack(menu(self));
        return greenroom::unknown();
    }
};

}  // namespace kitchen
// NOLINTEND
