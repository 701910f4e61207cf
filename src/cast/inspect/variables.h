#pragma once

#include "belief/drift.h"
#include "mind/mind.h"

namespace gr {

/// Gives `visit` each key of a variable that is worth showing, with what was last written to it.
template <typename Visit>
void for_each_key(const Program& program, const Mind& mind, const Variable& variable, Visit visit) {
    const Facts* facts = mind.knowledge ? &mind.knowledge->facts : nullptr;
    const auto visit_key = [&](Key key) {
        visit(key, written_value(variable, mind.cells.data(), facts, key));
    };
    if (variable.arity() == 0) return visit_key({});
    if (const Type type = variable.parameters[0].type;
        variable.arity() == 1 && type.is(Type::Base::Enumeration)) {
        for (const Symbol member : program.enumerations[type.id].members) {
            const Value key = Value::symbol(member);
            visit_key({&key, 1});
        }
    } else if (facts) {
        for (Id row = facts->first(variable.relation); row != kNone; row = facts->next(row))
            visit(facts->key(row), written_in(*facts, row));
    }
}

}  // namespace gr
