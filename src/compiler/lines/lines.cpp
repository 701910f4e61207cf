#include "compiler/lines/lines.h"

#include "compiler/lexer.h"
#include "compiler/lines/speakers.h"
#include "gettext/templates.h"
#include "program/line_book.h"

namespace gr::compiler {
namespace {

using lines::Saying;
using lines::Site;
using lines::Written;
using syntax::Expression;

// Nested texts and chains of names are each limited, but not their product.
constexpr int kLongestTrail = 200;

std::string name_for_placeholder(const Expression& inserted) {
    std::string_view name = inserted.kind == Written::Self ? "self" : inserted.name.text;
    if (inserted.kind == Written::Number || inserted.kind == Written::Duration) name = "";
    name.remove_prefix(name.find_last_of("?.") + 1);
    const auto is_plain = [](char c) {
        return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    };
    // msgfmt accepts no other letters.
    return std::string(!name.empty() && std::ranges::all_of(name, is_plain) ? name : "value");
}

bool has_wording(const Expression& text) {
    return std::ranges::count(text.items, Written::Piece, &Expression::kind) > 0;
}

bool is_plain_text(const Expression& text) {
    return text.kind == Written::Text && text.items.size() == 1 && has_wording(text);
}

std::string_view comment_beside(Span span) {
    const Source& source = *span.source;
    const std::string_view line = source.line(source.line_of(span.begin));
    if (line.find('#') == std::string_view::npos) return "";
    const auto begin = static_cast<uint32_t>(line.data() - source.text().data());
    Diagnostics unused;
    std::vector<Token> tokens;
    scan_line({&source, begin, begin + static_cast<uint32_t>(line.size())}, unused, tokens);
    const size_t first = line.find_first_not_of("# \t", tokens.back().with_id().end - begin);
    if (first == std::string_view::npos) return "";
    return line.substr(first, line.find_last_not_of(" \t") + 1 - first);
}

class LineGatherer {
public:
    explicit LineGatherer(Compilation& compilation)
        : compilation_(compilation), flow_(compilation.modules()) {}

    void gather() {
        // A text that is found to be said needs nothing more for having an id.
        for (const bool is_said : {true, false}) {
            for (const Saying& saying : flow_.sayings()) {
                if (saying.step.has_value() != is_said) continue;
                saying_ = &saying;
                followed_.clear();
                if (is_said || !found_.contains(position_of(saying.words)))
                    follow(saying.words, Line::Kind::Spoken, 0);
            }
        }
        for (Module& module : compilation_.modules()) {
            if (!module.source.is_standard()) gather_written_lines(module);
        }
        enter_all();
        warn_of_options_never_offered();
    }

private:
    using Position = std::pair<std::string_view, uint32_t>;

    struct Found {
        Line line;
        Span span;
        lines::Speakers speakers;
    };

    static Position position_of(const Site& text) {
        return {text.owner->module->source.path(), text.expression->span.begin};
    }

    void follow(const Site& site, Line::Kind kind, int depth) {
        const Expression& expression = *site.expression;
        if (depth > kLongestTrail || !followed_.insert({&expression, kind}).second) return;
        const auto follow_items = [&](size_t first, size_t end, Line::Kind as) {
            for (size_t i = first; i < std::min(end, expression.items.size()); ++i)
                follow({&expression.items[i], site.owner}, as, depth + 1);
        };
        switch (expression.kind) {
            case Written::Text:
                if (has_wording(expression)) add(site, kind);
                return follow_items(0, SIZE_MAX,
                                    expression.items.size() > 1 ? Line::Kind::Inserted : kind);
            case Written::If: return follow_items(1, 3, kind);
            case Written::List: return follow_items(0, SIZE_MAX, kind);
            case Written::Index:
            case Written::Where: return follow_items(0, 1, kind);
            case Written::Binary:
                if (expression.name.text == "+")
                    follow_items(0, 2, kind_of_parts(expression, kind));
                return;
            case Written::Call:
            case Written::Pattern: break;
            default: return;
        }
        if (expression.name.text == "pick") follow_items(0, SIZE_MAX, kind);
        for (const Site& added : flow_.sources_of(site, true)) {
            if (added.expression->kind != Written::List) kind = Line::Kind::Joined;
            follow(added, kind, depth + 1);
        }
        for (const Site& source : flow_.sources_of(site, false)) follow(source, kind, depth + 1);
    }

    // Lists are joined too, and their items stay whole.
    static Line::Kind kind_of_parts(const Expression& sum, Line::Kind kind) {
        const bool has_text = std::ranges::any_of(sum.items, [&](const Expression& item) {
            return item.kind == Written::Text ||
                   (item.kind == Written::Binary && kind_of_parts(item, kind) != kind);
        });
        return has_text ? Line::Kind::Joined : kind;
    }

