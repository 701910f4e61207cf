#include "compiler/condition_builder.h"

#include "compiler/characters.h"
#include "compiler/checker.h"
#include "compiler/emitter.h"
#include "compiler/parser.h"

namespace gr::compiler {
namespace {

using syntax::Expression;

class ConditionBuilder {
public:
    ConditionBuilder(Compilation& compilation, const gr_condition_options& options,
                     gr_condition& built)
        : compilation_(compilation),
          program_(compilation.program),
          found_(compilation.diagnostics),
          names_(options.names, options.name_count),
          built_(built),
          relations_(static_cast<Id>(program_.relations.size())) {}

    /// With kNone, for each role that it can be.
    bool build(const Source& source, Id only_role) {
        found_ = {};
        if (!check_encoding(source, found_)) return false;
        Expression written = Parser(source, found_).lone_condition();
        if (found_.has_errors()) return false;
        find_givens(written);

        // The role that reads furthest is the one that its writer is likeliest to have had in mind.
        Diagnostics likeliest;
        uint32_t furthest = 0;
        built_.routines.assign(program_.roles.size(), kNone);
        for (Id role = 0; role < program_.roles.size(); ++role) {
            if (only_role != kNone && role != only_role) continue;
            found_ = {};
            built_.routines[role] = compile_in(role, written);
            const uint32_t reach = reach_of(found_);
            if (reach < furthest) continue;
            furthest = reach;
            likeliest = found_;
        }
        found_ = likeliest;
        if (program_.roles.empty())
            found_.report(Code::UnknownName, written.span, "the scripts have no roles");
        return !found_.has_errors();
    }

private:
    /// Twice how far it is to the first error, and one more if that looks like a misspelling.
    static uint32_t reach_of(Diagnostics found) {
        for (const Diagnostic& each : found.take()) {
            if (each.is_error())
                return 2 * each.span.begin + (each.help.starts_with("did you mean") ? 1 : 0);
        }
        return UINT32_MAX;
    }

    void give(syntax::Name name, Type type, gr_condition::Given given) {
        if (std::ranges::any_of(givens_,
                                [&](const Local& it) { return it.name.text == name.text; }))
            return;
        givens_.push_back(
            {name, type, Local::Kind::Parameter, true, static_cast<Id>(givens_.size())});
        built_.givens.push_back(std::move(given));
    }

    // A mind keeps text that the scripts lack as a term, which would never equal a new symbol. So
    // such text is given to the routine under a name, as an entity is.
    void find_givens(Expression& written) {
        if (written.kind == Expression::Kind::Text && written.items.size() == 1 &&
            written.items[0].kind == Expression::Kind::Piece) {
            std::string text = unescape(written.items[0].span.text());
            if (program_.symbols.find(text) != kNone) return;
            written.kind = Expression::Kind::Call;
            written.name = {written.span.text(), written.span};
            written.items.clear();
            return give(written.name, kText, {{}, std::move(text)});
        }
        for (Expression& item : written.items) find_givens(item);
        if (written.kind != Expression::Kind::Call || written.has_brackets) return;
        for (const gr_named_entity& each : names_) {
            const Id kind = program_.meaning_of(each.kind).kind;
            if (each.name == written.name.text && kind != kNone && each.entity.bits != 0)
                give(written.name, entity_type(kind), {each.entity});
        }
    }

    Id compile_in(Id role, const Expression& written) {
        Scope& scope = compilation_.scope_of_role(role);
        Checker checker(scope, {scope.role()->module, scope.role()});
        for (const Local& given : givens_) {
            if (checker.look_up(given.name).kind == Found::Kind::Nothing)
                checker.locals.push_back(given);
        }
        const Typed checked = checker.condition(written);
        checker.forbid(checked, effect::kRandom, "tested from outside");
        checked.for_each([&](const Typed& node) {
            if (node.op != Op::NextFact || node.id < relations_ ||
                node.id >= program_.relations.size() || program_.relations[node.id].remembers == 0)
                return;
            checker.error(Code::Misplaced, node.span, "characters do not remember this event",
                          "add 'remembered' to its declaration");
        });
        if (found_.has_errors()) return kNone;
        const Id routine = Emitter(compilation_, checker.temporaries()).condition(checked, {}, 0);
        return found_.has_errors() ? kNone : routine;
    }

    Compilation& compilation_;
    Program& program_;
    Diagnostics& found_;
    std::span<const gr_named_entity> names_;
    gr_condition& built_;
    /// How many the scripts have of their own.
    Id relations_;
    std::vector<Local> givens_;
};

}  // namespace

gr_status build_condition(Compilation& compilation, const Source& source,
                          const gr_condition_options& options, gr_condition& built) {
    built.program.seal();
    compilation.may_add_indexes = false;
    const Id kind = built.program.meaning_of(options.role).kind;
    const Id role = kind == kNone ? kNone : built.program.kinds[kind].role;
    if (options.role != 0 && role == kNone) return GR_UNKNOWN_NAME;
    return ConditionBuilder(compilation, options, built).build(source, role) ? GR_OK
                                                                             : GR_SCRIPT_ERROR;
}

}  // namespace gr::compiler
