#include "language/completion.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "keywords.h"
#include "standard_library.h"

namespace greenroom::language {
namespace {

/// What is open at the end of the start of a line.
struct Surroundings {
    bool is_code = true;
    std::string_view callee;  ///< Of the innermost bracket.
};

std::string_view last_word_of(std::string_view text) {
    size_t begin = text.size();
    while (begin > 0 && is_name_byte(text[begin - 1])) --begin;
    return text.substr(begin);
}

Surroundings surroundings_of(std::string_view typed) {
    std::vector<std::pair<char, std::string_view>> open{{' ', ""}};
    for (size_t i = 0; i < typed.size(); ++i) {
        const char next = typed[i];
        if (open.back().first == '"') {
            i += next == '\\';
            if (next == '"') open.pop_back();
            if (next == '{') open.emplace_back(next, "");
        } else if (next == '#') {
            return {false};
        } else if (next == '"' || next == '(' || next == '[') {
            open.emplace_back(next, next == '(' ? last_word_of(typed.substr(0, i)) : "");
        } else if ((next == ')' || next == ']' || next == '}') && open.size() > 1) {
            open.pop_back();
        }
    }
    return {open.back().first != '"' && !typed.ends_with('@'), open.back().second};
}

class Completer {
public:
    Completer(const Index& index, const Script& script, uint32_t offset)
        : index_(index), script_(script), offset_(offset) {}

    Completions complete() {
        const uint32_t line = script_.text.offset_of({script_.text.line_of(offset_), 0});
        std::string_view typed = script_.text.between(line, offset_);
        typed.remove_suffix(last_word_of(typed).size());
        if (typed.ends_with('?')) typed.remove_suffix(1);
        const Surroundings surroundings = surroundings_of(typed);
        see(script_);
        if (typed.starts_with("use ") && surroundings.is_code) {
            typed = typed.substr(0, typed.find_last_of(" ,") + 1);
            offer_modules();
        } else if (typed.ends_with('.') && !typed.ends_with("..") && surroundings.is_code) {
            offer_fields(typed.substr(0, typed.size() - 1));
        } else if (surroundings.is_code) {
            offer_names(line, trimmed(typed).empty() ? typed.size() : SIZE_MAX);
            offer_labels(surroundings.callee);
            offer_keywords();
        }
        return {line + static_cast<uint32_t>(typed.size()), std::move(items_)};
    }

private:
    void see(const Script& script) {
        if (std::ranges::count(visible_, &script) > 0) return;
        visible_.push_back(&script);
        for (const Mention& mention : script.mentions) {
            if (mention.kind != "use") continue;
            for (const Mention* used : index_.declarations_of(mention.subject)) see(*used->script);
        }
    }

    void offer(Completion item) {
        if (offered_.insert(item.word).second) items_.push_back(std::move(item));
    }

    void offer(const Mention& declaration) {
        offer({std::string(declaration.name()), declaration.kind, heading_of(declaration),
               comment_on(declaration)});
        declarations_.push_back(&declaration);
    }

    void offer_each(const auto& is_wanted) {
        for (const bool is_standard : {false, true}) {
            for (const Script* script : visible_) {
                for (const Mention& mention : script->mentions) {
                    if (script->is_standard == is_standard && mention.declares() &&
                        is_wanted(mention))
                        offer(mention);
                }
            }
        }
    }

    void offer_modules() {
        for (const Script& other : index_.scripts()) {
            if (&other != &script_)
                offer({other.module, "script", "", comment_on(other.mentions[0])});
        }
        for (const auto& standard : tools::standard_library()) {
            std::string module(standard.first.substr(0, standard.first.rfind('.')));
            std::ranges::replace(module, '/', '.');
            offer({module, "script"});
        }
    }