    void add(const Site& text, Line::Kind kind) {
        const syntax::Script::Quotation* quotation = lines::quotation_of(text);
        if (!quotation || text.owner->module->source.is_standard()) return;
        const auto [entry, is_new] = found_.try_emplace(position_of(text));
        Found& found = entry->second;
        if (is_new) {
            found = {describe(*text.expression), quotation->span};
            found.line.kind = kind;
            if (quotation->id.source) found.line.id = quotation->id.text().substr(1);
            found.line.context = text.owner->title;
            if (text.expression == saying_->words.expression) direct(found.line);
        }
        found.line.kind = std::min(found.line.kind, kind);
        if (saying_->step) found.line.said_at.push_back(compilation_.place(*saying_->step));
        found.speakers.merge(lines::speakers_of(*saying_, flow_, compilation_));
    }

    Line describe(const Expression& text) const {
        Line line;
        for (const Expression& part : text.items) {
            line.text += part.kind == Written::Piece
                             ? gettext::as_piece(unescape(part.span.text()))
                             : fmt::format("{{{}}}", placeholder_for(part, line.placeholders));
        }
        return line;
    }

    // The same words twice are one placeholder only if they are sure to come out the same.
    std::string placeholder_for(const Expression& inserted, std::vector<Placeholder>& all) const {
        const std::string_view written = inserted.span.text();
        const auto same = std::ranges::find(all, written, &Placeholder::written);
        if (same != all.end() && inserted.items.empty()) return same->name;
        const std::string stem = name_for_placeholder(inserted);
        std::string name = stem;
        for (int number = 2; std::ranges::count(all, name, &Placeholder::name) > 0; ++number)
            name = fmt::format("{}{}", stem, number);
        all.push_back(
            {name, std::string(written), compilation_.inserted_numbers.contains(written.data())});
        return name;
    }

    void direct(Line& line) const {
        if (saying_->cue && saying_->cue->kind == Written::Text)
            line.cue = describe(*saying_->cue).text;
        if (!saying_->turn || !saying_->turn->value) return;
        for (const syntax::Statement& act : saying_->turn->body)
            line.direction += fmt::format("{}{}", line.direction.empty() ? "with " : ", ",
                                          act.target.span.text());
    }

    // One with no meaning is only a translation of another.
    void gather_written_lines(Module& module) {
        const lines::Owner owner{&module};
        for (const syntax::Words& words : module.script.vocabularies) {
            for (const syntax::Wording& wording : words.lines) {
                if (wording.kind != syntax::Wording::Kind::Line || !wording.meaning ||
                    !written_ids_.insert(wording.name.text).second)
                    continue;
                for (size_t i = 0; i < wording.texts.size(); ++i) {
                    const Expression& text = wording.texts[i];
                    Found& found = found_[position_of({&text, &owner})];
                    found = {describe(text), text.span, lines::speakers_of(wording, compilation_)};
                    found.line.id = wording.name.text;
                    if (i > 0) found.line.id += fmt::format("_{}", i + 1);
                    found.line.context = fmt::format("words {}", words.language.text);
                }
            }
        }
    }

    void enter_all() {
        std::map<std::string_view, const Found*> by_id;
        for (auto& [position, found] : found_) {
            Line& line = found.line;
            const Found& first = *by_id.try_emplace(line.id, &found).first->second;
            if (!line.id.empty() && first.line.text != line.text) {
                compilation_.diagnostics.report(
                    Code::Duplicate, found.span,
                    fmt::format("the id '{}' is that of another line, at {}", line.id,
                                where(first.span)),
                    "remove it from the copy, and 'greenroom lines' will give that its own");
            }
            line.place = compilation_.place(found.span);
            line.end_column = found.span.source->column_of(found.span.end);
            line.speakers.assign(found.speakers.begin(), found.speakers.end());
            if (const std::string_view comment = comment_beside(found.span); !comment.empty())
                line.direction += fmt::format("{}{}", line.direction.empty() ? "" : "; ", comment);
            compilation_.program.line_book->lines.push_back(line);
        }
    }

    // An option that is worked out might come to any words at all.
    void warn_of_options_never_offered() {
        std::vector<std::string_view> offered;
        for (const Expression* option : flow_.options()) {
            if (!is_plain_text(*option)) return;
            offered.push_back(option->items[0].span.text());
        }
        const std::set<std::string_view> all(offered.begin(), offered.end());
        for (const Expression* recalled : flow_.recalled_options()) {
            if (all.empty() || !is_plain_text(*recalled) || compilation_.diagnostics.is_full())
                continue;
            const std::string_view words = recalled->items[0].span.text();
            if (all.contains(words)) continue;
            compilation_.diagnostics.report(
                Code::NoEffect, recalled->span, "no choice has an option with just these words",
                suggest(words, offered, "copy them from the option, with its punctuation"));
        }
    }

    Compilation& compilation_;
    lines::Flow flow_;
    const Saying* saying_ = nullptr;
    std::set<std::pair<const Expression*, Line::Kind>> followed_;
    std::map<Position, Found> found_;
    std::set<std::string_view> written_ids_;
};

}  // namespace

void gather_lines(Compilation& compilation) { LineGatherer(compilation).gather(); }

}  // namespace gr::compiler
