#include "stage/file/cue_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace greenroom::stage {
namespace {

constexpr double kHighestRank = 1e9;

// No word is reserved, so `goal` may also be a variable.
bool accept_before_name(Cursor& cursor, std::string_view word) {
    return cursor.peek(1).kind == Token::Kind::Word && cursor.accept(word);
}

// A member whose own line was at fault has no kind, and has been complained about enough.
bool lacks_mind(const Member& member) { return member.kind != 0 && !member.has_mind; }

Value read_option(Cursor& cursor) {
    const Value& option = cursor.peek().value;
    const bool is_number = option.type == GR_NUMBER && option.number >= 1 &&
                           option.number == std::floor(option.number);
    if (is_number || option.type == GR_TEXT) return cursor.take().value;
    throw cursor.unexpected("an option", "give its number, from 1, or its words between quotes");
}

bool has_value(const gr_declaration& declared) {
    return declared.result.type != GR_UNKNOWN && declared.result.type != GR_BOOLEAN;
}

}  // namespace

void CueReader::read_cue(Cursor& cursor, gr_time at) {
    if (accept_before_name(cursor, "give")) {
        read_gifts(cursor, at);
    } else if (accept_direction(cursor, "put")) {
        read_handling(cursor, Cue::Kind::Put, at);
    } else if (accept_direction(cursor, "take")) {
        cursor.expect("off", "write 'take off NAME'");
        read_handling(cursor, Cue::Kind::TakeOff, at);
    } else if (accept_direction(cursor, "bring")) {
        cursor.expect("on", "write 'bring on NAME'");
        read_handling(cursor, Cue::Kind::BringOn, at);
    } else if (accept_direction(cursor, "open")) {
        read_gate(cursor, Cue::Kind::Open, at);
    } else if (accept_direction(cursor, "close")) {
        read_gate(cursor, Cue::Kind::Close, at);
    } else {
        read_act_or_removal(cursor, at);
    }
}

bool CueReader::accept_direction(Cursor& cursor, std::string_view word) const {
    return layout_.find(word) == kNobody && cursor.accept(word);
}

void CueReader::read_handling(Cursor& cursor, Cue::Kind kind, gr_time at) {
    const Token& name = cursor.word("the name of a body or a thing");
    Cue cue{.at = at, .who = meaning_.member(name.spelling, name.span), .span = name.span};
    if (!layout_.members[cue.who].can_be_handled()) {
        throw Mistake{name.span, fmt::format("'{}' cannot be moved", name.spelling),
                      "name a body, a thing or a place"};
    }
    if (kind == Cue::Kind::Put || (kind == Cue::Kind::BringOn && !cursor.at_end())) {
        cursor.expect("at");
        Cue put = cue;
        put.kind = Cue::Kind::Put;
        put.value = meaning_.spot(cursor);
        layout_.cues.push_back(std::move(put));
    }
    cue.kind = kind;
    if (kind != Cue::Kind::Put) layout_.cues.push_back(std::move(cue));
}

void CueReader::read_gate(Cursor& cursor, Cue::Kind kind, gr_time at) {
    const Token& name = cursor.word("the name of an obstacle");
    if (layout_.scenery.find_gate(name.spelling) == nullptr) {
        Words names;
        for (const Gate& gate : layout_.scenery.gates()) names.emplace_back(gate.name);
        throw Mistake{name.span, fmt::format("no obstacle is called '{}'", name.spelling),
                      suggest(name.spelling, names, "name one, as in 'gate: fence along ...'")};
    }
    layout_.cues.push_back({.kind = kind,
                            .at = at,
                            .value = Value::of_text(std::string(name.spelling)),
                            .wording = kind == Cue::Kind::Open ? "open" : "close",
                            .span = name.span});
}

