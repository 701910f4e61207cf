// What the engine requires of each innate word, for the compiler and the validator alike.
#pragma once

#include <string>
#include <string_view>

#include "program/program.h"

namespace gr {

/// What the name of each field of `seen` starts with.
inline constexpr std::string_view kSeenPrefix = "seen.";

/// Such as "sensor seen.age(Thing) -> Time".
std::string_view required_heading(Innate word);
std::string_view name_of(Innate word);
/// Innate::None if there is no such word.
Innate innate_named(std::string_view name);

/// Whether it is declared as its innate word must be.
bool has_required_heading(const Program& program, const Action& action);
bool has_required_heading(const Program& program, const Relation& relation);

/// A word of the senses, or of logic, that a program lacks though it has others, or Innate::None.
Innate missing_innate(const Program& program);

/// Whether a value of this type means the same to every mind, and to the game.
bool can_be_published(Type type);

}  // namespace gr
