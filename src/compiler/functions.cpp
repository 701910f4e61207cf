// Functions and constants, each checked and emitted when it is first used.
#include "compiler/checker.h"
#include "compiler/emitter.h"

namespace gr::compiler {

// None, unless it replaces a function that takes as many.
std::vector<Parameter> Scope::inherited_parameters(const syntax::Function& function) {
    const auto found = members_by_name_.find(function.name.text);
    if (found == members_by_name_.end() || found->second->function.syntax != &function) return {};
    const Written<syntax::Function> original = found->second->original;
    if (!original.syntax || original.syntax->parameters.size() != function.parameters.size())
        return {};
    return settle_parameters(original.syntax->parameters, original.origin);
}

Found Scope::function(Written<syntax::Function> written) {
    const syntax::Function& source = *written.syntax;
    Program& program = compilation_.program;
    if (!functions_.contains(&source) && !may_depend(source.name)) return {Found::Kind::Broken};
    const auto [entry, is_new] = functions_.try_emplace(&source);
    Function& function = entry->second;

    if (is_new) {
        ++compilation_.dependencies;
        ++open_functions_;
        function.source = &source;
        const std::vector<Parameter> inherited = inherited_parameters(source);
        function.signature.parameters =
            settle_parameters(source.parameters, written.origin, inherited);
        for (size_t i = 0; i < inherited.size(); ++i) {
            Type& own = function.signature.parameters[i].type;
            if (compilation_.is_assignable(inherited[i].type, own)) continue;
            compilation_.diagnostics.report(
                Code::Type, source.parameters[i].name.span,
                fmt::format("the '{}' that this replaces may be given {}", source.name.text,
                            compilation_.describe(inherited[i].type)),
                "leave out the type, and test it with 'is' if need be");
            own = kAny;
        }
        if (source.result)
            function.signature.result =
                compilation_.resolve(*source.result, *written.origin.module);
        function.routine = static_cast<Id>(program.routines.size());
        program.routines.emplace_back();

        Checker checker(*this, written.origin);
        checker.function_body(source, function);
        function.effects = function.body.effects;
        function.finished = true;
        if (source.is_constant)
            checker.forbid(function.body, effect::kState | effect::kRandom | effect::kClock,
                           "in a constant");
        Emitter(compilation_, checker.temporaries()).function(function);
        unsettled_functions_.push_back(&function);
        --compilation_.dependencies;
        if (--open_functions_ == 0) spread_effects();
    } else if (function.routine == kNone) {
        compilation_.diagnostics.report(
            Code::Cycle, source.name.span,
            fmt::format("a default value of '{}' depends on the function itself",
                        source.name.text));
        return {Found::Kind::Broken};
    }
    return {.kind = Found::Kind::Function,
            .function = &function,
            .callee = {source.name.text, function.signature.parameters, &source.parameters,
                       written.origin},
            .description = source.is_constant ? "a constant" : "a function"};
}

// Functions that call each other were each finished before the others' effects were known.
void Scope::spread_effects() {
    for (bool changed = true; std::exchange(changed, false);) {
        for (Function* function : unsettled_functions_) {
            function->body.for_each([&](const Typed& node) {
                if (!node.function || (node.function->effects & ~function->effects) == 0) return;
                function->effects |= node.function->effects;
                changed = true;
            });
        }
    }
    unsettled_functions_.clear();
}

}  // namespace gr::compiler
