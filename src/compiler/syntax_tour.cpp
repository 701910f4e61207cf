// Syntax as syntax.h gives it out. What the parser writes for the author, such as a timer's
// changes, is "other".
#include "compiler/syntax_tour.h"

#include <array>

#include "compiler/scope.h"
#include "compiler/spans.h"

namespace gr::compiler {
namespace {

using syntax::Annotation;
using syntax::Expression;
using syntax::Statement;

// In the order of Annotation::Kind.
constexpr auto kAnnotationNames = std::to_array<std::string_view>(
    {"if",         "until",        "while",    "within",      "for",        "priority",
     "importance", "specificity",  "cooldown", "persistent",  "on suspend", "on overlap",
     "replacing",  "interrupting", "pausing",  "by",          "utility",    "worth",
     "activation", "boring",       "once",     "when losing", "weight",     "at least"});
static_assert(kAnnotationNames.size() == static_cast<size_t>(Annotation::Kind::AtLeast) + 1);

// In the order of Primitive::Kind.
constexpr std::array kPrimitiveKinds{"action", "sensor", "event", "fact", "claim"};

bool is_as_written(const syntax::Name& name) { return name && name.span.text() == name.text; }

const char* kind_of(const Expression& expression) {
    using Kind = Expression::Kind;
    switch (expression.kind) {
        case Kind::Number: return "number";
        case Kind::Duration: return "time";
        case Kind::Boolean: return "boolean";
        case Kind::Unknown: return "unknown";
        case Kind::Self: return "self";
        case Kind::Text: return "text";
        case Kind::Pattern: return "pattern";
        case Kind::Vector: return "vector";
        case Kind::List: return "list";
        case Kind::Binary: return "operator";
        case Kind::Range: return "range";
        case Kind::And: return "and";
        case Kind::Or: return "or";
        case Kind::Not: return "not";
        case Kind::In: return "in";
        case Kind::Call:
            return is_as_written(expression.name) && !expression.is_disputed ? "call" : "other";
        default: return "other";
    }
}

const char* kind_of(const Statement& step) {
    using Kind = Statement::Kind;
    switch (step.kind) {
        case Kind::Call: return "do";
        case Kind::Let: return "let";
        case Kind::Assign: return is_as_written(step.name) ? "assign" : "step";
        case Kind::Say: return "say";
        case Kind::Spawn: return "spawn";
        case Kind::Play: return "play";
        case Kind::Wait: return "wait";
        case Kind::If: return "if";
        case Kind::Together: return "together";
        case Kind::InOrder: return "in order";
        case Kind::OneOf: return "one of";
        case Kind::Repeat: return "repeat";
        case Kind::ForEach:
        case Kind::ForSome: return "for";
        case Kind::When: return step.once ? "when" : "whenever";
        case Kind::Always: return "always";
        case Kind::Eventually: return "eventually";
        case Kind::Compete: return "compete";
        case Kind::Blend: return "blend";
        case Kind::Objective: return "objective";
        case Kind::States: return "states";
        case Kind::Turn: return "turn";
        case Kind::Choice: return "choice";
        case Kind::Option: return "option";
        default: return "step";
    }
}

struct Stop {
    const char* kind = "";
    Span span;
    syntax::Name name;
    std::string_view label;
    std::string type;
};

class ScriptTour {
public:
    ScriptTour(Compilation& compilation, Module& module, gr_visit_syntax visit, void* user)
        : compilation_(compilation),
          module_(module),
          visit_(visit),
          user_(user),
          spans_(module.source) {}

