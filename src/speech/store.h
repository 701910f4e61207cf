#pragma once

#include "base/array.h"
#include "base/entities.h"
#include "program/grammar.h"

namespace gr::speech {

using grammar::Cell;

/// The rest of a search, which is called once for each way of getting this far. It returns true to
/// end the search. It refers to a lambda, and must not outlive the call that it is given to.
template <typename... Arguments>
class Next {
public:
    template <typename Function>
    // NOLINTNEXTLINE(google-explicit-constructor): it stands in for the lambda.
    Next(const Function& function)
        : function_(&function), call_([](const void* it, Arguments... arguments) {
              return static_cast<bool>((*static_cast<const Function*>(it))(arguments...));
          }) {}
    bool operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    bool (*call_)(const void*, Arguments...);
};

/// Terms with typed variables, which are unified and then put back as they were.
class Store {
public:
    /// Undoes, as it ends, all that has been done since it began.
    class Trial {
    public:
        explicit Trial(Store& store)
            : store_(store), cells_(store.cells_.size()), trail_(store.trail_.size()) {}
        Trial(const Trial&) = delete;
        Trial& operator=(const Trial&) = delete;
        ~Trial() { store_.undo(cells_, trail_); }

    private:
        Store& store_;
        uint32_t cells_;
        uint32_t trail_;
    };

    Store(Heap& heap, const Program& program, const Entities& entities)
        : program_(program), entities_(entities), cells_(heap), trail_(heap), queue_(heap) {}

    Id resolve(Id term) const {
        while (cells_[term].kind == Cell::Kind::Link) term = cells_[term].data;
        return term;
    }
    /// It lasts until a cell is added.
    const Cell& operator[](Id term) const { return cells_[resolve(term)]; }
    Id part(Id term, auto which) const {
        return resolve((*this)[term].data + static_cast<Id>(which));
    }
    bool is_open(Id term) const { return (*this)[term].kind == Cell::Kind::Variable; }
    /// Unknown unless it is a constant.
    Value value(Id term) const {
        return (*this)[term].kind == Cell::Kind::Constant ? (*this)[term].value : Value();
    }
    /// Any, if it cannot be told.
    Type type_of(Id term) const;
    bool fits(Id term, Type type) const;

    Id add(Cell cell) {
        cells_.push(cell);
        return cells_.size() - 1;
    }
    Id compound(Value functor, std::span<const Id> parts);
    /// Adds a copy of a block, and returns where it starts.
    Id thaw(std::span<const Cell> block);
    /// Adds a block whose first cells are these terms, or for kNone a blank. Terms that differ only
    /// in which variables they use give the same block. Returns false if it would be too large.
    bool freeze(std::span<const Id> roots, Array<Cell>& blocks);

    bool unify(Id a, Id b) { return unify(a, b, 0); }
    bool unify(Id term, Value constant) { return unify(term, add({constant}), 0); }
    /// False if a glance at their arguments shows that a goal will not unify with a block's first.
    bool may_unify(Id goal, std::span<const Cell> block) const;

    Value speaker;
    Value hearer;

private:
    struct Saved {
        Id at;
        Cell cell;
    };

    void set(Id at, Cell cell) { trail_.push({at, std::exchange(cells_[at], cell)}); }
    void undo(uint32_t cells, uint32_t trail);
    bool unify(Id a, Id b, uint32_t depth);
    bool is_within(Type narrow, Type wide) const;
    /// Also true if it is too large to tell.
    bool occurs(Id variable, Id term, uint32_t& allowance) const;

    const Program& program_;
    const Entities& entities_;
    Array<Cell> cells_;
    Array<Saved> trail_;
    Array<Id> queue_;
};

}  // namespace gr::speech
