#include "compiler/lines/flow.h"

namespace gr::compiler::lines {
namespace {

using syntax::Expression;
using syntax::Statement;
using Step = Statement::Kind;

std::string argument_key(std::string_view callee, const auto& position_or_label) {
    return fmt::format("{}:{}", callee, position_or_label);
}

}  // namespace

const syntax::Script::Quotation* quotation_of(const Site& text) {
    const Span span = text.expression->span;
    const auto& quotations = text.owner->module->script.quotations;
    const auto found = quotations.lower_bound(span.begin);  // Its span takes in any brackets.
    return found != quotations.end() && found->second.span.end <= span.end ? &found->second
                                                                           : nullptr;
}

Flow::Flow(std::deque<Module>& modules) {
    for (const Module& module : modules) {
        for (const syntax::Function& each : module.script.functions)
            functions_.insert(each.name.text);
        for (const syntax::Role& role : module.script.roles) {
            for (const syntax::Function& each : role.functions) functions_.insert(each.name.text);
        }
    }
    for (Module& module : modules) {
        walk_code(module, nullptr, module.script.functions, module.script.plans);
        for (const syntax::Rule& rule : module.script.rules)
            walk(rule.conclusions, enter(module, nullptr, "a rule"));
        for (const syntax::Role& role : module.script.roles) walk_role(module, role);
    }
}

Owner& Flow::enter(Module& module, const syntax::Role* role, std::string title,
                   const syntax::Heading* heading) {
    if (role) title = fmt::format("{}{}{}", role->name.text, title.empty() ? "" : ": ", title);
    Owner& owner = owners_.emplace_back(Owner{&module, role, "", std::move(title)});
    latest_line_ = nullptr;
    if (!heading) return owner;
    owner.name = heading->name.text;
    owner.parameters = &heading->parameters;
    for (size_t i = 0; i < heading->parameters.size(); ++i) {
        const syntax::Parameter& parameter = heading->parameters[i];
        owner.locals.insert(parameter.name.text);
        const Key key = key_for(parameter.name.text, owner);
        aliases_.insert({key, {nullptr, argument_key(owner.name, i)}});
        aliases_.insert({key, {nullptr, argument_key(owner.name, parameter.name.text)}});
        if (parameter.fallback) values_.insert({key, {&*parameter.fallback, &owner}});
    }
    return owner;
}

void Flow::walk_code(Module& module, const syntax::Role* role,
                     const std::vector<syntax::Function>& functions,
                     const std::vector<syntax::Plan>& plans) {
    for (const syntax::Function& each : functions) {
        const char* word = each.is_constant ? "const" : "function";
        walk(each.body, enter(module, role, fmt::format("{} {}", word, each.name.text), &each));
    }
    for (const syntax::Plan& each : plans) {
        const bool is_scene = each.form == Goal::Form::Scene;
        const char* word = is_scene ? "scene" : each.form == Goal::Form::Policy ? "policy" : "to";
        walk(is_scene ? each.as_written : each.body,
             enter(module, role, fmt::format("{} {}", word, each.name.text), &each));
    }
}

void Flow::walk_role(Module& module, const syntax::Role& role) {
    Owner& owner = enter(module, &role, "");
    for (size_t i = 0; i < role.variables.size(); ++i) {
        const syntax::Variable& variable = role.variables[i];
        const Key key = key_for(variable.name.text, owner);
        if (variable.value) {
            values_.insert({key, {&*variable.value, &owner}});
            walk(*variable.value, owner);
        }
        if (!variable.is_parameter) continue;
        aliases_.insert({key, {nullptr, argument_key(role.name.text, i)}});
        aliases_.insert({key, {nullptr, argument_key(role.name.text, variable.name.text)}});
    }
    for (const Expression& parent : role.parents) {
        pass_arguments(parent, owner);
        walk(parent, owner);
    }
    for (const syntax::Rule& rule : role.rules) walk(rule.conclusions, owner);
    for (const Statement& step : role.first_steps) walk(step, enter(module, &role, ""), nullptr);
    walk_code(module, &role, role.functions, role.plans);
}

void Flow::walk(const syntax::Block& block, Owner& owner, const Statement* turn) {
    for (const Statement& step : block) walk(step, owner, turn);
}

void Flow::walk(const Statement& step, Owner& owner, const Statement* turn) {
    if (step.kind == Step::Turn || step.kind == Step::Choice) turn = &step;
    const Expression& target = step.target;
    if (step.kind == Step::Let) owner.locals.insert(step.name.text);
    if (step.kind == Step::Call && target.name.text == "say" && target.items.size() == 1)
        note_saying(target.items[0], owner, step.span, turn);
    pass_arguments(target, owner);
    if (step.value) {
        const Site value{&*step.value, &owner};
        if (step.kind == Step::Say || step.kind == Step::Turn || step.kind == Step::Option)
            note_saying(*step.value, owner, step.span, turn);
        if (step.kind == Step::Let) values_.insert({key_for(step.name.text, owner), value});
        if (step.kind == Step::Return) values_.insert({{nullptr, std::string(owner.name)}, value});
        if (step.kind == Step::Assign || step.kind == Step::Believe) {
            const Key key = key_for(target.name.text, owner);
            values_.insert(
                {step.name.text == "+=" ? Key{key.first, key.second + "+"} : key, value});
        }
        walk(*step.value, owner);
    }
    walk(target, owner);
    for (const syntax::Annotation& each : step.annotations) walk(each.value, owner);
    if (step.kind == Step::Option && step.value) options_.push_back(&*step.value);
    walk_branches(step, owner, turn);
}

// A line has a cue only where the line before it is sure.
void Flow::walk_branches(const Statement& step, Owner& owner, const Statement* turn) {
    const bool has_alternatives = step.kind == Step::Choice || step.kind == Step::OneOf;
    const bool is_aside = step.kind == Step::When || step.kind == Step::OnBroken;
    const Expression* const before = latest_line_;
    const size_t earlier_sayings = sayings_.size();
    if (is_aside) latest_line_ = nullptr;
    for (const Statement& each : step.body) {
        if (has_alternatives) latest_line_ = before;
        // What follows an option is for whoever has the next turn.
        walk(each, owner, step.kind == Step::Option ? nullptr : turn);
    }
    if (!step.otherwise.empty()) latest_line_ = before;
    walk(step.otherwise, owner, step.kind == Step::Choice ? nullptr : turn);

    const bool forks = has_alternatives || step.kind == Step::If || !step.otherwise.empty();
    if (forks && sayings_.size() > earlier_sayings) latest_line_ = nullptr;
    if (is_aside) latest_line_ = before;
}

void Flow::note_saying(const Expression& words, const Owner& owner, Span step,
                       const Statement* turn) {
    sayings_.push_back({{&words, &owner}, step, turn, latest_line_});
    if (turn) latest_line_ = &words;
}

void Flow::walk(const Expression& expression, Owner& owner) {
    if (expression.kind == Written::Text) {
        const syntax::Script::Quotation* quotation = quotation_of({&expression, &owner});
        if (quotation && quotation->id.source) sayings_.push_back({{&expression, &owner}});
    } else if (expression.kind == Written::In && expression.items[0].kind == Written::Pattern) {
        values_.insert(
            {key_for(expression.items[0].name.text, owner), {&expression.items[1], &owner}});
    } else if (expression.kind == Written::Goal) {
        pass_arguments(expression.items[0], owner);
    } else if (expression.kind == Written::Call) {
        users_.insert({expression.name.text, &owner});
        if (expression.name.text == "chose" && expression.items.size() == 2)
            recalled_options_.push_back(&expression.items[1]);
        if (functions_.contains(expression.name.text)) pass_arguments(expression, owner);
        for (size_t i = 0; i < expression.items.size(); ++i) {
            if (expression.items[i].kind != Written::Pattern) continue;
            aliases_.insert({key_for(expression.items[i].name.text, owner),
                             {nullptr, argument_key(expression.name.text, i)}});
        }
    }
    for (const Expression& item : expression.items) walk(item, owner);
}

void Flow::pass_arguments(const Expression& call, const Owner& owner) {
    for (size_t i = 0; call.kind == Written::Call && i < call.items.size(); ++i) {
        const Expression& argument = call.items[i];
        values_.insert({{nullptr, argument.label ? argument_key(call.name.text, argument.label.text)
                                                 : argument_key(call.name.text, i)},
                        {&argument, &owner}});
    }
}

Flow::Key Flow::key_for(std::string_view name, const Owner& owner) {
    const bool is_local = name.starts_with('?') || owner.locals.contains(name);
    return {is_local ? &owner : nullptr, std::string(name)};
}

std::vector<Site> Flow::sources_of(const Site& use, bool are_added) const {
    std::vector<Key> keys{key_for(use.expression->name.text, *use.owner)};
    if (are_added) keys[0].second += '+';
    for (auto [alias, end] = aliases_.equal_range(keys[0]); alias != end; ++alias)
        keys.push_back(alias->second);
    std::vector<Site> sources;
    for (const Key& key : keys) {
        for (auto [value, end] = values_.equal_range(key); value != end; ++value)
            sources.push_back(value->second);
    }
    return sources;
}

std::vector<const Owner*> Flow::users_of(const Owner& owner) const {
    std::vector<const Owner*> users;
    for (auto [user, end] = users_.equal_range(owner.name); user != end; ++user)
        users.push_back(user->second);
    return users;
}

}  // namespace gr::compiler::lines
