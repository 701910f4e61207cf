#pragma once

#include "speech/dialogue.h"

namespace gr::speech {

/// Carries terms between a mind and a grammar. A grammar leaves "someone" as an open variable, and
/// puts "Ann and Bob" where one thing would go; a mind needs quantifiers, and whole statements.
class Meanings {
public:
    /// What becomes of the quantifier around a goal's argument. Those inside it are always left
    /// out.
    enum class Outermost : uint8_t {
        Kept,     // as for a question
        Dropped,  // as for "someone"
    };
    /// Whether a grammar can give values to the variables.
    enum class Variables : uint8_t { Fixed, Open };

    explicit Meanings(Dialogue& dialogue)
        : dialogue_(dialogue),
          store_(dialogue.store),
          formulas_(dialogue.formulas),
          variables_(dialogue.heap()) {}

    /// Unknown if it is nothing that a mind could hold.
    Value to_mind(Id term);
    Id to_grammar(Value value, Outermost outermost, Variables variables = Variables::Fixed);

private:
    struct Known {
        Id term = kNone;
        Value variable;
    };

    Value copy_out(Id term, uint32_t depth);
    Value variable_for(Id term);
    Value settled(Value formula);
    Value tidied(Value formula);
    Value plainly_denied(Value formula);
    Value flattened(Value junction);
    Value first_group(Value formula) const;
    Value distributed(Value atom);
    Value closed(Value formula, Value variable);
    bool says_something(Value formula) const;
    bool mentions(Value formula, Value part) const;

    Id copy_in(Value value);
    Id question_in(Value formula);
    Id chain_in(Value functor, Value whole, uint32_t first);
    Id make(Logic op, std::initializer_list<Id> parts) {
        return store_.compound(grammar::functor(op), parts);
    }

    Dialogue& dialogue_;
    Store& store_;
    Formulas& formulas_;
    Array<Known> variables_;
    Outermost outermost_ = Outermost::Kept;
    bool are_open_ = false;
    bool is_broken_ = false;
};

}  // namespace gr::speech
