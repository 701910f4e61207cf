#include "language/index.h"

#include <algorithm>
#include <iterator>

#include "greenroom/syntax.h"
#include "standard_library.h"

namespace greenroom::language {
namespace {

// Returns whether to go on.
bool take_in(void* user, const gr_mention* found) {
    auto& scripts = *static_cast<std::deque<Script>*>(user);
    if (std::string_view(found->kind) == "script") {
        scripts.push_back({found->path, found->module, Text({found->script, found->whole_end}),
                           tools::standard_library().contains(found->path)});
    }
    scripts.back().mentions.push_back({&scripts.back(), found->begin, found->end, found->subject,
                                       found->kind, found->type, found->whole_begin,
                                       found->whole_end});
    return true;
}

void find_owners(Script& script) {
    std::vector<const Mention*> open;
    for (Mention& mention : script.mentions) {
        if (mention.kind.empty() || mention.kind == "script") continue;
        while (!open.empty() && mention.begin >= open.back()->whole_end) open.pop_back();
        if (!open.empty()) mention.owner = open.back();
        if (mention.declares() && mention.kind != "local") open.push_back(&mention);
    }
}

/// Where a line's code ends, at a comment or, if `stops_at_block`, at the colon that opens one.
size_t end_of_code(std::string_view line, int& brackets, bool stops_at_block) {
    bool is_in_text = false;
    for (size_t i = 0; i < line.size(); ++i) {
        const char next = line[i];
        is_in_text ^= next == '"';
        if (is_in_text) {
            i += next == '\\';
            continue;
        }
        brackets += (next == '(' || next == '[') - (next == ')' || next == ']');
        if (next == '#' || (next == ':' && brackets == 0 && stops_at_block)) return i;
    }
    return line.size();
}

std::string_view without_mark(std::string_view comment) {
    return trimmed(comment.substr(std::min(comment.find_first_not_of("# \t"), comment.size())));
}

}  // namespace

std::string_view Mention::name() const { return script->text.between(begin, end); }

Index::Index(tools::Production& production) {
    const gr_compile_options options = production.compile_options();
    gr_for_each_mention(&options, take_in, &scripts_);
    for (Script& each : scripts_) {
        find_owners(each);
        for (const Mention& mention : each.mentions) {
            subjects_.resize(std::max<size_t>(subjects_.size(), mention.subject + 1));
            subjects_[mention.subject].push_back(&mention);
        }
    }
}

const Script* Index::script(std::string_view path) const {
    const auto found = std::ranges::find(scripts_, path, &Script::path);
    return found == scripts_.end() ? nullptr : &*found;
}

std::vector<const Mention*> Index::declarations_of(uint32_t subject) const {
    std::vector<const Mention*> found;
    std::ranges::copy_if(subjects_[subject], std::back_inserter(found), &Mention::declares);
    const Mention& first = *subjects_[subject].front();
    if (found.empty() && first.name().starts_with('?')) found.push_back(&first);
    return found;
}

const Mention* mention_at(const Script& script, uint32_t offset) {
    const auto found = std::ranges::find_if(script.mentions, [offset](const Mention& each) {
        return each.begin <= offset && offset <= each.end && each.kind != "script";
    });
    return found == script.mentions.end() ? nullptr : &*found;
}

std::string heading_of(const Mention& declaration) {
    const std::string& kind = declaration.kind;
    if (kind == "script") return "use " + declaration.script->module;
    if (kind == "member" && declaration.owner)
        return std::string(declaration.owner->name()) + "." + std::string(declaration.name());
    std::string heading;
    if (kind.empty() || kind == "local") {
        heading = declaration.name();
    } else {
        const bool has_block = kind != "var" && kind != "const" && kind != "parameter" &&
                               kind != "enum" && kind != "line";
        std::string_view rest =
            declaration.script->text.between(declaration.whole_begin, declaration.whole_end);
        int brackets = 0;
        do {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            heading += heading.empty() ? "" : " ";
            heading += trimmed(line.substr(0, end_of_code(line, brackets, has_block)));
            rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        } while (brackets > 0 && !rest.empty());
    }
    const std::string& type = declaration.type;
    if (type.empty() || heading.find(": " + type) != std::string::npos ||
        heading.find("-> " + type) != std::string::npos)
        return heading;
    return heading + (heading == declaration.name() ? ": " : "  # ") + type;
}

std::string comment_on(const Mention& declaration) {
    const Text& text = declaration.script->text;
    std::string comment;
    const auto add = [&](std::string_view line) {
        (comment += comment.empty() ? "" : "\n") += without_mark(line);
    };
    if (declaration.kind == "script") {
        for (uint32_t line = 0; text.line(line).starts_with('#'); ++line) add(text.line(line));
        return comment;
    }
    // A name that shares its line with a declaration does not share its comment.
    const uint32_t own = text.line_of(declaration.whole_begin);
    if (text.offset_of({own, 0}) + text.line(own).find_first_not_of(" \t") !=
        declaration.whole_begin)
        return "";
    uint32_t first = own;
    while (first > 0 && trimmed(text.line(first - 1)).starts_with('#')) --first;
    for (; first < own; ++first) add(text.line(first));
    int brackets = 0;
    const std::string_view beside =
        text.line(own).substr(end_of_code(text.line(own), brackets, false));
    if (!beside.empty()) add(beside);
    return comment;
}

}  // namespace greenroom::language
