#include "compiler/lines/speakers.h"

namespace gr::compiler::lines {
namespace {

/// Adds the production's own roles that are of the kind or role called `ancestor`.
void add_heirs(std::string_view ancestor, const Compilation& compilation, Speakers& speakers) {
    const Program& program = compilation.program;
    const auto is_it = [&](Id kind) {
        return program.symbols[program.kinds[kind].name] == ancestor;
    };
    for (const RoleSource& role : compilation.roles()) {
        if (!role.module->source.is_standard() &&
            std::ranges::any_of(program.kinds[role.kind].ancestors, is_it))
            speakers.emplace(role.syntax->name.text);
    }
}

// A part that is not written for a role of the production's own goes by its name.
void add_part(const syntax::Parameter& part, const Compilation& compilation, Speakers& speakers) {
    const auto is_its_type = [&](const RoleSource& role) {
        return part.type && role.syntax->name.text == part.type->name.text &&
               !role.module->source.is_standard();
    };
    if (std::ranges::any_of(compilation.roles(), is_its_type)) {
        add_heirs(part.type->name.text, compilation, speakers);
    } else {
        speakers.emplace(part.name.text);
    }
}

Speakers speakers_in_scene(const Saying& saying, const Compilation& compilation) {
    const syntax::Expression& who = saying.turn->target;
    const std::vector<syntax::Parameter>& parts = *saying.words.owner->parameters;
    Speakers speakers;
    for (const syntax::Expression& each : who.name ? std::span(&who, 1) : std::span(who.items)) {
        const auto part = std::ranges::find(parts, each.name.text,
                                            [](const syntax::Parameter& p) { return p.name.text; });
        if (part != parts.end()) {
            add_part(*part, compilation, speakers);
        } else {
            speakers.emplace(each.name.text.substr(each.name.text.starts_with('?')));
        }
    }
    return speakers;
}

/// The kind in any `self is Kind` that must hold.
std::string_view kind_required_by(const syntax::Expression& guard) {
    if (guard.kind == Written::Is && guard.items[0].kind == Written::Self) return guard.name.text;
    for (size_t i = 0; guard.kind == Written::And && i < guard.items.size(); ++i) {
        if (const std::string_view kind = kind_required_by(guard.items[i]); !kind.empty())
            return kind;
    }
    return "";
}

}  // namespace

Speakers speakers_of(const Saying& saying, const Flow& flow, const Compilation& compilation) {
    if (saying.turn) return speakers_in_scene(saying, compilation);
    Speakers speakers;
    std::set<const Owner*> seen{saying.words.owner};
    for (std::vector left{saying.words.owner}; !left.empty();) {
        const Owner& owner = *left.back();
        left.pop_back();
        if (owner.role) {
            add_heirs(owner.role->name.text, compilation, speakers);
            continue;
        }
        for (const Owner* user : flow.users_of(owner)) {
            if (seen.insert(user).second) left.push_back(user);
        }
    }
    return speakers;
}

Speakers speakers_of(const syntax::Wording& line, const Compilation& compilation) {
    const std::string_view kind = line.guard ? kind_required_by(*line.guard) : "";
    Speakers speakers;
    add_heirs(kind.empty() ? "Talker" : kind, compilation, speakers);
    return speakers;
}

}  // namespace gr::compiler::lines
