#include "speech/store.h"

#include <algorithm>

namespace gr::speech {
namespace {

// No term is larger, so nothing that goes through one can go far.
constexpr uint32_t kLargestTerm = 600;

bool is_untyped(Type type) { return type.base <= Type::Base::Any; }

}  // namespace

Type Store::type_of(Id term) const {
    using enum Type::Base;
    const Cell& cell = (*this)[term];
    const Value value = cell.value;
    if (cell.kind == Cell::Kind::Variable) return cell.type();
    if (cell.kind == Cell::Kind::Constant) {
        if (value.is_entity())
            return {Entity, 0, entities_.exists(value) ? entities_.kind_of(value) : kAnyKind};
        return {value.is_number()    ? Number
                : value.is_time()    ? Timespan
                : value.is_boolean() ? Boolean
                : value.is_known()   ? Text
                                     : Any};
    }
    if (value.is_symbol()) return {Goal};
    if (cell.is(Logic::Now)) return {Timespan};
    if (cell.count == 0 || value.id() > static_cast<Id>(kLastLogic)) return {Any};
    const auto op = static_cast<Logic>(value.id());
    if (op == Logic::Fact) {
        const Id fact = program_.fact_named(this->value(cell.data), cell.count - size_t{1});
        return fact == kNone ? Type{Any} : program_.relations[fact].result;
    }
    if (op == Logic::Variable) return program_.type_named(this->value(cell.data + cell.count - 1));
    if (op == Logic::Quoted) return {Formula};
    if (is_arithmetic(op))
        return {type_of(cell.data + cell.count - 1).is(Timespan) ? Timespan : Number};
    const bool is_as_first =
        op == Logic::And || op == Logic::Or || op == Logic::At || op == Logic::Believes;
    return is_as_first ? type_of(cell.data) : Type{op == Logic::Call ? Any : Boolean};
}

bool Store::is_within(Type narrow, Type wide) const {
    if (is_untyped(wide) || narrow == wide) return true;
    if (wide.is(Type::Base::Formula)) return narrow.is(Type::Base::Boolean);
    return narrow.is(Type::Base::Entity) && wide.is(Type::Base::Entity) &&
           program_.is_kind_of(narrow.id, wide.id);
}

bool Store::fits(Id term, Type type) const {
    if (is_untyped(type)) return true;
    const Cell& cell = (*this)[term];
    if (cell.kind == Cell::Kind::Constant && type.is(Type::Base::Enumeration))
        return cell.value.is_symbol() &&
               std::ranges::count(program_.enumerations[type.id].members, cell.value.id()) > 0;
    if (cell.kind == Cell::Kind::Compound && !cell.value.is_symbol()) {
        if (cell.is(Logic::Call)) return true;
        if (cell.value.id() > static_cast<Id>(kLastLogic)) return false;
    }
    const Type own = type_of(term);
    // The owner of something may turn out to be a smith.
    return is_within(own, type) ||
           (cell.kind != Cell::Kind::Constant && !cell.is(Logic::Variable) && is_within(type, own));
}

Id Store::compound(Value functor, std::span<const Id> parts) {
    const Id whole = add(Cell::compound(functor, cells_.size() + 1, parts.size()));
    for (const Id each : parts) add(Cell::link(each));
    return whole;
}

Id Store::thaw(std::span<const Cell> block) {
    const Id base = cells_.size();
    Cell* copy = cells_.extend(block.size());
    for (Cell cell : block) {
        if (cell.kind >= Cell::Kind::Link) cell.data += base;
        if (cell.is(grammar::Functor::Speaker)) cell = {speaker};
        if (cell.is(grammar::Functor::Hearer)) cell = {hearer};
        *copy++ = cell;
    }
    return base;
}

bool Store::freeze(std::span<const Id> roots, Array<Cell>& blocks) {
    const Trial trial(*this);
    const uint32_t first = blocks.size();
    queue_.clear();
    queue_.append(roots);
    for (Id at = 0; at < queue_.size(); ++at) {
        if (at == kLargestTerm) return blocks.truncate(first), false;
        const Id source = queue_[at] == kNone ? kNone : resolve(queue_[at]);
        Cell cell = source == kNone ? Cell{} : cells_[source];
        if (cell.kind == Cell::Kind::Variable) {
            // A variable's value is free to say where its copy is.
            if (cell.value.is_known()) {
                cell = Cell::link(cell.value.id());
            } else {
                set(source, {Value::index(at), 0, 0, Cell::Kind::Variable});
            }
        } else if (cell.kind == Cell::Kind::Compound) {
            const Id parts = std::exchange(cell.data, queue_.size());
            for (Id i = 0; i < cell.count; ++i) queue_.push(parts + i);
        }
        blocks.push(cell);
    }
    return true;
}

void Store::undo(uint32_t cells, uint32_t trail) {
    while (trail_.size() > trail) {
        const Saved saved = trail_.pop();
        cells_[saved.at] = saved.cell;
    }
    cells_.truncate(cells);
}

bool Store::occurs(Id variable, Id term, uint32_t& allowance) const {
    if (resolve(term) == variable || allowance == 0) return true;
    --allowance;
    const Cell& cell = (*this)[term];
    for (Id i = 0; i < cell.count; ++i) {
        if (occurs(variable, cell.data + i, allowance)) return true;
    }
    return false;
}

bool Store::unify(Id a, Id b, uint32_t depth) {
    a = resolve(a);
    b = resolve(b);
    if (a == b) return true;
    if (cells_[a].kind != Cell::Kind::Variable) std::swap(a, b);
    const Cell first = cells_[a];
    const Cell second = cells_[b];
    if (first.kind == Cell::Kind::Variable) {
        if (second.kind == Cell::Kind::Variable) {
            if (!is_within(second.type(), first.type())) std::swap(a, b);
            if (!is_within(cells_[b].type(), cells_[a].type())) return false;
        } else if (uint32_t allowance = kLargestTerm; occurs(a, b, allowance)) {
            return false;
        } else if ((second.is(Logic::And) || second.is(Logic::Or)) && !is_untyped(first.type())) {
            // Several things are of a type if each is, even those that are yet to be named.
            for (Id i = 0; i < second.count; ++i) {
                if (!unify(add(first), second.data + i, depth + 1)) return false;
            }
        } else if (!fits(b, first.type())) {
            return false;
        }
        set(a, Cell::link(b));
        return true;
    }
    if (first.kind != second.kind || first.value != second.value || first.count != second.count ||
        depth == kLargestTerm)
        return false;
    for (Id i = 0; i < first.count; ++i) {
        if (!unify(first.data + i, second.data + i, depth + 1)) return false;
    }
    return true;
}

bool Store::may_unify(Id goal, std::span<const Cell> block) const {
    const Cell& whole = (*this)[goal];
    if (whole.count != block[0].count) return false;
    for (Id i = 0; i < whole.count; ++i) {
        const Cell& wanted = block[block[0].data + i];
        const Cell& given = (*this)[whole.data + i];
        if (wanted.kind == Cell::Kind::Variable || wanted.kind == Cell::Kind::Link ||
            given.kind == Cell::Kind::Variable)
            continue;
        const Value value = wanted.is(grammar::Functor::Speaker)  ? speaker
                            : wanted.is(grammar::Functor::Hearer) ? hearer
                                                                  : wanted.value;
        if (value != given.value) return false;
    }
    return true;
}

}  // namespace gr::speech
