// What stands at the top of a script, and inside a role.
#include "compiler/limits.h"
#include "compiler/parser.h"

namespace gr::compiler {
namespace {

using syntax::Primitive;
using syntax::Statement;

const std::vector<std::string_view> kTopWords{
    "use",   "kind",  "enum",     "const",   "channel", "committed", "action",    "sensor",
    "event", "fact",  "function", "to",      "role",    "test",      "scene",     "policy",
    "claim", "sense", "rule",     "percept", "fuzzy",   "axiom",     "assumable", "words"};
const std::vector<std::string_view> kMemberWords{
    "var",  "shown",   "const",    "function", "goal",   "conflict",
    "to",   "when",    "whenever", "believe",  "timer",  "adopt",
    "rule", "publish", "fuzzy",    "axiom",    "always", "eventually"};

bool is_among(const std::vector<std::string_view>& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

std::string_view word_for(const Token& token) {
    return token.kind >= Token::Kind::Newline ? std::string_view() : token.text();
}

}  // namespace

syntax::Script Parser::script() {
    script_.words.reserve(tokens_.size());
    for (const Token& token : tokens_) script_.words.push_back(word_for(token));
    while (!at(Token::Kind::End) && !diagnostics_.is_full()) {
        line_start_ = at_;
        if (at(Token::Kind::Indent)) {
            diagnostics_.report(Code::Indentation, take().span,
                                "a script starts at the left margin", "remove the indentation");
        } else if (at(Token::Kind::Dedent)) {
            take();
        } else {
            declaration();
        }
    }
    return std::move(script_);
}

void Parser::declaration() {
    syntax::Script& script = script_;
    within_ = {};
    if (accept("role")) return script.roles.push_back(role());
    if (accept("to")) return plan(script.plans);
    if (accept("policy")) return script.plans.push_back(policy());
    if (accept("scene")) return script.plans.push_back(scene());
    if (accept("rule")) return script.rules.push_back(rule());
    if (accept("axiom")) return script.axioms.push_back(axiom());
    if (accept("test")) return script.tests.push_back(test());
    if (accept("words")) return script.vocabularies.push_back(words_block());
    if (peek().is("enum") || (peek().is("open") && peek(1).is("enum")))
        return script.enumerations.push_back(enumeration());
    if (accept("function") || accept("const") || accept("fuzzy"))
        return script.functions.push_back(function());

    if (accept("use")) {
        do {
            if (syntax::Script::Use used = use(); !lost_) script.uses.push_back(std::move(used));
        } while (accept(","));
    } else if (accept("kind")) {
        syntax::Kind& kind = script.kinds.emplace_back(syntax::Kind{name("a name for the kind")});
        former_names(kind.name);
        if (accept("is")) kind.parents = names("a kind");
    } else if (accept("channel")) {
        for (const Name& channel : names("a name for the channel"))
            script.channels.push_back(channel);
    } else if (peek().is("committed") || peek().is("action")) {
        const bool committed = accept("committed");
        expect("action");
        Primitive& action =
            script.primitives.emplace_back(primitive(Primitive::Kind::Action, committed));
        if (peek().is("by") || peek().is(":")) return action_description(action);
    } else if (accept("assumable")) {
        expect("fact");
        script.primitives.push_back(primitive(Primitive::Kind::Fact, false));
        script.primitives.back().is_assumable = true;
    } else if (accept("sensor")) {
        script.primitives.push_back(primitive(Primitive::Kind::Sensor, false));
    } else if (accept("event")) {
        script.primitives.push_back(primitive(Primitive::Kind::Event, false));
    } else if (accept("claim")) {
        script.primitives.push_back(primitive(Primitive::Kind::Claim, false));
    } else if (accept("sense")) {
        script.senses.push_back(sense());
    } else if (accept("percept")) {
        script.primitives.push_back(percept());
    } else if (accept("innate")) {
        script.primitives.push_back(innate());
    } else if (accept("fact")) {
        script.primitives.push_back(primitive(Primitive::Kind::Fact, false));
    } else {
        const std::string_view word = peek().text();
        expected("a declaration",
                 is_among(kMemberWords, word)
                     ? "this belongs inside a role, indented"
                     : suggest(word, kTopWords, "such as 'role', 'action', 'fact' or 'test'"));
    }
    end_line();
}

syntax::Script::Use Parser::use() {
    syntax::Script::Use result{.span = tokens_[at_].span};
    // A module is named by its path, so any file name that has no spaces will do.
    if (!at(Token::Kind::Word))
        expected("the name of a module", "write it like std.body, with no quotes");
    do {
        result.span = result.span.to(take().span);
    } while (!at_line_end() && !peek().spaced && !peek().is(",") && !at(Token::Kind::Error));
    result.module = result.span.text();
    return result;
}

void Parser::heading(syntax::Heading& heading, Name named) {
    heading.name = named;
    heading.parameters = parameters();
    former_names(heading.name);
    if (accept("->")) heading.result = type();
}

void Parser::former_names(Name now) {
    for (size_t first = at_; accept("was"); first = at_) {
        const Name was = name("the name that it had before");
        if (!now || !was) return;
        script_.renames.push_back({within_, now, was});
        script_.words[first] = script_.words[first + 1] = {};
    }
}

std::vector<syntax::Parameter> Parser::parameters(bool of_role) {
    std::vector<syntax::Parameter> result;
    if (!accept("(")) return result;
    while (!lost_ && !peek().is(")")) {
        if (previous().between_digits) {
            lose(previous().span, "this is a decimal comma",
                 "numbers are written with a point, as in 1.5", Code::Number);
        }
        if (result.size() == limits::kParameters) {
            lose(previous().span,
                 fmt::format("there can be at most {} parameters", limits::kParameters), "",
                 Code::Limit);
        }
        syntax::Parameter parameter{name("a parameter's name")};
        if (of_role) former_names(parameter.name);
        if (accept(":")) parameter.type = type();
        if (accept("=")) parameter.fallback = expression();
        if (parameter.name) result.push_back(std::move(parameter));
        if (!accept(",")) break;
    }
    expect(")", "a parameter is written 'name: Type'");
    return result;
}

syntax::Enumeration Parser::enumeration() {
    const bool is_open = accept("open");
    expect("enum");
    syntax::Enumeration result{name("a name for the enumeration"), {}, is_open};
    former_names(result.name);
    within_ = result.name;
    block_of("its members", [&] {
        do {
            const Name member = name("a member");
            former_names(member);
            if (member) result.members.push_back(member);
        } while (accept(","));
        end_line();
    });
    return result;
}

Primitive Parser::primitive(Primitive::Kind kind, bool committed, bool is_innate) {
    Primitive result;
    result.kind = kind;
    result.committed = committed;
    result.is_innate = is_innate;
    heading(result, is_innate ? dotted_name("a name") : name("a name"));
    if (kind == Primitive::Kind::Action && accept("uses")) result.channels = names("a channel");
    if (kind == Primitive::Kind::Event && accept("by")) result.sense = name("a sense");
    if (kind == Primitive::Kind::Event && accept("remembered")) result.remembers = episodes_kept();
    if (kind == Primitive::Kind::Claim) result.holders = peek().is("holds") ? capacity() : 1;
    if (kind == Primitive::Kind::Fact) fact_traits(result);
    const bool opens_block = peek(1).kind == Token::Kind::Newline || peek(1).is("makes") ||
                             peek(1).is("expects") || peek(1).is("needs");
    if (peek().is(":") && !(kind == Primitive::Kind::Action && opens_block))
        lose(peek().span, "expected the end of the line but found ':'",
             "a result's type follows '->'");
    return result;
}

syntax::Function Parser::function() {
    syntax::Function result;
    const bool is_constant = result.is_constant = previous().is("const");
    result.is_fuzzy = previous().is("fuzzy");
    if (is_constant) {
        result.name = name("a name for the constant");
        former_names(result.name);
        if (accept(":")) result.result = type();
    } else {
        heading(result, name("a name for the function"));
    }
    if (result.is_fuzzy && at(Token::Kind::Quote)) result.phrase = text();
    if (!is_constant && !result.is_fuzzy && !peek().is("=")) {
        result.body = block();
        return result;
    }
    expect("=");
    Statement& only =
        result.body.emplace_back(Statement{Statement::Kind::Return, result.name.span});
    only.value = expression();
    end_line();
    return result;
}

void Parser::plan(std::vector<syntax::Plan>& plans) {
    syntax::Plan& result = plans.emplace_back();
    const size_t first = at_;
    if (is_at_aim()) {
        aim_heading(result);
    } else {
        result.name = name("the name of a goal");
        result.parameters = parameters();
        former_names(result.name);
    }
    const syntax::Extent heading = extent_from(first);
    if (accept("by")) {
        if (!at(Token::Kind::Quote)) expected("a name for the plan, in quotes");
        for (const Expression& piece : text().items) {
            if (piece.kind != Expression::Kind::Piece)
                lose(piece.span, "the name of a plan is plain text");
            result.label += unescape(piece.span.text());
        }
    }
    annotations(result.annotations);
    plan_body(result);
    result.extent = extent_from(first);
    if (result.aim) add_maintenance(plans, heading);
}

syntax::Role Parser::role() {
    syntax::Role result{name("a name for the role")};
    within_ = result.name;
    for (syntax::Parameter& parameter : parameters(true)) {
        syntax::Variable& variable = result.variables.emplace_back();
        variable.name = parameter.name;
        variable.result = parameter.type;
        variable.value = std::move(parameter.fallback);
        variable.is_parameter = true;
    }
    within_ = {};
    former_names(result.name);
    within_ = result.name;
    for (;;) {
        if (result.parents.empty() && accept("extends")) {
            do {
                result.parents.push_back(call("a role"));
            } while (accept(","));
        } else if (!result.plays && accept("plays")) {
            result.plays = name("a kind");
        } else {
            break;
        }
    }
    if (peek().is("is"))
        lose(peek().span, "a role 'plays' a kind, and 'extends' another role",
             "write 'plays' or 'extends'");
    // A role that only fills in its parent's parameters needs no block.
    if (at(Token::Kind::Newline) && peek(1).kind != Token::Kind::Indent) {
        end_line();
    } else {
        steered_.clear();
        block_of("its variables, goals and plans", [&] { member(result); });
        result.steered = steered_;
    }
    return result;
}

void Parser::member(syntax::Role& role) {
    if (accept("rule")) return role.rules.push_back(rule());
    if (accept("axiom")) return role.axioms.push_back(axiom());
    if (accept("to")) return plan(role.plans);
    if (accept("policy")) return role.plans.push_back(policy());
    if (accept("function") || accept("const") || accept("fuzzy"))
        return role.functions.push_back(function());
    const size_t first = at_;
    Statement step{.span = tokens_[at_].span};
    if (accept("when") || accept("whenever")) {
        reaction(step);
        step.extent = extent_from(first);
        return role.first_steps.push_back(std::move(step));
    }

    if (accept("var")) {
        role.variables.push_back(variable(false));
    } else if (accept("shown")) {
        expect("var");
        role.variables.push_back(variable(true));
    } else if (accept("timer")) {
        role.variables.push_back(role_timer());
    } else if (accept("adopt")) {
        step.kind = Statement::Kind::Adopt;
        step.target = call("a policy");
    } else if (accept("conflict")) {
        role.conflicts.push_back(conflict());
    } else if (accept("goal")) {
        step.kind = Statement::Kind::Call;
        step.target = goal_call("a goal");
        annotations(step.annotations);
        if (peek().is(":"))
            lose(peek().span, "a starting goal takes no block",
                 "write its steps in a plan, which starts with 'to'");
    } else if (accept("believe")) {
        step.kind = Statement::Kind::Believe;
        believe(step);
    } else if (accept("publish")) {
        publish(step);
    } else if (!assertion(step)) {
        const std::string_view word = lost_ ? "" : peek().text();
        expected(
            "a variable, goal, plan or reaction",
            is_among(kTopWords, word)
                ? "this belongs outside the role, at the left margin"
                : suggest(word, kMemberWords, "steps go inside a plan, which starts with 'to'"));
    }
    step.extent = extent_from(first);
    if (step.kind != Statement::Kind::Error && !lost_) role.first_steps.push_back(std::move(step));
    end_line();
}

syntax::Variable Parser::variable(bool shown) {
    syntax::Variable result;
    result.shown = shown;
    result.name = name("a name for the variable");
    result.parameters = parameters();
    former_names(result.name);
    if (accept(":")) result.result = type();
    // An `in` here gives the bounds, and so must not be read as part of the value.
    if (accept("=")) {
        result.value = expression();
        if (result.value->kind == Expression::Kind::In &&
            result.value->items[1].kind == Expression::Kind::Range &&
            result.value->span.end == result.value->items[1].span.end) {
            std::vector<Expression> parts = std::move(result.value->items);
            result.value = std::move(parts[0]);
            result.bounds = std::move(parts[1]);
        }
    }
    if (!result.bounds && accept("in")) result.bounds = range();
    if (peek().is("drifts")) result.drift = drift();
    return result;
}

syntax::Conflict Parser::conflict() {
    syntax::Conflict result;
    const auto read_names = [&] {
        do {
            if (const Name next = goal_name("a goal or an action")) result.names.push_back(next);
        } while (accept(","));
    };
    read_names();
    if (accept("over")) {
        result.channel = name("a channel");
        return result;
    }
    if (result.names.size() == 1 && accept("with")) {
        result.one_against_rest = true;
        read_names();
    }
    if (peek().is("(")) lose(peek().span, "a conflict lists names only", "leave out the brackets");
    if (result.names.size() == 1)
        expected("',' and another name", "name it twice to allow only one of it at a time");
    return result;
}

}  // namespace gr::compiler
