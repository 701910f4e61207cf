// Formulas, axioms, what deeds need and make, and the aims that are left to the planner.
#include "compiler/parser.h"
#include "compiler/sugar.h"
#include "program/standard.h"

namespace gr::compiler {

syntax::Expression Parser::in_context() {
    Expression left = range();
    for (const Span first = left.span;;) {
        const Token& word = peek();
        const bool is_time = word.is("at") && !peek(1).is("least");
        const bool is_deed = word.is("does") && peek(1).kind == Token::Kind::Word;
        if (!is_time && !is_deed && !(word.is("according") && peek(1).is("to"))) return left;
        take();
        if (!is_time && !is_deed) take();
        std::vector<Expression> parts;
        parts.push_back(std::move(left));
        parts.push_back(is_deed ? call("an action or a goal") : sum());
        left = join(is_deed ? Expression::Kind::Does : Expression::Kind::Context, first,
                    std::move(parts), {word.text(), word.span});
    }
}

syntax::Expression Parser::quotation(Span first, bool takes_all) {
    const Nested nested(*this);
    std::vector<Expression> quoted;
    quoted.push_back(takes_all ? expression() : negation());
    return join(Expression::Kind::That, first, std::move(quoted));
}

bool Parser::is_at_planned_aim() const {
    if (!peek().is("achieve") && !peek().is("maintain")) return false;
    const size_t start = peek(1).is("not") ? 2 : 1;
    const Token& next = peek(start);
    return (next.is("(") && next.spaced) || next.is("self") || next.kind == Token::Kind::Number ||
           next.kind == Token::Kind::Pattern || (next.is("known") && peek(start + 1).spaced);
}

bool Parser::aim_goes_on(bool is_step) const {
    for (const std::string_view word :
         {"<", "<=", ">", ">=", "!=", "+", "-", "*", "/", "at", "according", "does", "is"}) {
        if (peek().is(word)) return true;
    }
    return is_step && (peek().is("and") || peek().is("or"));
}

syntax::Expression Parser::planned_aim(bool is_step) {
    const Token& word = take();
    Expression aim = quotation(peek().span, is_step);
    aim.number = 1;
    std::vector<Expression> arguments;
    arguments.push_back(std::move(aim));
    Expression result = join(Expression::Kind::Call, word.span, std::move(arguments),
                             {word.is("achieve") ? kBringAbout : kKeepSo, word.span});
    result.has_brackets = true;
    return result;
}

syntax::Axiom Parser::axiom() {
    const Span word = previous().span;
    const char* const advice = "the conclusion comes first, as in 'axiom wet if raining'";
    if (peek().is("if")) lose(peek().span, "an axiom does not start with 'if'", advice);
    syntax::Axiom result{word, expression()};
    if (peek().is("implies")) lose(peek().span, "there is no 'implies'", advice);
    if (accept("if")) {
        result.condition = rule_condition(nullptr);
        return result;
    }
    if (lost_) result.statement = {.span = result.span};
    end_line();
    return result;
}

void Parser::fact_traits(syntax::Primitive& fact) {
    const auto are = [this](std::initializer_list<std::string_view> words) {
        if (!peek().is(*words.begin())) return false;
        for (const std::string_view word : words) {
            expect(word,
                   "a fact may be 'with history', 'changed only by actions' or 'never changes'");
        }
        return true;
    };
    do {
        if (are({"with", "history"})) {
            fact.keeps_history = true;
        } else if (are({"changed", "only", "by", "actions"})) {
            fact.mutability = Mutability::ByActions;
        } else if (are({"never", "changes"})) {
            fact.mutability = Mutability::Never;
        } else if (previous().is(",")) {
            expected("'with history', 'changed only by actions' or 'never changes'");
        } else {
            return;
        }
    } while (accept(","));
}

void Parser::action_description(syntax::Primitive& action) {
    syntax::Description& description = action.description.emplace();
    description.span = action.name.span;
    if (accept("by")) description.doer = name("a name for whoever does it");
    block_of("what it needs and makes", [&] {
        if (description_line(description)) return;
        expected("'needs', 'makes', 'expects', 'costs' or 'takes'",
                 "an action has no steps, and its result's type follows '->'");
        end_line();
    });
}

bool Parser::is_at_description() const {
    const Token& next = peek(1);
    if (next.kind >= Token::Kind::Newline ||
        (next.kind == Token::Kind::Sign && !next.is("(") && !next.is("-")) || !next.spaced)
        return false;
    return peek().is("needs") || peek().is("makes") || peek().is("expects") || peek().is("costs") ||
           peek().is("takes");
}

bool Parser::description_line(syntax::Description& description) {
    if (!is_at_description()) return false;
    const Token& word = take();
    if (word.is("needs")) {
        description.needs.push_back(expression());
    } else if (word.is("makes") || word.is("expects")) {
        if (!description.makes.empty() && description.is_only_expected != word.is("expects")) {
            lose(word.span, "a deed has 'makes' or 'expects', and not both",
                 "with 'expects', believe the rest in a step");
        }
        description.is_only_expected = word.is("expects");
        do {
            syntax::Description::Effect& effect = description.makes.emplace_back();
            effect.target = expression();
            if (peek().is("*=") || peek().is("/=")) {
                lose(peek().span, "an effect sets a fact, adds to it or takes from it",
                     "write it out, as in 'n = n * 2'");
            }
            if (!peek().is("=") && !peek().is("+=") && !peek().is("-=")) continue;
            effect.sign = {peek().text(), take().span};
            effect.value = expression();
        } while (accept(","));
    } else {
        std::optional<Expression>& amount =
            word.is("costs") ? description.cost : description.duration;
        if (amount) lose(word.span, fmt::format("'{}' is given twice", word.text()), "remove one");
        amount = expression();
    }
    description.is_broken |= lost_;
    end_line();
    return true;
}

void Parser::plan_body(syntax::Plan& plan) {
    block_of("its steps", [&] {
        if (!is_at_description()) return plan.body.push_back(statement());
        if (!plan.body.empty()) {
            lose(peek().span, fmt::format("'{}' comes before a plan's steps", peek().text()),
                 "move it to the top of the plan", Code::Misplaced);
            return end_line();
        }
        if (!plan.description) plan.description.emplace().span = plan.name.span;
        description_line(*plan.description);
    });
}

}  // namespace gr::compiler