    void offer_fields(std::string_view before) {
        const std::string_view owner = last_word_of(before);
        offer_each([&](const Mention& each) {
            if (each.kind == "percept") return owner == "seen" || before.ends_with(')');
            return each.kind == "member" && each.owner && each.owner->name() == owner;
        });
        if (std::ranges::count(items_, "member", &Completion::kind) > 0) return;
        for (const char* axis : {"x", "y", "z"}) offer({axis, "member", "of a Vector"});
    }

    // A line that is still empty is past the end of what it is indented to be part of.
    bool is_within(const Mention& declaration, uint32_t line, size_t indent) const {
        // On a broken line, it may seem to end before the cursor.
        if (declaration.whole_begin <= offset_ && declaration.whole_end > line) return true;
        if (indent == SIZE_MAX) return false;
        const Text& text = script_.text;
        const size_t own = text.line(text.line_of(declaration.begin)).find_first_not_of(" \t");
        return (indent > own || (indent == own && declaration.kind == "local")) &&
               text.between(declaration.whole_end, line).find_first_not_of(" \t\n") ==
                   std::string_view::npos;
    }

    void offer_names(uint32_t line, size_t indent) {
        std::set<const Mention*> around;
        for (size_t i = script_.mentions.size(); i-- > 0;) {
            const Mention* each = &script_.mentions[i];
            if (!each->declares() || each->kind == "script" || each->end >= offset_ ||
                !is_within(*each, line, indent))
                continue;
            // A `let` cannot use its own name.
            if (each->kind == "local" && (each->begin < line || each->name().starts_with('?')))
                offer(*each);
            add_with_ancestors(*each, around);
        }
        const bool is_in_test =
            std::ranges::any_of(around, [](const Mention* each) { return each->kind == "test"; });
        offer_each([&](const Mention& each) {
            return each.owner && each.kind != "local" &&
                   (around.contains(each.owner) || (is_in_test && each.owner->kind == "role"));
        });
        offer_each([](const Mention& each) {
            return each.kind == "member" ||
                   (!each.owner && each.kind != "script" && each.kind != "test" &&
                    each.kind != "words" && each.kind != "local");
        });
    }

    void add_with_ancestors(const Mention& declaration, std::set<const Mention*>& around) const {
        if (!around.insert(&declaration).second || declaration.kind != "role") return;
        for (const Mention& each : declaration.script->mentions) {
            if (each.kind != "parent" || each.owner != &declaration) continue;
            for (const Mention* parent : index_.declarations_of(each.subject))
                add_with_ancestors(*parent, around);
        }
    }

    void offer_labels(std::string_view callee) {
        const auto found = std::ranges::find(declarations_, callee, &Mention::name);
        if (found == declarations_.end()) return;
        const Mention* called = *found;
        for (const Mention& each : called->script->mentions) {
            // A role's parameters are the variables that no `var` stands before.
            if (each.owner == called && (each.kind == "parameter" ||
                                         (each.kind == "var" && each.whole_begin == each.begin)))
                offer({std::string(each.name()) + ":", "parameter", heading_of(each)});
        }
    }

    void offer_keywords() {
        const auto all = nlohmann::json::parse(kKeywordsAsJson);
        const auto offer_list = [this](const std::string& list, const char* kind) {
            std::istringstream words(list);
            for (std::string word; words >> word;) {
                if (word != "null") offer({word, kind});
            }
        };
        offer_list(all["functions"], "function");
        offer_list(all["types"], "kind");
        for (const char* list : {"constants", "operators", "prefixes"})
            offer_list(all[list], "keyword");
        for (const auto& list : all["role"]) offer_list(list, "keyword");
    }

    const Index& index_;
    const Script& script_;
    uint32_t offset_;
    std::vector<const Script*> visible_;
    std::vector<Completion> items_;
    std::vector<const Mention*> declarations_;
    std::set<std::string> offered_;
};

}  // namespace

Completions complete(const Index& index, const Script& script, uint32_t offset) {
    return Completer(index, script, offset).complete();
}

}  // namespace greenroom::language