    /// Returns whether to go on.
    bool run() {
        const syntax::Script& script = module_.script;
        const Span whole{&module_.source, 0, static_cast<uint32_t>(module_.source.text().size())};
        show({"script", whole, {module_.source.path()}}, [&] {
            for (size_t i = 0; i < script.uses.size(); ++i)
                show({"use", script.uses[i].span, {module_.uses[i]->source.path()}});
            for (const syntax::Kind& kind : script.kinds)
                show({"kind", spans_.declaration_of(kind.name), kind.name},
                     [&] { show_names("parent", kind.parents); });
            for (const syntax::Enumeration& each : script.enumerations)
                show({"enum", spans_.declaration_of(each.name), each.name},
                     [&] { show_names("member", each.members); });
            for (const syntax::Primitive& each : script.primitives) show_primitive(each);
            for (const syntax::Function& each : script.functions) show_function(each);
            for (const syntax::Plan& each : script.plans) show_plan(each);
            for (const syntax::Role& each : script.roles) show_role(each);
            for (const Token& token : spans_.tokens()) {
                if (token.kind == Token::Kind::Word) show({"word", token.span});
            }
        });
        return goes_on_;
    }

private:
    void show(const Stop& stop) {
        const std::string name(stop.name.text);
        const std::string label(stop.label);
        const gr_syntax node{depth_,
                             stop.kind,
                             name.c_str(),
                             label.c_str(),
                             stop.type.c_str(),
                             module_.source.text().data(),
                             stop.span.begin,
                             stop.span.end,
                             stop.name.span.source ? stop.name.span.begin : stop.span.begin};
        goes_on_ = goes_on_ && visit_(user_, &node);
    }

    template <typename ShowChildren>
    void show(const Stop& stop, ShowChildren show_children) {
        show(stop);
        ++depth_;
        show_children();
        --depth_;
    }

    void show_names(const char* kind, const std::vector<syntax::Name>& names) {
        for (const syntax::Name& name : names) show({kind, name.span, name});
    }

    // ---- Steps

    void show_expression(const Expression& expression, std::string_view label) {
        if (expression.kind == Expression::Kind::Piece) return;
        if (expression.kind == Expression::Kind::Error) {
            for (const Expression& item : expression.items) show_expression(item, label);
            return;
        }
        show({kind_of(expression), expression.span, expression.name, label}, [&] {
            for (const Expression& item : expression.items) show_expression(item, item.label.text);
        });
    }

    void show_annotations(const std::vector<Annotation>& annotations) {
        for (const Annotation& each : annotations) {
            const Span span = each.extent.end > 0
                                  ? spans_.span_of(each.extent.first, each.extent.end)
                                  : each.span.to(each.value.span);
            show({"annotation", span, {kAnnotationNames[static_cast<size_t>(each.kind)]}},
                 [&] { show_expression(each.value, ""); });
        }
    }

    void show_block(const syntax::Block& steps, std::string_view label, size_t heading) {
        if (steps.empty()) return;
        const Span span =
            spans_.opening(heading, spans_.span_of(steps.front())).to(spans_.span_of(steps.back()));
        show({"block", span, {}, label}, [&] {
            for (const Statement& step : steps) show_step(step);
        });
    }

    void show_step(const Statement& step) {
        const Span span = spans_.span_of(step);
        show({kind_of(step), span, step.name}, [&] {
            show_expression(step.target, "target");
            if (step.value) show_expression(*step.value, "value");
            show_annotations(step.annotations);
            if (step.kind == Statement::Kind::Turn && step.value) {
                for (const Statement& act : step.body) show_step(act);
            } else {
                show_block(step.body, "body", spans_.token_at(span));
            }
            if (step.otherwise.empty()) return;
            size_t heading = spans_.token_at(spans_.span_of(step.otherwise.front()));
            while (heading > 0 && !spans_.tokens()[heading].is("else")) --heading;
            show_block(step.otherwise, "else", heading);
        });
    }

    // ---- Declarations

    Found find(const syntax::Name& name) {
        Scope& scope = role_scope_ ? *role_scope_ : compilation_.scope_of(module_);
        return scope.find(name, {&module_, scope.role()});
    }

