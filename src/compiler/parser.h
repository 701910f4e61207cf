#pragma once

#include "compiler/lexer.h"
#include "compiler/syntax.h"

namespace gr::compiler {

/// Recursive descent. After a mistake the parser is lost: it sees no more tokens on that line, so
/// every rule unwinds with what it has, and end_line() finds the way again.
class Parser {
public:
    /// `planned_aims` are those of `achieve` and `maintain` that are left to the planner.
    Parser(const Source& source, Diagnostics& diagnostics, std::set<std::string> planned_aims = {})
        : tokens_(scan(source, diagnostics)),
          diagnostics_(diagnostics),
          planned_aims_(std::move(planned_aims)) {}

    syntax::Script script();
    /// For a source that is nothing but a condition.
    syntax::Expression lone_condition();

private:
    using Expression = syntax::Expression;
    using Statement = syntax::Statement;
    using Name = syntax::Name;

    /// Counts one level of nesting for as long as it lives.
    class Nested {
    public:
        explicit Nested(Parser& parser);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    // parser.cpp
    const Token& peek(size_t ahead = 0) const;
    const Token& previous() const { return tokens_[at_ == 0 ? 0 : at_ - 1]; }
    const Token& take();
    bool at(Token::Kind kind) const { return peek().kind == kind; }
    bool at_line_end() const { return lost_ || at(Token::Kind::Newline); }
    bool accept(std::string_view word_or_sign);
    /// Accepts a word only where it is not being used as a name.
    bool accept_keyword(std::string_view word);
    /// Accepts a word only where a name follows it, since by itself it may well be a goal's.
    bool accept_before_name(std::string_view word);
    bool expect(std::string_view word_or_sign, std::string help = {});
    Name name(std::string_view what);
    std::vector<Name> names(std::string_view what);
    void lose(Span span, std::string message, std::string help = {}, Code code = Code::Syntax);
    void expected(std::string_view what, std::string help = {});
    std::string advice_for_stray() const;
    void end_line();
    void skip_block();
    syntax::Extent extent_from(size_t first) const {
        return {static_cast<uint32_t>(first), static_cast<uint32_t>(at_)};
    }
    /// After a ':', calls `line` for the rest of this line or for each line of the block below.
    template <typename ParseLine>
    void block_of(std::string_view what, ParseLine line) {
        competing_ = false;
        if (!open_block(what)) return;
        const Nested nested(*this);
        if (previous().kind != Token::Kind::Indent) return line();
        if (std::exchange(lost_, false)) return skip_block();
        while (next_line_in_block()) line();
    }
    bool open_block(std::string_view what);
    bool next_line_in_block();

    // parse_expressions.cpp
    Expression condition();
    Expression expression();
    Expression conjunction();
    Expression negation();
    Expression comparison();
    Expression range();
    Expression sum();
    Expression product();
    Expression unary();
    Expression postfix();
    Expression primary();
    Expression prefixed();
    Expression inspection(const Token& word);
    Expression bracketed();
    Expression text();
    Expression call(std::string_view what);
    std::vector<Expression> items(std::string_view closer);
    Expression item();
    bool is_prefix_word() const;
    Expression join(Expression::Kind kind, Span first, std::vector<Expression> items,
                    Name name = {});
    syntax::Type type();

    // parse_steps.cpp
    syntax::Block block();
    Statement statement();
    void plain_statement(Statement& statement);
    bool simple_statement(Statement& statement);
    bool compound_statement(Statement& statement);
    void call_or_assignment(Statement& statement);
    void wait(Statement& statement);
    void if_statement(Statement& statement);
    void repeat(Statement& statement);
    void for_loop(Statement& statement);
    /// The name, and what it ranges over.
    void loop_heading(Statement& statement);
    void prefix_or_block(Statement& statement);
    void believe(Statement& statement);
    void reaction(Statement& statement);
    bool assertion(Statement& statement);
    void annotations(std::vector<syntax::Annotation>& result);
    /// An `else` that is level with the statement, and so does not belong to an `if` around it.
    bool accept_own_else(const Statement& statement);

    // parse_drama.cpp
    syntax::Plan policy();
    uint32_t capacity();
    syntax::Variable role_timer();
    bool timer_statement(Statement& statement);
    syntax::Plan scene();
    bool scene_statement(Statement& statement);
    bool is_at_turn() const;
    void turn(Statement& statement);
    Statement option();
    void meaning(Statement& statement);

