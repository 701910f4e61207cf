// Senses, percepts, and the fields of `seen`.
#include "compiler/limits.h"
#include "compiler/parser.h"
#include "compiler/sugar.h"
#include "program/innates.h"

namespace gr::compiler {

using syntax::Primitive;
using Trait = syntax::Sense::Trait;

syntax::Sense Parser::sense() {
    syntax::Sense result{name("a name for the sense")};
    while (!at_line_end()) {
        syntax::Sense::Clause clause = sense_clause();
        if (!lost_) result.clauses.push_back(std::move(clause));
    }
    return result;
}

syntax::Sense::Clause Parser::sense_clause() {
    syntax::Sense::Clause clause{.span = peek().span};
    const auto is = [&](Trait trait, std::initializer_list<std::string_view> words) {
        if (!peek().is(*words.begin())) return false;
        for (const std::string_view word : words) expect(word);
        clause.trait = trait;
        return true;
    };
    if (peek().is("holds")) {
        clause.capacity = capacity();
        clause.drops_newest =
            accept("drops") && !accept("oldest") &&
            expect("newest", "a full queue drops its 'oldest' event or its 'newest'");
    } else if (is(Trait::Range, {"range"}) || is(Trait::Angle, {"angle"}) ||
               is(Trait::Interval, {"every"})) {
        clause.values.push_back(sum());
    } else if (is(Trait::Image, {"rendered"})) {
        clause.values.push_back(sum());
        expect("by", "write it like 'rendered 64 by 16'");
        clause.values.push_back(sum());
    } else if (!is(Trait::Sight, {"in", "line", "of", "sight"}) &&
               !is(Trait::Sound, {"of", "sounds"}) &&
               !is(Trait::Direction, {"giving", "direction"})) {
        expected("more about the sense",
                 suggest(peek().text(), {"range", "angle", "every", "rendered", "giving", "holds"},
                         "it may have 'range', 'angle', 'in line of sight', 'of sounds', 'giving "
                         "direction', 'every', 'rendered' and 'holds'"));
    }
    return clause;
}

Primitive Parser::percept() {
    Primitive result;
    result.kind = Primitive::Kind::Fact;
    result.is_percept = true;
    const Name field = name("a name for the percept's field");
    result.name = field_of_seen(field, field.span);
    result.parameters.push_back({{"what", field.span}, syntax::Type{{"Thing", field.span}}});

    const size_t earlier = script_.renames.size();
    former_names(result.name);
    for (size_t i = earlier; i < script_.renames.size(); ++i)
        script_.renames[i].was = field_of_seen(script_.renames[i].was, script_.renames[i].was.span);

    if (peek().is("("))
        lose(peek().span, "a percept's field has no parameters",
             "write it like 'percept mood -> Text'");
    if (accept("->")) result.result = type();
    if (accept("by")) result.carriers = names("a sense");
    return result;
}

Primitive Parser::innate() {
    auto kind = Primitive::Kind::Action;
    if (accept("fact")) {
        kind = Primitive::Kind::Fact;
    } else if (accept("sensor")) {
        kind = Primitive::Kind::Sensor;
    } else if (accept("event")) {
        kind = Primitive::Kind::Event;
    } else if (!accept("action")) {
        expected("'fact', 'sensor', 'event' or 'action'");
    }
    return primitive(kind, false, true);
}

void Parser::publish(Statement& statement) {
    const Sugar sugar{statement.span};
    statement.kind = Statement::Kind::Believe;
    statement.target = published(statement.value);
    statement.target.items.push_back(sugar.made(Expression::Kind::Self));
}

syntax::Expression Parser::published(std::optional<Expression>& value) {
    if (accept("not")) value = Sugar{previous().span}.made(Expression::Kind::Boolean);
    const Name field = name("a percept's field");
    if (!value && accept("=")) value = expression();
    return Sugar{field.span}.call(field_of_seen(field, field.span).text);
}

syntax::Name Parser::dotted_name(std::string_view what) {
    const Name first = name(what);
    const bool is_dotted = first.text == "seen" && peek().is(".") && peek(2).is("(");
    return is_dotted ? next_field_of_seen(first.span) : first;
}

syntax::Name Parser::next_field_of_seen(Span first) {
    take();
    const Name field = name("a field");
    return field_of_seen(field, first.to(field.span));
}

syntax::Name Parser::field_of_seen(Name field, Span span) {
    if (constexpr size_t kMost = limits::kNameBytes - kSeenPrefix.size(); field.text.size() > kMost)
        lose(field.span, fmt::format("a field's name may be at most {} bytes", kMost), "",
             Code::Limit);
    if (!field) return field;
    return {*script_.dotted_names.insert(fmt::format("{}{}", kSeenPrefix, field.text)).first, span};
}

}  // namespace gr::compiler
