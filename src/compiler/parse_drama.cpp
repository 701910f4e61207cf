// Policies, timers and scenes.
#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/limits.h"
#include "compiler/parser.h"
#include "compiler/scenes.h"
#include "compiler/sugar.h"

namespace gr::compiler {

using Kind = syntax::Statement::Kind;

syntax::Plan Parser::policy() {
    syntax::Plan result;
    result.form = Goal::Form::Policy;
    const size_t first = at_;
    result.name = name("a name for the policy");
    result.parameters = parameters();
    former_names(result.name);
    Statement& only = result.body.emplace_back(Statement{.span = tokens_[at_].span});
    if (!accept("when")) expect("whenever", "write it like 'policy greet whenever met(?who):'");
    reaction(only);
    result.extent = extent_from(first);
    return result;
}

uint32_t Parser::capacity() {
    expect("holds", "say how many it takes at once, as in 'holds 8'");
    const Token& count = peek();
    if (count.kind == Token::Kind::Number && count.number == std::floor(count.number) &&
        count.number >= 1 && count.number <= limits::kCapacity) {
        return static_cast<uint32_t>(take().number);
    }
    expected(fmt::format("a whole number from 1 to {}", limits::kCapacity));
    return 1;
}

syntax::Variable Parser::role_timer() {
    syntax::Variable result;
    result.name = name("a name for the timer");
    result.parameters = parameters();
    former_names(result.name);
    const Sugar sugar{result.name.span};
    const bool starts = accept("=");
    result.value = sugar.change_of(sugar.made(Expression::Kind::Unknown),
                                   starts ? TimerChange::Start : TimerChange::Cancel);
    if (starts) result.value->items.push_back(expression());
    return result;
}

bool Parser::timer_statement(Statement& statement) {
    if (accept_before_name("timer")) {
        const syntax::Variable timer = role_timer();
        if (!timer.parameters.empty())
            lose(timer.name.span, "a timer in a plan has no key", "declare it in the role");
        statement.kind = Kind::Let;
        statement.name = timer.name;
        statement.value = timer.value;
        return true;
    }
    // In the order of TimerChange.
    constexpr std::array<std::string_view, 4> kWords{"start", "pause", "resume", "cancel"};
    const auto word = std::ranges::find_if(
        kWords, [this](std::string_view each) { return accept_before_name(each); });
    if (word == kWords.end()) return false;
    const auto change = static_cast<TimerChange>(word - kWords.begin());
    statement = Sugar{statement.span}.change(call("a timer"), change);
    if (change == TimerChange::Start && accept("for"))
        statement.value->items.push_back(expression());
    return true;
}

syntax::Plan Parser::scene() {
    Scene written;
    const size_t first = at_;
    written.name = name("a name for the scene");
    written.parameters = parameters();
    former_names(written.name);
    written.heading = extent_from(first);
    if (accept("turns")) {
        expect("within");
        written.turn_limit = expression();
    }
    in_scene_ = true;
    written.body = block();
    in_scene_ = false;
    written.extent = extent_from(first);
    syntax::Block steps = written.body;
    syntax::Plan result = write_out(std::move(written), diagnostics_);
    result.as_written = std::move(steps);
    return result;
}

bool Parser::is_at_turn() const {
    constexpr std::array<std::string_view, 6> kOpeners{"together",  "repeat",  "try",
                                                       "meanwhile", "finally", "else"};
    if (std::ranges::count(kOpeners, peek().text()) > 0) return false;
    for (size_t ahead = 0; peek(ahead).kind <= Token::Kind::Pattern; ahead += 2) {
        if (!peek(ahead + 1).is(",")) return peek(ahead + 1).is(":");
    }
    return false;
}

bool Parser::scene_statement(Statement& statement) {
    if (in_turn_ && at(Token::Kind::Quote)) {
        statement.kind = Kind::Say;
        statement.value = text();
        end_line();
        return true;
    }
    if (in_scene_ && at(Token::Kind::Quote))
        lose(peek().span, "this line does not say who says it", "write it like guide: \"...\"");
    if (!in_scene_ || in_turn_ || peek().kind > Token::Kind::Pattern) return false;
    if (peek().is("on") && peek(1).is("broken")) {
        statement.kind = Kind::OnBroken;
        take();
        statement.span = statement.span.to(take().span);
        if (at(Token::Kind::Pattern)) statement.name = {peek().text(), take().span};
        statement.body = block();
    } else if (peek(1).is("chooses")) {
        statement.kind = Kind::Choice;
        statement.target = primary();
        take();
        annotations(statement.annotations);
        block_of("its options", [&] {
            if (!statement.otherwise.empty())
                lose(peek().span, "nothing can follow a choice's 'else'", "move 'else' to the end");
            if (accept("else")) {
                statement.otherwise = block();
            } else {
                statement.body.push_back(option());
            }
        });
        if (statement.otherwise.empty() && accept_own_else(statement))
            statement.otherwise = block();
    } else if (is_at_turn()) {
        turn(statement);
    } else {
        return false;
    }
    return true;
}

void Parser::turn(Statement& statement) {
    statement.kind = Kind::Turn;
    do {
        statement.target.items.push_back(primary());
    } while (accept(","));
    const size_t first = at_;
    if (peek(1).kind != Token::Kind::Quote) {
        in_turn_ = true;
        statement.body = block();
        in_turn_ = false;
    } else {
        take();
        statement.value = text();
        for (bool more = accept("with"); more; more = accept(",")) {
            Statement& act = statement.body.emplace_back(Statement{Kind::Call, tokens_[at_].span});
            const size_t first_of_act = at_;
            act.target = call("an action or a goal");
            annotations(act.annotations);
            act.extent = extent_from(first_of_act);
        }
        meaning(statement);
        end_line();
    }
    // What the turn says, without who says it.
    statement.part_extent = extent_from(first);
}

syntax::Statement Parser::option() {
    Statement result{Kind::Option, tokens_[at_].span};
    const size_t first = at_;
    if (!at(Token::Kind::Quote)) expected("an option, in quotes");
    result.value = lost_ ? Expression{.span = result.span} : text();
    result.once = accept("once");
    if (accept("if")) result.target = condition();
    result.once |= accept("once");
    meaning(result);
    result.part_extent = extent_from(first);
    // An option may lead to nothing more.
    if (at(Token::Kind::Newline) && peek(1).kind != Token::Kind::Indent) {
        end_line();
    } else {
        result.body = block();
    }
    return result;
}

void Parser::meaning(Statement& statement) {
    for (bool more = accept("means"); more; more = accept(",") || accept("and")) {
        Statement& belief =
            statement.meaning.emplace_back(Statement{Kind::Believe, tokens_[at_].span});
        if (accept("not"))
            belief.value = Expression{.kind = Expression::Kind::Boolean, .span = belief.span};
        belief.target = call("a fact");
        if (!belief.value && (accept("==") || accept("="))) belief.value = sum();
    }
}

}  // namespace gr::compiler