    // parse_choices.cpp
    bool choice_statement(Statement& statement);
    void contest(Statement& statement);
    bool competitor_annotation(syntax::Annotation& annotation);
    Statement objective();
    Statement state();
    Statement line_of_state();
    syntax::Drift drift();
    bool is_at_aim() const;
    /// Takes `achieve` or `maintain`, any `not`, and a name, and gives them as one name.
    Name aim(Name& subject, bool& is_denied);
    /// A name or a call, where it may be of `achieve` or `maintain`.
    Name goal_name(std::string_view what);
    /// How much may follow the name of what is to be achieved.
    enum class Reach : uint8_t { Call, Comparison, Condition };
    Expression goal_call(std::string_view what, Reach reach = Reach::Condition);
    void aim_heading(syntax::Plan& plan);
    void add_maintenance(std::vector<syntax::Plan>& plans, syntax::Extent heading);

    // parse_logic.cpp
    Expression in_context();
    /// What follows `that`. Unless it `takes_all`, it ends at an `and` or an `or`.
    Expression quotation(Span first, bool takes_all);
    /// Whether what is to be achieved has no name to begin with, or goes on after that.
    bool is_at_planned_aim() const;
    bool aim_goes_on(bool is_step) const;
    Expression planned_aim(bool is_step);
    syntax::Axiom axiom();
    void fact_traits(syntax::Primitive& fact);
    /// It reads to the end of its block.
    void action_description(syntax::Primitive& action);
    bool is_at_description() const;
    bool description_line(syntax::Description& description);
    void plan_body(syntax::Plan& plan);

    // parse_episodes.cpp
    Expression recollection(const Token& word);
    Expression feeling(const Token& word);
    uint32_t episodes_kept();

    // parse_senses.cpp
    syntax::Sense sense();
    syntax::Sense::Clause sense_clause();
    syntax::Primitive percept();
    syntax::Primitive innate();
    void publish(Statement& statement);
    /// Reads `field = value`, and gives a call of the field that has no argument yet.
    Expression published(std::optional<Expression>& value);
    /// A name, or `seen.` and a field that is being called or declared.
    Name dotted_name(std::string_view what);
    /// Takes the dot and the field. `first` is the word `seen`.
    Name next_field_of_seen(Span first);
    Name field_of_seen(Name field, Span span);

    // parse_declarations.cpp
    void declaration();
    void heading(syntax::Heading& heading, Name named);
    std::vector<syntax::Parameter> parameters(bool of_role = false);
    /// Takes any `was` that follows a declaration's name and parameters.
    void former_names(Name now);
    syntax::Script::Use use();
    syntax::Enumeration enumeration();
    syntax::Primitive primitive(syntax::Primitive::Kind kind, bool committed,
                                bool is_innate = false);
    /// The word that opens it has been taken.
    syntax::Function function();
    void plan(std::vector<syntax::Plan>& plans);
    syntax::Role role();
    void member(syntax::Role& role);
    syntax::Variable variable(bool shown);
    syntax::Conflict conflict();

    // parse_rules.cpp
    syntax::Rule rule();
    void specificity(syntax::Rule& rule);
    /// These two read to the end of the line, or of its block. `rule` is null in a block.
    Expression rule_condition(syntax::Rule* rule);
    Expression listed_conditions(syntax::Rule* rule);

    // parse_words.cpp
    syntax::Words words_block();
    void wording(syntax::Wording& line);
    void word_entry(syntax::Wording& line);
    void word_form(syntax::Wording& line);
    Expression quoted_text(std::string_view what);
    void quoted_texts(syntax::Wording& line, std::string_view what);
    /// Any word at all, or several in quotes.
    Expression lemma();

    // parse_tests.cpp
    syntax::Test test();
    void command(std::vector<syntax::Command>& commands);
    void cast(std::vector<syntax::Command>& commands);
    void give(std::vector<syntax::Command>& commands);
    void assume(syntax::Command& command);
    bool deed(syntax::Command& command);
    void placing(syntax::Command& command);
    void wall(syntax::Command& command);
    void expectation(syntax::Command& command);
    Time duration();

    std::vector<Token> tokens_;
    Diagnostics& diagnostics_;
    std::set<std::string> planned_aims_;
    syntax::Script script_;
    /// The role or enumeration being parsed.
    Name within_;
    size_t at_ = 0;
    size_t line_start_ = 0;
    bool lost_ = false;
    /// Whether a line may be someone's turn, and whether it is inside one.
    bool in_scene_ = false;
    bool in_turn_ = false;
    /// Whether the line is a competitor.
    bool competing_ = false;
    std::vector<std::string_view> steered_;
    int depth_ = 0;
    int chain_ = 0;
};

}  // namespace gr::compiler