    std::string result_of(const Found& found) const {
        const Program& program = compilation_.program;
        switch (found.kind) {
            case Found::Kind::Function: return program.type_name(found.function->signature.result);
            case Found::Kind::Variable:
                return program.type_name(program.variables[found.id].result);
            case Found::Kind::Fact:
            case Found::Kind::Sensor: return program.type_name(program.relations[found.id].result);
            default: return "";
        }
    }

    template <typename ShowRest>
    void show_declaration(const char* kind, const syntax::Heading& heading, Span span,
                          ShowRest show_rest) {
        const Found found = find(heading.name);
        show({kind, span, heading.name, "", result_of(found)}, [&] {
            for (size_t i = 0; i < heading.parameters.size(); ++i) {
                const syntax::Parameter& each = heading.parameters[i];
                Stop stop{"parameter", each.name.span, each.name};
                if (each.type) stop.span = stop.span.to(each.type->name.span);
                if (each.fallback) stop.span = stop.span.to(each.fallback->span);
                if (i < found.callee.parameters.size())
                    stop.type = compilation_.program.type_name(found.callee.parameters[i].type);
                show(stop, [&] {
                    if (each.fallback) show_expression(*each.fallback, "value");
                });
            }
            show_rest();
        });
    }

    void show_primitive(const syntax::Primitive& primitive) {
        if (primitive.is_percept) return;
        show_declaration(kPrimitiveKinds[static_cast<size_t>(primitive.kind)], primitive,
                         spans_.declaration_of(primitive.name), [] {});
    }

    void show_function(const syntax::Function& function) {
        const char* kind = function.is_fuzzy      ? "fuzzy"
                           : function.is_constant ? "const"
                                                  : "function";
        show_declaration(kind, function, spans_.declaration_of(function.name), [&] {
            if (function.phrase) show_expression(*function.phrase, "phrase");
            // Only the `return` that stands for an `=` has no extent.
            if (const Statement& first = function.body.front();
                first.extent.end == 0 && first.value)
                show_expression(*first.value, "value");
        });
    }

    void show_plan(const syntax::Plan& plan) {
        if (plan.maintains) return;
        const bool is_scene = plan.form == Goal::Form::Scene;
        const char* kind = is_scene ? "scene" : plan.form == Goal::Form::Policy ? "policy" : "plan";
        const Span span = spans_.declaration_of(plan.name);
        show_declaration(kind, plan, span, [&] {
            if (!is_scene) show_annotations(plan.annotations);
            show_block(is_scene ? plan.as_written : plan.body, "body", spans_.token_at(span));
        });
    }

    void show_role(const syntax::Role& role) {
        const Id kind = compilation_.find(role.name, module_)->id;
        role_scope_ = &compilation_.scope_of_role(compilation_.program.kinds[kind].role);
        show({"role", spans_.declaration_of(role.name), role.name}, [&] {
            for (const Expression& parent : role.parents) show_names("parent", {parent.name});
            if (role.plays) show_names("parent", {role.plays});
            for (const syntax::Variable& each : role.variables) {
                const Span span =
                    each.is_parameter ? each.name.span : spans_.declaration_of(each.name);
                show_declaration("var", each, span, [&] {
                    if (each.bounds) show_expression(*each.bounds, "bounds");
                });
            }
            for (const syntax::Function& each : role.functions) show_function(each);
            for (const syntax::Plan& each : role.plans) show_plan(each);
            for (const Statement& each : role.first_steps) show_step(each);
        });
        role_scope_ = nullptr;
    }

    Compilation& compilation_;
    Module& module_;
    gr_visit_syntax visit_;
    void* user_;
    Spans spans_;
    Scope* role_scope_ = nullptr;
    uint32_t depth_ = 0;
    bool goes_on_ = true;
};

}  // namespace

void tour_syntax(Compilation& compilation, gr_visit_syntax visit, void* user) {
    for (Module& module : compilation.modules()) {
        if (!ScriptTour(compilation, module, visit, user).run()) return;
    }
}

}  // namespace gr::compiler
