#include "stage/file/typed.h"

#include <string>
#include <utility>

#include "stage/file/cue_reader.h"
#include "stage/file/meaning.h"
#include "stage/file/source.h"

namespace greenroom::stage {
namespace {

/// Holds the text that its tokens point into.
class TypedLine {
public:
    explicit TypedLine(std::string_view text) : source_(text) {
        if (const auto& refusal = source_.refusal()) throw Mistake(*refusal);
        if (!source_.text().empty()) tokens_ = tokens_of_line(source_.text(), 0);
        if (tokens_.empty()) throw Mistake{{}, "there is nothing here to read"};
    }

    const Line& tokens() const { return tokens_; }

private:
    Source source_;
    Line tokens_;
};

// `wave (3, 4)` has one argument, and `wave(3, 4)` two.
Call read_loose_call(Cursor& cursor, std::string_view what) {
    const Span name = cursor.peek().span;
    if (cursor.peek(1).is("(") && cursor.peek(1).span.offset == name.offset + name.length) {
        Call call = read_call(cursor, what);
        cursor.expect_end();
        return call;
    }
    Call call{name, name, cursor.word(what).spelling};
    for (; !cursor.at_end(); cursor.accept(",")) call.arguments.push_back(read_expression(cursor));
    return call;
}

// A shell eats quotes, and a player does not care for them.
void take_words_for_text(Call& call, const gr_declaration& declared) {
    for (size_t i = 0; i < call.arguments.size() && i < declared.parameter_count; ++i) {
        Expression& argument = call.arguments[i];
        const bool wants_text = std::string_view(declared.parameters[i].type_name) == "Text";
        if (wants_text && !argument.name.empty() && argument.label.empty()) {
            argument.value = Value::of_text(std::string(std::exchange(argument.name, {})));
        }
    }
}

}  // namespace

Term read_typed_action(const gr_program* program, const Layout& layout, std::string_view line) {
    const TypedLine typed(line);
    Cursor cursor(typed.tokens());
    Call call = read_loose_call(cursor, "an action");
    const Meaning meaning(program, layout);
    take_words_for_text(call, meaning.declaration(call, "action", {GR_DECLARES_ACTION}));
    return meaning.action(call);
}

Term read_typed_goal(const gr_program* program, const Layout& layout, std::string_view line) {
    const TypedLine typed(line);
    Cursor cursor(typed.tokens());
    return Meaning(program, layout).goal(read_loose_call(cursor, "a goal"));
}

Term read_typed_fact(const gr_program* program, const Layout& layout, std::string_view line) {
    const TypedLine typed(line);
    Cursor cursor(typed.tokens());
    Call call = read_loose_call(cursor, "a fact");
    const Meaning meaning(program, layout);
    const gr_declaration& fact = meaning.declaration(call, "fact", {GR_DECLARES_FACT});
    take_words_for_text(call, fact);
    return meaning.complete_term(call, fact);
}

std::vector<Cue> read_typed_cues(const gr_program* program, Layout layout, std::string_view line) {
    const TypedLine typed(line);
    Cursor cursor(typed.tokens());
    const Meaning meaning(program, layout);
    layout.cues.clear();
    CueReader(meaning, layout).read_cue(cursor, 0);
    cursor.expect_end();
    return std::move(layout.cues);
}

}  // namespace greenroom::stage
