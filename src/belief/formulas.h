#pragma once

#include <initializer_list>

#include "base/terms.h"
#include "program/program.h"

namespace gr {

/// Logic::None for a constant.
inline Logic logic_of(const Terms& terms, Value value) {
    if (terms.kind(value) != TermKind::Formula) return Logic::None;
    const std::span<const Value> items = terms.items(value);
    return items.empty() || items[0].id() > static_cast<Id>(kLastLogic)
               ? Logic::None
               : static_cast<Logic>(items[0].id());
}

/// As far as it can be told: a sum is a Number, and a function's result a Boolean.
Type type_of(const Terms& terms, const Program& program, Value formula);

/// Of two numbers or times, or else unknown.
Value calculate(Logic op, Value a, Value b);
/// Unknown if either is, or if they have no order.
Value compare(Logic op, Value a, Value b);

/// Takes formulas and lists apart, and puts them together. A loaded one may be of any shape, so a
/// part that is missing is unknown, as is one that would be too large to make.
class Formulas {
public:
    explicit Formulas(Heap& heap) : stack_(heap) {}

    void use(Terms& terms) { terms_ = &terms; }
    Terms& terms() const { return *terms_; }
    Array<Value> new_array() const { return Array<Value>(stack_.heap()); }

    Logic op(Value formula) const { return logic_of(*terms_, formula); }
    /// These last until a term is made.
    std::span<const Value> parts(Value formula) const {
        return op(formula) == Logic::None ? std::span<const Value>()
                                          : terms_->items(formula).subspan(1);
    }
    uint32_t count(Value formula) const { return static_cast<uint32_t>(parts(formula).size()); }
    Value part(Value formula, auto which) const {
        return at(parts(formula), static_cast<size_t>(which));
    }
    uint32_t length(Value list) const { return static_cast<uint32_t>(terms_->items(list).size()); }
    Value item(Value list, size_t index) const { return at(terms_->items(list), index); }

    /// A term is made by opening it, adding its parts, and closing it. Others may be made between.
    uint32_t open(Logic op) {
        stack_.push(Value::index(static_cast<Id>(op)));
        return stack_.size() - 1;
    }
    uint32_t open_list() const { return stack_.size(); }
    void add(Value part) { stack_.push(part); }
    Value close(uint32_t opened, TermKind kind = TermKind::Formula) {
        const Value made = terms_->make(kind, std::span<const Value>(stack_).subspan(opened));
        stack_.truncate(opened);
        return made;
    }
    Value close_list(uint32_t opened) { return close(opened, TermKind::List); }
    Value make(Logic op, std::initializer_list<Value> parts) {
        const uint32_t opened = open(op);
        stack_.append(parts);
        return close(opened);
    }
    Value list(std::span<const Value> items) { return terms_->make(TermKind::List, items); }
    /// With no parts it is true, or for Or false, and with one it is that.
    Value join(Logic op, std::span<const Value> parts);

    /// The same, with each part from `first` on changed.
    template <typename Change>
    Value map(Value formula, Change change, uint32_t first = 0) {
        if (op(formula) == Logic::None) return formula;
        const uint32_t opened = open(op(formula));
        for (uint32_t i = 0; i < count(formula); ++i)
            add(i < first ? part(formula, i) : change(part(formula, i)));
        return close(opened);
    }
    /// Whether it, or any part however deep, is wanted.
    template <typename Wanted>
    bool has(Value formula, const Wanted& wanted) const {
        if (wanted(formula)) return true;
        for (uint32_t i = 0; i < count(formula); ++i) {
            if (has(part(formula, i), wanted)) return true;
        }
        return false;
    }
    bool has_op(Value formula, Logic wanted) const {
        return has(formula, [&](Value each) { return op(each) == wanted; });
    }

    /// Replaces each occurrence of `old`, unless a quantifier inside binds it.
    Value replace(Value formula, Value old, Value fresh);
    /// Adds those that are not there already, and that no quantifier inside binds.
    void list_variables(Value formula, Array<Value>& variables) const;
    /// Written as plainly as it can be.
    Value negation(Value formula);
    /// A value as a part of a formula, and back.
    Value quoted(Value value) {
        return op(value) == Logic::None ? value : make(Logic::Quoted, {value});
    }
    Value unquoted(Value formula) const {
        return op(formula) == Logic::Quoted ? part(formula, 0) : formula;
    }
    /// That a fact with these arguments is spoken of.
    Value subject(Symbol name, std::span<const Value> key);

private:
    static Value at(std::span<const Value> items, size_t index) {
        return index < items.size() ? items[index] : Value();
    }
    bool binds(Value formula, Value variable) const;

    Terms* terms_ = nullptr;
    Array<Value> stack_;
};

}  // namespace gr
