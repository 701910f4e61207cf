// Types: their names, and which may stand for which.
#include <array>

#include "base/limits.h"
#include "compiler/compilation.h"

namespace gr::compiler {

Type Compilation::resolve(const syntax::Type& type, Module& from) {
    constexpr std::array<std::pair<std::string_view, Type>, 8> kBuiltIn{{
        {"Number", kNumber},
        {"Boolean", kBoolean},
        {"Text", kText},
        {"Time", kTime},
        {"Vector", kVector},
        {"Goal", kGoal},
        {"Formula", kFormula},
        {"Entity", entity_type(kAnyKind)},
    }};
    if (type.lists >= static_cast<int>(gr::limits::kTermDepth)) {
        diagnostics.report(
            Code::Limit, type.name.span,
            fmt::format("lists must be nested less than {} deep", gr::limits::kTermDepth));
        return kAny;
    }
    const auto listed = [&](Type item) {
        return Type{item.base, static_cast<uint8_t>(type.lists), item.id};
    };
    std::vector<std::string_view> names;
    for (const auto& [name, built_in] : kBuiltIn) {
        if (type.name.text == name) return listed(built_in);
        names.push_back(name);
    }
    const Global* found = find(type.name, from);
    if (found && found->kind == Global::Kind::EntityKind) return listed(entity_type(found->id));
    if (found && found->kind == Global::Kind::Enumeration)
        return listed({Type::Base::Enumeration, 0, found->id});

    report_unknown(type.name, from, "type", {Global::Kind::EntityKind, Global::Kind::Enumeration},
                   names,
                   type.name.text == "List" ? "write 'List of' and the type of its items"
                                            : "the types are Number, Boolean, Text, Time, Vector, "
                                              "Goal, List of T, and your kinds and enumerations");
    return kAny;
}

bool Compilation::is_assignable(Type from, Type to) const {
    if (from.base == Type::Base::Any) return from.lists <= to.lists || to.base == Type::Base::Any;
    if (to.base == Type::Base::Any) return to.lists <= from.lists;
    if (from.base != to.base || from.lists != to.lists) return false;
    return from.base == Type::Base::Entity ? program.is_kind_of(from.id, to.id) : from.id == to.id;
}

std::optional<Type> Compilation::common(Type a, Type b) const {
    if (a.base == Type::Base::Any && a.lists <= b.lists) return b;
    if (b.base == Type::Base::Any && b.lists <= a.lists) return a;
    if (a.base != b.base || a.lists != b.lists) return std::nullopt;
    if (a.base != Type::Base::Entity) return a == b ? std::optional(a) : std::nullopt;

    Id nearest = kAnyKind;
    for (const Id ancestor : program.kinds[a.id].ancestors) {
        if (program.is_kind_of(b.id, ancestor) &&
            program.kinds[ancestor].ancestors.size() > program.kinds[nearest].ancestors.size()) {
            nearest = ancestor;
        }
    }
    return Type{Type::Base::Entity, a.lists, nearest};
}

std::string Compilation::describe(Type type) const {
    std::string name = program.type_name(type);
    if (type.is(Type::Base::Text) || type.is(Type::Base::Any) || type.is(Type::Base::Nothing))
        return name;
    const bool vowel = name.find_first_of("AEIOaeio") == 0;
    return (vowel ? "an " : "a ") + name;
}

}  // namespace gr::compiler
