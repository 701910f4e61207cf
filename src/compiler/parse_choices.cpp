// Contests, blends, states and drifts; and goals that are named for what is to be so.
#include <array>

#include "compiler/limits.h"
#include "compiler/parser.h"
#include "compiler/sugar.h"

namespace gr::compiler {

using syntax::Annotation;
using Kind = syntax::Statement::Kind;

bool Parser::choice_statement(Statement& statement) {
    const bool has_block = peek(1).is(":") || peek(1).kind == Token::Kind::Word;
    if (has_block && !peek(1).is("drifts") && accept("compete")) {
        contest(statement);
    } else if (has_block && !peek(1).is("drifts") && accept("states")) {
        statement.kind = Kind::States;
        annotations(statement.annotations);
        block_of("its states", [&] { statement.body.push_back(state()); });
    } else if (peek(1).kind <= Token::Kind::Pattern && !peek(1).is("drifts") && accept("blend")) {
        statement.kind = Kind::Blend;
        if (peek(1).is(":")) {
            lose(peek(1).span, "a blend needs values to choose among",
                 fmt::format("write it like 'blend {} in list:'", peek().text()));
        }
        loop_heading(statement);
        if (lost_) statement.kind = Kind::Error;
        block_of("its objectives", [&] { statement.body.push_back(objective()); });
    } else {
        return false;
    }
    return true;
}

void Parser::contest(Statement& statement) {
    statement.kind = Kind::Compete;
    if (accept("inhibition")) statement.value = expression();
    annotations(statement.annotations);
    block_of("its competitors", [&] {
        competing_ = true;
        statement.body.push_back(this->statement());
        competing_ = false;
    });
}

bool Parser::competitor_annotation(Annotation& annotation) {
    std::vector<Expression>& items = annotation.value.items;
    if (accept("worth")) {
        annotation.kind = Annotation::Kind::Worth;
        annotation.value = expression();
    } else if (accept("activation")) {
        annotation.kind = Annotation::Kind::Activation;
        items.push_back(range());
        for (const std::string_view word : {"rise", "fall"}) {
            expect(word, "write it like 'activation 0..100 rise 80/s fall 30/s'");
            items.push_back(sum());
        }
    } else if (accept("boring")) {
        annotation.kind = Annotation::Kind::Boring;
        expect("after", "write it like 'boring after 30s'");
        items.push_back(sum());
        if (accept("fresh") && expect("after")) items.push_back(sum());
    } else if (accept("once")) {
        annotation.kind = Annotation::Kind::Once;
    } else if (accept("when") && expect("losing", "for a condition, write 'while'")) {
        annotation.kind = Annotation::Kind::WhenLosing;
        annotation.span = annotation.span.to(previous().span);
        annotation.value = goal_call("a goal or an action");
    } else {
        return false;
    }
    return true;
}

syntax::Statement Parser::objective() {
    Statement result{Kind::Objective, tokens_[at_].span};
    result.value = expression();
    while (peek().is("weight") || peek().is("at")) {
        Annotation& annotation = result.annotations.emplace_back(Annotation{
            peek().is("at") ? Annotation::Kind::AtLeast : Annotation::Kind::Weight, take().span});
        if (annotation.kind == Annotation::Kind::AtLeast && expect("least"))
            annotation.span = annotation.span.to(previous().span);
        annotation.value = sum();
    }
    if (lost_) result.kind = Kind::Error;
    end_line();
    return result;
}

syntax::Statement Parser::state() {
    Statement result{Kind::State, tokens_[at_].span};
    if (peek().is("on") && !peek(1).is(":")) {
        lose(peek().span, "'on' belongs inside a state",
             "for all of these states at once, put them inside one more");
    }
    result.name = name("a name for the state");
    if (!peek().is(":"))
        expected("':'",
                 "under 'states', each line names a state, and its steps are indented below");
    script_.states.insert(result.name.text);
    block_of("its steps", [&] { result.body.push_back(line_of_state()); });
    return result;
}

syntax::Statement Parser::line_of_state() {
    if (!peek().is("on") || peek(1).is("resume")) return statement();
    const size_t first = at_;
    Statement result{.span = take().span, .is_of_state = true};
    reaction(result);
    result.extent = extent_from(first);
    return result;
}

syntax::Drift Parser::drift() {
    syntax::Drift result;
    take();
    expect("to");
    result.target = sum();
    result.halving = accept("halving");
    expect(result.halving ? "every" : "by", "write 'by 0.1/s' or 'halving every 20s'");
    result.rate = sum();
    return result;
}

bool Parser::is_at_aim() const {
    constexpr auto kFollowers = std::to_array<std::string_view>(
        {"until", "while", "within", "for", "priority", "importance", "cooldown", "persistent",
         "on", "if", "and", "or", "by", "with", "over", "worth", "drifts"});
    const bool called = peek(2).is("(") && !peek(2).spaced;
    return (peek().is("achieve") || peek().is("maintain")) && peek(1).kind == Token::Kind::Word &&
           (called || std::ranges::count(kFollowers, peek(1).text()) == 0);
}

syntax::Name Parser::aim(Name& subject, bool& is_denied) {
    const Token& word = take();
    is_denied = accept("not");
    subject = name("a fact, a sensor or a function");
    if (constexpr size_t kMost = limits::kNameBytes - 16; subject.text.size() > kMost)
        lose(subject.span, fmt::format("this name may be at most {} bytes", kMost), "",
             Code::Limit);
    if (lost_) return {{}, word.span};
    const std::string whole =
        fmt::format("{} {}{}", word.text(), is_denied ? "not " : "", subject.text);
    return {*script_.dotted_names.insert(whole).first, word.span.to(subject.span)};
}

syntax::Name Parser::goal_name(std::string_view what) {
    Name subject;
    bool is_denied = false;
    return is_at_aim() ? aim(subject, is_denied) : name(what);
}

syntax::Expression Parser::goal_call(std::string_view what, Reach reach) {
    const bool is_step = reach == Reach::Condition;
    if (reach != Reach::Call && is_at_planned_aim()) return planned_aim(is_step);
    if (!is_at_aim()) return call(what);
    const size_t first = at_;
    const Name named = goal_name(what);
    bool has_brackets = accept("(");
    std::vector<Expression> arguments = has_brackets ? items(")") : std::vector<Expression>();
    if (reach != Reach::Call && accept("==")) {
        arguments.push_back(sum());
        has_brackets = true;
    }
    if (reach != Reach::Call && !lost_) {
        if (aim_goes_on(is_step) || planned_aims_.contains(std::string(named.text))) {
            at_ = first;
            return planned_aim(is_step);
        }
        script_.aims.insert(named.text);
    }
    Expression result = join(Expression::Kind::Call, named.span, std::move(arguments), named);
    result.has_brackets = has_brackets;
    return result;
}

void Parser::aim_heading(syntax::Plan& plan) {
    if (peek().is("maintain")) {
        return lose(peek().span, "'maintain' has no plans of its own",
                    "write 'to achieve', and it uses those");
    }
    Name subject;
    bool is_denied = false;
    plan.name = aim(subject, is_denied);
    plan.parameters = parameters();
    Expression condition = Sugar{subject.span}.name(subject.text);
    for (const syntax::Parameter& parameter : plan.parameters) {
        if (parameter.fallback) lose(parameter.fallback->span, "these parameters have no defaults");
        condition.items.push_back(Sugar{parameter.name.span}.name(parameter.name.text));
    }
    condition.has_brackets = true;
    const Sugar sugar{subject.span};
    if (is_denied) {
        condition = sugar.made(Expression::Kind::Not, {std::move(condition)});
    } else if (accept("==")) {
        const Name value = name("a name for the value");
        plan.parameters.push_back({value});
        condition = sugar.equal(std::move(condition), Sugar{value.span}.name(value.text));
    }
    if (!lost_) plan.aim = std::move(condition);
}

// Whatever can be achieved can be maintained, by a plan that is written here for the author.
void Parser::add_maintenance(std::vector<syntax::Plan>& plans, syntax::Extent heading) {
    const Name achieving = plans.back().name;
    const std::string_view name =
        *script_.dotted_names
             .insert(fmt::format("maintain{}", achieving.text.substr(achieving.text.find(' '))))
             .first;
    if (std::ranges::any_of(plans,
                            [&](const syntax::Plan& each) { return each.name.text == name; }))
        return;

    syntax::Plan result;
    result.name = {name, achieving.span};
    result.parameters = plans.back().parameters;
    result.aim = plans.back().aim;
    result.maintains = true;
    result.extent = heading;
    const Sugar sugar{achieving.span};
    std::vector<Expression> arguments;
    for (const syntax::Parameter& each : result.parameters)
        arguments.push_back(sugar.name(each.name.text));
    const auto annotated = [&](Statement step, Annotation::Kind kind, Expression value) {
        step.annotations.push_back({kind, sugar.span, std::move(value)});
        return step;
    };
    using Is = Expression::Kind;
    const Expression attempt = sugar.call(achieving.text, arguments);
    const Expression has_a_plan = sugar.made(Is::Known, {sugar.made(Is::Utility, {attempt})});
    const Expression importance =
        sugar.call("importance", {sugar.made(Is::Goal, {sugar.call(name, arguments)})});
    const Statement wait = sugar.block(Kind::Wait, {});
    Statement trying = sugar.block(
        Kind::Try, {annotated(sugar.step(attempt), Annotation::Kind::Importance, importance)});
    trying.is_prefix = true;
    result.body.push_back(sugar.block(
        Kind::Repeat,
        {annotated(wait, Annotation::Kind::Until,
                   sugar.made(Is::And, {sugar.made(Is::Not, {*result.aim}), has_a_plan})),
         std::move(trying),
         annotated(annotated(wait, Annotation::Kind::For, sugar.made(Is::Duration, {}, kSecond)),
                   Annotation::Kind::Until, *result.aim)}));
    plans.push_back(std::move(result));
}

}  // namespace gr::compiler
