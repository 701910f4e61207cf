#include "lines/script_lines.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/hash.h"
#include "base/utf8.h"
#include "gettext/templates.h"
#include "language/index.h"
#include "stage/file/stage_file.h"

namespace greenroom::lines {
namespace {

namespace fs = std::filesystem;

bool needs_an_id(const gr_line& line) { return *line.id == '\0' && line.kind != GR_LINE_JOINED; }

// With no vowels or digits it spells nothing, and no spreadsheet takes it for a number or a date.
// It is made from the words, so two people who add different lines do not make the same one.
std::string fresh_id(const gr_line& line, std::set<std::string>& taken) {
    constexpr std::string_view kLetters = "bcdfghjkmnpqrstvwxz";
    constexpr size_t kLength = 6;
    for (uint64_t seed = gr::combine(gr::hash_text(line.text), gr::hash_text(line.context));;
         ++seed) {
        std::string id;
        for (uint64_t bits = gr::scramble(seed); id.size() < kLength; bits /= kLetters.size())
            id += kLetters[bits % kLetters.size()];
        if (taken.insert(id).second) return id;
    }
}

/// Where each line begins in a file as it is stored, so that no other byte need be touched.
std::vector<size_t> line_starts_in(std::string_view bytes) {
    size_t at = 0;
    while (bytes.substr(at).starts_with(gr::kByteOrderMark)) at += gr::kByteOrderMark.size();
    std::vector<size_t> starts{at};
    while ((at = bytes.find_first_of("\r\n", at)) != std::string_view::npos)
        starts.push_back(at += bytes.substr(at).starts_with("\r\n") ? 2 : 1);
    return starts;
}

std::string insert_ids(std::string bytes,
                       const std::vector<std::pair<const gr_line*, std::string>>& ids) {
    const std::vector<size_t> starts = line_starts_in(bytes);
    std::map<size_t, std::string, std::greater<>> insertions;
    for (const auto& [line, id] : ids) {
        size_t at = starts.at(line->place.line - 1);
        for (uint32_t column = 1; column < line->end_column; ++column)
            at += gr::first_character(std::string_view(bytes).substr(at)).length;
        const size_t next = bytes.find_first_not_of(" \t", at);
        if (next != std::string::npos && bytes[next] == '@') {
            insertions[next + 1] = id;
        } else {
            insertions[at] =
                " @" + id + (at < bytes.size() && language::is_name_byte(bytes[at]) ? " " : "");
        }
    }
    for (const auto& [at, text] : insertions) bytes.insert(at, text);
    return bytes;
}

std::vector<stage::Member> members_on_stage(tools::Production& production) {
    std::vector<stage::Member> members;
    for (const fs::path& path : production.stage_files()) {
        tools::Production staged(production.path(), path.string());
        if (const std::optional<stage::Layout> layout = staged.read_stage_file())
            members.insert(members.end(), layout->members.begin(), layout->members.end());
    }
    return members;
}

}  // namespace

bool has_same_words(std::string_view one, std::string_view other) {
    const gr::gettext::Template first(one);
    const gr::gettext::Template second(other);
    // Two that have changed places have not been renamed.
    const auto is_renamed_or_kept = [&](const std::string& old, const std::string& fresh) {
        return old == fresh || (std::ranges::count(first.names, fresh) == 0 &&
                                std::ranges::count(second.names, old) == 0);
    };
    return first.is_sound && first.pieces == second.pieces &&
           std::ranges::equal(first.names, second.names, is_renamed_or_kept);
}

fs::path folder_of(const tools::Production& production) {
    std::error_code ignored;
    return fs::is_directory(production.path(), ignored) ? production.path()
                                                        : production.path().parent_path();
}

std::vector<ScriptLine> lines_to_export(const tools::Production& production) {
    const fs::path folder = folder_of(production);
    std::vector<ScriptLine> lines;
    std::map<std::string_view, size_t> positions;
    for (size_t i = 0; const gr_line* line = gr_line_at(production.program(), i); ++i) {
        if (*line->id == '\0' || line->kind == GR_LINE_JOINED) continue;
        const auto [position, is_new] = positions.try_emplace(line->id, lines.size());
        ScriptLine& entry = is_new ? lines.emplace_back() : lines[position->second];
        if (is_new || line->kind < entry.line->kind) entry.line = line;
        entry.places.push_back(fmt::format(
            "{}:{}", fs::path(line->place.path).lexically_proximate(folder).generic_string(),
            line->place.line));
        entry.speakers.insert(line->speakers, line->speakers + line->speaker_count);
    }
    return lines;
}

std::set<std::string> names_to_export(tools::Production& production) {
    const gr_program* program = production.program();
    bool has_room_for_names = false;
    for (size_t i = 0; const gr_line* line = gr_line_at(program, i); ++i) {
        has_room_for_names |=
            std::any_of(line->placeholders, line->placeholders + line->placeholder_count,
                        [](const gr_placeholder& each) { return !each.is_number; });
    }
    std::set<std::string> names;
    if (!has_room_for_names) return names;
    for (const stage::Member& member : members_on_stage(production)) names.insert(member.name);
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind != GR_DECLARES_ENUMERATION) continue;
        // The standard library's open enumerations take in a production's own members.
        for (const gr_parameter& member : std::span(each->parameters, each->parameter_count)) {
            const auto has_it = [&](const gr_source& script) {
                return std::string_view(script.bytes, script.size).find(member.name) !=
                       std::string_view::npos;
            };
            if (std::ranges::any_of(production.sources(), has_it)) names.insert(member.name);
        }
    }
    return names;
}

