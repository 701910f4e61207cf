// Names as syntax.h gives them out: the declarations from the syntax, and what is a use of each
// from the concordance.
#include "compiler/mention_tour.h"

#include <array>

#include "compiler/spans.h"

namespace gr::compiler {
namespace {

using Word = Concordance::Word;

struct Mention {
    Span span;
    Word word = nullptr;
    const char* kind = "";
    Span whole;
};

/// The mentions in one script, by position.
class MentionFinder {
public:
    MentionFinder(const Module& module, Concordance& concordance)
        : module_(module), concordance_(concordance), spans_(module.source) {
        const syntax::Script& script = module.script;
        for (const syntax::Kind& each : script.kinds) declare("kind", each.name);
        for (const syntax::Enumeration& each : script.enumerations) {
            declare("enum", each.name);
            for (const syntax::Name& member : each.members) declare("member", member, member.span);
        }
        for (const syntax::Name& each : script.channels) declare("channel", each, each.span);
        for (const syntax::Sense& each : script.senses) declare("sense", each.name);
        for (const syntax::Primitive& each : script.primitives) declare_primitive(each);
        declare_code(script.functions, script.plans);
        for (const syntax::Role& each : script.roles) declare_role(each);
        for (const syntax::Test& each : script.tests) declare_test(each);
        for (const syntax::Words& each : script.vocabularies) declare_words(each);
        for (const syntax::Script::Rename& each : script.renames)
            declare("was", each.was, each.was.span);
        tie_patterns();
    }

    /// Call once the concordance is settled.
    std::map<uint32_t, Mention> finish() {
        const std::vector<Token>& tokens = spans_.tokens();
        for (size_t i = 0; i < tokens.size(); ++i) {
            const Span span = tokens[i].span;
            const Word word = span.text().data();
            if (tokens[i].kind > Token::Kind::Pattern || span.text() == "?") continue;
            if (concordance_.is_local(word)) {
                found_.insert({span.begin, {span, word, "local", spans_.reach_of(i)}});
            } else if (concordance_.head_of(word)) {
                found_.insert({span.begin, {span, word, "", span}});
            }
        }
        return std::move(found_);
    }

private:
    void declare(const char* kind, syntax::Name name, Span whole = {}) {
        const std::string_view text = module_.source.text();
        const Word word = Concordance::word_of(name);
        const std::less<> is_before;
        if (!name || is_before(word, text.data()) || is_before(&text.back(), word)) return;
        const auto begin = static_cast<uint32_t>(word - text.data());
        const Span span = spans_.tokens()[spans_.token_at({&module_.source, begin})].span;
        if (!whole.source) whole = spans_.declaration_of({name.text, span});
        found_.insert({begin, {span, word, kind, whole}});
    }

    void declare_heading(const char* kind, const syntax::Heading& heading, Span whole = {}) {
        declare(kind, heading.name, whole);
        for (const syntax::Parameter& each : heading.parameters) {
            Span own = each.name.span;
            if (each.type) own = own.to(each.type->name.span);
            declare("parameter", each.name, each.fallback ? own.to(each.fallback->span) : own);
        }
    }

    void declare_primitive(const syntax::Primitive& primitive) {
        constexpr std::array kKinds{"action", "sensor", "event", "fact", "claim"};
        if (primitive.is_percept) return declare("percept", primitive.name);
        declare_heading(kKinds[static_cast<size_t>(primitive.kind)], primitive);
    }

    void declare_code(const std::vector<syntax::Function>& functions,
                      const std::vector<syntax::Plan>& plans) {
        for (const syntax::Function& each : functions)
            declare_heading(each.is_fuzzy      ? "fuzzy"
                            : each.is_constant ? "const"
                                               : "function",
                            each);
        for (const syntax::Plan& each : plans) {
            declare_heading(each.form == Goal::Form::Scene    ? "scene"
                            : each.form == Goal::Form::Policy ? "policy"
                                                              : "plan",
                            each);
            declare_states(each.body);
        }
    }

    void declare_states(const syntax::Block& block) {
        for (const syntax::Statement& step : block) {
            if (step.kind == syntax::Statement::Kind::State) declare("state", step.name);
            declare_states(step.body);
            declare_states(step.otherwise);
        }
    }

    void declare_role(const syntax::Role& role) {
        declare("role", role.name);
        for (const syntax::Expression& parent : role.parents)
            declare("parent", parent.name, parent.name.span);
        for (const syntax::Variable& each : role.variables) {
            const Span own =
                each.result ? each.name.span.to(each.result->name.span) : each.name.span;
            declare_heading("var", each, each.is_parameter ? own : Span{});
        }
        declare_code(role.functions, role.plans);
        declare_states(role.first_steps);
    }

    void declare_test(const syntax::Test& test) {
        const auto title = module_.script.quotations.lower_bound(test.span.begin);
        if (title == module_.script.quotations.end()) return;
        const Span span = title->second.span;
        found_.insert(
            {span.begin, {span, span.text().data(), "test", spans_.declaration_of({"", span})}});
    }

    void declare_words(const syntax::Words& words) {
        declare("words", words.language);
        for (const syntax::Wording& line : words.lines) {
            if (line.kind == syntax::Wording::Kind::Line) declare("line", line.name);
        }
    }

    // The patterns of formulas and vocabularies are not the checker's, but keep to one line.
    void tie_patterns() {
        std::map<std::string_view, syntax::Name> seen;
        for (const Token& token : spans_.tokens()) {
            if (token.kind == Token::Kind::Newline) seen.clear();
            if (token.kind != Token::Kind::Pattern) continue;
            const syntax::Name name{token.text(), token.span};
            concordance_.tie(name, seen.try_emplace(name.text, name).first->second,
                             Concordance::Tie::Firm);
        }
    }

    const Module& module_;
    Concordance& concordance_;
    Spans spans_;
    std::map<uint32_t, Mention> found_;
};

}  // namespace

void tour_mentions(std::deque<Module>& modules, Concordance& concordance, gr_visit_mention visit,
                   void* user) {
    std::deque<MentionFinder> finders;
    for (const Module& module : modules) finders.emplace_back(module, concordance);
    concordance.settle();

    std::unordered_map<const void*, uint32_t> subjects;
    for (const Module& module : modules) {
        const auto show = [&](const Mention& mention, const void* subject) {
            const auto number = static_cast<uint32_t>(subjects.size());
            const gr_mention shown{module.source.path().c_str(),
                                   module.source.module().c_str(),
                                   module.source.text().data(),
                                   mention.span.begin,
                                   mention.span.end,
                                   subjects.try_emplace(subject, number).first->second,
                                   mention.kind,
                                   concordance.type_of(mention.word),
                                   mention.whole.begin,
                                   mention.whole.end};
            return visit(user, &shown);
        };
        const Span whole{&module.source, 0, static_cast<uint32_t>(module.source.text().size())};
        if (!show({{}, nullptr, "script", whole}, &module)) return;
        for (const syntax::Script::Use& use : module.script.uses) {
            const auto used = std::ranges::find(
                module.uses, use.module, [](const Module* each) { return each->source.module(); });
            if (used != module.uses.end() && !show({use.span, nullptr, "use", use.span}, *used))
                return;
        }
        for (const auto& [begin, mention] : finders.front().finish()) {
            const Word head = concordance.head_of(mention.word);
            if (!show(mention, head ? head : mention.word)) return;
        }
        finders.pop_front();
    }
}

}  // namespace gr::compiler
