#pragma once

#include "belief/formulas.h"

namespace gr {

/// One step of a proof by natural deduction. Saves hold the numbers of both enumerations.
struct Inference {
    enum class Move : uint8_t {
        Conclude,
        Suppose,
        Contradict,  // the formula is what the suppositions cannot be squared with
        Discharge,   // so they are not all true
        Omit,        // the formula is how many steps are left out
        // The first step says how the question came out.
        Answer,
        GiveUp,
        Exhaust,
        Dither,  // both it and its denial could be proved
    };
    enum class Basis : uint8_t {
        None,
        Belief,
        Assumption,
        Calculation,
        Axiom,  // or anything else that is held whole. It is the origin
        Denial,
        OneValue,
        Equality,
        Order,
        Lemma,
    };

    Move move = Move::Conclude;
    Basis basis = Basis::None;
    Value formula;
    /// For a belief: the entry of its chronicle that it rests on.
    Value origin;
    /// How many suppositions it is inside.
    uint8_t depth = 0;

    static Inference read(const Formulas& formulas, Value term) {
        const auto number = [&](int part) {
            return static_cast<uint8_t>(formulas.part(term, part).id());
        };
        return {static_cast<Move>(number(0)), static_cast<Basis>(number(1)), formulas.part(term, 3),
                formulas.part(term, 4), static_cast<uint8_t>(number(2) % 4)};
    }
    Value write(Formulas& formulas) const {
        return formulas.make(Logic::Inference, {Value::index(static_cast<Id>(move)),
                                                Value::index(static_cast<Id>(basis)),
                                                Value::index(depth), formula, origin});
    }
};

}  // namespace gr
