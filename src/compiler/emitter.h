#pragma once

#include "compiler/compilation.h"

namespace gr::compiler {

/// Writes the code of one routine.
class Emitter {
public:
    /// The first `temporaries` registers are the ones that the checker has handed out.
    Emitter(Compilation& compilation, uint32_t temporaries);

    /// Each of these ends the emitter's work. A Store among the values is carried out but not kept.
    Id values(const std::vector<Typed>& values);
    /// Each match gives the temporaries in `results`. With `counted`, so does each way of matching.
    Id condition(const Typed& condition, const std::vector<Id>& results, Slot first_binding,
                 bool counted = false);
    void function(const Function& function);
    /// For each way that all the conditions hold, gives `results`: if they are `needed`, only when
    /// they are all known.
    Id matches(const std::vector<Typed>& conditions, const std::vector<Typed>& results,
               bool needed);

    /// Whether its searches are worth the upkeep of a new index.
    bool adds_indexes = true;

private:
    using Label = uint32_t;
    /// The expressions that stand for a function's parameters, where those are steady.
    struct Substitution {
        const std::vector<Typed>& arguments;
        const Substitution* caller;
    };

    // emitter.cpp
    Routine finish();
    Label new_label();
    void put(Label label);
    void add(Instruction instruction, Span span = {});
    void jump(Label target) { add({.op = Op::Jump, .target = target}); }
    uint16_t push(Span span);
    void check_registers(Span span);
    Operand constant_operand(Value value);
    Operand operand(const Typed& value);
    /// Puts a value in a new register, and returns which.
    uint16_t push_value(const Typed& value);
    uint16_t push_values(const std::vector<Typed>& values, Span span);
    void compute(const Typed& value, uint16_t result);
    void move(uint16_t result, Operand from) { add({.op = Op::Move, .result = result, .a = from}); }
    void statement(const Typed& statement);
    void return_value(const Typed& value);

    // emit_conditions.cpp
    /// Falls through on a match and jumps to `fail` when there is none. Returns where to jump for
    /// the next match, until which its registers stay in use.
    Label solve(const Typed& condition, Label fail);
    void test(const Typed& condition, Label fail);
    void compare(const Typed& test, Label fail);
    Label search(const Typed& search, Label fail);
    /// The columns of a search for facts that can be had before it begins, and cannot fail.
    Columns settled_columns(const Typed& search) const;
    /// As fact_flag::kIndex.
    uint32_t index_for(Id relation, Columns wanted);
    Label either(const Typed& condition, Label fail);
    Label held(const Typed& condition, Label fail);
    void gather(const Typed& aggregate, uint16_t result);
    void keep_needs(const Typed& node, const Substitution* parameters, int depth);
    std::optional<Typed> steady(const Typed& value, const Substitution* parameters) const;

    Compilation& compilation_;
    Program& program_;
    Id entry_;
    uint32_t top_;
    uint32_t registers_;
    std::vector<Id> labels_;
    /// A search whose registers stay in use to the end, so its patterns can be left where they are
    /// found; and those patterns, by temporary.
    const Typed* outermost_ = nullptr;
    std::map<Id, Operand> homes_;
    /// Which searches go on to another match even though they bind nothing.
    enum class Counted : uint8_t { None, Wildcards, All } counted_ = Counted::None;
    int needs_left_ = 0;
};

}  // namespace gr::compiler