void CueReader::read_act_or_removal(Cursor& cursor, gr_time at) {
    const Token& first = cursor.peek();
    const bool removes = accept_before_name(cursor, "remove");
    const Token& name = cursor.word("'give', 'remove' or the name of a body");
    Cue cue{.at = at, .who = meaning_.member(name.spelling, name.span), .span = name.span};
    if (removes) {
        cue.kind = Cue::Kind::Remove;
        cue.wording = first.spelling;
    } else {
        read_act(cursor, cue);
    }
    layout_.cues.push_back(std::move(cue));
}

void CueReader::check_is_puppet(Index who, Span span) const {
    const Member& actor = layout_.members[who];
    if (actor.has_mind) {
        throw Mistake{span, fmt::format("'{}' has a mind, and chooses its own acts", actor.name),
                      fmt::format("write 'give {} goal ...'", actor.name)};
    }
    if (actor.kind != 0 && !actor.has_body) {
        throw Mistake{span, fmt::format("'{}' is not a Body, so it cannot act", actor.name)};
    }
}

void CueReader::read_act(Cursor& cursor, Cue& cue) const {
    check_is_puppet(cue.who, cue.span);
    if (!cursor.peek(1).is("(") && cursor.accept("chooses")) {
        cue.kind = Cue::Kind::Choose;
        cue.value = read_option(cursor);
        return;
    }
    Call call = read_call(cursor, "an action");
    if (call.arguments.empty() && cursor.peek().value.type == GR_TEXT) {  // As in `say "Hello."`.
        call.arguments.push_back(read_expression(cursor));
    }
    cue.term = meaning_.action(call);
}

void CueReader::read_preference(Cursor& cursor) {
    const Token& name = cursor.word("the name of a body");
    const Index who = meaning_.member(name.spelling, name.span);
    check_is_puppet(who, name.span);
    cursor.expect("chooses");
    do {
        layout_.preferences.push_back({who, read_option(cursor)});
    } while (cursor.accept(","));
}

void CueReader::read_gifts(Cursor& cursor, std::optional<gr_time> at) {
    const Token& name = cursor.word("the name of a character");
    const Index who = meaning_.member(name.spelling, name.span);
    if (lacks_mind(layout_.members[who])) {
        throw Mistake{name.span, fmt::format("'{}' has no mind to give this to", name.spelling),
                      "cast it in a role"};
    }
    do {
        const Token& first = cursor.peek();
        Cue cue{.at = at.value_or(0), .who = who};
        read_gift(cursor, cue);
        if (cursor.peek().is("from")) read_speaker(cursor, cue);
        cue.span = cursor.span_from(first);
        if (at) cue.wording = cursor.wording_from(first);
        layout_.cues.push_back(std::move(cue));
    } while (cursor.accept(","));
}

void CueReader::read_gift(Cursor& cursor, Cue& cue) const {
    const bool is_known_false = cursor.peek(1).is("not") && cursor.accept("known");
    const bool is_negated = cursor.accept("not");
    if (!is_known_false && accept_before_name(cursor, "goal")) {
        cue.kind = is_negated ? Cue::Kind::DropGoal : Cue::Kind::AddGoal;
        read_goal(cursor, cue);
        return;
    }
    const Call call = read_call(cursor, "a fact, an event, a sensor, a variable or 'goal'");
    const gr_name name = meaning_.name(call.name);
    const bool is_variable = name != 0 && gr_find_declaration(meaning_.program(), name) == nullptr;
    if (is_variable && !is_negated) {
        cursor.expect("=", fmt::format("if it is a goal, write 'goal {}'", call.name));
        cue.kind = Cue::Kind::SetVariable;
        cue.term = meaning_.untyped_term(call);
        cue.value = meaning_.untyped_value(read_expression(cursor));
    } else if (is_negated) {
        const auto& denied =
            meaning_.declaration(call, "fact or sensor", {GR_DECLARES_FACT, GR_DECLARES_SENSOR});
        const bool forgets = denied.kind == GR_DECLARES_FACT && !is_known_false;
        cue.kind = denied.kind == GR_DECLARES_SENSOR ? Cue::Kind::Sense : Cue::Kind::Believe;
        if (forgets) cue.kind = Cue::Kind::Forget;
        cue.term = meaning_.complete_term(call, denied);
        cue.value = Value::of(false);
        if (!forgets && has_value(denied)) {
            throw Mistake{call.span,
                          fmt::format("'{}' has a value, so it cannot be false", call.name)};
        }
    } else {
        read_declared(cursor, call, cue);
    }
}

