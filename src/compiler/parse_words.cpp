// The lines of a `words` block.
#include "compiler/parser.h"

namespace gr::compiler {

syntax::Words Parser::words_block() {
    syntax::Words result{name("the name of a language, such as english")};
    block_of("its words", [&] {
        syntax::Wording line{.span = peek().span};
        wording(line);
        if (!lost_ && at_line_end()) result.lines.push_back(std::move(line));
        end_line();
    });
    return result;
}

void Parser::wording(syntax::Wording& line) {
    using Form = syntax::Wording::Kind;
    line.is_only_understood = accept("also");
    if (accept("phrase")) {
        line.kind = Form::Phrase;
        line.meaning = call("a name for the phrase");
        expect(":");
        quoted_texts(line, "its words");
    } else if (accept("sentence")) {
        line.kind = Form::Phrase;
        line.is_sentence = true;
        quoted_texts(line, "the sentence");
        expect("means", "a sentence means a goal, which it gives to its hearer");
        line.meaning = expression();
    } else if (line.is_only_understood) {
        word_entry(line);
    } else if (accept("line")) {
        line.kind = Form::Line;
        line.name = name("an id for the line");
        expect(":");
        quoted_texts(line, "the line");
        if (accept("means")) line.meaning = expression();
    } else if (accept("form")) {
        return word_form(line);
    } else if (accept("irregular") || accept("letters")) {
        line.kind = previous().is("letters") ? Form::Letters : Form::Irregular;
        line.name = name(line.kind == Form::Letters ? "a name for them" : "a class of word");
        expect(":");
        return quoted_texts(line, line.kind == Form::Letters ? "some letters" : "a word's forms");
    } else if (accept("filler")) {
        line.kind = Form::Filler;
        return quoted_texts(line, "a word");
    } else {
        word_entry(line);
    }
    if (accept("if")) line.guard = expression();
}

void Parser::word_entry(syntax::Wording& line) {
    line.name = name("a class of word, such as noun or verb");
    do {
        line.words.push_back(lemma());
    } while (accept(","));
    if (at(Token::Kind::Quote)) expected("':' before the frame");
    if (at(Token::Kind::Word) && !peek().is("means") && !peek().is("if"))
        expected("':' or 'means'", R"(several words go in quotes, as in noun "town square")");
    if (accept(":")) line.texts.push_back(quoted_text("how it is used"));
    if (accept("means")) line.meaning = expression();
}

void Parser::word_form(syntax::Wording& line) {
    line.kind = syntax::Wording::Kind::Form;
    line.name = name("a class of word");
    line.words.push_back(lemma());
    if (accept("like")) line.words.push_back(lemma());
    if (!accept(":")) return;
    do {
        line.texts.push_back(quoted_text("a pattern"));
        expect("as", R"(a rule for spelling is written like "*y" as "*ies")");
        line.texts.push_back(quoted_text("what it becomes"));
    } while (accept(","));
}

syntax::Expression Parser::quoted_text(std::string_view what) {
    if (at(Token::Kind::Quote)) return text();
    expected(fmt::format("{}, in quotes", what));
    return {.span = previous().span};
}

void Parser::quoted_texts(syntax::Wording& line, std::string_view what) {
    do {
        line.texts.push_back(quoted_text(what));
    } while (accept(","));
}

syntax::Expression Parser::lemma() {
    if (!at(Token::Kind::Word)) return quoted_text("a word, or several");
    const Token& word = take();
    Expression whole{.kind = Expression::Kind::Text, .span = word.span};
    whole.items.push_back({.kind = Expression::Kind::Piece, .span = word.span});
    return whole;
}

}  // namespace gr::compiler