std::set<std::string> roles_played(tools::Production& production) {
    const gr_program* program = production.program();
    std::vector<gr_name> roles;
    for (size_t i = 0; const gr_declaration* each = gr_declaration_at(program, i); ++i) {
        if (each->kind == GR_DECLARES_ROLE) roles.push_back(each->name);
    }
    const std::vector<stage::Member> members = members_on_stage(production);
    std::set<std::string> played;
    for (const gr_name role : roles) {
        const auto extends_it = [&](gr_name other) {
            return other != role && gr_is_kind_of(program, other, role);
        };
        if (std::ranges::count(members, role, &stage::Member::kind) > 0 ||
            std::ranges::none_of(roles, extends_it))
            played.insert(gr_name_text(program, role));
    }
    return played;
}

std::map<std::string, std::string> renamed_roles(tools::Production& production) {
    const language::Index index(production);
    std::map<std::string, std::string> renamed;
    for (const language::Script& script : index.scripts()) {
        for (const language::Mention& each : script.mentions) {
            if (each.kind == "was" && each.owner != nullptr && each.owner->kind == "role")
                renamed.emplace(each.name(), each.owner->name());
        }
    }
    return renamed;
}

tools::Drafts with_ids(tools::Production& production, std::set<std::string> taken) {
    const gr_program* program = production.program();
    for (size_t i = 0; const gr_line* line = gr_line_at(program, i); ++i) taken.insert(line->id);
    std::map<std::string, std::vector<std::pair<const gr_line*, std::string>>> ids;
    for (size_t i = 0; const gr_line* line = gr_line_at(program, i); ++i) {
        if (needs_an_id(*line)) ids[line->place.path].emplace_back(line, fresh_id(*line, taken));
    }
    tools::Drafts drafts;
    for (const auto& [path, own] : ids) {
        if (tools::stamp_of(path) != production.files_as_read().at(path))
            throw tools::Refusal(path, "this changed while it was being read", "try again");
        drafts[path] = insert_ids(production.read(path, GR_MAX_SCRIPT_BYTES).value(), own);
    }
    return drafts;
}

size_t count_without_ids(const gr_program* program) {
    size_t count = 0;
    for (size_t i = 0; const gr_line* line = gr_line_at(program, i); ++i)
        count += needs_an_id(*line);
    return count;
}

}  // namespace greenroom::lines
