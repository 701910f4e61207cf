// The lines of a `test` block.
#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/parser.h"
#include "compiler/sugar.h"

namespace gr::compiler {

using syntax::Command;

syntax::Test Parser::test() {
    syntax::Test result{.span = previous().span};
    if (!at(Token::Kind::Quote)) expected("the test's name, in quotes");
    for (const Expression& part : text().items) result.name += unescape(part.span.text());
    block_of("its lines", [&] {
        command(result.commands);
        end_line();
    });
    return result;
}

void Parser::command(std::vector<Command>& commands) {
    if (accept("cast")) return cast(commands);
    if (accept("give")) return give(commands);

    Command result{.span = tokens_[at_].span};
    const auto about_action = [&](CommandKind kind) {
        result.kind = kind;
        result.who = name("a character");
        result.subject = call("an action");
        if (kind != CommandKind::NearlyFinish && accept("with")) result.value = expression();
    };
    if (deed(result)) {
        result.value = expression();
        if (result.kind == CommandKind::Says && accept("to")) result.speaker = expression();
    } else if (accept("assume")) {
        assume(result);
    } else if (accept("wait")) {
        result.time = duration();
    } else if (accept("remove")) {
        result.kind = CommandKind::Remove;
        result.who = name("a character");
    } else if (accept("place")) {
        placing(result);
    } else if (accept("wall")) {
        wall(result);
    } else if (accept("publish")) {
        result.kind = CommandKind::Publish;
        result.who = name("a character or a thing");
        result.subject = published(result.value);
    } else if (accept("finish")) {
        about_action(CommandKind::Finish);
    } else if (accept("fail")) {
        about_action(CommandKind::Fail);
    } else if (accept("nearly")) {
        expect("finish");
        about_action(CommandKind::NearlyFinish);
    } else if (peek().is("expect") || peek().is("within") || peek().is("for")) {
        expectation(result);
    } else {
        expected("a line of a test",
                 suggest(lost_ ? "" : peek().text(),
                         {"cast", "give", "assume", "wait", "remove", "finish", "fail", "nearly",
                          "expect", "within", "place", "wall", "publish"},
                         "such as 'cast', 'give', 'wait' or 'expect'"));
    }
    if (!lost_) commands.push_back(std::move(result));
}

void Parser::cast(std::vector<Command>& commands) {
    std::vector<Command> cast;
    do {
        Command member{CommandKind::Reserve, tokens_[at_].span, name("a name for the character")};
        expect(":", "write it like 'cast ann: Shepherd'");
        member.subject = call("a role or a kind");
        if (!lost_) cast.push_back(std::move(member));
    } while (accept(","));
    commands.insert(commands.end(), cast.begin(), cast.end());
    for (Command& member : cast) {
        member.kind = CommandKind::Start;
        commands.push_back(std::move(member));
    }
}

void Parser::give(std::vector<Command>& commands) {
    const Name who = name("a character");
    do {
        Command gift{CommandKind::GiveFact, tokens_[at_].span, who};
        const bool known = peek().is("known") && peek(1).is("not") && accept("known");
        const bool negated = accept("not");
        if (peek().is("goal") && peek(1).kind == Token::Kind::Word) {
            take();
            gift.kind = negated ? CommandKind::TakeGoal : CommandKind::GiveGoal;
        }
        gift.subject = goal_call("a fact, event, sensor, variable or goal");
        if (gift.kind != CommandKind::GiveFact) {
            if (!negated) annotations(gift.annotations);
        } else if (negated) {
            // What `not` gives depends on what is named, so it is kept as it was written.
            gift.value =
                Expression{.kind = known ? Expression::Kind::Boolean : Expression::Kind::Not,
                           .span = gift.span};
        } else if (accept("=")) {
            gift.value = expression();
        }
        if (accept("from")) gift.speaker = expression();
        if (!lost_) commands.push_back(std::move(gift));
    } while (accept(","));
}

bool Parser::deed(Command& command) {
    const Token& verb = peek(1);
    if (!(verb.is("says") || verb.is("does") || verb.is("chooses")) ||
        peek(2).kind == Token::Kind::Newline)
        return false;
    command.kind = verb.is("says")   ? CommandKind::Says
                   : verb.is("does") ? CommandKind::Does
                                     : CommandKind::Chooses;
    command.who = name("a character");
    take();
    return true;
}

void Parser::assume(Command& command) {
    if (peek(1).is("in") || peek(1).is("out")) {
        command.who = name("a character");
        command.kind = take().is("in") ? CommandKind::AssumeInRange : CommandKind::AssumeOutOfRange;
        if (command.kind == CommandKind::AssumeOutOfRange) expect("of");
        expect("range");
        return;
    }
    if (peek().is("lead") && peek(1).kind != Token::Kind::Word) {
        take();
        command.kind = CommandKind::AssumeLead;
        command.time = duration();
        return;
    }
    command.subject = call("an action");
    if (accept("takes")) {
        command.kind = CommandKind::AssumeTakes;
        command.time = accept("forever") ? kNever : duration();
    } else if (accept("gives")) {
        command.kind = CommandKind::AssumeGives;
        command.value = expression();
    } else if (accept("succeeds")) {
        command.kind = CommandKind::AssumeGives;
    } else if (accept("fails")) {
        command.kind = CommandKind::AssumeFails;
        if (accept("with")) command.value = expression();
    } else {
        expected("'takes', 'gives', 'succeeds' or 'fails'");
    }
}

void Parser::placing(Command& command) {
    // In the order of Placing.
    constexpr std::array<std::string_view, kPlacings> kWords{"at",   "facing", "size",
                                                             "loud", "solid",  "opaque"};
    command.who = name("a character or a thing");
    command.kind = accept("nowhere") ? CommandKind::Unplace : CommandKind::Place;
    if (command.kind == CommandKind::Unplace) return;

    const Sugar sugar{command.span};
    command.subject.items.assign(kPlacings, sugar.made(Expression::Kind::Unknown));
    do {
        const bool negated = (peek(1).is("solid") || peek(1).is("opaque")) && accept("not");
        const auto word =
            std::ranges::find_if(kWords, [this](std::string_view each) { return accept(each); });
        if (word == kWords.end())
            return expected("'at', 'facing', 'size', 'loud', 'solid', 'opaque' or 'nowhere'");
        Expression& value = command.subject.items[word - kWords.begin()];
        if (value.kind != Expression::Kind::Unknown)
            lose(previous().span, fmt::format("'{}' is given twice", *word), "remove one");
        value = static_cast<Placing>(word - kWords.begin()) < Placing::Solid
                    ? sum()
                    : sugar.made(Expression::Kind::Boolean, {}, negated ? 0 : 1);
    } while (!at_line_end());
}

void Parser::wall(Command& command) {
    command.kind = CommandKind::Wall;
    for (const std::string_view word : {"from", "to"}) {
        expect(word, "write it like 'wall from (5, -2) to (5, 2)'");
        command.subject.items.push_back(sum());
    }
}

void Parser::expectation(Command& command) {
    command.kind = peek().is("for") ? CommandKind::ExpectThroughout : CommandKind::Expect;
    if (accept("within") || accept("for")) command.time = duration();
    expect("expect");
    if (peek().is("not"))
        expected("a character", "the character comes first, as in 'expect ann not ...'");
    command.who = name("a character");
    if (command.kind == CommandKind::Expect && peek().is("error") &&
        peek(1).kind == Token::Kind::Quote) {
        take();
        command.kind = CommandKind::ExpectError;
        command.subject = text();
    } else {
        command.subject = expression();
        if (accept("once")) {
            command.matches = 1;
        } else if (at(Token::Kind::Number) && peek(1).is("times")) {
            const Token& count = take();
            if (count.number != std::floor(count.number) || count.number > 1e9)
                lose(count.span, "a count is a whole number");
            command.matches = lost_ ? 0 : static_cast<Id>(count.number);
            take();
        }
    }
    if (peek().is("within") || peek().is("for")) {
        lose(peek().span, "the time goes at the start of the line",
             fmt::format("write '{} 2s expect ...'", peek().text()));
    }
    command.span = command.who.span.to(previous().span);
}

Time Parser::duration() {
    if (at(Token::Kind::Duration)) return static_cast<Time>(take().number);
    expected("a length of time", "write it with a unit, as in 2s or 150ms");
    return 0;
}

}  // namespace gr::compiler
