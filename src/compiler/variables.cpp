// A role's variables and parameters, and how each is set up.
#include <span>

#include "base/hash.h"
#include "compiler/checker.h"
#include "compiler/emitter.h"
#include "compiler/limits.h"

namespace gr::compiler {
namespace {

using syntax::Expression;

constexpr std::string_view kAtTheStart = "when a character starts";

std::vector<const RoleSource*> heirs_first(const RoleSource& role) {
    return {role.lineage.rbegin(), role.lineage.rend()};
}

void add_bounds(Checker& checker, const Expression& bounds, std::vector<Typed>& cells) {
    if (bounds.kind != Expression::Kind::Range) {
        checker.error(Code::Type, bounds.span, "a variable's bounds are a range",
                      "write it like 0..1");
        return;
    }
    const Typed low = cells.emplace_back(checker.value(bounds.items[0], kNumber));
    const Typed high = cells.emplace_back(checker.value(bounds.items[1], kNumber));
    checker.check_order(low, high, bounds.span);
}

bool mentions_any(const Expression& expression, const std::vector<syntax::Parameter>& names) {
    const auto is_it = [&](const syntax::Parameter& each) {
        return each.name.text == expression.name.text;
    };
    return (expression.kind == Expression::Kind::Call && std::ranges::any_of(names, is_it)) ||
           std::ranges::any_of(expression.items,
                               [&](const Expression& item) { return mentions_any(item, names); });
}

uint32_t print_of_settings(std::span<const Typed> settings) {
    uint64_t print = 0;
    Effects effects = 0;
    for (const Typed& setting : settings) {
        effects |= setting.effects;
        for (const char letter : setting.span.text()) {
            if (static_cast<uint8_t>(letter) > ' ')
                print = combine(print, static_cast<uint8_t>(letter));
        }
    }
    return effects == 0 ? 0 : static_cast<uint32_t>(print) | 1;
}

}  // namespace

void Scope::gather_arguments(const RoleSource& part) {
    for (const Expression& parent : part.syntax->parents) {
        const auto source =
            std::ranges::find(part.lineage, parent.name.text,
                              [](const RoleSource* role) { return role->syntax->name.text; });
        if (source == part.lineage.end() || *source == &part || parent.items.empty()) continue;
        Callee callee{parent.name.text};
        std::vector<Member*> members;
        for (const RoleSource* ancestor : heirs_first(**source)) {
            for (const syntax::Variable& variable : ancestor->syntax->variables) {
                if (!variable.is_parameter) break;
                Member* member = members_by_name_.at(variable.name.text);
                if (member->variable.declarations.empty() ||
                    std::ranges::find(members, member) != members.end()) {
                    continue;
                }
                members.push_back(member);
                callee.parameters.push_back({compilation_.symbol(variable.name.text), kAny, true});
            }
        }
        const std::vector<const Expression*> given =
            Checker(*this, {part.module, &part}).match(parent, callee, false);
        for (size_t i = 0; i < given.size(); ++i) {
            // Handing on a parameter of the same name is what would happen anyway.
            if (!given[i]) continue;
            if (given[i]->kind == Expression::Kind::Call &&
                given[i]->name.text == members[i]->name.text) {
                compilation_.note(given[i]->name, members[i]->name);
                continue;
            }
            members[i]->variable.given = {given[i], {part.module, &part}};
        }
    }
}

Found Scope::variable(Member& member, Span use) {
    VariableMember& variable = member.variable;
    if (variable.id == kNone && variable.started) {
        compilation_.diagnostics.report(
            Code::Cycle, use,
            fmt::format("the first value of '{}' depends on itself", member.name.text));
    } else if (variable.id == kNone && may_depend(member.name)) {
        variable.started = true;
        ++compilation_.dependencies;
        settle_variable(member);
        --compilation_.dependencies;
    }
    if (variable.id == kNone) return {Found::Kind::Broken};
    const Written<syntax::Variable>& first = variable.declarations.front();
    return {.kind = Found::Kind::Variable,
            .id = variable.id,
            .callee = {member.name.text, compilation_.program.variables[variable.id].parameters,
                       &first.syntax->parameters, first.origin},
            .description = first.syntax->is_parameter ? "a parameter of the role" : "a variable"};
}

void Scope::settle_variable(Member& member) {
    Program& program = compilation_.program;
    const auto& declarations = member.variable.declarations;
    const Written<syntax::Variable>& first = declarations.front();
    Variable built;
    built.name = compilation_.symbol(member.name.text);
    built.place = compilation_.place(member.name.span);
    built.parameters = settle_parameters(first.syntax->parameters, first.origin);

    // The first declaration settles the type. Each later one replaces only the parts that it gives.
    uint32_t temporaries = 0;
    std::optional<Type> type;
    std::optional<Typed> value;
    std::vector<Typed> bounds;
    std::vector<Typed> drift;
    for (const auto& [written, origin] : declarations) {
        Checker checker(*this, origin, temporaries);
        if (written->result) {
            const Type stated = compilation_.resolve(*written->result, *origin.module);
            if (!type) type = stated;
            if (stated != *type && stated != kAny) {
                checker.error(Code::Type, written->result->name.span,
                              fmt::format("'{}' is inherited as {}", member.name.text,
                                          compilation_.describe(*type)),
                              "leave out the type");
            }
        }
        if (written->parameters.size() != built.arity()) {
            checker.error(Code::Arguments, written->name.span,
                          fmt::format("'{}' is inherited with {}", member.name.text,
                                      counted(built.arity(), "key")));
        }
        if (written->value) value = checker.value(*written->value, type.value_or(kAny));
        type = settle_type(member.name, type, value ? &*value : nullptr);
        if ((written->bounds || written->drift) && !compilation_.is_assignable(*type, kNumber)) {
            checker.error(Code::Type, written->name.span, "only a Number can have bounds or drift");
        }
        if (written->bounds) add_bounds(checker, *written->bounds, bounds = {});
        if (written->drift) drift = settle_drift(checker, {written, origin}, built);
        built.shown |= written->shown;
        temporaries = checker.temporaries();
    }
    const Written<Expression>& given = member.variable.given;
    Checker checker(*this, given.syntax ? given.origin : first.origin, temporaries);
    if (given.syntax) value = checker.value(*given.syntax, *type);

    if (*type == kNumber && built.arity() == 0 && !first.syntax->is_parameter &&
        is_steered(member)) {
        built.drift = Drift::Steered;
        drift.resize(2, number(0, member.name.span));
    }

    std::vector<Typed> cells = items_of(value.value_or(constant({}, kAny, member.name.span)));
    cells.insert(cells.end(), bounds.begin(), bounds.end());
    cells.insert(cells.end(), drift.begin(), drift.end());
    for (const Typed& cell : cells) checker.forbid(cell, effect::kSensor, kAtTheStart);

    for (const Typed& cell : std::span(cells).subspan(1))
        checker.warn_if_changing(cell, "use a constant or a parameter of the role");
    built.settings_print = print_of_settings(std::span(cells).subspan(1));

    built.result = *type;
    built.is_parameter = first.syntax->is_parameter;
    built.bounded = !bounds.empty();
    built.read_bit = read_bit::variable(variable_count_++);
    built.cell = std::exchange(built_.cell_count, built_.cell_count + built.cell_count());
    if (built.cell <= limits::kVariableCells && built_.cell_count > limits::kVariableCells) {
        checker.error(
            Code::Limit, member.name.span,
            fmt::format("a role can have at most {} variables", limits::kVariableCells),
            "bounds count as two more and a drift as three; a keyed variable holds any number");
    }
    if (built.arity() > 0) {
        built.relation = static_cast<Id>(program.relations.size());
        program.relations.push_back(
            {static_cast<const Signature&>(built), Relation::Form::Variable});
    }
    const Id id = member.variable.id = static_cast<Id>(program.variables.size());
    program.variables.push_back(built);
    built_.members.push_back({.name = built.name, .variable = id});
    built_.initialisers.push_back({id, Emitter(compilation_, checker.temporaries()).values(cells)});
    if (declarations.back().syntax->is_parameter && !given.syntax) {
        open_parameters_.emplace_back(&member, Parameter{built.name, *type, value.has_value()});
    }
}

bool Scope::is_steered(const Member& member) const {
    return std::ranges::any_of(role_->lineage, [&](const RoleSource* part) {
        return std::ranges::count(part->syntax->steered, member.name.text) > 0;
    });
}

// If each key has its own half-life, those that have never been assigned stand still.
std::vector<Typed> Scope::settle_drift(Checker& checker, Written<syntax::Variable> written,
                                       Variable& built) {
    const syntax::Drift& drift = *written.syntax->drift;
    const std::vector<syntax::Parameter>& keys = written.syntax->parameters;
    built.drift = Drift::Fixed;
    built.half_life = kNone;
    const bool is_by_key = mentions_any(drift.rate, keys);
    if (mentions_any(drift.target, keys) || (is_by_key && !drift.halving)) {
        return std::vector<Typed>(
            2, checker.error(Code::Misplaced, (is_by_key ? drift.rate : drift.target).span,
                             "only a half-life can depend on the key",
                             "write it like 'drifts to 0 halving every lasts(key)'"));
    }
    if (!is_by_key) return checker.drift(drift);

    Checker keyed(*this, written.origin);
    for (Id i = 0; i < std::min<size_t>(keys.size(), built.arity()); ++i)
        keyed.locals.push_back(
            {keys[i].name, built.parameters[i].type, Local::Kind::Parameter, true, i});
    const std::vector<Typed> half_life = items_of(keyed.value(drift.rate, kTime));
    keyed.forbid(half_life[0], effect::kSensor | effect::kRandom, "in a half-life");
    built.half_life = Emitter(compilation_, keyed.temporaries()).values(half_life);
    return items_of(checker.value(drift.target, kNumber), number(0, drift.rate.span));
}

// A role's own come first, in the order written, and then those that it inherits unfilled.
void Scope::list_parameters() {
    for (const RoleSource* part : heirs_first(*role_)) {
        for (const syntax::Variable& written : part->syntax->variables) {
            for (const auto& [member, parameter] : open_parameters_) {
                if (member->variable.declarations.back().syntax != &written) continue;
                built_.parameters.push_back(parameter);
                built_.parameter_variables.push_back(member->variable.id);
            }
            if (!written.is_parameter) break;
        }
    }
}

}  // namespace gr::compiler
