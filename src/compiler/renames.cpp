// `was`, by which a save from before a rename finds the same declaration after it.
#include "compiler/compilation.h"

namespace gr::compiler {

void Compilation::gather_renames() {
    for (const Module& module : modules_) {
        for (const syntax::Script::Rename& rename : module.script.renames) {
            oldest_names_[rename.now.text] = rename.was.text;
            program.renames.push_back(
                {symbol(rename.within.text), symbol(rename.was.text), symbol(rename.now.text)});
        }
    }
}

std::string_view Compilation::oldest_name(std::string_view word) const {
    if (oldest_names_.empty()) return word;
    const auto found = oldest_names_.find(word);
    return found == oldest_names_.end() ? word : found->second;
}

// A save could not say which of two declarations it meant.
void Compilation::check_renames() {
    std::map<std::pair<Symbol, Symbol>, Symbol> heirs;
    const Rename* rename = program.renames.data();
    for (const Module& module : modules_) {
        for (const syntax::Script::Rename& written : module.script.renames) {
            const Symbol heir =
                heirs.try_emplace({rename->within, rename->was}, rename->now).first->second;
            if (heir != rename->now) {
                diagnostics.report(Code::Duplicate, written.was.span,
                                   fmt::format("'{}' has already become '{}'", written.was.text,
                                               program.symbols[heir]),
                                   "only one declaration can take over what was saved of it");
            } else if (is_declared(*rename)) {
                diagnostics.report(Code::Duplicate, written.was.span,
                                   fmt::format("'{}' is still declared", written.was.text),
                                   "an old name cannot be used again while a 'was' mentions it");
            }
            ++rename;
        }
    }
}

bool Compilation::is_declared(const Rename& rename) const {
    const auto named = [this](Symbol name) {
        const auto found = by_name_.find(program.symbols[name]);
        return found == by_name_.end() ? std::vector<const Global*>() : found->second;
    };
    if (rename.within == 0) {
        return std::ranges::any_of(named(rename.was), [](const Global* global) {
            return global->kind != Global::Kind::Member;
        });
    }
    return std::ranges::any_of(named(rename.within), [&](const Global* owner) {
        if (owner->kind == Global::Kind::Enumeration)
            return std::ranges::count(program.enumerations[owner->id].members, rename.was) > 0;
        return owner->kind == Global::Kind::EntityKind &&
               std::ranges::any_of(program.kinds, [&](const Kind& heir) {
                   return heir.role != kNone && std::ranges::count(heir.ancestors, owner->id) > 0 &&
                          std::ranges::count(program.roles[heir.role].members, rename.was,
                                             &Role::Member::name) > 0;
               });
    });
}

}  // namespace gr::compiler
