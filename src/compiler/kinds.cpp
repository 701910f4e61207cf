// What each kind and role descends from.
#include "compiler/compilation.h"
#include "compiler/limits.h"

namespace gr::compiler {

void Compilation::settle_kind(Id kind, size_t depth) {
    KindSource& source = kinds_[kind];
    if (std::exchange(source.started, true)) return;
    const Id role_id = program.kinds[kind].role;
    RoleSource* role = role_id == kNone ? nullptr : &roles_[role_id];
    std::vector<Id> ancestors{kAnyKind, kind};

    const auto descend_from = [&](syntax::Name name, bool wants_role) {
        const Id parent = parent_kind(name, *source.module, wants_role);
        if (parent == kNone) return;
        if (depth < limits::kAncestors) settle_kind(parent, depth + 1);
        const std::vector<Id>& inherited = program.kinds[parent].ancestors;
        if (depth >= limits::kAncestors || inherited.size() > limits::kAncestors + 1) {
            return diagnostics.report(Code::Limit, name.span,
                                      fmt::format("'{}' descends from more than {} others",
                                                  source.name.text, limits::kAncestors));
        }
        if (inherited.empty()) {
            return diagnostics.report(
                Code::Cycle, name.span,
                fmt::format("'{}' descends from itself, through '{}'", source.name.text, name.text),
                "remove one link of the circle");
        }
        ancestors.insert(ancestors.end(), inherited.begin(), inherited.end());
        if (!wants_role) return;
        for (const RoleSource* part : roles_[program.kinds[parent].role].lineage) {
            if (!role->includes(part)) role->lineage.push_back(part);
        }
    };
    if (role) {
        for (const syntax::Expression& parent : role->syntax->parents)
            descend_from(parent.name, true);
        descend_from(role->syntax->plays, false);
        role->lineage.push_back(role);
    } else {
        for (const syntax::Name& parent : source.syntax->parents) descend_from(parent, false);
    }

    std::ranges::sort(ancestors);
    ancestors.erase(std::unique(ancestors.begin(), ancestors.end()), ancestors.end());
    program.kinds[kind].ancestors = std::move(ancestors);
}

Id Compilation::parent_kind(syntax::Name name, Module& module, bool wants_role) {
    if (!name || (name.text == "Entity" && !wants_role)) return kNone;
    const Global* found = find(name, module);
    if (!found || found->kind != Global::Kind::EntityKind) {
        report_unknown(name, module, wants_role ? "role" : "kind", {Global::Kind::EntityKind});
        return kNone;
    }
    if ((program.kinds[found->id].role != kNone) == wants_role) return found->id;
    diagnostics.report(
        Code::Type, name.span,
        fmt::format("'{}' is {}, not a {}", name.text, describe(*found),
                    wants_role ? "role" : "kind"),
        wants_role ? fmt::format("write 'plays {}'", name.text) : "only a role can extend a role");
    return kNone;
}

}  // namespace gr::compiler
