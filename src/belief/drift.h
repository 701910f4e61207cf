#pragma once

#include "belief/knowledge.h"

namespace gr {

/// A number that moves towards a target as time passes, with no work done until it is read.
struct Drifting {
    bool halves = false;
    double start = 0;
    Time since = 0;
    double target = 0;
    /// Units a second, or the half-life in seconds.
    double rate = 0;

    double at(Time time) const;
    /// When it gets to its target and stays there.
    Time arrival() const;
    /// The first time after `now` at which it compares differently with `level`, or kNever.
    Time crossing(double level, Time now) const;
};

/// The value last written to a variable, and when. `facts` may be null if there are none.
Belief written_value(const Variable& variable, const Value* cells, const Facts* facts, Key key);
/// `written` must be a number, and the variable must drift. With settings that make no sense, it
/// stands still.
Drifting drift_of(const Variable& variable, const Value* cells, Belief written);
Value value_at(Time now, const Variable& variable, const Value* cells, Belief written);

}  // namespace gr