void CueReader::read_speaker(Cursor& cursor, Cue& cue) const {
    const Span from = cursor.take().span;
    if (cue.kind != Cue::Kind::Believe) {
        throw Mistake{from, "only a fact that is to be believed can come from someone"};
    }
    const Token& name = cursor.word("the name of whoever tells it");
    cue.speaker = meaning_.member(name.spelling, name.span);
}

void CueReader::read_goal(Cursor& cursor, Cue& cue) const {
    const Call call = read_call(cursor, "a goal");
    cue.term = meaning_.goal(call);
    while (cue.kind == Cue::Kind::AddGoal && cursor.peek().kind == Token::Kind::Word) {
        const std::string_view rank = cursor.choice({"priority", "importance"});
        (rank == "priority" ? cue.priority : cue.importance) =
            cursor.number(fmt::format("the {}", rank), -kHighestRank, kHighestRank);
    }
}

void CueReader::read_declared(Cursor& cursor, const Call& call, Cue& cue) const {
    const gr_declaration& declared =
        meaning_.declaration(call, "fact, event, sensor or variable",
                             {GR_DECLARES_FACT, GR_DECLARES_EVENT, GR_DECLARES_SENSOR});
    cue.term = meaning_.complete_term(call, declared);
    if (declared.kind == GR_DECLARES_EVENT) {
        cue.kind = Cue::Kind::Notify;
        return;
    }
    cue.kind = declared.kind == GR_DECLARES_FACT ? Cue::Kind::Believe : Cue::Kind::Sense;
    cue.value = Value::of(true);
    if (has_value(declared) || cursor.peek().is("=")) {
        cursor.expect("=", fmt::format("'{}' needs a value", call.name));
        const gr_parameter truth{"", GR_BOOLEAN, "Boolean"};
        cue.value =
            meaning_.value(read_expression(cursor), has_value(declared) ? declared.result : truth);
    }
}

void CueReader::read_assumption(Cursor& cursor) {
    if (cursor.peek(1).is("chooses")) {
        read_preference(cursor);
        return;
    }
    const Token& name = cursor.word("an action");
    const gr_declaration& action =
        meaning_.declaration({name.span, name.span, name.spelling}, "action", {GR_DECLARES_ACTION});
    meaning_.check_is_not_innate(action, name.span);
    Assumption& assumption = assumption_for(action.name);
    const std::string_view verb = cursor.choice({"takes", "gives", "fails"});
    if (verb == "takes") {
        assumption.takes = cursor.accept("forever") ? kNever : cursor.time("this", GR_MILLISECOND);
    } else if (verb == "fails") {
        const gr_parameter reason{"", GR_TEXT, "Text"};
        assumption.failure =
            cursor.accept("with") ? meaning_.value(read_expression(cursor), reason).text : "failed";
    } else if (action.result.type == GR_UNKNOWN) {
        throw Mistake{name.span, fmt::format("'{}' has no result to give", name.spelling)};
    } else {
        assumption.result = meaning_.value(read_expression(cursor), action.result);
    }
}

Assumption& CueReader::assumption_for(gr_name action) {
    const auto found = std::ranges::find(layout_.assumptions, action, &Assumption::action);
    return found != layout_.assumptions.end()
               ? *found
               : layout_.assumptions.emplace_back(Assumption{action});
}

}  // namespace greenroom::stage
