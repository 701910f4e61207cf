#pragma once

#include <span>

#include "base/entities.h"
#include "base/terms.h"
#include "base/text.h"
#include "program/program.h"

namespace gr {

/// Writes values for people to read.
struct Describer {
    const Program& program;
    const Entities& entities;
    /// May be null if no value is a term.
    const Terms* terms;
    TextBuilder& out;

    void value(Value item) const;
    /// Such as `tease(wolf, 2s)`.
    void call(Symbol name, std::span<const Value> arguments) const;

private:
    void formula(Value item) const;  // describe_formulas.cpp
    void several(std::string_view open, std::span<const Value> items, std::string_view close) const;
};

}  // namespace gr
