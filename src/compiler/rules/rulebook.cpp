// Gathering and compiling the rules that hold for a role.
#include "compiler/rules/strata.h"

namespace gr::compiler {

void Scope::compile_rules() {
    std::deque<RuleBuilder> builders;
    std::vector<RuleBuilder*> sound;
    const auto add = [&](const std::vector<syntax::Rule>& rules, Origin origin) {
        Checker names(*this, origin);
        for (const syntax::Rule& rule : rules) {
            if (compilation_.diagnostics.is_full()) return;
            for (const Conjunction::Parts& way : Conjunction::ways_through(rule, names)) {
                for (const syntax::Statement& conclusion : rule.conclusions) {
                    RuleBuilder& builder =
                        builders.emplace_back(*this, origin, rule, conclusion, way);
                    if (builder.check()) sound.push_back(&builder);
                }
            }
        }
    };
    for (Module& module : compilation_.modules()) {
        if (!module.script.rules.empty() &&
            (module_.distance_to(module) >= 0 || is_seen_by_a_scene(module)))
            add(module.script.rules, {&module, nullptr});
    }
    if (role_) {
        for (const RoleSource* part : role_->lineage)
            add(part->syntax->rules, {part->module, part});
    }
    stratify(sound, compilation_);
    // Outside a role they are only checked.
    if (!role_ || compilation_.diagnostics.has_errors()) return;

    std::ranges::stable_sort(sound, {}, [](const RuleBuilder* each) {
        return std::pair(each->rule.stratum, each->rule.relation);
    });
    std::map<uint32_t, std::set<Id>> strata;
    for (const RuleBuilder* each : sound) strata[each->rule.stratum].insert(each->rule.relation);
    Rulebook& book = built_.rulebook;
    for (RuleBuilder* each : sound) {
        if (compilation_.is_too_large(each->span())) return;
        each->emit(static_cast<Id>(book.rules.size()), strata[each->rule.stratum], book);
    }
    std::ranges::stable_sort(book.triggers, {}, &Trigger::relation);
}

}  // namespace gr::compiler
