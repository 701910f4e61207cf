// Which texts can come to be said. It goes by the spelling of names and not by what they mean, so
// it may take in a text too many. It misses one that comes from the game.
#pragma once

#include "compiler/compilation.h"

namespace gr::compiler::lines {

using Written = syntax::Expression::Kind;

/// A plan, a function, or whatever else has names of its own.
struct Owner {
    Module* module = nullptr;
    const syntax::Role* role = nullptr;
    std::string_view name;
    std::string title;
    const std::vector<syntax::Parameter>* parameters = nullptr;
    std::set<std::string_view> locals;
};

struct Site {
    const syntax::Expression* expression = nullptr;
    const Owner* owner = nullptr;
};

/// A step that says something, or a text that only its id shows to be a line.
struct Saying {
    Site words;
    std::optional<Span> step;
    /// In a scene: the turn or the choice, and the line before it.
    const syntax::Statement* turn = nullptr;
    const syntax::Expression* cue = nullptr;
};

class Flow {
public:
    explicit Flow(std::deque<Module>& modules);

    const std::vector<Saying>& sayings() const { return sayings_; }
    /// The words of each option of a scene, and those that `chose` is asked about.
    const std::vector<const syntax::Expression*>& options() const { return options_; }
    const std::vector<const syntax::Expression*>& recalled_options() const {
        return recalled_options_;
    }
    /// What a bare name or a call may stand for there, or else what `+=` adds to it.
    std::vector<Site> sources_of(const Site& use, bool are_added) const;
    /// Whatever names this plan or function.
    std::vector<const Owner*> users_of(const Owner& owner) const;

private:
    /// A local name with its owner, or any other with none.
    using Key = std::pair<const Owner*, std::string>;

    Owner& enter(Module& module, const syntax::Role* role, std::string title,
                 const syntax::Heading* heading = nullptr);
    void walk_code(Module& module, const syntax::Role* role,
                   const std::vector<syntax::Function>& functions,
                   const std::vector<syntax::Plan>& plans);
    void walk_role(Module& module, const syntax::Role& role);
    void walk(const syntax::Block& block, Owner& owner, const syntax::Statement* turn = nullptr);
    void walk(const syntax::Statement& step, Owner& owner, const syntax::Statement* turn);
    void walk_branches(const syntax::Statement& step, Owner& owner, const syntax::Statement* turn);
    void walk(const syntax::Expression& expression, Owner& owner);
    void pass_arguments(const syntax::Expression& call, const Owner& owner);
    void note_saying(const syntax::Expression& words, const Owner& owner, Span step,
                     const syntax::Statement* turn);
    static Key key_for(std::string_view name, const Owner& owner);

    std::deque<Owner> owners_;
    std::vector<Saying> sayings_;
    std::vector<const syntax::Expression*> options_;
    std::vector<const syntax::Expression*> recalled_options_;
    std::multimap<Key, Site> values_;
    /// A parameter or a pattern has whatever is passed in that position, or under that label.
    std::multimap<Key, Key> aliases_;
    std::multimap<std::string_view, const Owner*> users_;
    std::set<std::string_view> functions_;
    const syntax::Expression* latest_line_ = nullptr;
};

/// Where a text is written, and its id. Null for one that the compiler has made up.
const syntax::Script::Quotation* quotation_of(const Site& text);

}  // namespace gr::compiler::lines
