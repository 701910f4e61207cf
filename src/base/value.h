#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

#include "base/ids.h"

namespace gr {

/// Any value of the language, in eight bytes. Two values of one mind are equal exactly when their
/// bits are, because text, vectors and lists are interned (see Terms).
///
/// A number is its own double. Numbers are always finite, which frees the patterns with a full
/// exponent for everything else: with the sign clear they hold a time, and with it set a tag and
/// 48 bits. So `unknown` is a NaN, and the processor's own comparisons already refuse it.
class Value {
public:
    constexpr Value() = default;

    /// Adding zero turns -0 into 0, so that equal numbers have equal bits.
    static constexpr Value number(double x) { return Value(std::bit_cast<uint64_t>(x + 0.0)); }
    static constexpr Value time(Time t) {
        assert(t >= -kLongestTime && t <= kLongestTime);
        return Value(kFullExponent | (static_cast<uint64_t>(t) & kTimeMask));
    }
    static constexpr Value boolean(bool truth) { return Value(kBoolean | uint64_t{truth}); }
    static constexpr Value symbol(Symbol id) { return Value(kSymbol | id); }
    static constexpr Value term(Id id) { return Value(kTerm | id); }
    static constexpr Value entity(uint64_t handle) { return Value(kEntity | handle); }
    /// For the engine's own counters and cursors, when they are kept among values.
    static constexpr Value index(Id id) { return Value(kIndex | id); }

    constexpr bool is_known() const { return bits_ != kUnknown; }
    constexpr bool is_true() const { return *this == boolean(true); }
    constexpr bool is_number() const { return (bits_ & kFullExponent) != kFullExponent; }
    constexpr bool is_time() const { return (bits_ & ~kTimeMask) == kFullExponent; }
    constexpr bool is_boolean() const { return has_tag(kBoolean); }
    constexpr bool is_symbol() const { return has_tag(kSymbol); }
    constexpr bool is_term() const { return has_tag(kTerm); }
    constexpr bool is_entity() const { return has_tag(kEntity); }

    constexpr double as_number() const { return std::bit_cast<double>(bits_); }
    constexpr Time as_time() const { return static_cast<Time>(bits_ << 12) >> 12; }
    /// Of a symbol, a term or an index.
    constexpr Id id() const { return static_cast<Id>(bits_); }
    constexpr uint64_t handle() const { return bits_ & kPayloadMask; }
    constexpr uint64_t bits() const { return bits_; }

    constexpr bool operator==(const Value&) const = default;

    static constexpr uint64_t kPayloadMask = (uint64_t{1} << 48) - 1;

private:
    static constexpr uint64_t kFullExponent = uint64_t{0x7ff} << 52;
    static constexpr uint64_t kTimeMask = (uint64_t{1} << 52) - 1;
    static constexpr uint64_t kUnknown = uint64_t{0xfff9} << 48;
    static constexpr uint64_t kBoolean = uint64_t{0xfffa} << 48;
    static constexpr uint64_t kSymbol = uint64_t{0xfffb} << 48;
    static constexpr uint64_t kTerm = uint64_t{0xfffc} << 48;
    static constexpr uint64_t kEntity = uint64_t{0xfffd} << 48;
    static constexpr uint64_t kIndex = uint64_t{0xfffe} << 48;

    explicit constexpr Value(uint64_t bits) : bits_(bits) {}
    constexpr bool has_tag(uint64_t tag) const { return (bits_ & ~kPayloadMask) == tag; }

    uint64_t bits_ = kUnknown;
};

}  // namespace gr
