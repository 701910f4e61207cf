// The steps of plans and functions.
#include <array>

#include "compiler/limits.h"
#include "compiler/parser.h"

namespace gr::compiler {
namespace {

using syntax::Annotation;
using syntax::Statement;
using Kind = Statement::Kind;

const std::vector<std::string_view> kStepWords{
    "let",      "believe", "forget",   "raise",    "say",       "spawn",   "pursue",    "wait",
    "succeed",  "fail",    "return",   "together", "repeat",    "try",     "meanwhile", "when",
    "whenever", "finally", "adopt",    "drop",     "send",      "play",    "claim",     "timer",
    "start",    "pause",   "resume",   "cancel",   "complain",  "publish", "compete",   "states",
    "blend",    "achieve", "maintain", "always",   "eventually"};

std::string advice_for_step(std::string_view word) {
    if (word == "var") return "inside a plan, name a value with 'let'";
    if (word == "while") return "to loop, write 'repeat while c:'";
    if (word == "until" || word == "within" || word == "priority")
        return "to carry on the line above, indent this one further";
    if (word == "loop" || word == "forever") return "write 'repeat:'";
    if (word == "parallel") return "write 'together:'";
    if (word == "sequence" || word == "sequential") return "write 'in order:'";
    if (word == "selector") return "give a goal several plans, or write 'one of:'";
    if (word == "on") return "'on' belongs to a state; elsewhere, write 'whenever'";
    if (word == "go" || word == "goto") return "write 'go to' and the name of a state";
    if (word == "perform") return "just write the goal";
    if (word == "elif") return "write 'else if'";
    if (word == "goal") return "inside a plan, just write the goal's name, or 'spawn' it";
    if (word == "to") return "a plan cannot be inside another; check the indentation";
    if (word == "for") return "write 'for each' or 'for some'";
    return suggest(word, kStepWords,
                   "if this is a goal or an action, its arguments go in brackets");
}

}  // namespace

syntax::Block Parser::block() {
    syntax::Block steps;
    block_of("its steps", [&] { steps.push_back(statement()); });
    return steps;
}

Statement Parser::statement() {
    Statement result{.span = tokens_[at_].span};
    const size_t first = at_;
    if (!choice_statement(result) && !scene_statement(result) && !compound_statement(result))
        plain_statement(result);
    result.extent = extent_from(first);
    return result;
}

void Parser::plain_statement(Statement& statement) {
    if (!simple_statement(statement)) call_or_assignment(statement);
    if (peek().is(":"))
        lose(peek().span, "this step takes no block", advice_for_step(statement.span.text()));
    if (lost_ && statement.kind != Kind::Let) statement.kind = Kind::Error;
    end_line();
}

bool Parser::simple_statement(Statement& statement) {
    const auto is = [&](std::string_view word, Kind kind) {
        if (!accept_keyword(word)) return false;
        statement.kind = kind;
        return true;
    };
    const auto is_before_name = [&](std::string_view word, Kind kind) {
        if (!accept_before_name(word)) return false;
        statement.kind = kind;
        return true;
    };
    if (is("let", Kind::Let)) {
        statement.name = name("a name");
        if (accept(":")) statement.type = type();
        expect("=");
        statement.value = expression();
    } else if (is("believe", Kind::Believe)) {
        believe(statement);
    } else if (accept_before_name("publish")) {
        publish(statement);
    } else if (is("forget", Kind::Forget) || is("raise", Kind::Raise) || is("spawn", Kind::Spawn)) {
        statement.target = goal_call("a name");
    } else if (is("say", Kind::Say) || is("pursue", Kind::Pursue) || is("return", Kind::Return)) {
        if (statement.kind == Kind::Return && at_line_end())
            expected("a value", "to end a plan, write 'succeed'");
        statement.value = expression();
    } else if (is("fail", Kind::Fail)) {
        if (!at_line_end()) statement.value = expression();
    } else if (is_before_name("adopt", Kind::Adopt) || is_before_name("drop", Kind::Drop) ||
               is_before_name("play", Kind::Play)) {
        statement.target = goal_call("a name");
    } else if (peek(1).is("to") && peek(2).kind == Token::Kind::Word && is("go", Kind::GoTo)) {
        take();
        statement.name = name("a state");
    } else if (peek(1).kind == Token::Kind::Pattern && is("drop", Kind::Drop)) {
        statement.target = primary();
    } else if (is_before_name("send", Kind::Send)) {
        statement.target = call("an event");
        expect("to", "write it like 'send nod(self) to ann'");
        statement.value = expression();
    } else if (peek(1).kind == Token::Kind::Quote && is("complain", Kind::Complain)) {
        statement.value = expression();
    } else if (timer_statement(statement) || assertion(statement)) {
        return true;
    } else if (is("wait", Kind::Wait)) {
        wait(statement);
    } else if (!is("succeed", Kind::Succeed)) {
        return false;
    }
    annotations(statement.annotations);
    return true;
}

void Parser::believe(Statement& statement) {
    const Token& first = peek();
    if (accept("not"))
        statement.value = Expression{.kind = Expression::Kind::Boolean, .span = first.span};
    statement.target = call("a fact");
    if (!statement.value && accept("=")) statement.value = expression();
    if (accept("from")) statement.speaker = expression();
    if (peek().is("+=") || peek().is("-="))
        expected("'='", "a belief is replaced whole, as in 'believe gold = gold + 1'");
}

void Parser::call_or_assignment(Statement& statement) {
    if (peek().is("else")) {
        return lose(peek().span, "this 'else' follows nothing",
                    "line it up with its 'if', 'try', 'for', 'one of' or 'claim'");
    }
    if (peek().is("self"))
        return lose(peek().span, "no step starts with 'self'",
                    "a role's own names need nothing before them");
    statement.kind = Kind::Call;
    statement.target = goal_call("a step");
    if (peek().is("drifts")) {
        statement.kind = Kind::Drift;
        statement.drift.push_back(drift());
        steered_.push_back(statement.target.name.text);
    }
    for (const std::string_view sign : {"=", "+=", "-=", "*=", "/="}) {
        if (!accept(sign)) continue;
        statement.kind = Kind::Assign;
        statement.name = {sign, previous().span};
        statement.value = expression();
        break;
    }
    annotations(statement.annotations);
    const bool bare = statement.kind == Kind::Call && !statement.target.has_brackets;
    if (bare && !at_line_end() && (statement.annotations.empty() || peek().is(":"))) {
        const Name& word = statement.target.name;
        std::string help = advice_for_step(word.text);
        if (peek().is("chooses") || (peek().is(":") && peek(1).kind == Token::Kind::Quote)) {
            help = in_turn_ ? "this is inside someone's turn; move it out to the scene"
                            : "another's line or choice belongs in a 'scene'; a character's own is "
                              "written say \"...\"";
        }
        if (in_turn_ && at(Token::Kind::Word)) help = "if this is a line, put it in quotes";
        if (in_scene_ && at(Token::Kind::Quote))
            help = fmt::format("for a line, write {}: \"...\"", word.text);
        if (peek().is("+") || peek().is("-"))
            help = fmt::format("to count, write '{} {}= 1'", word.text, peek().text());
        if (peek().is("."))
            help =
                "a character cannot act for another; it can only do things that the other senses";
        lose(word.span, fmt::format("no step starts with '{}'", word.text), help);
    }
}

void Parser::wait(Statement& statement) {
    if (peek().is("for")) {
        const Span span = take().span;
        statement.annotations.push_back({Annotation::Kind::Until, span, condition(), {}, true});
        return;
    }
    annotations(statement.annotations);
    if (statement.annotations.empty() && !at_line_end()) {
        const Span span = peek().span;
        statement.annotations.push_back({Annotation::Kind::For, span, expression()});
    }
}

bool Parser::compound_statement(Statement& statement) {
    const auto is = [&](std::string_view word, Kind kind) {
        if (!accept_keyword(word)) return false;
        statement.kind = kind;
        return true;
    };
    const auto are = [&](std::string_view first, std::string_view second, Kind kind) {
        if (!peek().is(first) || !peek(1).is(second)) return false;
        take();
        statement.span = statement.span.to(take().span);
        statement.kind = kind;
        return true;
    };

    statement.tests_first = peek(1).is("one") && peek(2).is("of") && accept("repeat");
    if (accept("if")) {
        if_statement(statement);
    } else if (is("when", Kind::When) || is("whenever", Kind::When)) {
        reaction(statement);
    } else if (is("repeat", Kind::Repeat)) {
        repeat(statement);
    } else if (are("for", "each", Kind::ForEach) || are("for", "some", Kind::ForSome)) {
        for_loop(statement);
    } else if (accept_before_name("claim")) {
        statement.kind = Kind::Claim;
        statement.target = call("a claim");
        annotations(statement.annotations);
        statement.body = block();
        if (accept_own_else(statement)) statement.otherwise = block();
    } else if (is("try", Kind::Try) || is("meanwhile", Kind::Meanwhile)) {
        prefix_or_block(statement);
    } else if (is("together", Kind::Together) || are("in", "order", Kind::InOrder) ||
               are("one", "of", Kind::OneOf) || is("finally", Kind::Finally) ||
               are("on", "resume", Kind::OnResume)) {
        statement.shuffled = statement.kind == Kind::OneOf && accept("shuffled");
        annotations(statement.annotations);
        statement.body = block();
        if (statement.kind == Kind::OneOf && accept_own_else(statement))
            statement.otherwise = block();
    } else {
        return false;
    }
    return true;
}

void Parser::if_statement(Statement& statement) {
    statement.kind = Kind::If;
    if (++chain_ > limits::kChain) {
        lose(previous().span, fmt::format("this has more than {} branches", limits::kChain), "",
             Code::Limit);
    }
    statement.value = condition();
    const bool too_long = chain_ > limits::kChain;
    statement.body = block();
    if (!too_long && accept("else")) {
        if (accept("if")) {
            if_statement(statement.otherwise.emplace_back(Statement{.span = previous().span}));
        } else {
            statement.otherwise = block();
        }
    }
    --chain_;
}

void Parser::reaction(Statement& statement) {
    statement.kind = Kind::When;
    statement.once = previous().is("when");
    statement.value = condition();
    annotations(statement.annotations);
    statement.body = block();
}

// With no condition after it, either word is only a name.
bool Parser::assertion(Statement& statement) {
    const std::string_view word = peek().is("always") ? "always" : "eventually";
    const Token& next = peek(1);
    if (next.kind >= Token::Kind::Newline || next.is(":") || next.is("drifts") ||
        !(next.kind == Token::Kind::Word ? accept_before_name(word) : accept_keyword(word)))
        return false;
    statement.kind = word == "always" ? Kind::Always : Kind::Eventually;
    if (at(Token::Kind::Quote)) {
        const Expression named = text();
        for (const Expression& piece : named.items) {
            if (piece.kind != Expression::Kind::Piece)
                lose(piece.span, "the name of an assertion is plain text");
        }
        statement.name = {named.span.text(), named.span};
        expect(":", fmt::format("write it like {} \"no debts\": gold >= 0", word));
    }
    statement.value = condition();
    if (peek().is(":"))
        lose(peek().span, "an assertion takes no block", "to react to this, write 'whenever'");
    annotations(statement.annotations);
    return true;
}

void Parser::repeat(Statement& statement) {
    if (accept("while")) {
        statement.tests_first = true;
        statement.value = condition();
    } else {
        annotations(statement.annotations);
        if (statement.annotations.empty() && !peek().is(":") && !at_line_end()) {
            statement.value = expression();
            expect("times", "write 'repeat:', 'repeat 3 times:' or 'repeat for 3s:'");
        }
    }
    annotations(statement.annotations);
    statement.body = block();
}

void Parser::for_loop(Statement& statement) {
    loop_heading(statement);
    statement.body = block();
    if (statement.kind == Kind::ForSome ? accept("else") : accept_own_else(statement))
        statement.otherwise = block();
}

void Parser::loop_heading(Statement& statement) {
    statement.name = at(Token::Kind::Pattern) ? Name{peek().text(), take().span} : name("a name");
    Expression pattern{
        .kind = Expression::Kind::Pattern, .span = statement.name.span, .name = statement.name};
    if (accept("in")) {
        std::vector<Expression> parts{std::move(pattern)};
        parts.push_back(range());
        statement.value = join(Expression::Kind::In, statement.name.span, std::move(parts));
    }
    if (!statement.value || peek().is("where")) {
        expect("where", "write 'in' and a list, or 'where' and a condition");
        std::vector<Expression> parts;
        if (statement.value) parts.push_back(std::move(*statement.value));
        parts.push_back(condition());
        statement.value = parts.size() == 1
                              ? std::move(parts[0])
                              : join(Expression::Kind::And, statement.name.span, std::move(parts));
    }
}

void Parser::prefix_or_block(Statement& statement) {
    statement.is_prefix = !peek().is(":") && !at_line_end();
    if (statement.is_prefix) {
        const Nested nested(*this);
        statement.body.push_back(this->statement());
    } else {
        statement.body = block();
    }
    if (statement.kind != Kind::Try || !accept_own_else(statement)) return;
    if (at(Token::Kind::Pattern)) statement.name = {peek().text(), take().span};
    statement.otherwise = block();
}

bool Parser::accept_own_else(const Statement& statement) {
    const Source& source = *statement.span.source;
    return peek().is("else") &&
           source.column_of(peek().span.begin) == source.column_of(statement.span.begin) &&
           accept("else");
}

void Parser::annotations(std::vector<Annotation>& result) {
    // In the order of Annotation::Kind, as far as those that have a value.
    constexpr std::array<std::string_view, 9> kWords{"if",         "until",       "while",
                                                     "within",     "for",         "priority",
                                                     "importance", "specificity", "cooldown"};
    const auto option = [&](Annotation& annotation, const std::vector<std::string_view>& options) {
        annotation.span = annotation.span.to(previous().span);
        for (const std::string_view candidate : options) {
            if (accept(candidate)) return void(annotation.option = candidate);
        }
        std::string list;
        for (const std::string_view& candidate : options) {
            list += fmt::format("{}'{}'",
                                list.empty()                    ? ""
                                : &candidate == &options.back() ? " or "
                                                                : ", ",
                                candidate);
        }
        expected(list);
    };

    while (at(Token::Kind::Word)) {
        Annotation annotation{.span = peek().span};
        const size_t first = at_;
        if (const auto word = std::ranges::find(kWords, peek().text()); word != kWords.end()) {
            take();
            annotation.kind = static_cast<Annotation::Kind>(word - kWords.begin());
            annotation.value =
                annotation.kind <= Annotation::Kind::While ? condition() : expression();
        } else if (accept("persistent")) {
            annotation.kind = Annotation::Kind::Persistent;
            if (!peek(1).is("suspend") && accept("on")) option(annotation, {"success", "failure"});
        } else if (accept("replacing")) {
            annotation.kind = Annotation::Kind::Replacing;
        } else if (accept("interrupting")) {
            annotation.kind = Annotation::Kind::Interrupting;
        } else if (accept("pausing")) {
            annotation.kind = Annotation::Kind::Pausing;
            do {
                annotation.value.items.push_back(call("a timer"));
            } while (accept(","));
        } else if (accept("by")) {
            annotation.kind = Annotation::Kind::By;
            annotation.value = postfix();
        } else if (accept("utility")) {
            annotation.kind = Annotation::Kind::Utility;
            annotation.value = expression();
        } else if (!accept("on")) {
            if (!competing_ || !competitor_annotation(annotation)) return;
        } else if (accept("suspend")) {
            annotation.kind = Annotation::Kind::OnSuspend;
            option(annotation, {"resume", "restart", "fail"});
        } else if (accept("overlap")) {
            annotation.kind = Annotation::Kind::OnOverlap;
            option(annotation, {"queue", "drop", "restart"});
        } else {
            return expected("'suspend' or 'overlap'");
        }
        annotation.extent = extent_from(first);
        result.push_back(std::move(annotation));
    }
}

}  // namespace gr::compiler
