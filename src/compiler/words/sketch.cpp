#include "compiler/words/sketch.h"

namespace gr::compiler {

Sketch Sketch::formula(Logic op, std::vector<Sketch> parts) {
    const bool is_chain = op == Logic::And || op == Logic::Or;
    if (const Logic denied = grammar::denied_by(op); denied != Logic::None)
        return formula(Logic::Not, {formula(denied, std::move(parts))});
    if (is_chain && parts.size() == 1) return parts[0];
    if (is_chain && parts.size() > 2)
        return formula(op, {parts[0], formula(op, {parts.begin() + 1, parts.end()})});
    if (is_chain && parts.size() == 2 && parts[0].is(op))
        return formula(op, {parts[0].parts[0], parts[0].parts[1], parts[1]});
    for (size_t side = 0; op == Logic::Equal && side < 2; ++side) {
        Sketch context = parts[side];
        if (!context.is(Logic::At) && !context.is(Logic::Believes)) continue;
        parts[side] = context.parts[0];
        context.parts[0] = formula(op, std::move(parts));
        return context;
    }
    if (op == Logic::Equal && parts[1].is(Logic::Fact) && !parts[0].is(Logic::Fact))
        std::swap(parts[0], parts[1]);
    return compound(grammar::functor(op == Logic::Unless ? Logic::Not : op), std::move(parts));
}

Sketch Sketch::list(std::vector<Sketch> items, Sketch rest) {
    for (; !items.empty(); items.pop_back())
        rest = compound(grammar::functor(grammar::Functor::Pair), {items.back(), std::move(rest)});
    return rest;
}

Sketch Sketchbook::variable(std::string_view name) {
    if (const auto found = named_.find(name); found != named_.end()) return found->second;
    Sketch fresh{grammar::Cell::Kind::Variable, Value::index(static_cast<Id>(types_.size()))};
    types_.emplace_back();
    if (name != "?") named_.emplace(name, fresh);
    return fresh;
}

std::vector<grammar::Cell> Sketchbook::lay_out(const std::vector<Sketch>& roots) const {
    using grammar::Cell;
    std::vector<const Sketch*> queue;
    queue.reserve(roots.size());
    for (const Sketch& root : roots) queue.push_back(&root);
    std::vector<Id> homes(types_.size(), kNone);
    std::vector<Cell> cells;
    for (Id at = 0; at < queue.size(); ++at) {
        const Sketch& next = *queue[at];
        if (next.is_variable()) {
            Id& home = homes[next.value.id()];
            cells.push_back(home == kNone ? Cell::variable(types_[next.value.id()])
                                          : Cell::link(home));
            home = std::min(home, at);
        } else if (next.kind == Cell::Kind::Compound) {
            cells.push_back(
                Cell::compound(next.value, static_cast<Id>(queue.size()), next.parts.size()));
            for (const Sketch& part : next.parts) queue.push_back(&part);
        } else {
            cells.push_back({next.value});
        }
    }
    return cells;
}

}  // namespace gr::compiler
